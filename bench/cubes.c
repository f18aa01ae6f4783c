// A square field of cubes that turn. The camera sees nine tenths of it.
#include "bench.h"
#include "pinion/pinion.h"

#include <epoxy/gl.h>
#include <math.h>
#include <stdlib.h>

enum {
    TICK_RATE = 64,
    UNTIMED_FRAMES = 10,
    TIMED_FRAMES = 60,
};

typedef struct spin {
    pn_vec3 step;
} spin;

static const pn_type spin_type = {PN_TYPE(spin, "Spin")};

static int side_of(int size)
{
    return (int)ceil(sqrt(size));
}

static pn_vec3 place_of(int index, int size)
{
    int side = side_of(size);
    int row = index / side;
    return (pn_vec3){(float)(2 * (index % side) - side), (float)(2 * row - side), 0};
}

static pn_vec3 step_of(int index)
{
    return (pn_vec3){(float)(index % 3), (float)(index % 5), (float)(index % 7) / 4};
}

static pn_game* open_game(void)
{
    setenv("GALLIUM_NOOP", "1", 1);
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.world.tick_rate = TICK_RATE;
    def.window.vsync = false;
    def.window.frame_limit = UNTIMED_FRAMES + TIMED_FRAMES;

    // Each frame but the first has one tick, and falls just short of it, so that the cubes are interpolated.
    def.window.frame_time = 0.999f / TICK_RATE;
    return pn_game_open(&def);
}

// Returns the milliseconds of a frame.
static double play(pn_game* game)
{
    double start = 0;
    for (int frame = 1; pn_game_step(game); frame++) {
        start = frame == UNTIMED_FRAMES ? milliseconds_now() : start;
    }
    return (milliseconds_now() - start) / TIMED_FRAMES;
}

static void turn_chunk(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    (void)world, (void)later, (void)context;
    pn_transform* transforms = chunk->columns[0];
    const spin* spins = chunk->columns[1];
    for (size_t i = 0; i < chunk->count; i++) {
        transforms[i].rotation = pn_vec3_add(transforms[i].rotation, spins[i].step);
    }
}

static void turn(pn_world* world, void* context)
{
    pn_each_parallel(world, &(pn_query){.with = {&pn_transform_type, &spin_type}}, turn_chunk, context);
}

static void add_camera_and_light(pn_world* world, int size)
{
    pn_entity eye = pn_actor_create(world, "eye");
    pn_transform_translate_to(world, eye, (pn_vec3){0, 0, 0.9f * (float)side_of(size)}, PN_LOCAL);
    ((pn_camera3d*)pn_add(world, eye, &pn_camera3d_type))->fov = 90;
    ((pn_light*)pn_add(world, eye, &pn_light_type))->cast_shadows = false;
}

measurement pinion_cubes(int size)
{
    pn_game* game = open_game();
    pn_world* world = pn_game_world(game);
    add_camera_and_light(world, size);
    for (int i = 0; i < size; i++) {
        pn_entity cube = pn_actor_create(world, "cube");
        pn_transform_translate_to(world, cube, place_of(i, size), PN_LOCAL);
        pn_mesh_renderer_add(world, cube, "box", (pn_color){(uint8_t)i, 128, 255, 255});
        pn_set(world, cube, &spin_type, &(spin){step_of(i)});
    }
    pn_system_add(world, &(pn_system){"turn", PN_PHASE_UPDATE, turn});

    measurement result = {play(game)};
    PN_FOR_EACH (it, world, .with = {&pn_transform_type, &spin_type}) {
        pn_vec3 rotation = ((const pn_transform*)it.components[0])->rotation;
        result.result += rotation.x + rotation.y + rotation.z;
    }
    pn_render_stats stats = pn_render_stats_of(world);
    if (stats.draw_calls != 1 || stats.instances + stats.culled != (size_t)size || stats.culled == 0 ||
        stats.culled > (size_t)size / 8 || pn_game_close(game) != 0) {
        give_up("the cubes were not culled and drawn in one call");
    }
    return result;
}

typedef struct field {
    int count;
    pn_pose* poses;
    pn_vec3* steps;
    pn_matrix* matrices;
    GLuint buffer;
} field;

static void build_and_upload(pn_world* world, const pn_render_view* view, void* context)
{
    (void)view;
    field* self = context;
    if (pn_world_ticks(world) == 0) {
        return;
    }
    for (int i = 0; i < self->count; i++) {
        self->poses[i].rotation = pn_vec3_add(self->poses[i].rotation, self->steps[i]);
        self->matrices[i] = pn_matrix_from_pose(self->poses[i]);
    }
    GLsizeiptr bytes = self->count * (GLsizeiptr)sizeof(pn_matrix);
    if (!self->buffer) {
        glGenBuffers(1, &self->buffer);
        glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
        glBufferData(GL_ARRAY_BUFFER, bytes, NULL, GL_STREAM_DRAW);
    }

    // GALLIUM_NOOP drops what glBufferSubData is given, so this maps the buffer as the engine does.
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    pn_matrix* mapped =
        glMapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    for (int i = 0; i < self->count; i++) {
        mapped[i] = self->matrices[i];
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

// The engine only lends it a context and a frame that is otherwise empty.
measurement plain_cubes(int size)
{
    size_t count = (size_t)size;
    field cubes = {size, calloc(count, sizeof(pn_pose)), calloc(count, sizeof(pn_vec3)),
                   calloc(count, sizeof(pn_matrix))};
    for (int i = 0; i < size; i++) {
        cubes.poses[i] = (pn_pose){place_of(i, size), .scale = {1, 1, 1}};
        cubes.steps[i] = step_of(i);
    }
    pn_game* game = open_game();
    pn_render_hook_add(pn_game_world(game), PN_PASS_WORLD, build_and_upload, &cubes);
    measurement result = {play(game)};
    pn_game_close(game);
    for (int i = 0; i < size; i++) {
        result.result += cubes.poses[i].rotation.x + cubes.poses[i].rotation.y + cubes.poses[i].rotation.z;
    }
    free(cubes.poses);
    free(cubes.steps);
    free(cubes.matrices);
    return result;
}
