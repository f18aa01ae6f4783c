#include "render/swarm.h"

#include "base/numbers.h"
#include "render/painter.h"
#include "render/particle_loops.h"

typedef struct burst {
    int64_t birth; // the turn in which it is first drawn
    size_t count;
    pn_color color;
} burst;

// All particles live equally long, so both they and their bursts are queues: the oldest leave at the front.
struct pni_swarm {
    pni_draw_source source;
    pn_world* world;
    size_t* world_count;
    const pni_particle_loops* loops;
    uint64_t random;

    float* columns[PNI_PARTICLE_COLUMNS];
    size_t first, end, capacity;
    PNI_ARRAY(burst) bursts;
    size_t first_burst;
    size_t shown_bursts; // the end of those that have been through a tick
    int64_t turns;       // that have been completed
    float pace;          // turns in the running tick
    float turns_due;     // with what earlier ticks left over

    // The system as it was at its turn, in the running tick and in the one that is shown.
    pn_particle_system next, shown;
    const pn_image *next_image, *shown_image;
    bool next_visible, shown_visible;
};

size_t pni_swarm_count(const pni_swarm* swarm)
{
    return swarm->end - swarm->first;
}

static void make_room(pni_swarm* swarm, size_t count)
{
    if (swarm->end + count <= swarm->capacity) {
        return;
    }
    swarm->capacity = PNI_MAX(swarm->end + count, 2 * swarm->capacity);
    for (int column = 0; column < PNI_PARTICLE_COLUMNS; column++) {
        swarm->columns[column] = pni_resize(swarm->columns[column], swarm->capacity * sizeof(float));
    }
}

static void add_particle(pni_swarm* swarm, const pn_particle_system* system)
{
    uint64_t* random = &swarm->random;
    float angle = pni_radians(pni_random_between(random, system->emit_angle_min, system->emit_angle_max));
    float radius = pni_random_between(random, system->emit_radius_min, system->emit_radius_max);
    float speed = pni_random_between(random, system->start_speed_min, system->start_speed_max);
    pn_vec2 direction = {cosf(angle), sinf(angle)};

    float* const* columns = swarm->columns;
    size_t i = swarm->end++;
    columns[PNI_PARTICLE_X][i] = system->x + direction.x * radius;
    columns[PNI_PARTICLE_Y][i] = system->y + direction.y * radius;
    columns[PNI_PARTICLE_VELOCITY_X][i] = direction.x * speed;
    columns[PNI_PARTICLE_VELOCITY_Y][i] = direction.y * speed;
    columns[PNI_PARTICLE_ROTATION][i] =
        pni_random_between(random, system->rotation_min, system->rotation_max);
    columns[PNI_PARTICLE_SPIN][i] =
        pni_random_between(random, system->rotation_speed_min, system->rotation_speed_max);
    columns[PNI_PARTICLE_SCALE][i] =
        pni_random_between(random, system->start_scale_min, system->start_scale_max);
}

void pni_swarm_burst(pni_swarm* swarm, const pn_particle_system* system)
{
    size_t count = PNI_MIN((size_t)system->burst_quantity, PN_MAX_PARTICLES - *swarm->world_count);
    if (count < (size_t)system->burst_quantity) {
        pn_log(swarm->world, PN_LOG_WARNING, "there can be %d particles at once, so a burst was cut short",
               PN_MAX_PARTICLES);
    }
    if (count == 0) {
        return;
    }
    make_room(swarm, count);
    for (size_t i = 0; i < count; i++) {
        add_particle(swarm, system);
    }
    pn_color color = {(uint8_t)system->start_color_r, (uint8_t)system->start_color_g,
                      (uint8_t)system->start_color_b, (uint8_t)system->start_color_a};
    pni_push(swarm->bursts, ((burst){swarm->turns, count, color}));
    *swarm->world_count += count;
}

void pni_swarm_take_turn(pni_swarm* swarm, const pn_particle_system* system, float pace, bool visible)
{
    swarm->pace = pace;
    swarm->turns_due += pace;
    for (int64_t turn = swarm->turns; turn < swarm->turns + (int64_t)swarm->turns_due; turn++) {
        if (system->emitting && turn % system->frames_between_bursts == 0) {
            pni_swarm_burst(swarm, system);
        }
    }
    swarm->next = *system;
    swarm->next_visible = visible;
    swarm->next_image = pn_image_named(swarm->world, system->image ? system->image : "");
    pni_layer_add_source(&pni_drawing_of(swarm->world)->open.world, &swarm->source, system->sorting_order);
}

static void retire(pni_swarm* swarm)
{
    for (; swarm->first_burst < swarm->bursts.count; swarm->first_burst++) {
        const burst* oldest = &swarm->bursts.items[swarm->first_burst];
        if (swarm->turns - oldest->birth < swarm->shown.duration_frames) {
            break;
        }
        swarm->first += oldest->count;
        *swarm->world_count -= oldest->count;
    }
}

