// A field's schema takes a value if and only if the engine takes it without a word.
#include "ecs/field.h"
#include "schemas/validator.h"

#include <math.h>

typedef struct gadget {
    int32_t count, mask, level;
    float share, depth;
    pn_vec3 turn;
    pn_list flags, points, parts;
} gadget;

static const pn_type flag_item = {
    .name = "flag", .size = sizeof(bool), PN_FIELDS({.name = "on", .kind = PN_BOOL, .flags = PN_FIELD_BARE})};

// It has what no built-in component has: a name that a URL cannot hold, and a list of itself.
static const pn_type gadget_type = {
    PN_TYPE(gadget, "My gadget/#1"),
    PN_FIELDS({PN_FIELD(gadget, count, PN_INT), .initial = -3, .min = -5, .max = -2},
              {PN_FIELD(gadget, mask, PN_INT), .flags = PN_FIELD_BITS},
              {PN_FIELD(gadget, level, PN_INT), .initial = 1, .min = 1, .max = 3,
               .choices = (const char* const[]){"c++", "(max)", NULL}},
              {PN_FIELD(gadget, share, PN_FLOAT), .initial = 0.5, .min = 0.1f, .max = 0.7f},
              {PN_FIELD(gadget, depth, PN_FLOAT), .initial = 2, .min = 1},
              {PN_FIELD(gadget, turn, PN_ROTATION), .min = -90, .max = 90},
              {PN_FIELD(gadget, flags, PN_LIST), .element = &flag_item},
              {PN_FIELD(gadget, points, PN_LIST), .element = &pn_vec2_item},
              {PN_FIELD(gadget, parts, PN_LIST), .element = &gadget_type}),
};

static const char any_values[] =
    "[true, 0, 1, -1, 0.1, 0.7, 2.5, 300, 1e10, -1e10, \"\", \"word\", \"C++\", \"#ff8000\", \"#FF800080\", "
    "\"#f80\","
    " [], {}, [1], [1, 2], [0.5, 0.5, 0.5], [1, 2, 3, 255.5], [0, 0, 256], [1, 2, 3, 4, 5], [\"a\", \"b\"], "
    "[true],"
    " [null], [[1, 2]], [[1, 2, 3]], [{}], [{\"x\": 1, \"y\": 2}], [{\"x\": 1}], {\"x\": 1, \"y\": 2},"
    " [{\"parts\": [{\"count\": -2}]}], [{\"parts\": [{\"count\": 0}]}], [{\"count\": null}]]";

typedef struct trial {
    batch batch;
    pn_world* world;
    int messages;
} trial;

static void count_message(void* context, pn_log_level level, const char* text)
{
    (void)level, (void)text;
    ((trial*)context)->messages++;
}

static void try_value(trial* self, const pn_type* type, const pn_field* field, const pni_value* value)
{
    batch* all = &self->batch;
    const char* spelled = batch_keep(all, pni_json_write(value));
    const char* fields = batch_keep(all, pni_format("{\"%s\": %s}", field->name, spelled));
    const char* actor = batch_keep(all, pni_format("{\"components\": {\"%s\": %s}}", type->name, fields));

    // The log says nothing twice, so each trial has a file of its own.
    const char* file = batch_keep(all, pni_format("%zu", all->labels.count));
    pni_value object = batch_parse(all, fields);
    void* data = pni_struct_create(type);
    self->messages = 0;
    pni_fields_load(self->world, &(pn_type){.name = type->name, .fields = type->fields}, data, &object, file,
                    (const char* const[]){NULL});
    pni_struct_destroy(type, data);
    batch_expect(all, self->messages == 0, "schemas/template.schema.json", batch_parse(all, actor), actor);
}

// Those at the ends of its range, on both sides, and its words.
static pni_values values_near(const pn_field* field, batch* all)
{
    pni_values values = {0};
    size_t axes = field->kind == PN_VEC2 || field->kind == PN_VEC3 ? 2 : 0;
    for (int i = 0; i < 10; i++) {
        double limit = pni_field_clamp(field, i % 2 ? INFINITY : -INFINITY);
        int step = i / 2 - 2;
        pni_value number = {.kind = PNI_NUMBER, .number = limit + step * fmax(0.5, fabs(limit) / 1024)};
        pni_value pair[] = {number, number};
        pni_value vector = {.kind = PNI_LIST, .items = pair, .count = axes};
        pni_push(values, pni_value_copy(axes ? &vector : &number, &all->arena));
    }
    for (const char* const* word = field->choices; word && *word; word++) {
        pni_push(values, pni_value_text(*word));
        pni_push(values, pni_value_text(batch_keep(all, pni_format("%ss", *word))));
    }
    return values;
}

// The gadget gets every value. The engine's fields get a few each, or with PINION_SEEDS set, every value too.
static void try_type(trial* self, const pn_type* type, const pni_value* pool)
{
    bool is_thorough = type == &gadget_type || getenv("PINION_SEEDS");
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_values near = values_near(field, &self->batch);
        for (size_t i = 0; i < (is_thorough ? pool->count : 1); i++) {
            try_value(self, type, field,
                      &pool->items[is_thorough ? i : pn_random(self->world) % pool->count]);
        }
        for (size_t i = 0; i < (is_thorough ? near.count : 1); i++) {
            try_value(self, type, field, &near.items[is_thorough ? i : pn_random(self->world) % near.count]);
        }
        free(near.items);
    }
}

static void each_field_takes_what_the_engine_takes(void** state)
{
    trial self = {.batch = {.files = *state}};
    pn_world_def def = pn_world_defaults();
    def.hints = true;
    def.log = count_message;
    def.log_context = &self;
    self.world = pn_world_create(&def);
    pn_project_set(self.world, self.batch.files->folder);
    pn_plugin_add(self.world, &pn_script_plugin);
    pn_register(self.world, &gadget_type);
    write_schemas(*state, self.world, "schemas");

    pni_value pool = batch_parse(&self.batch, any_values);
    for (size_t i = 0; pn_registered(self.world, i); i++) {
        try_type(&self, pn_registered(self.world, i), &pool);
    }
    pn_world_destroy(self.world);
    batch_judge(&self.batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIXTURE_TEST(each_field_takes_what_the_engine_takes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
