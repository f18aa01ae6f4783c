// A line that sweeps from left to right over segments, and stops at each of their ends.
#include "extrude/grid.h"

#include <string.h>

#define NONE UINT32_MAX

typedef struct sweep {
    const pni_segments* segments;
    pni_indices active; // those that the line crosses, from below

    // At the point where it has stopped.
    size_t place;                    // how many of the active ones pass below it
    size_t ending;                   // how many of them, after those, end at it
    size_t first_starting, starting; // among the segments
} sweep;

static void arrive(sweep* self, pni_grid_point point)
{
    const pni_segment* segments = self->segments->items;
    size_t low = 0;
    for (size_t high = self->active.count; low < high;) {
        size_t middle = (low + high) / 2;
        const pni_segment* segment = &segments[self->active.items[middle]];
        if (pni_grid_turn(segment->from, segment->to, point) > 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    self->place = low;
    self->ending = 0;
    while (low + self->ending < self->active.count &&
           pni_grid_compare(segments[self->active.items[low + self->ending]].to, point) == 0) {
        self->ending++;
    }
    self->first_starting += self->starting;
    self->starting = 0;
    while (self->first_starting + self->starting < self->segments->count &&
           pni_grid_compare(segments[self->first_starting + self->starting].from, point) == 0) {
        self->starting++;
    }
}

static void leave(sweep* self)
{
    size_t above = self->active.count - self->place - self->ending;
    self->active.count = self->place + self->starting + above;
    pni_reserve(self->active, self->active.count + 1);
    uint32_t* here = self->active.items + self->place;
    if (self->starting != self->ending) {
        memmove(here + self->starting, here + self->ending, above * sizeof *here);
    }
    for (size_t i = 0; i < self->starting; i++) {
        here[i] = (uint32_t)(self->first_starting + i);
    }
}

static uint32_t segment_below(const sweep* self)
{
    return self->place > 0 ? self->active.items[self->place - 1] : NONE;
}

static bool is_filled(int32_t winding, bool is_even_odd)
{
    return is_even_odd ? winding % 2 != 0 : winding != 0;
}

void pni_segments_keep_boundary(pni_segments* segments, bool is_even_odd)
{
    pni_grid_points points = {0};
    pni_segments_ends(segments, &points);
    int32_t* above = pni_alloc(segments->count * sizeof *above);
    sweep line = {segments};
    for (size_t i = 0; i < points.count; i++) {
        arrive(&line, points.items[i]);
        int32_t winding = segment_below(&line) == NONE ? 0 : above[segment_below(&line)];
        for (size_t j = line.first_starting; j < line.first_starting + line.starting; j++) {
            above[j] = winding += segments->items[j].winding;
        }
        leave(&line);
    }
    size_t kept = 0;
    for (size_t i = 0; i < segments->count; i++) {
        pni_segment segment = segments->items[i];
        segment.winding =
            is_filled(above[i], is_even_odd) - is_filled(above[i] - segment.winding, is_even_odd);
        segments->items[kept] = segment;
        kept += segment.winding != 0;
    }
    segments->count = kept;
    free(above);
    free(points.items);
    free(line.active.items);
}

// Between two active segments, what is filled has been triangulated up to a chain of points: its front. Each
// new point joins an end of a front, and takes all the triangles that it can see from there.

enum {
    DOWN,
    UP,
};

typedef struct link {
    uint32_t point;
    uint32_t next[2];
} link;

typedef struct front {
    uint32_t ends[2];
    uint32_t newest; // the link that is furthest right
} front;

typedef struct triangulation {
    sweep line;
    const pni_grid_point* points;
    pni_indices* corners;
    PNI_ARRAY(link) links;
    front* fronts; // by the segment below
} triangulation;

static uint32_t add_link(triangulation* self, uint32_t point)
{
    pni_push(self->links, ((link){point, {NONE, NONE}}));
    return (uint32_t)self->links.count - 1;
}

static void extend(triangulation* self, front* chain, int end, uint32_t point)
{
    uint32_t added = add_link(self, point);
    link* links = self->links.items;
    uint32_t near = chain->ends[end];
    for (uint32_t far; (far = links[near].next[!end]) != NONE; near = far) {
        uint32_t upper = links[end == UP ? near : far].point;
        uint32_t lower = links[end == UP ? far : near].point;
        if (pni_grid_turn(self->points[point], self->points[upper], self->points[lower]) <= 0) {
            break;
        }
        pni_push(*self->corners, point);
        pni_push(*self->corners, upper);
        pni_push(*self->corners, lower);
    }
    links[near].next[end] = added;
    links[added].next[!end] = near;
    chain->ends[end] = chain->newest = added;
}

// Leaves the lower part in `chain`, and returns the upper. Both have the newest point.
static front split(triangulation* self, front* chain)
{
    uint32_t copy = add_link(self, self->links.items[chain->newest].point);
    link* links = self->links.items;
    uint32_t above = links[chain->newest].next[UP];
    front upper = {{copy, above == NONE ? copy : chain->ends[UP]}, copy};
    links[copy].next[UP] = above;
    if (above != NONE) {
        links[above].next[DOWN] = copy;
    }
    links[chain->newest].next[UP] = NONE;
    chain->ends[UP] = chain->newest;
    return upper;
}

// Both end in the same point.
static void join(triangulation* self, front* lower, const front* upper)
{
    link* links = self->links.items;
    uint32_t above = links[upper->ends[DOWN]].next[UP];
    links[lower->ends[UP]].next[UP] = above;
    links[above].next[DOWN] = lower->ends[UP];
    lower->ends[UP] = upper->ends[UP];
}

static front* front_above(const triangulation* self, uint32_t segment)
{
    return segment != NONE && self->line.segments->items[segment].winding > 0 ? &self->fronts[segment] : NULL;
}

// Returns the front above the point, which is good if that is filled.
static front end_fronts(triangulation* self, front* lower, uint32_t point)
{
    const sweep* line = &self->line;
    front upper = lower && line->ending == 0 ? split(self, lower) : (front){{NONE}};
    for (size_t i = 0; i < line->ending; i++) {
        front* chain = front_above(self, line->active.items[line->place + i]);
        if (chain && i + 1 < line->ending) {
            extend(self, chain, UP, point);
        } else if (chain) {
            upper = *chain;
        }
    }
    if (lower) {
        extend(self, lower, UP, point);
    }
    if (upper.ends[DOWN] != NONE) {
        extend(self, &upper, DOWN, point);
    }
    return upper;
}

static void take_point(triangulation* self, uint32_t point)
{
    const sweep* line = &self->line;
    front* lower = front_above(self, segment_below(line));
    front upper = end_fronts(self, lower, point);
    if (lower && line->starting == 0) {
        join(self, lower, &upper);
    }
    for (size_t i = 0; i < line->starting; i++) {
        front* chain = front_above(self, (uint32_t)(line->first_starting + i));
        if (chain && i + 1 < line->starting) {
            uint32_t only = add_link(self, point);
            *chain = (front){{only, only}, only};
        } else if (chain) {
            *chain = upper;
        }
    }
}

void pni_boundary_triangulate(const pni_segments* boundary, const pni_grid_points* points,
                              pni_indices* corners)
{
    triangulation self = {
        {boundary}, points->items, corners, .fronts = pni_alloc(boundary->count * sizeof(front))};
    for (size_t i = 0; i < points->count; i++) {
        arrive(&self.line, points->items[i]);
        take_point(&self, (uint32_t)i);
        leave(&self.line);
    }
    free(self.line.active.items);
    free(self.links.items);
    free(self.fronts);
}
