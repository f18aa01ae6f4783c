// The outline of convex pieces that touch and overlap: what no other piece covers of each one's edges.
#include "tilemap/solids.h"

#define NONE SIZE_MAX

/// Part of an edge, as shares of its length.
typedef struct span {
    float start, end;
} span;

typedef struct stretch {
    pn_vec2 from, to;
    pn_vec2 direction;
    bool one_way;
    size_t previous, next;
} stretch;

typedef struct tracing {
    const pni_solid_pieces* pieces;
    float tolerance;
    PNI_ARRAY(span) covered;
    PNI_ARRAY(stretch) stretches;
} tracing;

static pn_vec2 normal_of(pn_vec2 direction)
{
    return (pn_vec2){direction.y, -direction.x};
}

static pn_vec2 between(pn_vec2 from, pn_vec2 to, float share)
{
    return share == 1 ? to : pn_vec2_add(from, pn_vec2_scale(pn_vec2_subtract(to, from), share));
}

static stretch side_of(const pni_solid_piece* piece, int index)
{
    pn_vec2 from = piece->corners[index];
    pn_vec2 to = piece->corners[(index + 1) % piece->count];
    return (stretch){from, to, pn_vec2_normalize(pn_vec2_subtract(to, from)), piece->one_way, NONE, NONE};
}

// Keeps the part on which a measure, which is given at both ends, is not positive.
static span clip(span part, float at_start, float at_end)
{
    if (at_start > 0 && at_end > 0) {
        return (span){1, 0};
    }
    if (at_start > 0) {
        part.start = fmaxf(part.start, at_start / (at_start - at_end));
    } else if (at_end > 0) {
        part.end = fminf(part.end, at_start / (at_start - at_end));
    }
    return part;
}

// Of two edges that coincide, the piece that `wins` keeps its own. That is all that a one-way piece covers.
static span part_covered(const stretch* edge, const pni_solid_piece* piece, bool wins, float tolerance)
{
    span part = {0, 1};
    bool coincides = false;
    for (int i = 0; i < piece->count && part.start < part.end; i++) {
        stretch side = side_of(piece, i);
        float at_start = pn_vec2_dot(normal_of(side.direction), pn_vec2_subtract(edge->from, side.from));
        float at_end = pn_vec2_dot(normal_of(side.direction), pn_vec2_subtract(edge->to, side.from));
        if (fabsf(at_start) > tolerance || fabsf(at_end) > tolerance) {
            part = clip(part, at_start, at_end);
        } else {
            coincides |= pn_vec2_dot(side.direction, edge->direction) > 0;
        }
    }
    return (coincides ? wins : !piece->one_way) ? part : (span){1, 0};
}

static int compare_spans(const void* left, const void* right)
{
    float a = ((const span*)left)->start;
    float b = ((const span*)right)->start;
    return (a > b) - (a < b);
}

static void list_covered(tracing* self, const pni_solid_piece* owner, const stretch* edge)
{
    pn_vec2 margin = {self->tolerance, self->tolerance};
    pni_box box = pni_box_add((pni_box){edge->from, edge->from}, edge->to);
    box = (pni_box){pn_vec2_subtract(box.min, margin), pn_vec2_add(box.max, margin)};
    self->covered.count = 0;
    for (size_t i = 0; i < self->pieces->count; i++) {
        const pni_solid_piece* other = &self->pieces->items[i];
        if (!pni_boxes_overlap(box, other->bounds) || other == owner || other->count == 2) {
            continue;
        }
        bool wins = other->one_way == owner->one_way ? other < owner || owner->count == 2 : owner->one_way;
        span part = part_covered(edge, other, wins, self->tolerance);
        if (part.start < part.end) {
            pni_push(self->covered, part);
        }
    }
    pni_sort(self->covered.items, self->covered.count, sizeof(span), compare_spans);
}

static void add_uncovered(tracing* self, const pni_solid_piece* owner, stretch edge)
{
    list_covered(self, owner, &edge);
    pni_push(self->covered, ((span){1, 1}));
    float length = pn_vec2_length(pn_vec2_subtract(edge.to, edge.from));
    float reached = 0;
    for (size_t i = 0; i < self->covered.count; i++) {
        span hidden = self->covered.items[i];
        if ((hidden.start - reached) * length > self->tolerance) {
            stretch open = edge;
            open.from = between(edge.from, edge.to, reached);
            open.to = between(edge.from, edge.to, hidden.start);
            pni_push(self->stretches, open);
        }
        reached = fmaxf(reached, hidden.end);
    }
}

static int compare_stretches(const void* left, const void* right)
{
    const stretch* a = left;
    const stretch* b = right;
    const float keys[][2] = {
        {a->from.x, b->from.x}, {a->from.y, b->from.y}, {a->to.x, b->to.x}, {a->to.y, b->to.y}};
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return a->one_way - b->one_way;
}

