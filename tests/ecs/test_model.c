// Random changes, made directly and from inside queries and systems, are checked against a plain table of
// what every entity should hold.
#include "support/fixture.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

enum {
    TYPES = 6,
    WITH_TEXT = 3, // this many come first
    TAG = TYPES - 2,
    INACTIVE = TYPES - 1,
    SEEDS = 40,
    STEPS = 400,
    MAX_ENTITIES = 2000,
    MAX_NESTING = 2,
};

// Each type with text starts with this, and they differ in size. The plain one has only the number.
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

static const pn_type* const types[TYPES] = {
    &(const pn_type){"Hooked", .size = sizeof(payload), .fields = payload_fields, .on_add = count_add,
                     .on_remove = count_remove},
    &(const pn_type){"Medium", .size = 2 * sizeof(payload), .fields = payload_fields},
    &(const pn_type){"Large", .size = 20 * sizeof(payload), .fields = payload_fields},
    &(const pn_type){"Plain", .size = sizeof(int32_t),
                     PN_FIELDS({PN_FIELD(payload, number, PN_INT), .initial = -1})},
    &(const pn_type){"Tag", .size = 0},
    &pn_inactive_type,
};

typedef struct expected {
    pn_entity entity;
    bool alive; // once the changes that wait have been made
    bool has[TYPES];
    int32_t numbers[TYPES];
    bool settled_alive; // when the outermost query began, or made since
    bool settled_has[TYPES];
    bool doomed;            // by the running system
    bool ticked_has[TYPES]; // when the last tick ended
    int32_t ticked_numbers[TYPES];
} expected;

typedef struct model {
    pn_world* world;
    uint64_t random;
    int nesting;
    bool in_system;
    size_t count;
    expected entities[MAX_ENTITIES];
} model;

typedef struct visit {
    model* owner;
    int with[2];
    int without;
    int optional;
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
    void* data = pn_add(self->world, target->entity, types[type]);
    assert_int_equal(data != NULL, self->nesting ? target->settled_alive : target->alive);
    if (!data) {
        return;
    }
    assert_ptr_equal(pn_get(self->world, target->entity, types[type]), data);
    if (type < TAG) {
        assert_int_equal(*(int32_t*)data, target->has[type] ? target->numbers[type] : -1);
        *(int32_t*)data = target->numbers[type] = (int32_t)pick(self, 1000000);
    }
    if (type < WITH_TEXT) {
        pn_text_set(&((payload*)data)->text, types[type]->name);
    }
    target->has[type] = true;
}

// Numbers are few here, so that a replacement is often no change.
static void set(model* self, expected* target, int type)
{
    payload value[20] = {{(int32_t)pick(self, 2), (char*)types[type]->name}};
    void* data = pn_set(self->world, target->entity, types[type], value);
    assert_int_equal(data != NULL, self->nesting ? target->settled_alive : target->alive);
    assert_ptr_equal(pn_get(self->world, target->entity, types[type]), data);
    target->numbers[type] = type < TAG ? value->number : 0;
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
        target->doomed = true;
        target->alive &= self->in_system;
    } else if (choice < 9) {
        pn_remove(self->world, target->entity, types[type]);
        target->has[type] = false;
    } else if (choice < 13) {
        set(self, target, type);
    } else {
        add(self, target, type);
    }
}

static void query(model* self);

static void meddle(model* self)
{
    for (size_t i = pick(self, 4); i > 0; i--) {
        change(self);
    }
    if (self->nesting < MAX_NESTING && pick(self, 8) == 0) {
        query(self);
    }
}

static void check_row(visit* self, pn_entity entity, const payload* first, const void* optional)
{
    const model* owner = self->owner;
    size_t index = 0;
    while (owner->entities[index].entity != entity) {
        index++;
    }
    self->times_seen[index]++;
    assert_true(pn_entity_alive(owner->world, entity));
    assert_string_equal(first->text, types[self->with[0]]->name);
    assert_int_equal(optional != NULL, owner->entities[index].settled_has[self->optional]);
    if (optional && self->optional < WITH_TEXT) {
        assert_string_equal(((const payload*)optional)->text, types[self->optional]->name);
    }
}

static const void* cell(const void* column, int type, size_t row)
{
    return column ? (const char*)column + row * types[type]->size : NULL;
}