// Closing the gap only when it has grown as large as the queue costs one move for each particle.
static void close_gap(pni_swarm* swarm)
{
    size_t count = pni_swarm_count(swarm);
    if (swarm->first == 0 || swarm->first < count) {
        return;
    }
    for (int column = 0; column < PNI_PARTICLE_COLUMNS; column++) {
        memcpy(swarm->columns[column], swarm->columns[column] + swarm->first, count * sizeof(float));
    }
    swarm->bursts.count -= swarm->first_burst;
    memmove(swarm->bursts.items, swarm->bursts.items + swarm->first_burst,
            swarm->bursts.count * sizeof(burst));
    swarm->first = swarm->first_burst = 0;
    swarm->end = count;
}

static void move(pni_swarm* swarm, pni_particle_column position, pni_particle_column velocity, float gravity,
                 float drag)
{
    float* positions = swarm->columns[position] + swarm->first;
    float* velocities = swarm->columns[velocity] + swarm->first;
    size_t count = pni_swarm_count(swarm);
    float pace = swarm->pace;
    if (pace == 1) {
        swarm->loops->move(positions, velocities, count, gravity, drag);
        return;
    }
    drag = powf(fabsf(drag), pace);
    for (size_t i = 0; i < count && pace > 0; i++) {
        velocities[i] = (velocities[i] + gravity * pace) * drag;
        positions[i] += velocities[i] * pace;
    }
}

static void settle(pni_draw_source* source)
{
    pni_swarm* swarm = (pni_swarm*)source;
    swarm->shown = swarm->next;
    swarm->shown_visible = swarm->next_visible;
    swarm->shown_image = swarm->next_image;
    source->blend = swarm->shown.blend;
    retire(swarm);
    close_gap(swarm);
    if (pni_swarm_count(swarm) > 0) {
        const pn_particle_system* system = &swarm->shown;
        move(swarm, PNI_PARTICLE_X, PNI_PARTICLE_VELOCITY_X, system->gravity_scale_x, system->drag_factor);
        move(swarm, PNI_PARTICLE_Y, PNI_PARTICLE_VELOCITY_Y, system->gravity_scale_y, system->drag_factor);
        move(swarm, PNI_PARTICLE_ROTATION, PNI_PARTICLE_SPIN, 0, system->angular_drag_factor);
    }
    swarm->shown_bursts = swarm->bursts.count;
    swarm->turns += (int64_t)swarm->turns_due;
    swarm->turns_due -= floorf(swarm->turns_due);
}

static uint8_t blend_channel(uint8_t start, int32_t end, float progress)
{
    return (uint8_t)(end < 0 ? (float)start : (float)start + (float)(end - start) * progress);
}

static pni_particle_look look_of(const pni_swarm* swarm, const burst* born, const pni_uploaded_image* image)
{
    const pn_particle_system* system = &swarm->shown;
    int64_t age = PNI_CLAMP(swarm->turns - 1 - born->birth, 0, system->duration_frames);
    float progress = (float)age / (float)system->duration_frames;
    float scale_progress = system->end_scale < 0 ? 0 : progress;
    return (pni_particle_look){
        .image_size = image->size,
        .own_scale_weight = 1 - scale_progress,
        .added_scale = system->end_scale * scale_progress,
        .color = {blend_channel(born->color.r, system->end_color_r, progress),
                  blend_channel(born->color.g, system->end_color_g, progress),
                  blend_channel(born->color.b, system->end_color_b, progress),
                  blend_channel(born->color.a, system->end_color_a, progress)},
        .texels = image->region.texels,
    };
}

static void paint(const pni_draw_source* source, pni_painter* painter, const pni_view* view)
{
    const pni_swarm* swarm = (const pni_swarm*)source;
    if (!swarm->shown_visible) {
        return;
    }
    const pni_uploaded_image* image = pni_painter_image(painter, pni_image_asset(swarm->shown_image));
    size_t next = swarm->first;
    for (size_t i = swarm->first_burst; image && i < swarm->shown_bursts; i++) {
        pni_particle_look look = look_of(swarm, &swarm->bursts.items[i], image);
        for (size_t end = next + swarm->bursts.items[i].count; next < end;) {
            pni_batch* batch = &painter->batch;
            pni_quad* quads = pni_batch_next(batch, pni_region_texture(&painter->atlas, &image->region));
            size_t count = PNI_MIN(end - next, batch->capacity - batch->count);
            size_t seen = swarm->loops->place(swarm->columns, next, next + count, &look, view, quads);
            batch->count += seen;
            painter->culled += count - seen;
            next += count;
        }
    }
}

static void release(pni_draw_source* source)
{
    pni_swarm* swarm = (pni_swarm*)source;
    *swarm->world_count -= pni_swarm_count(swarm);
    for (int column = 0; column < PNI_PARTICLE_COLUMNS; column++) {
        free(swarm->columns[column]);
    }
    free(swarm->bursts.items);
    free(swarm);
}

pni_swarm* pni_swarm_create(pn_world* world, pn_entity entity)
{
    pni_swarm* swarm = pni_alloc(sizeof *swarm);
    swarm->source = (pni_draw_source){.references = 1, .settle = settle, .paint = paint, .release = release};
    swarm->world = world;
    swarm->world_count = &pni_drawing_of(world)->particle_count;
    swarm->loops = pni_best_particle_loops();
    swarm->random = pni_random(&entity) ^ pn_world_settings(world)->seed;
    return swarm;
}

void pni_swarm_drop(pni_swarm* swarm)
{
    pni_draw_source_drop(&swarm->source);
}
