// The way out for a body that overlaps solids: one that has been put there, has grown or turned, or is
// squeezed.
//
// The nearest face of one piece may be a joint with the next. So a way counts only if it ends clear of them
// all.
#include "collide/walker.h"

enum {
    MOST_PUSHES = 8,
    MOST_PIECES_CROSSED = 64,
    MOST_DIRECTIONS = 24,
};

typedef struct probing {
    float depth; // from which on it is an overlap
    pni_gap deepest;
    bool overlaps;

    pn_vec2 direction;
    float exit; // along it, from all that are overlapped

    pn_vec2 directions[MOST_DIRECTIONS];
    int direction_count;
} probing;

static bool is_overlap(const probing* self, const pni_encounter* encounter, pni_gap* gap)
{
    *gap = pni_convex_gap(&encounter->piece, &encounter->other);
    return !encounter->obstacle->one_way && gap->distance < -self->depth;
}

static void find_deepest(void* context, const pni_encounter* encounter)
{
    probing* self = context;
    pni_gap gap;
    if (is_overlap(self, encounter, &gap) && (!self->overlaps || gap.distance < self->deepest.distance)) {
        self->deepest = gap;
        self->overlaps = true;
    }
}

static void find_exit(void* context, const pni_encounter* encounter)
{
    probing* self = context;
    pni_gap gap;
    if (is_overlap(self, encounter, &gap)) {
        self->exit =
            fmaxf(self->exit, pni_convex_exit(&encounter->piece, &encounter->other, self->direction));
        self->overlaps = true;
    }
}

static void add_direction(probing* self, pn_vec2 direction)
{
    for (int i = 0; i < self->direction_count; i++) {
        if (pni_vec2_same(self->directions[i], direction)) {
            return;
        }
    }
    if (self->direction_count < MOST_DIRECTIONS) {
        self->directions[self->direction_count++] = direction;
    }
}

static void find_directions(void* context, const pni_encounter* encounter)
{
    probing* self = context;
    pni_gap gap;
    if (is_overlap(self, encounter, &gap)) {
        add_direction(self, gap.normal);
        for (int i = 0; encounter->other.count > 1 && i < encounter->other.count; i++) {
            add_direction(self, encounter->other.corners[i].normal);
        }
    }
}

static bool probe(pni_walker* walker, pn_vec2 offset, pni_encounter_fn* visit, probing* self)
{
    self->overlaps = false;
    self->exit = 0;
    pni_walker_visit(walker, pn_vec2_add(walker->body->at, offset), (pn_vec2){0}, visit, self);
    return self->overlaps;
}

// Leaves the deepest overlap, again and again. This gets out of corners. Returns the number of pushes, or -1.
static int push_out(pni_walker* walker, probing* self, pn_vec2* way)
{
    for (int pushes = 0; pushes <= MOST_PUSHES; pushes++) {
        if (!probe(walker, *way, find_deepest, self)) {
            return pushes;
        }
        *way = pni_along(*way, self->deepest.normal, -self->deepest.distance);
    }
    return -1;
}

// How far it is in a straight line to where nothing is overlapped; infinite if that is `limit` or more.
static float march(pni_walker* walker, probing* self, pn_vec2 direction, float limit)
{
    self->direction = direction;
    float distance = 0;
    for (int i = 0; i < MOST_PIECES_CROSSED && distance < limit; i++) {
        if (!probe(walker, pn_vec2_scale(direction, distance), find_exit, self)) {
            return distance;
        }
        distance += self->exit;
    }
    return INFINITY;
}

// A body that is being crushed stays where it is, unless the way out is near.
pn_vec2 pni_walker_escape(pni_walker* walker)
{
    const pni_body* body = walker->body;
    probing self = {
        .depth = body->slop / 2, .directions = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}}, .direction_count = 4};
    pn_vec2 way = {0};
    int pushes = push_out(walker, &self, &way);
    if (pushes == 0 || pushes == 1) {
        return way;
    }
    float shortest = body->lead->is_new_here ? INFINITY : body->lead->form->size / 2;
    shortest = pushes > 0 ? pn_vec2_length(way) : shortest;
    way = pushes > 0 ? way : (pn_vec2){0};
    probe(walker, (pn_vec2){0}, find_directions, &self);
    for (int i = 0; i < self.direction_count; i++) {
        float distance = march(walker, &self, self.directions[i], shortest);
        if (distance < shortest) {
            shortest = distance;
            way = pn_vec2_scale(self.directions[i], distance);
        }
    }
    return way;
}