static size_t first_from(const tracing* self, float x)
{
    size_t low = 0;
    for (size_t high = self->stretches.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->stretches.items[middle].from.x < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Where several meet, the outline goes on as straight as it can. It never turns right round.
static void offer_neighbor(const tracing* self, const stretch* edge, size_t* neighbor, size_t offered)
{
    const float turned_round = -0.9999f;
    const stretch* all = self->stretches.items;
    float best = *neighbor == NONE ? turned_round : pn_vec2_dot(edge->direction, all[*neighbor].direction);
    if (pn_vec2_dot(edge->direction, all[offered].direction) > best) {
        *neighbor = offered;
    }
}

static void link_stretches(tracing* self)
{
    stretch* all = self->stretches.items;
    float reach = 2 * self->tolerance;
    pni_sort(all, self->stretches.count, sizeof *all, compare_stretches);
    for (size_t i = 0; i < self->stretches.count; i++) {
        for (size_t j = first_from(self, all[i].to.x - reach);
             j < self->stretches.count && all[j].from.x <= all[i].to.x + reach; j++) {
            if (j != i && fabsf(all[j].from.y - all[i].to.y) <= reach) {
                offer_neighbor(self, &all[i], &all[i].next, j);
                offer_neighbor(self, &all[j], &all[j].previous, i);
            }
        }
    }
}

static bool runs_straight_on(const tracing* self, size_t index)
{
    const float least_turn = 1e-4f; // radians
    const stretch* all = self->stretches.items;
    if (index == NONE || all[index].next == NONE) {
        return false;
    }
    const stretch* next = &all[all[index].next];
    return next->previous == index && next->one_way == all[index].one_way &&
           fabsf(pn_vec2_cross(all[index].direction, next->direction)) < least_turn;
}

// An end that has no neighbour is given a square corner.
static pni_solid_edge join_from(const tracing* self, size_t index)
{
    const stretch* all = self->stretches.items;
    const stretch* first = &all[index];
    while (runs_straight_on(self, index)) {
        index = all[index].next;
    }
    const stretch* last = &all[index];
    pn_vec2 outward = normal_of(pn_vec2_subtract(last->to, first->from));
    return (pni_solid_edge){
        .before =
            first->previous == NONE ? pn_vec2_subtract(first->from, outward) : all[first->previous].from,
        .from = first->from,
        .to = last->to,
        .after = last->next == NONE ? pn_vec2_subtract(last->to, outward) : all[last->next].to,
        .one_way = first->one_way,
    };
}

// An edge along the border between two chunks belongs to the one that it bounds.
static span clip_axis(span part, span along, span limits, float outward, float tolerance)
{
    if (fabsf(along.end - along.start) > tolerance) {
        part = clip(part, limits.start - along.start, limits.start - along.end);
        return clip(part, along.start - limits.end, along.end - limits.end);
    }
    float inside = along.start - copysignf(tolerance, outward);
    return inside >= limits.start && inside < limits.end ? part : (span){1, 0};
}

static void add_clipped(pni_solid_edge edge, pni_box box, float tolerance, pni_solid_edges* edges)
{
    pn_vec2 from = edge.from;
    pn_vec2 to = edge.to;
    pn_vec2 outward = normal_of(pn_vec2_subtract(to, from));
    span part =
        clip_axis((span){0, 1}, (span){from.x, to.x}, (span){box.min.x, box.max.x}, outward.x, tolerance);
    part = clip_axis(part, (span){from.y, to.y}, (span){box.min.y, box.max.y}, outward.y, tolerance);
    float least = tolerance / pn_vec2_length(outward);
    if (part.start > least) {
        edge.before = from;
        edge.from = between(from, to, part.start);
    }
    if (part.end < 1 - least) {
        edge.after = to;
        edge.to = between(from, to, part.end);
    }
    if (part.end - part.start > least) {
        pni_push(*edges, edge);
    }
}

void pni_solids_trace(const pni_solid_pieces* pieces, pni_box box, float tolerance, pni_solid_edges* edges)
{
    tracing self = {.pieces = pieces, .tolerance = tolerance};
    for (size_t i = 0; i < pieces->count; i++) {
        for (int side = 0; side < pieces->items[i].count; side++) {
            stretch edge = side_of(&pieces->items[i], side);
            if (!edge.one_way || -normal_of(edge.direction).y >= PNI_ONE_WAY_RISE) {
                add_uncovered(&self, &pieces->items[i], edge);
            }
        }
    }
    link_stretches(&self);
    for (size_t i = 0; i < self.stretches.count; i++) {
        size_t previous = self.stretches.items[i].previous;
        if (!runs_straight_on(&self, previous) || self.stretches.items[previous].next != i) {
            add_clipped(join_from(&self, i), box, tolerance, edges);
        }
    }
    free(self.covered.items);
    free(self.stretches.items);
}
