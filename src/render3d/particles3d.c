// The Particles3D component: when it emits, and when it has finished.
#include "base/easing.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "geometry/appearance.h"
#include "geometry/outfit.h"
#include "render/drawing.h"
#include "render3d/cloud.h"
#include "render3d/effects.h"
#include "scene/stage.h"

#include <math.h>

enum {
    PREWARM_STEPS = 32
};

// One emitter, for the length of a call.
typedef struct source {
    pn_world* world;
    pn_entity actor;
    pn_particles3d* emitter;
    pni_cloud* cloud;
    size_t* world_count;
    pn_matrix place; // in the particles' space
    pn_vec3 velocity;
} source;

static pni_cloud* cloud_of(pn_world* world, pn_entity entity, pn_particles3d* emitter)
{
    if (!emitter->internal.cloud) {
        emitter->internal.cloud = pni_alloc(sizeof(pni_cloud));
        emitter->internal.cloud->random = pni_mix(pn_world_settings(world)->seed, entity);
    }
    return emitter->internal.cloud;
}

// C code writes the struct directly, so nothing has checked its numbers yet.
static source open_source(pn_world* world, pn_entity entity, pn_particles3d* emitter)
{
    pni_fields_clamp(&pn_particles3d_type, emitter);
    source self = {world,
                   pn_actor_of(world, entity),
                   emitter,
                   cloud_of(world, entity, emitter),
                   &pni_drawing_of(world)->particle_count,
                   PN_IDENTITY};
    if (!emitter->local_space) {
        self.place = pn_transform_world_matrix(world, self.actor);
    }
    pni_cloud_chart_life(self.cloud, emitter);
    return self;
}

static void emit(const source* self, double wanted, double oldest, double interval)
{
    size_t room = PN_MAX_PARTICLES - *self->world_count;
    if (wanted > (double)room) {
        pn_log(self->world, PN_LOG_WARNING,
               "there can be %d particles at once, so actor \"%.64s\" emits fewer", PN_MAX_PARTICLES,
               pn_actor_name(self->world, self->actor));
    }
    size_t before = self->cloud->particles.count;
    pni_brood brood = {(size_t)PNI_CLAMP(wanted, 0, (double)room), self->place, self->velocity, (float)oldest,
                       (float)interval};
    pni_cloud_emit(self->cloud, self->emitter, &brood);
    *self->world_count += self->cloud->particles.count - before;
    self->cloud->unfinished |= brood.count > 0;
}

// Bursts that fall in one tick come together, as it ends.
static void emit_bursts(const source* self, double until)
{
    const double rounding = 1e-4;
    double interval = self->emitter->burst_interval;
    double due = interval > 0 ? ceil(until / interval - rounding) : 1;
    if (self->emitter->burst > 0 && due > self->cloud->bursts) {
        emit(self, (due - self->cloud->bursts) * self->emitter->burst, 0, 0);
    }
    self->cloud->bursts = due;
}

static void emit_for(const source* self, double seconds)
{
    pn_particles3d* emitter = self->emitter;
    pni_cloud* cloud = self->cloud;
    bool ends = emitter->duration > 0 && cloud->clock + seconds >= emitter->duration;
    double span = ends ? fmax(emitter->duration - cloud->clock, 0) : seconds;
    double owed = cloud->owed + emitter->rate * span;
    if (owed >= 1) {
        emit(self, floor(owed), seconds - (1 - cloud->owed) / emitter->rate, 1.0 / emitter->rate);
    }
    cloud->owed = owed - floor(owed);
    cloud->clock += span;
    emit_bursts(self, cloud->clock);
    emitter->emitting = !ends;
}

static void pass_time(const source* self, double seconds)
{
    size_t before = self->cloud->particles.count;
    pni_cloud_move(self->cloud, self->emitter, (float)seconds);
    *self->world_count -= before - self->cloud->particles.count;
    if (self->emitter->emitting && seconds > 0) {
        emit_for(self, seconds);
    }
}

