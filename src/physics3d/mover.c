// Jolt's CharacterVirtual keeps its contacts from one tick to the next, where they could not be saved or
// rewound, and lets a round foot roll up steps that are too high. So only the queries here are Jolt's.
#include "physics3d/mover.h"

#include "base/memory.h"
#include "scene/matrix.h"

/// Sideways, the capsule is swept this much thinner, so that the seams of floors and walls do not catch it.
static const float skin = 0.01f;

/// A smaller overlap is left alone. Otherwise rounding would keep a character at rest moving.
static const float slop = 5e-4f;

/// What the floor may drop in one stride beyond a step and a slope.
static const float least_snap = 0.05f;

enum {
    MOST_SLIDES = 6,
    MOST_STRIDES = 32,
    MOST_ESCAPES = 4,
    MOST_PLANES = 6,
};

static const pn_vec3 up = {0, 1, 0};
static const pn_vec3 down = {0, -1, 0};

static pn_vec3 level(pn_vec3 vector)
{
    return (pn_vec3){vector.x, 0, vector.z};
}

static pn_vec3 along(pn_vec3 from, pn_vec3 direction, float distance)
{
    return pn_vec3_add(from, pn_vec3_scale(direction, distance));
}

// Without the part that goes into a surface.
static pn_vec3 clip(pn_vec3 vector, pn_vec3 normal)
{
    return along(vector, normal, -fminf(0, pn_vec3_dot(vector, normal)));
}

static bool is_walkable(const pni_mover* self, pn_vec3 normal)
{
    const float rounding = 1e-4f;
    return normal.y >= self->steepest - rounding;
}

// Moves until something is in the way, and leaves in `motion` what remains.
static bool advance(pni_mover* self, pn_vec3* motion, float margin, pni_jolt_surface* hit)
{
    float length = pn_vec3_length(*motion);
    if (length < 1e-6f) {
        return false;
    }
    pn_vec3 direction = pn_vec3_scale(*motion, 1 / length);
    float allowed = length;
    if (self->feel->sweep(&self->probe, margin, direction, length + 4 * margin, hit)) {
        allowed = hit->distance + margin / pn_vec3_dot(direction, hit->normal);
        allowed = PNI_CLAMP(allowed, 0, length);
    }
    self->probe.feet = along(self->probe.feet, direction, allowed);
    *motion = pn_vec3_scale(direction, length - allowed);
    return allowed < length;
}

float pni_mover_headroom(pni_mover* self, float wanted)
{
    pni_jolt_surface hit;
    return self->feel->sweep(&self->probe, skin, up, wanted + skin, &hit) ? fmaxf(0, hit.distance - skin)
                                                                          : wanted;
}

// Along a normal, a shallow overlap would move it down gentle slopes, and up steep ones.
static pn_vec3 way_out(const pni_mover* self, const pni_jolt_surface* touch)
{
    if (touch->normal.y <= 0 || -touch->distance > 2 * skin) {
        return touch->normal;
    }
    return is_walkable(self, touch->normal) ? up : pn_vec3_normalize(level(touch->normal));
}

// Adds to `shift` what it takes to clear those of the touches that can be pushed, or those that cannot.
static pn_vec3 clear_of(const pni_mover* self, const pni_jolt_surface* touches, size_t count, bool dynamic,
                        pn_vec3 shift)
{
    for (const pni_jolt_surface* touch = touches; touch < touches + count; touch++) {
        float depth = -touch->distance - pn_vec3_dot(touch->normal, shift);
        bool gives_way = touch->mass > 0 && touch->mass < self->mass && !is_walkable(self, touch->normal);
        if (depth > slop && (touch->mass > 0) == dynamic && !gives_way) {
            pn_vec3 direction = way_out(self, touch);
            shift = along(shift, direction, depth / pn_vec3_dot(direction, touch->normal));
        }
    }
    return shift;
}

// A mesh has no inside, so a floor that cuts through the capsule would as soon push it down as up.
static bool climb_out(pni_mover* self, const pni_jolt_surface* deepest)
{
    pni_jolt_probe* probe = &self->probe;
    pni_jolt_surface floor;
    bool is_sunk = -deepest->distance > probe->radius / 2 &&
                   self->feel->plumb(probe, along(probe->feet, up, probe->height),
                                     probe->height - probe->radius, &floor) &&
                   floor.distance > 0 && floor.mass == 0 && is_walkable(self, floor.normal);
    if (is_sunk) {
        probe->feet.y = floor.point.y;
    }
    return is_sunk;
}

