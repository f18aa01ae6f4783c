// Scenes and templates: loaded among all the built-in components, played, saved, and loaded again.
#include "base/beve.h"
#include "base/numbers.h"
#include "ecs/field.h"
#include "fuzz/fuzz.h"

static void save_and_load(pn_world* world, const char* path)
{
    if (!pn_world_stopped(world) && pn_scene_save(world, path, &(pn_error){0})) {
        pn_scene_load(world, path);
        fuzz_expect(pn_world_tick(world));
        remove(fuzz_path(path));
    }
}

// The input is a scene if it has "actors". Otherwise it is the template that the scene "instances" uses.
static void run(const pni_bytes* input)
{
    bool is_beve = pni_is_beve(input->data, input->size);
    pni_document document;
    if (!pni_document_parse(input, &document, &(pn_error){0})) {
        return;
    }
    bool is_scene = pni_value_member(&document.root, "actors");
    pni_document_free(&document);
    const char* path = is_scene ? "resources/scenes/input.scene" : "resources/actor_templates/Input.template";
    fuzz_write(path, input->data, input->size);

    pn_world* world = fuzz_world(&pn_script_plugin);
    pn_scene_load(world, is_scene ? "input" : "instances");
    fuzz_play(world, 3);
    save_and_load(world, is_beve ? "saved.bscene" : "saved.scene");
    pn_world_destroy(world);
    remove(fuzz_path(path));
}

// Seeds: each component with all of its fields, in enough variants to have each choice.

static pni_value fields_of(const pn_type* type, size_t variant, pni_arena* arena);

static const char* asset_for(const pn_field* field)
{
    static const char* const names[] = {
        [PN_ASSET_NONE] = "a",    [PN_ASSET_IMAGE] = "tiles",    [PN_ASSET_SOUND] = "step",
        [PN_ASSET_FONT] = "",     [PN_ASSET_TEMPLATE] = "Thing", [PN_ASSET_SHEET] = "sheet",
        [PN_ASSET_SHADER] = "",   [PN_ASSET_MAP] = "level",      [PN_ASSET_ANIMATION] = "clip",
        [PN_ASSET_MODEL] = "rig",
    };
    return names[field->asset];
}

static size_t count_choices(const pn_field* field)
{
    size_t count = 0;
    while (field->kind == PN_ENUM && field->choices[count]) {
        count++;
    }
    return count;
}

static pni_value list_for(const pn_field* field, size_t variant, pni_arena* arena)
{
    pni_values items = {0};
    for (size_t i = 0; i < (pni_is_bare(field->element) ? 3 : 1); i++) {
        pni_value item = fields_of(field->element, variant, arena);
        item = field->asset                  ? pni_value_text(asset_for(field))
               : pni_is_bare(field->element) ? item.items[0]
                                             : item;
        item.key = NULL;
        pni_push(items, item);
    }
    return pni_values_finish(&items, PNI_LIST, arena);
}

// The first variant has the defaults.
static pni_value value_for(const pn_field* field, const void* defaults, size_t variant, pni_arena* arena)
{
    static const pni_value other = {PNI_STRING, .key = PNI_ACTOR_KEY, .count = 1, .string = "b"};
    switch (variant > 0 ? field->kind : PN_FLOAT) {
    case PN_BOOL:
        return (pni_value){PNI_BOOLEAN, .boolean = pni_mix(variant, field->offset) % 2};
    case PN_ENUM:
        return pni_value_text(field->choices[variant % count_choices(field)]);
    case PN_TEXT:
        return pni_value_text(variant % 2 ? asset_for(field) : "");
    case PN_ENTITY:
        return (pni_value){PNI_OBJECT, .count = 1, .items = &other};
    case PN_LIST:
        return list_for(field, variant, arena);
    default:
        return pni_field_capture(field, defaults, arena);
    }
}