static void begin(const source* self)
{
    self->cloud->clock = self->cloud->owed = self->cloud->bursts = 0;
    float longest = fmaxf(self->emitter->lifetime_min, self->emitter->lifetime_max);
    for (int step = 0; self->emitter->prewarm && step < PREWARM_STEPS; step++) {
        pass_time(self, longest / PREWARM_STEPS);
    }
}

// What is born within a tick is laid along the way that the emitter went, unless it was teleported.
static void follow(source* self, double seconds)
{
    const pn_transform* transform = pn_get(self->world, self->actor, &pn_transform_type);
    uint16_t jumps = transform ? transform->internal.jumps : 0;
    pni_cloud* cloud = self->cloud;
    if (cloud->running && jumps == cloud->jumps && seconds > 0) {
        self->velocity =
            pn_vec3_scale(pn_vec3_subtract(self->place.origin, cloud->origin), (float)(1 / seconds));
    }
    cloud->origin = self->place.origin;
    cloud->jumps = jumps;
}

void pni_particles3d_load(pn_world* world, pn_entity entity, pn_particles3d* emitter)
{
    pni_cloud* cloud = cloud_of(world, entity, emitter);
    bool has_image = *pni_text_of(emitter->image);
    cloud->image = has_image ? pni_asset_use(world, PN_ASSET_IMAGE, emitter->image) : NULL;
    if (!*pni_text_of(emitter->mesh)) {
        pni_outfit_take_off(world, &cloud->outfit);
        return;
    }
    pn_appearance look = {0};
    pni_fields_init(&pni_appearance_type, &look);
    look.mesh = emitter->mesh;
    look.material.texture = emitter->image;
    look.material.alpha_mode = emitter->blend == PN_BLEND_ADD ? PN_ALPHA_ADD : PN_ALPHA_AUTO;
    pni_outfit_put_on(world, entity, &look, &cloud->outfit);
}

static bool has_more_to_come(const pn_particles3d* emitter)
{
    return emitter->emitting && (emitter->rate > 0 || (emitter->burst > 0 && emitter->burst_interval > 0));
}

// Returns whether it has just finished.
static bool advance(source* self)
{
    double seconds = pni_world_tick_seconds(self->world);
    pni_cloud* cloud = self->cloud;
    follow(self, seconds);
    if (self->emitter->emitting && !cloud->running) {
        begin(self);
    }
    pass_time(self, seconds);
    cloud->running = self->emitter->emitting;

    bool finished = cloud->unfinished && cloud->particles.count == 0 && !has_more_to_come(self->emitter);
    cloud->unfinished &= !finished;
    return finished;
}

static void finish(pn_world* world, pn_entity entity)
{
    pni_signal_raise(world, entity, "OnParticlesEnd", 0);
    const pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    if (emitter && emitter->destroy_on_finish) {
        pn_entity_destroy(world, pn_actor_of(world, entity));
    }
}

void pni_particles3d_advance(pn_world* world, void* context)
{
    (void)context;
    pni_entities finished = {0};
    PN_FOR_EACH (it, world, .with = {&pn_particles3d_type}) {
        pn_particles3d* emitter = it.components[0];
        if (emitter->internal.disabled) {
            continue;
        }
        pni_particles3d_load(world, it.entity, emitter);
        source self = open_source(world, it.entity, emitter);
        if (advance(&self)) {
            pni_push(finished, it.entity);
        }
    }
    for (size_t i = 0; i < finished.count; i++) {
        finish(world, finished.items[i]);
    }
    free(finished.items);
}

void pn_particles3d_play(pn_world* world, pn_entity entity)
{
    pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    if (emitter && !pni_world_is_rewinding(world)) {
        emitter->emitting = true;
        cloud_of(world, entity, emitter)->running = false;
    }
}

void pn_particles3d_burst(pn_world* world, pn_entity entity, int32_t count)
{
    pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    if (emitter && !pni_world_is_rewinding(world)) {
        source self = open_source(world, entity, emitter);
        emit(&self, count, 0, 0);
    }
}

