#include "net/schema.h"

#include "base/numbers.h"
#include "ecs/field.h"
#include "net/state.h"
#include "pinion/actions.h"
#include "pinion/physics2d.h"
#include "pinion/physics3d.h"
#include "transport/transport.h"

#include <math.h>

#define FIELD(member, kind) PN_FIELD(pni_header, member, kind)

static const char* const origins[] = {"template", "scene", "prototype", "parent", NULL};

const pn_type pni_header_type = {
    PN_TYPE(pni_header, "actor"),
    PN_FIELDS({FIELD(jumps, PN_INT)}, {FIELD(serial, PN_INT)}, {FIELD(origin, PN_ENUM), .choices = origins},
              {FIELD(mark, PN_INT)}, {FIELD(template_name, PN_TEXT)}, {FIELD(maker, PN_INT)},
              {FIELD(made_at, PN_INT)}, {FIELD(name, PN_TEXT)}, {FIELD(tag, PN_TEXT)},
              {FIELD(anchor, PN_ENTITY)}, {FIELD(path, PN_TEXT)}, {FIELD(disabled, PN_BOOL)},
              {FIELD(kept, PN_BOOL)}, {FIELD(owner, PN_INT), .max = INT32_MAX}),
    .replicated = true,
};

// Kinds

static bool is_replicated(const pn_type* type, const pn_field* field)
{
    const unsigned unsaved = PN_FIELD_ALIAS | PN_FIELD_TRANSIENT | PN_FIELD_COSMETIC;
    return (field->flags & PN_FIELD_REPLICATED || (type->replicated && !(field->flags & unsaved))) &&
           (field->flags & PN_FIELD_LOCAL) != PN_FIELD_LOCAL;
}

// With a whole number of steps in a unit, what a file gives in round figures arrives as it is.
static double steps_of(double precision)
{
    double steps = precision > 0 ? 1 / precision : 0;
    return fabs(steps - round(steps)) < 1e-5 * steps ? round(steps) : steps;
}

static void add_column(pni_net_kind* kind, pni_column column)
{
    column.word = (uint16_t)kind->word_count;
    kind->word_count += column.width;
    pni_push(kind->columns, column);
}

static void add_field(pni_net_kind* kind, const pn_field* field)
{
    pni_coding coding = pni_coding_of(field);
    bool is_body = kind->type == &pn_rigidbody_type || kind->type == &pn_rigidbody3d_type;
    add_column(
        kind,
        (pni_column){
            field,
            field->name,
            field->offset,
            steps_of(field->precision),
            coding,
            .width = coding == PNI_AS_FLOATS ? (uint16_t)(pni_field_size(field->kind) / sizeof(float)) : 1,
            .is_sent = {!(field->flags & PN_FIELD_SKIP_OTHERS), !(field->flags & PN_FIELD_SKIP_OWNER)},
            .is_body_type = is_body && strcmp(field->name, "body_type") == 0,
        });
}

static pni_net_kind* add_kind(pni_schema* schema, const char* name, const pn_type* type, const pni_kind* kind)
{
    pni_net_kind* added = pni_alloc(sizeof *added);
    *added = (pni_net_kind){name, type, kind, .piece_bytes = &schema->piece_bytes};
    pni_push(schema->kinds, added);
    for (const pn_field* field = type ? pni_fields(type) : NULL; field && field->name; field++) {
        if (is_replicated(type, field) && added->columns.count < PNI_MAX_COLUMNS) {
            add_field(added, field);
        }
    }
    return added;
}

static void add_types(pni_schema* schema, pn_world* world)
{
    const pn_type* type;
    for (size_t i = 0; (type = pn_registered(world, i)); i++) {
        bool is_sent = type->replicated;
        for (const pn_field* field = pni_fields(type); field->name; field++) {
            is_sent |= is_replicated(type, field);
        }
        if (is_sent) {
            add_kind(schema, type->name, type, pni_kind_of_type(pni_stage_of(world), type));
        }
    }
}

static void add_script(pni_schema* schema, pni_stage* stage, const pni_kind* script, const char* name)
{
    pni_net_kind* kind = add_kind(schema, pni_arena_text(&schema->arena, name, strlen(name)), NULL, script);
    pn_error error;
    if (!stage->host.replicated(stage->host.context, script, &kind->fields, &error)) {
        pn_log_at(stage->world, PN_LOG_FAULT, script->path, 0, "%s", error.message);
    }
    pni_names_sort(&kind->fields);
    for (size_t i = 0; i < PNI_MIN(kind->fields.count, PNI_MAX_COLUMNS); i++) {
        add_column(kind, (pni_column){.name = kind->fields.items[i],
                                      .coding = PNI_AS_VALUE,
                                      .width = 1,
                                      .is_sent = {true, true}});
    }
}

