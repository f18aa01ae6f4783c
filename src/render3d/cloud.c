#include "render3d/cloud.h"

#include "assets/mesh.h"
#include "base/numbers.h"
#include "scene/matrix.h"

// Drag would go on to make a velocity denormal, and arithmetic on those is many times slower.
#define STANDSTILL 1e-15f

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

typedef struct between {
    size_t before, after;
    float share; // An easing that overshoots takes it past 0 and 1 at the ends of the list.
} between;

static between items_at(const pn_list* list, pn_easing easing, double age)
{
    if (list->count < 2) {
        return (between){0};
    }
    double place = pn_ease(easing, age) * (double)(list->count - 1);
    size_t before = (size_t)PNI_CLAMP(place, 0, (double)(list->count - 2));
    return (between){before, before + 1, (float)(place - (double)before)};
}

static float number_at(const pn_list* list, pn_easing easing, double age)
{
    const float* numbers = list->items;
    between at = items_at(list, easing, age);
    return list->count > 0 ? mix(numbers[at.before], numbers[at.after], at.share) : 1;
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)PNI_CLAMP(mix(from, to, share) + 0.5f, 0, 255);
}

static pn_color color_at(const pn_list* list, pn_easing easing, double age)
{
    if (list->count == 0) {
        return PN_WHITE;
    }
    between at = items_at(list, easing, age);
    pn_color from = ((const pn_color*)list->items)[at.before];
    pn_color to = ((const pn_color*)list->items)[at.after];
    return (pn_color){mix_channel(from.r, to.r, at.share), mix_channel(from.g, to.g, at.share),
                      mix_channel(from.b, to.b, at.share), mix_channel(from.a, to.a, at.share)};
}

static uint64_t mix_curve(uint64_t hash, const pn_list* list, size_t item_size, pn_easing easing)
{
    return pni_mix_bytes(pni_mix(hash, easing), list->items, list->count * item_size);
}

void pni_cloud_chart_life(pni_cloud* cloud, const pn_particles3d* emitter)
{
    uint64_t source = mix_curve(1, &emitter->colors, sizeof(pn_color), emitter->color_easing);
    source = mix_curve(source, &emitter->sizes, sizeof(float), emitter->size_easing);
    source = mix_curve(source, &emitter->speeds, sizeof(float), emitter->speed_easing);
    if (source == cloud->life_source) {
        return;
    }
    cloud->life_source = source;
    for (int step = 0; step <= PNI_LIFE_STEPS; step++) {
        double age = (double)step / PNI_LIFE_STEPS;
        pn_color color = cloud->colors[step] = color_at(&emitter->colors, emitter->color_easing, age);
        pn_vec3 light = pni_linear_color(color);
        cloud->life[step] = (pni_life_step){
            .color = {light.x, light.y, light.z, (float)color.a / 255},
            .size = fmaxf(number_at(&emitter->sizes, emitter->size_easing, age), 0),
            .speed = number_at(&emitter->speeds, emitter->speed_easing, age),
        };
    }
}

pni_life_step pni_cloud_life_at(const pni_cloud* cloud, float age)
{
    int step = (int)(age * PNI_LIFE_STEPS);
    float share = age * PNI_LIFE_STEPS - (float)step;
    const pni_life_step* from = &cloud->life[step];
    const pni_life_step* to = from + 1;
    return (pni_life_step){
        .color = {mix(from->color[0], to->color[0], share), mix(from->color[1], to->color[1], share),
                  mix(from->color[2], to->color[2], share), mix(from->color[3], to->color[3], share)},
        .size = mix(from->size, to->size, share),
        .speed = mix(from->speed, to->speed, share),
    };
}

// Moving

typedef struct stride {
    float seconds;
    pn_vec3 gain;
    float kept; // of the velocity
} stride;

static stride stride_of(const pn_particles3d* emitter, float seconds)
{
    pn_vec3 gain = pn_vec3_scale(emitter->gravity, seconds);
    return (stride){seconds, pn_vec3_add(gain, (pn_vec3){STANDSTILL, STANDSTILL, STANDSTILL}),
                    1 / (1 + emitter->drag * seconds)};
}

// False if its life ends. Moving at the mean of the two velocities makes a free fall exact.
static inline bool advance(const pni_cloud* cloud, pni_particle* particle, stride step)
{
    float earlier = particle->age;
    particle->age += particle->aging * step.seconds;
    if (particle->age >= 1) {
        return false;
    }
    float speed = pni_cloud_life_at(cloud, (earlier + particle->age) / 2).speed;
    pn_vec3 velocity = pn_vec3_scale(pn_vec3_add(particle->velocity, step.gain), step.kept);
    pn_vec3 way = pn_vec3_scale(pn_vec3_add(particle->velocity, velocity), speed * step.seconds / 2);
    particle->position = pn_vec3_add(particle->position, way);
    particle->velocity = velocity;
    return true;
}

static inline void enclose(pn_vec3* low, pn_vec3* high, pn_vec3 point)
{
    *low = (pn_vec3){PNI_MIN(low->x, point.x), PNI_MIN(low->y, point.y), PNI_MIN(low->z, point.z)};
    *high = (pn_vec3){PNI_MAX(high->x, point.x), PNI_MAX(high->y, point.y), PNI_MAX(high->z, point.z)};
}

