// The Lines and Points components.
#include "ecs/field.h"
#include "render3d/effects.h"

#include <string.h>

static pn_color color_of(const pn_plot* plot, size_t index)
{
    const pn_color* colors = plot->colors.items;
    return plot->colors.count > 0 ? colors[index % plot->colors.count] : PN_WHITE;
}

static pni_mark mark_between(const pn_plot* plot, size_t from, size_t to, float size)
{
    const pn_vec3* points = plot->points.items;
    return (pni_mark){points[from], color_of(plot, from), points[to], color_of(plot, to), size};
}

void pni_lines_trace(const pn_lines* lines, pni_marks* marks)
{
    size_t count = lines->plot.points.count;
    for (size_t i = 0; i + 1 < count; i += lines->mode == PN_LINES_PAIRS ? 2 : 1) {
        pni_push(*marks, mark_between(&lines->plot, i, i + 1, lines->thickness));
    }
    if (lines->mode == PN_LINES_LOOP && count > 2) {
        pni_push(*marks, mark_between(&lines->plot, count - 1, 0, lines->thickness));
    }
}

void pni_points_trace(const pn_points* points, pni_marks* marks)
{
    const float* sizes = points->sizes.items;
    for (size_t i = 0; i < points->plot.points.count; i++) {
        float own = points->sizes.count > 0 ? sizes[i % points->sizes.count] : 1;
        pni_push(*marks, mark_between(&points->plot, i, i, own * points->size));
    }
}

// Writes out what a short list stands for, so that `item` can be the one at `index`.
static void put(pn_list* list, const pn_type* element, size_t index, const void* item, const void* usual)
{
    for (size_t period = list->count; list->count <= index;) {
        size_t next = list->count;
        void* added = pn_list_add(list, element);
        memcpy(added, period > 0 ? (char*)list->items + next % period * element->size : usual, element->size);
    }
    memcpy((char*)list->items + index * element->size, item, element->size);
}

void pn_plot_add(pn_plot* plot, pn_vec3 point, pn_color color)
{
    put(&plot->colors, &pn_color_item, plot->points.count, &color, &PN_WHITE);
    *(pn_vec3*)pn_list_add(&plot->points, &pn_vec3_item) = point;
}

static void clear_plot(pn_plot* plot)
{
    pn_list_clear(&plot->points, &pn_vec3_item);
    pn_list_clear(&plot->colors, &pn_color_item);
}

typedef struct addition {
    pn_vec3 point;
    pn_color color;
    float size;
} addition;

#define POINT_AND_COLOR                                     \
    {PN_FIELD(addition, point, PN_VEC3)},                   \
    {                                                       \
        PN_FIELD(addition, color, PN_COLOR), .initial = 255 \
    }

static const pn_type corner_type = {PN_TYPE(addition, "Add"), PN_FIELDS(POINT_AND_COLOR)};
static const pn_type dot_type = {
    PN_TYPE(addition, "Add"), PN_FIELDS(POINT_AND_COLOR, {PN_FIELD(addition, size, PN_FLOAT), .initial = 1})};

static void add_corner(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const addition* corner = arguments;
    pn_plot_add(pn_get(world, entity, &pn_lines_type), corner->point, corner->color);
}

static void add_dot(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const addition* dot = arguments;
    pn_points* points = pn_get(world, entity, &pn_points_type);
    put(&points->sizes, &pn_float_item, points->plot.points.count, &dot->size, &(float){1});
    pn_plot_add(&points->plot, dot->point, dot->color);
}

static void clear_lines(pn_world* world, pn_entity entity)
{
    clear_plot(pn_get(world, entity, &pn_lines_type));
}

static void clear_points(pn_world* world, pn_entity entity)
{
    pn_points* points = pn_get(world, entity, &pn_points_type);
    clear_plot(&points->plot);
    pn_list_clear(&points->sizes, &pn_float_item);
}

static const char* const modes[] = {"strip", "loop", "pairs", NULL};

// A plot is the first member of both structs.
#define PLOT_FIELDS                                                                          \
    {PN_FIELD(pn_plot, points, PN_LIST), .element = &pn_vec3_item, .unit = "m",              \
     .doc = "Relative to the actor."},                                                       \
        {PN_FIELD(pn_plot, colors, PN_LIST), .element = &pn_color_item,                      \
         .doc = "Of the points in turn. A short list repeats."},                             \
        {PN_FIELD(pn_plot, color, PN_COLOR), .initial = 255, .doc = "It multiplies those."}, \
        {PN_FIELD(pn_plot, layer, PN_INT), .max = 31,                                        \
         .doc = "A Camera3D shows it if its `mask` has this bit."},                          \
    {                                                                                        \
        PN_FIELD(pn_plot, on_top, PN_BOOL), .doc = "Nothing in 3D hides it."                 \
    }

static const pn_field lines_fields[] = {
    PLOT_FIELDS,
    {PN_FIELD(pn_lines, mode, PN_ENUM), .choices = modes,
     .doc = "Each point is joined to the next, and in a loop the last to the first; or they go two by two."},
    {PN_FIELD(pn_lines, thickness, PN_FLOAT), .initial = 2, .max = 4096, .unit = "pixels",
     .doc = "The same at any distance."},
    {0},
};

static const pn_method lines_methods[] = {
    {"Add", "Appends a point, which is white unless a colour is given.", .call = add_corner,
     .arguments = &corner_type, .required = 1},
    {"Clear", "Empties `points` and `colors`.", .act = clear_lines},
    {0},
};

const pn_type pn_lines_type = {
    PN_TYPE(pn_lines, "Lines"),
    .doc = "Draws lines in 3D, unlit.",
    .fields = lines_fields,
    .methods = lines_methods,
    .internal_offset = offsetof(pn_lines, internal),
    .disabled_offset = offsetof(pn_lines, internal.disabled),
    .yields = true,
};

static const pn_field points_fields[] = {
    PLOT_FIELDS,
    {PN_FIELD(pn_points, size, PN_FLOAT), .initial = 4, .max = 4096, .unit = "pixels",
     .doc = "Across a point."},
    {PN_FIELD(pn_points, sizes, PN_LIST), .element = &pn_float_item,
     .doc = "Of the points in turn, times `size`. A short list repeats."},
    {PN_FIELD(pn_points, in_meters, PN_BOOL), .doc = "Sizes are metres, so far points look smaller."},
    {PN_FIELD(pn_points, round, PN_BOOL), .initial = true, .doc = "Otherwise they are squares."},
    {0},
};

static const pn_method points_methods[] = {
    {"Add", "Appends a point, which is white and of size 1 unless those are given.", .call = add_dot,
     .arguments = &dot_type, .required = 1},
    {"Clear", "Empties `points`, `colors` and `sizes`.", .act = clear_points},
    {0},
};

const pn_type pn_points_type = {
    PN_TYPE(pn_points, "Points"),
    .doc = "Draws dots in 3D, unlit.",
    .fields = points_fields,
    .methods = points_methods,
    .internal_offset = offsetof(pn_points, internal),
    .disabled_offset = offsetof(pn_points, internal.disabled),
    .yields = true,
};