void pni_mover_escape(pni_mover* self)
{
    for (int i = 0; i < MOST_ESCAPES; i++) {
        pni_jolt_surface touches[32];
        size_t count = self->feel->overlap(&self->probe, skin, touches, PNI_COUNT(touches));
        if (count > 0 && climb_out(self, &touches[0])) {
            continue;
        }
        pn_vec3 shift = {0};
        for (int pass = 0; pass < 4; pass++) {
            shift = clear_of(self, touches, count, true, shift);
            shift = clear_of(self, touches, count, false, shift);
        }
        self->probe.feet = pn_vec3_add(self->probe.feet, shift);
        if (pn_vec3_length(shift) <= skin) {
            return;
        }
    }
}

// The top of a step whose edge or face has been touched, if that is no higher than `highest`.
static bool find_ledge(const pni_mover* self, const pni_jolt_surface* touch, float highest,
                       pni_jolt_surface* ledge)
{
    highest = fminf(highest, touch->point.y + self->step) + skin / 2;
    pn_vec3 inward = pn_vec3_normalize(level(pn_vec3_scale(touch->normal, -1)));
    const float depths[] = {2 * skin, self->probe.radius / 2, self->probe.radius};
    for (size_t i = 0; i < PNI_COUNT(depths) && touch->point.y <= highest; i++) {
        pn_vec3 from = along((pn_vec3){touch->point.x, highest, touch->point.z}, inward, depths[i]);
        float length = highest - touch->point.y + 3 * skin;
        if (self->feel->plumb(&self->probe, from, length, ledge) && ledge->distance > 0 &&
            is_walkable(self, ledge->normal)) {
            return true;
        }
    }
    return false;
}

static void note_push(pni_mover* self, const pni_jolt_surface* touch)
{
    for (size_t i = 0; i < self->push_count; i++) {
        if (self->pushes[i].body == touch->body) {
            return;
        }
    }
    if (touch->mass > 0 && self->push_count < PNI_COUNT(self->pushes)) {
        self->pushes[self->push_count++] = *touch;
    }
}

static bool step_up(pni_mover* self, const pni_jolt_surface* touch)
{
    pni_jolt_surface ledge;
    bool is_kicked = touch->loose && touch->mass < self->mass / 10;
    if (!self->grounded || is_kicked || !find_ledge(self, touch, self->ground.point.y + self->step, &ledge)) {
        return false;
    }
    float wanted = ledge.point.y - self->probe.feet.y + skin;
    float rise = wanted > slop ? pni_mover_headroom(self, wanted) : 0;
    self->probe.feet.y += rise;
    return rise > slop;
}

// A level move: up slopes and steps at its full speed, and along all that is steeper as along a wall.
static void slide(pni_mover* self, pn_vec3 motion)
{
    const pn_vec3 wanted = motion;
    pn_vec3 last_wall = {0};
    pni_jolt_surface hit;
    for (int i = 0; i < MOST_SLIDES && advance(self, &motion, skin, &hit); i++) {
        motion.y = 0;
        if (is_walkable(self, hit.normal)) {
            motion.y = -pn_vec3_dot(motion, hit.normal) / hit.normal.y;
            continue;
        }
        note_push(self, &hit);
        if (step_up(self, &hit)) {
            continue;
        }
        pn_vec3 wall = pn_vec3_normalize(level(hit.normal));
        motion = clip(motion, wall);
        self->velocity = clip(self->velocity, wall);
        bool is_cornered = pn_vec3_dot(motion, last_wall) < -0.01f * pn_vec3_length(motion);
        if (is_cornered || pn_vec3_dot(motion, wanted) <= 0) {
            return;
        }
        last_wall = wall;
    }
}

// The round foot meets the edge of a stair as if that were a steep slope. It holds there on its way up, or
// with a floor close below; over a drop it slips off.
static bool find_footing(pni_mover* self, const pni_jolt_surface* touch, float highest)
{
    if (is_walkable(self, touch->normal)) {
        self->ground = *touch;
        return true;
    }
    pni_jolt_surface ledge;
    pni_jolt_surface floor;
    pn_vec3 from = along(self->probe.feet, up, skin);
    bool holds = find_ledge(self, touch, highest, &ledge) &&
                 (pn_vec3_dot(self->heading, touch->normal) < 0 ||
                  self->feel->plumb(&self->probe, from, self->step + self->probe.radius, &floor));
    if (holds) {
        self->ground = ledge;
    }
    return holds;
}