void pni_cloud_move(pni_cloud* cloud, const pn_particles3d* emitter, float seconds)
{
    stride step = stride_of(emitter, seconds);
    pn_vec3 low = {INFINITY, INFINITY, INFINITY};
    pn_vec3 high = pn_vec3_scale(low, -1);
    pni_particle* particles = cloud->particles.items;
    size_t alive = 0;
    for (size_t i = 0, count = cloud->particles.count; i < count; i++) {
        pni_particle particle = particles[i];
        if (advance(cloud, &particle, step)) {
            enclose(&low, &high, particle.position);
            particles[alive++] = particle;
        }
    }
    cloud->particles.count = alive;
    cloud->low = low;
    cloud->high = high;
    cloud->seconds = seconds;
}

// Birth

// Evenly spread over the cap of the unit sphere that lies around +Y and above `lowest`.
static pn_vec3 random_direction(uint64_t* random, float lowest)
{
    float height = pni_random_between(random, lowest, 1);
    float angle = pni_random_between(random, 0, 2 * PNI_PI);
    float radius = sqrtf(1 - height * height);
    return (pn_vec3){radius * cosf(angle), height, radius * sinf(angle)};
}

// A face is picked by its area.
static void push_to_face(uint64_t* random, pn_vec3 size, pn_vec3* point)
{
    pn_vec3 areas = {fabsf(size.y * size.z), fabsf(size.z * size.x), fabsf(size.x * size.y)};
    float pick = pni_random_between(random, 0, areas.x + areas.y + areas.z);
    float* axis = pick < areas.x ? &point->x : &point->z;
    axis = pick >= areas.x && pick < areas.x + areas.y ? &point->y : axis;
    *axis = copysignf(1, *axis);
}

// In the shape as it is from -1 to 1.
static pn_vec3 random_point(uint64_t* random, const pn_particles3d* emitter)
{
    float depth = emitter->hollow ? 1 : pni_random_between(random, 0, 1);
    if (emitter->shape == PN_EMITTER_SPHERE) {
        return pn_vec3_scale(random_direction(random, -1), cbrtf(depth));
    }
    pn_vec3 point = {.y = pni_random_between(random, -1, 1)};
    if (emitter->shape == PN_EMITTER_CYLINDER) {
        float angle = pni_random_between(random, 0, 2 * PNI_PI);
        return (pn_vec3){sqrtf(depth) * cosf(angle), point.y, sqrtf(depth) * sinf(angle)};
    }
    point.x = pni_random_between(random, -1, 1);
    point.z = pni_random_between(random, -1, 1);
    if (emitter->hollow) {
        push_to_face(random, emitter->shape_size, &point);
    }
    return point;
}

// Turns `vector` as +Y is turned to reach the unit vector `axis`.
static pn_vec3 around(pn_vec3 axis, pn_vec3 vector)
{
    pn_vec3 other = fabsf(axis.x) < 0.5f ? (pn_vec3){1, 0, 0} : (pn_vec3){0, 1, 0};
    pn_vec3 side = pn_vec3_normalize(pn_vec3_cross(axis, other));
    return pni_matrix_vector(&(pn_matrix){side, axis, pn_vec3_cross(side, axis)}, vector);
}

static pni_particle newborn(uint64_t* random, const pn_particles3d* emitter, const pn_matrix* place)
{
    pn_vec3 point = random_point(random, emitter);
    pn_vec3 offset = pni_vec3_multiply(point, pn_vec3_scale(emitter->shape_size, 0.5f));
    pn_vec3 aim = pni_vec3_is_zero(emitter->direction) ? (pn_vec3){0, 1, 0} : emitter->direction;
    if (emitter->outward) {
        aim = pni_vec3_is_zero(offset) ? point : offset;
    }
    pn_vec3 stray = random_direction(random, cosf(pni_radians(emitter->spread)));
    pn_vec3 heading = around(pn_vec3_normalize(pni_matrix_vector(place, aim)), stray);

    pni_particle born = {.position = pn_vec3_add(place->origin, pni_matrix_vector(place, offset))};
    born.velocity =
        pn_vec3_scale(heading, pni_random_between(random, emitter->speed_min, emitter->speed_max));
    born.aging = 1 / pni_random_between(random, emitter->lifetime_min, emitter->lifetime_max);
    born.size = pni_random_between(random, emitter->size_min, emitter->size_max);
    born.rotation = pni_random_between(random, emitter->rotation_min, emitter->rotation_max);
    born.spin = pni_random_between(random, emitter->spin_min, emitter->spin_max);
    const pn_color* tints = emitter->tints.items;
    born.tint = emitter->tints.count > 0 ? tints[pni_random(random) % emitter->tints.count] : PN_WHITE;
    return born;
}

void pni_cloud_emit(pni_cloud* cloud, const pn_particles3d* emitter, const pni_brood* brood)
{
    cloud->largest = fmaxf(cloud->largest, fmaxf(emitter->size_min, emitter->size_max));
    pni_reserve(cloud->particles, cloud->particles.count + brood->count);
    for (size_t i = 0; i < brood->count; i++) {
        float seconds = fmaxf(brood->oldest - (float)i * brood->interval, 0);
        pni_particle born = newborn(&cloud->random, emitter, &brood->place);
        born.position = pn_vec3_subtract(born.position, pn_vec3_scale(brood->velocity, seconds));
        if (advance(cloud, &born, stride_of(emitter, seconds))) {
            enclose(&cloud->low, &cloud->high, born.position);
            cloud->particles.items[cloud->particles.count++] = born;
        }
    }
}