size_t pn_particles3d_count(const pn_world* world, pn_entity entity)
{
    const pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    return emitter && emitter->internal.cloud ? emitter->internal.cloud->particles.count : 0;
}

static void empty(pn_world* world, pni_cloud* cloud)
{
    pni_drawing_of(world)->particle_count -= cloud->particles.count;
    cloud->particles.count = 0;
}

void pn_particles3d_clear(pn_world* world, pn_entity entity)
{
    const pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    if (emitter && emitter->internal.cloud) {
        empty(world, emitter->internal.cloud);
    }
}

static void free_cloud(pn_world* world, pn_entity entity, void* data)
{
    (void)entity;
    pni_cloud* cloud = ((pn_particles3d*)data)->internal.cloud;
    if (cloud) {
        empty(world, cloud);
        pni_outfit_take_off(world, &cloud->outfit);
        free(cloud->particles.items);
        free(cloud->instances.items);
        free(cloud);
    }
}

static void stop(pn_world* world, pn_entity entity)
{
    ((pn_particles3d*)pn_get(world, entity, &pn_particles3d_type))->emitting = false;
}

static const pn_type burst_type = {PN_TYPE(int32_t, "Burst"),
                                   PN_FIELDS({"count", PN_INT, .initial = -1, .max = PN_MAX_PARTICLES})};

static const pn_type count_type = {PN_TYPE(int32_t, "Count"), PN_FIELDS({"count", PN_INT})};

static void call_burst(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)results;
    const pn_particles3d* emitter = pn_get(world, entity, &pn_particles3d_type);
    int32_t count = *(const int32_t*)arguments;
    pn_particles3d_burst(world, entity, count < 0 ? emitter->burst : count);
}

static void call_count(pn_world* world, pn_entity entity, const void* arguments, void* results)
{
    (void)arguments;
    *(int32_t*)results = (int32_t)pn_particles3d_count(world, entity);
}

static const pn_method methods[] = {
    {"Play", "Emits, with the bursts and the duration started afresh.", .act = pn_particles3d_play},
    {"Stop", "Ends that. The particles that are alive go on.", .act = stop},
    {"Burst", "Emits that many now, or else `burst`, even while stopped.", .call = call_burst,
     .arguments = &burst_type},
    {"Clear", "Removes the particles that are alive.", .act = pn_particles3d_clear},
    {"GetCount", "How many are alive.", .call = call_count, .results = &count_type},
    {0},
};

static const char* const shapes[] = {"sphere", "box", "cylinder", NULL};

#define FIELD(member, kind) PN_FIELD(pn_particles3d, member, kind)
#define FLOAT(member) FIELD(member, PN_FLOAT)
#define EASING(member) FIELD(member, PN_ENUM), .choices = pni_easing_names
#define LIFETIME .initial = 1, .min = 0.001, .max = 3600, .unit = "s"
#define OTHER_END .doc = "The other end of that range."