static bool enters_any(pn_vec3 direction, const pn_vec3* normals, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (pn_vec3_dot(direction, normals[i]) < -0.01f) {
            return true;
        }
    }
    return false;
}

// Down the last of the steep surfaces, or down its crease with another. Zero if they hold the capsule up.
static pn_vec3 way_down(const pni_mover* self, const pn_vec3* normals, size_t count)
{
    pn_vec3 way = clip(down, normals[count - 1]);
    for (size_t i = 0; i + 1 < count && enters_any(way, normals, count); i++) {
        pn_vec3 crease = pn_vec3_normalize(pn_vec3_cross(normals[i], normals[count - 1]));
        way = pn_vec3_scale(crease, -crease.y);
    }
    bool is_gentle = 1 + way.y >= self->steepest * self->steepest;
    return is_gentle || enters_any(way, normals, count) ? (pn_vec3){0} : way;
}

// Goes down, and up to `slip` of that way along what is too steep. Returns whether it has come to stand.
static bool descend(pni_mover* self, float distance, float slip, float highest)
{
    pn_vec3 normals[MOST_PLANES];
    pn_vec3 way = down;
    float start = self->probe.feet.y;
    for (size_t count = 0; count < MOST_PLANES;) {
        pn_vec3 motion = pn_vec3_scale(way, distance);
        pni_jolt_surface hit;
        if (!advance(self, &motion, 0, &hit)) {
            return false;
        }
        if (find_footing(self, &hit, highest)) {
            return true;
        }
        distance = fminf(motion.y / way.y, slip);
        normals[count++] = hit.normal;
        way = way_down(self, normals, count);
        bool is_wedged = count == MOST_PLANES && start - self->probe.feet.y < slop;
        if (pni_vec3_is_zero(way) || is_wedged) {
            self->ground = hit;
            self->ground.normal = up;
            return true;
        }
    }
    return false;
}

// A move of at most half a radius, which ends on the ground if that is near.
static void stride(pni_mover* self, pn_vec3 motion)
{
    float start = self->probe.feet.y;
    if (!pni_vec3_is_zero(motion)) {
        slide(self, motion);
        pni_mover_escape(self);
    }
    pn_vec3 above = self->probe.feet;
    float gradient = sqrtf(1 - self->steepest * self->steepest) / self->steepest;
    float slip = pn_vec3_length(motion) * gradient + least_snap;
    float snap = fmaxf(0, above.y - start) + self->step + slip;
    self->grounded = descend(self, snap, slip, self->ground.point.y + self->step);
    if (!self->grounded) {
        self->probe.feet = above;
    }
}

void pni_mover_walk(pni_mover* self, pn_vec3 motion)
{
    self->heading = motion;
    float strides = ceilf(2 * pn_vec3_length(motion) / self->probe.radius);
    int count = (int)PNI_CLAMP(strides, 1, MOST_STRIDES);
    int done = 0;
    for (; done < count && self->grounded; done++) {
        stride(self, pn_vec3_scale(motion, 1 / (float)count));
    }
    slide(self, pn_vec3_scale(motion, (float)(count - done) / (float)count));
}

void pni_mover_carry(pni_mover* self, pn_vec3 motion)
{
    self->probe.feet.y += motion.y;
    slide(self, level(motion));
}

// A head slips past a corner that it only grazes.
static void rise(pni_mover* self, float distance)
{
    const float flat_ceiling = -0.7f;
    pn_vec3 motion = {0, distance, 0};
    pni_jolt_surface hit;
    for (int i = 0; advance(self, &motion, 0, &hit); i++) {
        if (hit.normal.y < flat_ceiling || i == MOST_SLIDES) {
            self->velocity.y = 0;
            return;
        }
        motion = clip(motion, hit.normal);
    }
}

void pni_mover_fly(pni_mover* self, pn_vec3 motion)
{
    self->heading = level(motion);
    self->grounded = false;
    if (!pni_vec3_is_zero(self->heading)) {
        slide(self, self->heading);
        pni_mover_escape(self);
    }
    if (motion.y > 0) {
        rise(self, motion.y);
    } else {
        self->grounded = descend(self, -motion.y, -motion.y, self->probe.feet.y + self->step);
    }
}
