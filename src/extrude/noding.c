// Snap rounding: each end and each crossing is the middle of a square, and a segment that passes through one
// of those is bent to that middle. Nothing moves by more than about a step of the grid.
#include "extrude/grid.h"

#include <math.h>

enum {
    MOST_ROUNDS = 64
};

typedef struct cut {
    uint32_t segment;
    int64_t along;
    pni_grid_point point;
} cut;

typedef struct noder {
    pni_segments* segments;
    pni_noding_budget* budget;
    pni_box_tree tree;
    pni_indices found;
    pni_grid_points hot;
    PNI_ARRAY(cut) cuts;
} noder;

void pni_segments_add(pni_segments* segments, pni_grid_point from, pni_grid_point to, int32_t winding)
{
    int order = pni_grid_compare(from, to);
    if (order != 0) {
        pni_push(*segments,
                 (order < 0 ? (pni_segment){from, to, winding} : (pni_segment){to, from, -winding}));
    }
}

static int by_place(const void* a, const void* b)
{
    return pni_grid_compare(*(const pni_grid_point*)a, *(const pni_grid_point*)b);
}

static void sort_points(pni_grid_points* points)
{
    pni_sort(points->items, points->count, sizeof(pni_grid_point), by_place);
    size_t kept = 0;
    for (size_t i = 0; i < points->count; i++) {
        if (kept == 0 || pni_grid_compare(points->items[kept - 1], points->items[i]) != 0) {
            points->items[kept++] = points->items[i];
        }
    }
    points->count = kept;
}

void pni_segments_ends(const pni_segments* segments, pni_grid_points* points)
{
    points->count = 0;
    for (size_t i = 0; i < segments->count; i++) {
        pni_push(*points, segments->items[i].from);
        pni_push(*points, segments->items[i].to);
    }
    sort_points(points);
}

static int by_start_and_slope(const void* first, const void* second)
{
    const pni_segment* a = first;
    const pni_segment* b = second;
    int order = pni_grid_compare(a->from, b->from);
    if (order != 0) {
        return order;
    }
    int64_t turn = pni_grid_turn(a->from, a->to, b->to);
    return turn != 0 ? (turn < 0) - (turn > 0) : pni_grid_compare(a->to, b->to);
}

static void merge_equal(pni_segments* segments)
{
    pni_sort(segments->items, segments->count, sizeof(pni_segment), by_start_and_slope);
    size_t kept = 0;
    for (size_t i = 0; i < segments->count; i++) {
        if (kept > 0 && by_start_and_slope(&segments->items[kept - 1], &segments->items[i]) == 0) {
            segments->items[kept - 1].winding += segments->items[i].winding;
        } else {
            segments->items[kept++] = segments->items[i];
        }
        kept -= segments->items[kept - 1].winding == 0;
    }
    segments->count = kept;
}

static pni_area box_of(pni_grid_point a, pni_grid_point b)
{
    return (pni_area){{a.x, PNI_MIN(a.y, b.y)}, {b.x, PNI_MAX(a.y, b.y)}};
}

// Of its four corners, a square owns only the lower left.
static bool passes(const pni_segment* segment, pni_grid_point middle)
{
    int64_t across = segment->to.x - segment->from.x;
    int64_t up = segment->to.y - segment->from.y;
    int64_t twice = 2 * pni_grid_turn(segment->from, segment->to, middle);
    return (llabs(twice) < across + llabs(up) || twice == across - up) && middle.x >= segment->from.x &&
           middle.x <= segment->to.x && middle.y >= PNI_MIN(segment->from.y, segment->to.y) &&
           middle.y <= PNI_MAX(segment->from.y, segment->to.y);
}