static const pn_field fields[] = {
    {FIELD(emitting, PN_BOOL), .initial = true, .doc = "Particles come by themselves."},
    {FLOAT(rate), .initial = 20, .max = PN_MAX_PARTICLES, .unit = "1/s", .doc = "Of the steady stream."},
    {FIELD(burst, PN_INT), .max = PN_MAX_PARTICLES, .doc = "How many come at once as it begins to emit."},
    {FLOAT(burst_interval), .max = 1e6, .unit = "s", .doc = "From one burst to the next; 0 for only one."},
    {FLOAT(duration), .max = 1e6, .unit = "s", .doc = "After which `emitting` turns false; 0 for never."},
    {FIELD(prewarm, PN_BOOL), .doc = "It begins as if it had been emitting for a lifetime."},
    {FIELD(destroy_on_finish, PN_BOOL), .doc = "The actor is destroyed after `OnParticlesEnd`."},

    {FIELD(shape, PN_ENUM), .choices = shapes, .doc = "In which particles are born. A cylinder is upright."},
    {FIELD(shape_size, PN_VEC3), .unit = "m", .doc = "Its full extents, before the actor's scale."},
    {FIELD(hollow, PN_BOOL), .doc = "They are born on its surface, or on a cylinder's side."},
    {FIELD(local_space, PN_BOOL), .doc = "They move, turn and scale with the actor, and so does `gravity`."},

    {FIELD(direction, PN_VEC3), .doc = "In which they leave, turned with the actor. Zero is +Y."},
    {FIELD(outward, PN_BOOL), .doc = "They leave away from the middle instead."},
    {FLOAT(spread), .initial = 20, .max = 180, .unit = "degrees", .doc = "How far they stray from that."},
    {FLOAT(speed_min), .initial = 1, .unit = "m/s", .doc = "Speed at birth."},
    {FLOAT(speed_max), .initial = 1, .unit = "m/s", OTHER_END},
    {FLOAT(lifetime_min), LIFETIME, .doc = "How long a particle lives."},
    {FLOAT(lifetime_max), LIFETIME, OTHER_END},
    {FLOAT(size_min), .initial = 0.2, .max = 1e6, .unit = "m",
     .doc = "A billboard's width, or a mesh's scale."},
    {FLOAT(size_max), .initial = 0.2, .max = 1e6, .unit = "m", OTHER_END},
    {FLOAT(rotation_min), .unit = "degrees",
     .doc = "At birth: clockwise, or for a mesh about each of its axes."},
    {FLOAT(rotation_max), .unit = "degrees", OTHER_END},
    {FLOAT(spin_min), .unit = "degrees/s", .doc = "How fast that changes."},
    {FLOAT(spin_max), .unit = "degrees/s", OTHER_END},
    {FIELD(color, PN_COLOR), .initial = 255, .doc = "Of them all."},
    {FIELD(tints, PN_LIST), .element = &pn_color_item,
     .doc = "Each particle picks one, which multiplies that."},

    {FIELD(gravity, PN_VEC3), .unit = "m/s²", .doc = "Their acceleration."},
    {FLOAT(drag), .max = 1000, .unit = "1/s", .doc = "The share of their velocity that they lose."},
    {FIELD(colors, PN_LIST), .element = &pn_color_item,
     .doc = "Spread evenly over a life; they multiply its colour."},
    {FIELD(sizes, PN_LIST), .element = &pn_float_item, .doc = "Likewise, for its size."},
    {FIELD(speeds, PN_LIST), .element = &pn_float_item, .doc = "Likewise, for its velocity."},
    {EASING(color_easing), .doc = "How a life passes through `colors`."},
    {EASING(size_easing), .doc = "Through `sizes`."},
    {EASING(speed_easing), .doc = "Through `speeds`."},

    {FIELD(image, PN_TEXT), .asset = PN_ASSET_IMAGE,
     .doc = "Of a billboard, or on a mesh. Empty is a soft dot."},
    {FIELD(mesh, PN_TEXT), .flags = PN_FIELD_MESH,
     .doc = "As a MeshRenderer's. With one, particles are lit meshes, not billboards."},
    {FIELD(blend, PN_ENUM), .choices = (const char* const[]){"alpha", "add", NULL},
     .doc = "With `add` they only brighten what lies behind them."},
    {FLOAT(brightness), .initial = 1, .max = 1000, .doc = "Multiplies a billboard's light."},
    {FLOAT(stretch), .max = 100, .unit = "s",
     .doc = "A billboard trails back over the way that it goes in this time."},
    {FIELD(layer, PN_INT), .max = 31, .doc = "A Camera3D shows it if its `mask` has this bit."},
    {0},
};

const pn_type pn_particles3d_type = {
    PN_TYPE(pn_particles3d, "Particles3D"),
    .doc = "Emits, moves and draws particles in 3D. It raises `OnParticlesEnd` when the last has gone.",
    .fields = fields,
    .methods = methods,
    .on_remove = free_cloud,
    .internal_offset = offsetof(pn_particles3d, internal),
    .disabled_offset = offsetof(pn_particles3d, internal.disabled),
    .yields = true,
    .replicated = true,
};
