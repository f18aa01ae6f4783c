#include "render/scenery.h"

#include "ecs/world.h"
#include "pinion/label.h"
#include "pinion/shape.h"
#include "pinion/tilemap.h"
#include "render/camera.h"
#include "render/settings.h"

static const struct {
    const pn_type* type;
    void (*gather)(pni_scenery* scenery);
} kinds[] = {
    {&pn_sprite_type, pni_sprites_gather},
    {&pn_shape_type, pni_shapes_gather},
    {&pn_label_type, pni_labels_gather},
    {&pn_tilemap_type, pni_tilemaps_gather},
};

typedef struct visit {
    pni_scenery* scenery;
    const pn_type* type;
    pni_gather_fn* gather;
} visit;

static void visit_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    visit self = *(const visit*)context;
    for (size_t i = 0; i < chunk->count; i++) {
        char* component = (char*)chunk->columns[0] + i * self.type->size;
        pni_placement placement;
        if (!(self.type->disabled_offset && component[self.type->disabled_offset]) &&
            pni_place_row(&self.scenery->placer, chunk, i, &placement)) {
            self.gather(self.scenery, chunk->entities[i], component, &placement);
        }
    }
}

void pni_scenery_each(pni_scenery* scenery, const pn_type* type, pni_gather_fn* gather)
{
    pn_query query = pni_placed_query(&scenery->placer, type);
    query.without[0] = type == &pn_label_type ? pni_widget_marker(scenery->world) : NULL;
    pn_each(scenery->world, &query, visit_chunk, &(visit){scenery, type, gather});
}

static bool has_any(pn_world* world)
{
    bool found = pni_drawing_of(world)->lens_holder ||
                 (pni_widget_marker(world) && pni_world_has_any(world, pni_widget_marker(world)));
    for (size_t i = 0; i < PNI_COUNT(kinds) && !found; i++) {
        found = pni_world_has_any(world, kinds[i].type);
    }
    return found;
}

static void aim(pni_scenery* self, float blend)
{
    pni_camera camera = pni_camera_between(self->world, blend);
    camera.position = pn_vec2_add(camera.position, camera.stray);
    if (self->snaps) {
        float pixels = self->pixels_per_meter * camera.zoom;
        camera.position = (pn_vec2){floorf(camera.position.x * pixels + 0.5f) / pixels,
                                    floorf(camera.position.y * pixels + 0.5f) / pixels};
    }
    self->camera = camera;
    self->to_canvas = pni_camera_map(self->world, camera);
}

// What is culled must be out of both the picture and the canvas.
static void aim_from(pni_scenery* self, const pni_viewpoint* viewpoint)
{
    pn_vec2 size = {(float)viewpoint->size.width, (float)viewpoint->size.height};
    self->snaps = false;
    self->camera = viewpoint->camera;
    self->to_canvas = pni_camera_map(self->world, self->camera);
    self->to_canvas.origin =
        pn_vec2_add(self->to_canvas.origin, pn_vec2_scale(pn_vec2_subtract(size, self->extent), 0.5f));
    self->to_canvas.origin = pni_snap(self->to_canvas, true).origin;
    self->extent = (pn_vec2){fmaxf(size.x, self->extent.x), fmaxf(size.y, self->extent.y)};
}

static void clear(pni_item_list* list)
{
    list->items.count = list->ranks.count = list->painted = 0;
}

void pni_scenery_gather(pni_scenery* self)
{
    const pn_window_settings* settings = pni_settings_of(self->world);
    self->extent = pn_canvas_size(self->world);
    self->pixels_per_meter = settings->pixels_per_meter;
    self->snaps = settings->pixel_art;
    clear(&self->in_world);
    clear(&self->on_screen);

    // A game that draws only by hand moves once a tick, and so does its camera.
    bool is_used = has_any(self->world);
    const pni_viewpoint* viewpoint = pni_drawing_of(self->world)->viewpoint;
    float blend = is_used && settings->interpolate && !viewpoint ? pni_world_blend(self->world) : 1;
    viewpoint ? aim_from(self, viewpoint) : aim(self, blend);
    if (is_used) {
        pni_placer_begin(&self->placer, self->world, blend, self->pixels_per_meter * self->camera.zoom);
        for (size_t i = 0; i < PNI_COUNT(kinds); i++) {
            kinds[i].gather(self);
        }
        if (self->placer.widgets) {
            self->placer.widgets->gather(self);
        }
        pni_ranks_sort(&self->in_world.ranks);
        pni_ranks_sort(&self->on_screen.ranks);
    }
}

static void paint_items(pni_scenery* self, pni_item_list* list, uint64_t deepest)
{
    enum {
        LOOKAHEAD = 16
    };
    size_t next = list->painted;
    for (; next < list->ranks.count && list->ranks.items[next].depth <= deepest; next++) {
        PNI_PREFETCH(
            &list->items.items[list->ranks.items[PNI_MIN(next + LOOKAHEAD, list->ranks.count - 1)].item]);
        const pni_item* item = &list->items.items[list->ranks.items[next].item];
        item->paint(self, item);
    }
    list->painted = next;
}

void pni_scenery_paint(pni_scenery* self, pni_item_list* list, const pni_layer* below, const pni_layer* above,
                       const pni_view* view)
{
    const pni_layer* layers[] = {below, above};
    size_t next[] = {0, 0};
    while (next[0] < below->runs.count || next[1] < above->runs.count) {
        bool from_above = next[0] == below->runs.count ||
                          (next[1] < above->runs.count && above->runs.items[next[1]].sorting_order <
                                                              below->runs.items[next[0]].sorting_order);
        pni_run run = layers[from_above]->runs.items[next[from_above]++];
        paint_items(self, list, pni_depth_of(run.sorting_order, 0));
        pni_paint_run(self->painter, layers[from_above], run, view);
    }
    paint_items(self, list, UINT64_MAX);
}

void pni_scenery_free(pni_scenery* self)
{
    pni_placer_free(&self->placer);
    free(self->in_world.items.items);
    free(self->in_world.ranks.items);
    free(self->on_screen.items.items);
    free(self->on_screen.ranks.items);
    free(self->points.items);
}
