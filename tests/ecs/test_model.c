// Random changes, made directly and from inside queries, are checked against a plain table of what
// every entity should hold.
#include "support/fixture.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum {
    TYPES = 4,
    TAG = TYPES - 1,
    SEEDS = 40,
    STEPS = 400,
    MAX_ENTITIES = 2000,
    MAX_NESTING = 2,
};

// Each type but the tag starts with this, and they differ in size.
typedef struct payload {
    int32_t number;
    char* text;
} payload;

static const pn_field payload_fields[] = {
    {PN_FIELD(payload, number, PN_INT), .initial = -1},
    {PN_FIELD(payload, text, PN_TEXT)},
    {0},
};

static const pn_type hooked_count_type = {.name = "HookedCount", .size = sizeof(int)};

static void count_add(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    ++*(int*)pn_resource(world, &hooked_count_type);
}

static void count_remove(pn_world* world, pn_entity entity, void* data)
{
    (void)entity, (void)data;
    --*(int*)pn_resource(world, &hooked_count_type);
}

static const pn_type types[TYPES] = {
    {"Hooked", .size = sizeof(payload), .fields = payload_fields, .on_add = count_add,
     .on_remove = count_remove},
    {"Medium", .size = 2 * sizeof(payload), .fields = payload_fields},
    {"Large", .size = 20 * sizeof(payload), .fields = payload_fields},
    {"Tag", .size = 0},
};

typedef struct expected {
    pn_entity entity;
    bool alive; // once the changes that wait have been made
    bool has[TYPES];
    int32_t numbers[TYPES];
    bool settled_alive; // when the outermost query began, or made since
    bool settled_has[TYPES];
} expected;

typedef struct model {
    pn_world* world;
    uint64_t random;
    int nesting;
    size_t count;
    expected entities[MAX_ENTITIES];
} model;

typedef struct visit {
    model* owner;
    int with[2];
    int without;
    int times_seen[MAX_ENTITIES];
} visit;

static size_t pick(model* self, size_t count)
{
    return (size_t)(pni_random(&self->random) % count);
}

static void create(model* self)
{
    pn_entity entity = pn_entity_create(self->world);
    for (size_t i = 0; i < self->count; i++) {
        assert_true(self->entities[i].entity != entity);
    }
    assert_true(self->count < MAX_ENTITIES);
    self->entities[self->count++] = (expected){.entity = entity, .alive = true, .settled_alive = true};
}

static void add(model* self, expected* target, int type)
{
    payload* data = pn_add(self->world, target->entity, &types[type]);
    assert_int_equal(data != NULL, self->nesting ? target->settled_alive : target->alive);
    if (!data) {
        return;
    }
    assert_ptr_equal(pn_get(self->world, target->entity, &types[type]), data);
    if (type != TAG) {
        assert_int_equal(data->number, target->has[type] ? target->numbers[type] : -1);
        data->number = target->numbers[type] = (int32_t)pick(self, 1000000);
        pn_text_set(&data->text, types[type].name);
    }
    target->has[type] = true;
}

// Half of the choices go to the newest entities, so that changes pile up on a few.
static void change(model* self)
{
    size_t age = pick(self, pick(self, 2) ? self->count : PNI_MIN(self->count, 4));
    expected* target = &self->entities[self->count - 1 - age];
    int type = (int)pick(self, TYPES);
    size_t choice = pick(self, 20);
    if (choice < 2) {
        create(self);
    } else if (choice < 3) {
        pn_entity_destroy(self->world, target->entity);
        target->alive = false;
    } else if (choice < 9) {
        pn_remove(self->world, target->entity, &types[type]);
        target->has[type] = false;
    } else {
        add(self, target, type);
    }
}

static void query(model* self);

static void visit_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    visit* self = context;
    model* owner = self->owner;
    for (size_t i = pick(owner, 4); i > 0; i--) {
        change(owner);
    }
    if (owner->nesting < MAX_NESTING && pick(owner, 8) == 0) {
        query(owner);
    }

    // The chunk is read only after the changes, which must not have moved it.
    for (size_t row = 0; row < chunk->count; row++) {
        size_t index = 0;
        while (owner->entities[index].entity != chunk->entities[row]) {
            index++;
        }
        self->times_seen[index]++;
        assert_true(pn_entity_alive(world, chunk->entities[row]));
        const pn_type* type = &types[self->with[0]];
        const payload* data = (const payload*)((const char*)chunk->columns[0] + row * type->size);
        assert_string_equal(data->text, type->name);
    }
}

static void query(model* self)
{
    visit walk = {self, {(int)pick(self, TAG), (int)pick(self, TYPES)}, .without = (int)pick(self, TYPES)};
    pn_query terms = {.with = {&types[walk.with[0]], &types[walk.with[1]]},
                      .without = {&types[walk.without]}};
    self->nesting++;
    pn_each(self->world, &terms, visit_chunk, &walk);
    self->nesting--;
    for (size_t i = 0; i < self->count; i++) {
        const expected* one = &self->entities[i];
        const bool* has = one->settled_has;
        bool matches = one->settled_alive && has[walk.with[0]] && has[walk.with[1]] && !has[walk.without];
        assert_int_equal(walk.times_seen[i], matches);
    }
}

static void settle_and_compare(model* self)
{
    size_t alive = 0;
    int hooked = 0;
    for (size_t i = 0; i < self->count; i++) {
        expected* one = &self->entities[i];
        assert_int_equal(pn_entity_alive(self->world, one->entity), one->alive);
        for (int type = 0; type < TYPES; type++) {
            const payload* data = pn_get(self->world, one->entity, &types[type]);
            assert_int_equal(data != NULL, one->alive && one->has[type]);
            assert_true(!data || type == TAG || data->number == one->numbers[type]);
        }
        one->settled_alive = one->alive;
        memcpy(one->settled_has, one->has, sizeof one->has);
        alive += one->alive;
        hooked += one->alive && one->has[0];
    }
    assert_int_equal(pn_entity_count(self->world), alive);
    assert_int_equal(*(int*)pn_resource(self->world, &hooked_count_type), hooked);
}

static void the_world_agrees_with_the_model(void** state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        pn_world_def def = pn_world_defaults();
        model* self = pni_alloc(sizeof *self);
        self->world = pn_world_create(&def);
        self->random = seed;
        pn_resource_add(self->world, &hooked_count_type);
        create(self);
        for (int step = 0; step < STEPS; step++) {
            if (pick(self, 3) == 0) {
                query(self);
            } else {
                change(self);
            }
            settle_and_compare(self);
        }
        pn_world_destroy(self->world);
        free(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_world_agrees_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