// A file may need one that comes later, so all are tried twice. One that cannot run says so when it is used.
static void add_scripts(pni_schema* schema, pni_stage* stage)
{
    pni_names names = pni_project_list(pni_project_of(stage->world), &pni_script_shelf);
    for (size_t i = 0; i < names.count; i++) {
        *strrchr(names.items[i], '.') = '\0';
        pni_kind_load(stage, names.items[i], &(pn_error){0});
    }
    for (size_t i = 0; i < names.count; i++) {
        const pni_kind* kind = pni_kind_load(stage, names.items[i], &(pn_error){0});
        if (kind && !kind->type) {
            add_script(schema, stage, kind, names.items[i]);
        }
    }
    pni_names_free(&names);
}

static int compare_kinds(const void* left, const void* right)
{
    const pni_net_kind* a = *(pni_net_kind* const*)left;
    const pni_net_kind* b = *(pni_net_kind* const*)right;
    int order = strcmp(a->name, b->name);
    return order ? order : !a->type - !b->type;
}

static void number_kinds(pni_schema* schema)
{
    const size_t fixed = PNI_TRANSFORM_KIND + 1;
    pni_sort(schema->kinds.items + fixed, schema->kinds.count - fixed, sizeof(pni_net_kind*), compare_kinds);
    for (uint32_t i = 0; i < schema->kinds.count; i++) {
        pni_net_kind* kind = schema->kinds.items[i];
        kind->index = i;
        kind->first_word = schema->word_count;
        schema->word_count += kind->word_count;
        if (kind->kind) {
            ((pni_kind*)kind->kind)->net_kind = i + 1;
        }
        pni_kind_make_blanks(kind);
    }
}

// The hash

static uint64_t mix_number(uint64_t hash, double number)
{
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    return pni_mix(hash, word);
}

// A default counts, since a new actor is sent as its difference from the defaults.
static uint64_t mix_field(uint64_t hash, const pn_field* field, int depth)
{
    hash = pni_mix(pni_mix_text(hash, field->name), field->kind);
    hash = pni_mix(mix_number(mix_number(hash, field->precision), field->initial), field->flags);
    for (size_t i = 0; field->choices && field->choices[i]; i++) {
        hash = pni_mix_text(hash, field->choices[i]);
    }
    const pn_field* inner =
        field->kind == PN_LIST && depth < PNI_MAX_LIST_DEPTH ? pni_fields(field->element) : NULL;
    for (; inner && inner->name; inner++) {
        hash = mix_field(hash, inner, depth + 1);
    }
    return hash;
}

static uint64_t hash_of(const pni_schema* schema, int tick_rate)
{
    uint64_t hash = pni_mix(PNI_PROTOCOL_VERSION, (uint64_t)tick_rate);
    for (size_t i = 0; i < schema->kinds.count; i++) {
        const pni_net_kind* kind = schema->kinds.items[i];
        hash = pni_mix(pni_mix_text(hash, kind->name), kind->columns.count);
        for (size_t j = 0; j < kind->columns.count; j++) {
            const pni_column* column = &kind->columns.items[j];
            hash = column->field ? mix_field(hash, column->field, 0) : pni_mix_text(hash, column->name);
        }
    }
    for (size_t i = 0; i < schema->actions.count; i++) {
        hash = pni_mix_text(hash, schema->actions.items[i]);
    }
    return hash;
}

// The whole

static void add_actions(pni_schema* schema, pn_world* world)
{
    for (size_t i = 0; pn_action_name(world, i); i++) {
        pni_push(schema->actions, pni_copy_text(pn_action_name(world, i)));
    }
    pni_names_sort(&schema->actions);
    for (size_t i = 0; i < schema->actions.count; i++) {
        pni_map_set(&schema->action_places, schema->actions.items[i], &schema->actions.items[i]);
    }
}

void pni_schema_build(pni_schema* schema, pn_world* world)
{
    pni_stage* stage = pni_stage_of(world);
    add_kind(schema, pni_header_type.name, &pni_header_type, NULL);
    add_kind(schema, pn_transform_type.name, &pn_transform_type, NULL);
    add_types(schema, world);
    if (stage->host.load) {
        add_scripts(schema, stage);
    }
    number_kinds(schema);
    add_actions(schema, world);
    schema->hash = hash_of(schema, pn_world_settings(world)->tick_rate);
}

void pni_schema_set_precision(pni_schema* schema, float position, float angle)
{
    pni_column* columns = schema->kinds.items[PNI_TRANSFORM_KIND]->columns.items;
    columns[PNI_POSITION_COLUMN].steps = steps_of(position);
    columns[PNI_ROTATION_COLUMN].steps = steps_of(angle);
}

int pni_schema_action(const pni_schema* schema, const char* name)
{
    char** place = pni_map_get(&schema->action_places, name);
    return place ? (int)(place - schema->actions.items) : -1;
}

void pni_schema_free(pni_schema* schema)
{
    for (size_t i = 0; i < schema->kinds.count; i++) {
        pni_net_kind* kind = schema->kinds.items[i];
        pni_piece_release(kind->blanks[false]);
        pni_piece_release(kind->blanks[true]);
        pni_names_free(&kind->fields);
        free(kind->columns.items);
        free(kind);
    }
    free(schema->kinds.items);
    pni_names_free(&schema->actions);
    pni_map_free(&schema->action_places, NULL);
    pni_arena_free(&schema->arena);
    *schema = (pni_schema){0};
}
