#include "extrude/patches.h"

#include <math.h>
#include <string.h>

// What a label may set, as bits.
enum {
    BASE = 1,
    TOP = 2,
    COLOR = 4,
    PROFILE = 8,
    COLUMN = BASE | TOP | COLOR,
};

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

static bool is_chosen(pni_patches* self, pni_svg_choice choice, const pni_svg_shape* shape)
{
    for (size_t i = 0; i < choice.count; i++) {
        const char* name = choice.names[i];
        const char* const* own = name[0] == '@' ? &shape->id : shape->label.groups;
        size_t count = name[0] == '@' ? 1 : shape->label.group_count;
        self->tries += (int64_t)PNI_MAX(count, 1);
        for (size_t j = 0; j < count; j++) {
            if (strcmp(name + 1, own[j]) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool applies(pni_patches* self, const pni_svg_label* patch, const pni_svg_shape* shape)
{
    return (patch->only.count == 0 || is_chosen(self, patch->only, shape)) &&
           !is_chosen(self, patch->except, shape);
}

static unsigned fields_of(const pni_svg_label* label)
{
    return (label->has_y ? BASE : 0) | (label->has_h ? TOP : 0) | (label->has_color ? COLOR : 0) |
           (label->profile ? PROFILE : 0);
}

static void write_column(pni_column* column, const pni_svg_label* label, unsigned fields)
{
    column->base = fields & BASE ? label->y : column->base;
    column->top = fields & TOP ? label->h : column->top;
    column->color = fields & COLOR ? label->color : column->color;
}

static void write_shape(pni_column* column, pni_relief* relief, const pni_svg_label* label, unsigned fields)
{
    write_column(column, label, fields);
    if (fields & PROFILE) {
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

static int latest_first(const void* first, const void* second)
{
    uint32_t a = *(const uint32_t*)first;
    uint32_t b = *(const uint32_t*)second;
    return (a < b) - (a > b);
}

static pni_column patch_shape(pni_patches* self, const pni_svg_shape* shape, const pni_region2d* region,
                              pn_color color, pni_relief* relief)
{
    pni_column whole = {0, 1, color};
    relief->profile_count = 0;
    write_shape(&whole, relief, &shape->label, fields_of(&shape->label));
    unsigned open = COLUMN | PROFILE;
    for (size_t i = 0; i < self->near.count && self->tries <= PNI_MAX_PATCH_TRIES; i++) {
        const pni_patch2d* patch = &self->list.items[self->near.items[i]];
        unsigned fields = patch->label->role == PNI_SVG_SHAPE_PATCH ? fields_of(patch->label) & open : 0;
        if (fields && applies(self, patch->label, shape) && touches_shape(self, patch, region)) {
            write_shape(&whole, relief, patch->label, fields);
            open &= ~fields;
        }
    }
    return whole;
}

static void list_points(pni_patches* self, const pni_region2d* region)
{
    self->open.count = 0;
    for (size_t i = 0; i < region->points.count; i++) {
        pni_svg_point point = pni_region_point(region, i);
        pni_push(self->points.boxes, pni_area_grown((pni_area){point, point}, slack_of(region)));
        pni_push(self->open, COLUMN);
    }
    pni_box_tree_build(&self->points);
}

// Returns whether it has reached every point.
static bool patch_points(pni_patches* self, const pni_patch2d* patch, const pni_region2d* region,
                         pni_relief* relief)
{
    pni_box_tree_find(&self->points, pni_area_grown(patch->region.box, slack_of(&patch->region)),
                      &self->covered);
    self->tries += (int64_t)self->covered.count;
    size_t reached = 0;
    for (size_t i = 0; i < self->covered.count && self->tries <= PNI_MAX_PATCH_TRIES; i++) {
        uint32_t index = self->covered.items[i];
        unsigned fields = fields_of(patch->label) & self->open.items[index];
        pni_svg_point point = pni_region_point(region, index);
        if (!fields || touches(self, patch, (triangle){{point, point, point}}, slack_of(region))) {
            write_column(&relief->columns.items[index], patch->label, fields);
            self->open.items[index] &= (uint8_t)~fields;
            reached++;
        }
    }
    return reached == region->points.count;
}

static void patch_vertices(pni_patches* self, const pni_svg_shape* shape, const pni_region2d* region,
                           pni_relief* relief)
{
    self->points.boxes.count = 0;
    unsigned open = COLUMN;
    for (size_t i = 0; i < self->near.count && self->tries <= PNI_MAX_PATCH_TRIES; i++) {
        const pni_patch2d* patch = &self->list.items[self->near.items[i]];
        unsigned fields = patch->label->role == PNI_SVG_VERTEX_PATCH ? fields_of(patch->label) & open : 0;
        if (!fields || !applies(self, patch->label, shape)) {
            continue;
        }
        if (self->points.boxes.count == 0) {
            list_points(self, region);
        }
        if (patch_points(self, patch, region, relief)) {
            open &= ~fields;
        }
    }
}

// The latest patch wins, so it is tried first, and one with nothing left to set is not tried at all.
bool pni_patches_apply(pni_patches* self, const pni_svg_shape* shape, const pni_region2d* region,
                       pn_color color, pni_relief* relief)
{
    pni_box_tree_find(&self->tree, pni_area_grown(region->box, slack_of(region)), &self->near);
    self->tries += (int64_t)self->near.count;
    pni_sort(self->near.items, self->near.count, sizeof(uint32_t), latest_first);
    pni_column whole = patch_shape(self, shape, region, color, relief);
    relief->columns.count = 0;
    for (size_t i = 0; i < region->points.count; i++) {
        pni_push(relief->columns, whole);
    }
    patch_vertices(self, shape, region, relief);
    for (size_t i = 0; i < relief->columns.count; i++) {
        pni_column* column = &relief->columns.items[i];
        // A template has no thickness, so the default h must not pull it down from a higher y.
        double base = shape->label.template_name ? column->base : fmin(column->base, column->top);
        *column = (pni_column){base, fmax(column->base, column->top), column->color};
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
    pni_box_tree_free(&self->points);
    free(self->covered.items);
    free(self->open.items);
}