static bool straddles(const pni_segment* line, const pni_segment* other)
{
    int64_t first = pni_grid_turn(line->from, line->to, other->from);
    int64_t second = pni_grid_turn(line->from, line->to, other->to);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

// Rounding may miss the square of the crossing by one. Any that both segments pass through will do.
static pni_grid_point crossing_of(const pni_segment* a, const pni_segment* b)
{
    int64_t first = pni_grid_turn(b->from, b->to, a->from);
    double share = (double)first / (double)(first - pni_grid_turn(b->from, b->to, a->to));
    pni_grid_point guess = {(int32_t)floor(a->from.x + share * (a->to.x - a->from.x) + 0.5),
                            (int32_t)floor(a->from.y + share * (a->to.y - a->from.y) + 0.5)};
    pni_grid_point point = guess;
    for (int i = 0; i < 9 && !(passes(a, point) && passes(b, point)); i++) {
        point = (pni_grid_point){guess.x + i % 3 - 1, guess.y + i / 3 - 1};
    }
    return point;
}

static bool is_spent(const noder* self)
{
    return self->budget->crossings < 0 || self->budget->near_pairs < 0;
}

static void find_near(noder* self, pni_area box)
{
    pni_box_tree_find(&self->tree, box, &self->found);
    self->budget->near_pairs -= (int64_t)self->found.count;
}

static void find_hot_points(noder* self)
{
    const pni_segment* segments = self->segments->items;
    pni_segments_ends(self->segments, &self->hot);
    size_t ends = self->hot.count;
    for (size_t i = 0; i < self->segments->count && !is_spent(self); i++) {
        find_near(self, self->tree.boxes.items[i]);
        for (size_t j = 0; j < self->found.count; j++) {
            const pni_segment* other = &segments[self->found.items[j]];
            if (other > &segments[i] && straddles(&segments[i], other) && straddles(other, &segments[i])) {
                pni_push(self->hot, crossing_of(&segments[i], other));
                self->budget->crossings--;
            }
        }
    }
    if (self->hot.count > ends) {
        sort_points(&self->hot);
    }
}

static void find_cuts(noder* self)
{
    self->cuts.count = 0;
    for (size_t i = 0; i < self->hot.count && !is_spent(self); i++) {
        pni_grid_point point = self->hot.items[i];
        find_near(self, box_of(point, point));
        for (size_t j = 0; j < self->found.count; j++) {
            const pni_segment* segment = &self->segments->items[self->found.items[j]];
            pni_grid_point from = segment->from;
            if (pni_grid_compare(point, from) != 0 && pni_grid_compare(point, segment->to) != 0 &&
                passes(segment, point)) {
                int64_t along = (int64_t)(point.x - from.x) + llabs(point.y - from.y);
                pni_push(self->cuts, ((cut){self->found.items[j], along, point}));
            }
        }
    }
}

static int by_segment_and_distance(const void* first, const void* second)
{
    const cut* a = first;
    const cut* b = second;
    return a->segment != b->segment ? (a->segment > b->segment) - (a->segment < b->segment)
                                    : (a->along > b->along) - (a->along < b->along);
}

static void make_cuts(noder* self)
{
    pni_sort(self->cuts.items, self->cuts.count, sizeof(cut), by_segment_and_distance);
    pni_segments pieces = {0};
    size_t next = 0;
    for (size_t i = 0; i < self->segments->count; i++) {
        pni_segment rest = self->segments->items[i];
        for (; next < self->cuts.count && self->cuts.items[next].segment == i; next++) {
            pni_segments_add(&pieces, rest.from, self->cuts.items[next].point, rest.winding);
            rest.from = self->cuts.items[next].point;
        }
        pni_segments_add(&pieces, rest.from, rest.to, rest.winding);
    }
    free(self->segments->items);
    *self->segments = pieces;
}

// Returns whether there was nothing left to cut.
static bool run_round(noder* self)
{
    merge_equal(self->segments);
    self->tree.boxes.count = 0;
    for (size_t i = 0; i < self->segments->count; i++) {
        pni_push(self->tree.boxes, box_of(self->segments->items[i].from, self->segments->items[i].to));
    }
    pni_box_tree_build(&self->tree);
    find_hot_points(self);
    find_cuts(self);
    if (self->cuts.count > 0) {
        make_cuts(self);
    }
    return self->cuts.count == 0;
}

// A bent segment may pass through a square that it missed before, so it takes a few rounds.
bool pni_segments_node(pni_segments* segments, pni_noding_budget* budget)
{
    noder self = {segments, budget};
    bool is_done = false;
    for (int round = 0; round < MOST_ROUNDS && !is_done && !is_spent(&self); round++) {
        is_done = run_round(&self);
    }
    pni_box_tree_free(&self.tree);
    free(self.found.items);
    free(self.hot.items);
    free(self.cuts.items);
    return is_done && !is_spent(&self);
}