// The chunk is read only after the changes, which must not have moved it.
static void visit_chunk(pn_world* world, const pn_chunk* chunk, void* context)
{
    (void)world;
    visit* self = context;
    meddle(self->owner);
    for (size_t row = 0; row < chunk->count; row++) {
        check_row(self, chunk->entities[row], cell(chunk->columns[0], self->with[0], row),
                  cell(chunk->optional[0], self->optional, row));
    }
}

static void iterate(visit* self, const pn_query* terms)
{
    for (pn_iterator it = pn_iterator_open(self->owner->world, terms); pn_iterator_next(&it);) {
        meddle(self->owner);
        check_row(self, it.entity, it.components[0], it.optional[0]);
    }
}

static bool should_match(const visit* self, const expected* one)
{
    const bool* has = one->settled_has;
    bool is_shown = !has[INACTIVE] || self->with[1] == INACTIVE || self->optional == INACTIVE;
    return one->settled_alive && is_shown && has[self->with[0]] && has[self->with[1]] && !has[self->without];
}

static void query(model* self)
{
    visit walk = {self};
    walk.with[0] = (int)pick(self, WITH_TEXT);
    walk.with[1] = (int)pick(self, TYPES);
    walk.without = (int)pick(self, TYPES);
    walk.optional = (int)pick(self, TYPES);
    pn_query terms = {.with = {types[walk.with[0]], types[walk.with[1]]},
                      .without = {types[walk.without]},
                      .optional = {types[walk.optional]}};
    self->nesting++;
    if (pick(self, 2)) {
        pn_each(self->world, &terms, visit_chunk, &walk);
    } else {
        iterate(&walk, &terms);
    }
    self->nesting--;
    for (size_t i = 0; i < self->count; i++) {
        assert_int_equal(walk.times_seen[i], should_match(&walk, &self->entities[i]));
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
            const int32_t* data = pn_get(self->world, one->entity, types[type]);
            assert_int_equal(data != NULL, one->alive && one->has[type]);
            assert_true(!data || type >= TAG || *data == one->numbers[type]);
        }
        one->settled_alive = one->alive;
        memcpy(one->settled_has, one->has, sizeof one->has);
        alive += one->alive;
        hooked += one->alive && one->has[0];
    }
    assert_int_equal(pn_entity_count(self->world), alive);
    assert_int_equal(*(int*)pn_resource(self->world, &hooked_count_type), hooked);
}

static void step(model* self)
{
    if (pick(self, 3) == 0) {
        query(self);
    } else {
        change(self);
    }
    settle_and_compare(self);
}

static void run_steps(pn_world* world, void* context)
{
    (void)world;
    model* self = context;
    self->in_system = true;
    for (size_t i = pick(self, 10); i > 0; i--) {
        step(self);
    }
    self->in_system = false;
    for (size_t i = 0; i < self->count; i++) {
        self->entities[i].alive &= !self->entities[i].doomed;
    }
}

static size_t occurrences(const pn_entity* entities, size_t count, pn_entity wanted)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found += entities[i] == wanted;
    }
    return found;
}

static void compare_changes(model* self, int type)
{
    pn_changes changes = pn_changes_read(self->world, types[type]);
    for (size_t i = 0; i < self->count; i++) {
        expected* one = &self->entities[i];
        bool has = one->alive && one->has[type];
        bool had = one->ticked_has[type];
        bool changed = has && (!had || one->numbers[type] != one->ticked_numbers[type]);
        assert_int_equal(pn_changed(self->world, one->entity, types[type]), changed);
        assert_int_equal(occurrences(changes.changed, changes.changed_count, one->entity), changed);
        assert_int_equal(occurrences(changes.removed, changes.removed_count, one->entity), had && !has);
        one->ticked_has[type] = has;
        one->ticked_numbers[type] = one->numbers[type];
    }
}

static void tick(model* self)
{
    assert_true(pn_world_tick(self->world));
    settle_and_compare(self);
    for (int type = 0; type < TYPES; type++) {
        compare_changes(self, type);
    }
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
        pn_system_add(self->world, &(pn_system){"steps", PN_PHASE_UPDATE, run_steps, self});
        for (int type = 0; type < TYPES; type++) {
            pn_track(self->world, types[type]);
        }
        create(self);
        for (int i = 0; i < STEPS; i++) {
            if (pick(self, 10) == 0) {
                tick(self);
            } else {
                step(self);
            }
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
