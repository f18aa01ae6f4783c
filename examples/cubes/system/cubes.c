// 200,000 cubes in one draw call; play it with `pinion run examples/cubes --stats`. Each cube is an entity
// with a transform and a MeshRenderer, and the engine does the instancing. The left and right keys turn the
// view.
#include <math.h>
#include <pinion/pinion.h>

static const float spacing = 1.3f;

typedef struct sea {
    int32_t columns, rows;
    float height, speed;
    float phase;
} sea;

// Two ripples cross at each cube. Their phases there are kept as directions, so a tick needs no sine for a
// cube.
typedef struct bobber {
    pn_vec2 first, second;
} bobber;

static const pn_type bobber_type = {PN_TYPE(bobber, "Bobber")};

static pn_vec2 direction_of(float radians)
{
    return (pn_vec2){cosf(radians), sinf(radians)};
}

static void fill(pn_world* world, pn_entity entity, void* data)
{
    const sea size = *(const sea*)data;
    for (int row = 0; row < size.rows; row++) {
        for (int column = 0; column < size.columns; column++) {
            float x = ((float)column - (float)size.columns / 2) * spacing;
            float z = ((float)row - (float)size.rows / 2) * spacing;
            pn_entity cube = pn_entity_create(world);
            ((pn_transform*)pn_add(world, cube, &pn_transform_type))->position = (pn_vec3){x, 0, z};
            pn_mesh_renderer_add(world, cube, "box", PN_WHITE);
            pn_set(world, cube, &bobber_type,
                   &(bobber){direction_of(hypotf(x + 70, z - 40) / 11),
                             direction_of(hypotf(x - 130, z + 60) / 19)});
        }
    }
}

// From deep blue in the troughs, through teal, to gold on the crests.
static pn_color color_at(float swell)
{
    float up = (swell + 1) / 2;
    return (pn_color){(uint8_t)(30 + 225 * up * up * up), (uint8_t)(40 + 190 * up),
                      (uint8_t)(170 + 190 * up - 260 * up * up), 255};
}

// Other threads are running this too, so it writes only to its own chunk.
static void bob(const pn_world* world, const pn_chunk* chunk, pn_later* later, void* context)
{
    const sea* water = context;
    pn_vec2 now = direction_of(water->phase);
    pn_transform* transforms = chunk->columns[0];
    pn_mesh_renderer* renderers = chunk->columns[1];
    const bobber* bobbers = chunk->columns[2];
    for (size_t i = 0; i < chunk->count; i++) {
        float first = pn_vec2_dot(bobbers[i].first, now);
        float second = pn_vec2_dot(bobbers[i].second, now);
        float swell = (first + second) / 2;
        transforms[i].position.y = swell * water->height;
        transforms[i].rotation = (pn_vec3){first * 45, second * 90, 0};
        renderers[i].look.color = color_at(swell);
    }
}

static void roll(pn_world* world, pn_entity entity, void* data, float seconds)
{
    sea* self = data;
    self->phase = fmodf(self->phase + self->speed * seconds, 6.2831853f);
    pn_each_parallel(world, &(pn_query){.with = {&pn_transform_type, &pn_mesh_renderer_type, &bobber_type}},
                     bob, self);
}

static const pn_type sea_type = {
    PN_TYPE(sea, "Sea"),
    PN_FIELDS({PN_FIELD(sea, columns, PN_INT), .initial = 100, .max = 2000},
              {PN_FIELD(sea, rows, PN_INT), .initial = 100, .max = 2000},
              {PN_FIELD(sea, height, PN_FLOAT), .initial = 11, .unit = "m"},
              {PN_FIELD(sea, speed, PN_FLOAT), .initial = 1.5, .unit = "radians/s"},
              {PN_FIELD(sea, phase, PN_FLOAT), .unit = "radians"}),
    .start = fill,
    .fixed_update = roll,
};

static void turn(pn_world* world, pn_entity entity, void* data, float seconds)
{
    float steering = (float)(pn_input_key(world, PN_KEY_RIGHT).held - pn_input_key(world, PN_KEY_LEFT).held);
    pn_transform_rotate_by(world, entity, (pn_vec3){0, (4 + 40 * steering) * seconds, 0}, PN_LOCAL);
}

static const pn_type turntable_type = {.name = "Turntable", .fixed_update = turn};

static void build(pn_world* world)
{
    pn_register(world, &sea_type);
    pn_register(world, &turntable_type);
}

const pn_plugin cubes_plugin = {.name = "cubes", .build = build};