static pni_value fields_of(const pn_type* type, size_t variant, pni_arena* arena)
{
    void* defaults = pni_struct_create(type);
    pni_values members = {0};
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        if (!(field->flags & PN_FIELD_ALIAS)) {
            pni_values_put(&members, field->name, value_for(field, defaults, variant, arena));
        }
    }
    pni_value fields = pni_values_finish(&members, PNI_OBJECT, arena);
    fields = pni_value_copy(&fields, arena);
    pni_struct_destroy(type, defaults);
    return fields;
}

// Many do nothing alone.
static const char* company_for(const char* name)
{
    if (strstr(name, "Joint3D") || strstr(name, "Rigidbody3D")) {
        return "\"body\": {\"type\": \"Rigidbody3D\"}, \"Collider3D\": {},";
    }
    if (strstr(name, "Joint2D") || strstr(name, "Rigidbody")) {
        return "\"body\": {\"type\": \"Rigidbody\"},";
    }
    return strstr(name, "Animation") ? "\"Sprite\": {\"sheet\": \"sheet\"}," : "";
}

static void set_numbers(pni_value* value, double number)
{
    if (value->kind == PNI_INTEGER || value->kind == PNI_NUMBER) {
        *value = (pni_value){PNI_NUMBER, .key = value->key, .number = number};
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        set_numbers((pni_value*)&value->items[i], number);
    }
}

// Unless `extreme` is 0, it takes the place of every number.
static void sow_component(const pn_type* type, size_t variant, double extreme, fuzz_sow_fn* sow)
{
    pni_arena arena = {0};
    pni_value fields = fields_of(type, variant, &arena);
    if (extreme != 0) {
        set_numbers(&fields, extreme);
    }
    char* json = pni_json_write(&fields);
    char* scene = pni_format("{\"actors\": [{\"id\": \"a\", \"transform\": {\"position\": [0, 0.5, 0], "
                             "\"rotation\": 0, \"scale\": [1, 1, 1]}, \"components\": {%s \"%s\": %s}}, "
                             "{\"id\": \"b\", \"components\": {%s}}]}",
                             company_for(type->name), type->name, json, company_for(type->name));
    sow(scene, strlen(scene));
    free(scene);
    free(json);
    pni_arena_free(&arena);
}

static void seed_json(fuzz_sow_fn* sow)
{
    static const double extremes[] = {3e38, -3e38, 1e-40};
    const size_t most_variants = 8;
    pn_world* world = fuzz_world(&pn_script_plugin);
    for (size_t i = 0; pn_registered(world, i); i++) {
        const pn_type* type = pn_registered(world, i);
        size_t variants = 3;
        for (const pn_field* field = pni_fields(type); field->name; field++) {
            variants = PNI_CLAMP(count_choices(field), variants, most_variants);
        }
        while (variants > 0) {
            sow_component(type, --variants, 0, sow);
        }
        for (size_t j = 0; j < PNI_COUNT(extremes); j++) {
            sow_component(type, 1, extremes[j], sow);
        }
    }
    pn_world_destroy(world);
    fuzz_sow_files("examples", ".template", sow);
    fuzz_sow_files("tests/fuzz/project", ".template", sow);
    fuzz_sow_files("tests/fuzz/project", ".scene", sow);
}

static fuzz_sow_fn* sow_beve;

static void convert(const char* json, size_t size)
{
    pni_document document;
    fuzz_expect(pni_json_parse(json, size, &document, &(pn_error){0}));
    pni_bytes beve = pni_beve_write(&document.root);
    sow_beve(beve.data, beve.size);
    free(beve.data);
    pni_document_free(&document);
}

static void seed_beve(fuzz_sow_fn* sow)
{
    sow_beve = sow;
    seed_json(convert);
    fuzz_sow_files("tests/fuzz/seeds/scene", "", convert);
}

const fuzz_target fuzz_scene = {"scene", FUZZ_TEXT, run, seed_json};
const fuzz_target fuzz_beve = {"beve", FUZZ_BEVE, run, seed_beve};
