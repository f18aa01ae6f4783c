#include "extrude/patches.h"

#include <math.h>
#include <string.h>

typedef struct triangle {
    pni_svg_point corners[3];
} triangle;

static triangle triangle_at(const pni_region2d* region, size_t index)
{
    return (triangle){{pni_region_corner(region, 3 * index), pni_region_corner(region, 3 * index + 1),
                       pni_region_corner(region, 3 * index + 2)}};
}

static pni_area box_of(const triangle* shape)
{
    return pni_area_with(pni_area_with((pni_area){shape->corners[0], shape->corners[0]}, shape->corners[1]),
                         shape->corners[2]);
}

// Outlines that were drawn to touch may have been rounded a little apart.
static double slack_of(const pni_region2d* region)
{
    return 4 * region->step;
}

void pni_patches_add(pni_patches* self, const pni_svg_label* label, pni_region2d* region)
{
    pni_patch2d patch = {label, *region};
    for (size_t i = 0; i < region->corners.count / 3; i++) {
        triangle own = triangle_at(region, i);
        pni_push(patch.triangles.boxes, pni_area_grown(box_of(&own), slack_of(region)));
    }
    pni_box_tree_build(&patch.triangles);
    pni_push(self->tree.boxes, pni_area_grown(region->box, slack_of(region)));
    pni_push(self->list, patch);
    *region = (pni_region2d){0};
}

void pni_patches_finish(pni_patches* self)
{
    pni_box_tree_build(&self->tree);
}

// Whether one side of the first has all of the second beyond it.
static bool shuts_out(const triangle* first, const triangle* second, double slack)
{
    for (int i = 0; i < 3; i++) {
        pni_svg_point from = first->corners[i];
        pni_svg_point to = first->corners[(i + 1) % 3];
        double inmost =
            fmax(fmax(pni_turn_of(from, to, second->corners[0]), pni_turn_of(from, to, second->corners[1])),
                 pni_turn_of(from, to, second->corners[2]));
        if (inmost < -slack * (fabs(to.x - from.x) + fabs(to.y - from.y))) {
            return true;
        }
    }
    return false;
}

// The triangle may be a single point.
static bool touches(pni_patches* self, const pni_patch2d* patch, triangle shape, double slack)
{
    pni_box_tree_find(&patch->triangles, pni_area_grown(box_of(&shape), slack), &self->found);
    self->tries += 1 + (int64_t)self->found.count;
    slack += slack_of(&patch->region);
    for (size_t i = 0; i < self->found.count; i++) {
        triangle own = triangle_at(&patch->region, self->found.items[i]);
        if (!shuts_out(&own, &shape, slack) && !shuts_out(&shape, &own, slack)) {
            return true;
        }
    }
    return false;
}

static bool is_chosen(pni_svg_choice choice, const pni_svg_shape* shape)
{
    for (size_t i = 0; i < choice.count; i++) {
        const char* name = choice.names[i];
        bool matches = name[0] == '@' && strcmp(name + 1, shape->id) == 0;
        for (size_t j = 0; name[0] == '#' && j < shape->label.group_count; j++) {
            matches |= strcmp(name + 1, shape->label.groups[j]) == 0;
        }
        if (matches) {
            return true;
        }
    }
    return false;
}

static bool applies(const pni_svg_label* patch, const pni_svg_shape* shape)
{
    return (patch->only.count == 0 || is_chosen(patch->only, shape)) && !is_chosen(patch->except, shape);
}

static void write_column(pni_column* column, const pni_svg_label* label)
{
    column->base = label->has_y ? label->y : column->base;
    column->top = label->has_h ? label->h : column->top;
    column->color = label->has_color ? label->color : column->color;
}

static void write_shape(pni_column* column, pni_relief* relief, const pni_svg_label* label)
{
    write_column(column, label);
    if (label->profile) {
        relief->profile = label->profile;
        relief->profile_count = label->profile_count;
    }
}

static bool touches_shape(pni_patches* self, const pni_patch2d* patch, const pni_region2d* region)
{
    for (size_t i = 0; i < region->corners.count / 3 && self->tries <= PNI_MAX_PATCH_TRIES; i++) {
        if (touches(self, patch, triangle_at(region, i), slack_of(region))) {
            return true;
        }
    }
    return false;
}

static int by_index(const void* first, const void* second)
{
    uint32_t a = *(const uint32_t*)first;
    uint32_t b = *(const uint32_t*)second;
    return (a > b) - (a < b);
}

static void find_near(pni_patches* self, pni_area box, double slack)
{
    pni_box_tree_find(&self->tree, pni_area_grown(box, slack), &self->near);
    self->tries += (int64_t)self->near.count;
    pni_sort(self->near.items, self->near.count, sizeof(uint32_t), by_index);
}

static pni_column column_at(pni_patches* self, const pni_svg_shape* shape, pni_svg_point point, double slack,
                            pni_column column)
{
    find_near(self, (pni_area){point, point}, slack);
    for (size_t i = 0; i < self->near.count; i++) {
        const pni_patch2d* patch = &self->list.items[self->near.items[i]];
        if (patch->label->role == PNI_SVG_VERTEX_PATCH && applies(patch->label, shape) &&
            touches(self, patch, (triangle){{point, point, point}}, slack)) {
            write_column(&column, patch->label);
        }
    }
    return column;
}

bool pni_patches_apply(pni_patches* self, const pni_svg_shape* shape, const pni_region2d* region,
                       pn_color color, pni_relief* relief)
{
    pni_column whole = {0, 1, color};
    relief->columns.count = relief->profile_count = 0;
    write_shape(&whole, relief, &shape->label);
    bool has_vertex_patch = false;
    find_near(self, region->box, slack_of(region));
    for (size_t i = 0; i < self->near.count; i++) {
        const pni_patch2d* patch = &self->list.items[self->near.items[i]];
        if (patch->label->role == PNI_SVG_VERTEX_PATCH) {
            has_vertex_patch = true;
        } else if (applies(patch->label, shape) && touches_shape(self, patch, region)) {
            write_shape(&whole, relief, patch->label);
        }
    }
    for (size_t i = 0; i < region->points.count && self->tries <= PNI_MAX_PATCH_TRIES; i++) {
        pni_column column = has_vertex_patch
                                ? column_at(self, shape, pni_region_point(region, i), slack_of(region), whole)
                                : whole;
        // A template has no thickness, so the default h must not pull it down from a higher y.
        double base = shape->label.template_name ? column.base : fmin(column.base, column.top);
        pni_push(relief->columns, ((pni_column){base, fmax(column.base, column.top), column.color}));
    }
    return self->tries <= PNI_MAX_PATCH_TRIES;
}

void pni_patches_free(pni_patches* self)
{
    for (size_t i = 0; i < self->list.count; i++) {
        pni_region_free(&self->list.items[i].region);
        pni_box_tree_free(&self->list.items[i].triangles);
    }
    free(self->list.items);
    pni_box_tree_free(&self->tree);
    free(self->near.items);
    free(self->found.items);
}
