// The shape of each format is a NAME.schema.json beside its reader. What the engine has a table of is not
// repeated there: a member whose key starts with @ stands for the members that `directives` make of it.
#include "cli/describe/schemas.h"

#include "app/config.h"
#include "assets/document.h"
#include "assets/string_table.h"
#include "base/easing.h"
#include "cli/describe/schema_fields.h"
#include "ecs/field.h"
#include "input/names.h"
#include "net/host.h"
#include "physics2d/physics.h"
#include "scene/stage.h"
#include "ui/widget.h"

#include <assert.h>

typedef struct maker {
    pni_json_schema schema;
    pn_world* world;
    pni_names scripts;
} maker;

static pni_value object_of(maker* self, pni_values* members)
{
    return pni_values_finish(members, PNI_OBJECT, &self->schema.arena);
}

static pni_value list_of(maker* self, pni_values* items)
{
    return pni_values_finish(items, PNI_LIST, &self->schema.arena);
}

// Lists of words

static pni_names names_on(pn_world* world, const pni_shelf* shelf)
{
    pni_names names = pni_project_list(pni_project_of(world), shelf);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char* name = names.items[i];
        *strrchr(name, '.') = '\0';
        if (pni_is_utf8(name, strlen(name)) && (count == 0 || strcmp(name, names.items[count - 1]) != 0)) {
            names.items[count++] = name;
        } else {
            free(name);
        }
    }
    names.count = count;
    return names;
}

// The next registered type that a file can name, or NULL. A game's script wins over a type of its name.
static const pn_type* next_type(const maker* self, size_t* index)
{
    const pn_type* type;
    do {
        type = pn_registered(self->world, (*index)++);
    } while (type && pni_names_has(&self->scripts, type->name));
    return type;
}

static void push_input_names(pni_names* words, const pni_input_names* names, const char* before,
                             const char* after)
{
    for (size_t i = 0; i < names->count; i++) {
        char* word = pni_format("%s%s%s", before, names->items[i].name, after);
        if (pni_names_has(words, word)) {
            free(word);
        } else {
            pni_push(*words, word);
        }
    }
}

static pni_names input_words(const char* noun)
{
    pni_names words = {0};
    bool is_any = strcmp(noun, "control") == 0;
    if (is_any || strcmp(noun, "key") == 0) {
        push_input_names(&words, &pni_key_names, "", "");
    }
    if (is_any || strcmp(noun, "pad button or axis") == 0) {
        static const char* const signs[][2] = {{"", ""}, {"+", ""}, {"-", ""}, {"", "+"}, {"", "-"}};
        push_input_names(&words, &pni_pad_button_names, "", "");
        for (size_t i = 0; i < PNI_COUNT(signs); i++) {
            push_input_names(&words, &pni_pad_axis_names, signs[i][0], signs[i][1]);
        }
    }
    if (strcmp(noun, "mouse button") == 0) {
        push_input_names(&words, &pni_mouse_names, "", "");
    }
    return words;
}

static pni_names examples_of(const maker* self, const char* noun)
{
    const pni_shelf* shelves[] = {&pni_scene_reader.shelf, &pni_template_reader.shelf,
                                  &pni_string_table_reader.shelf, &pni_script_shelf};
    pni_names words = {0};
    for (size_t i = 0; i < PNI_COUNT(shelves); i++) {
        words = strcmp(noun, shelves[i]->noun) == 0 ? names_on(self->world, shelves[i]) : words;
    }
    const pn_type* type;
    for (size_t i = 0; strcmp(noun, pni_script_shelf.noun) == 0 && (type = next_type(self, &i));) {
        pni_push(words, pni_copy_text(type->name));
    }
    for (int kind = PN_ASSET_IMAGE; strcmp(noun, "kind of asset") == 0 && kind <= PNI_LAST_ASSET_KIND;
         kind++) {
        pni_push(words, pni_copy_text(pni_reader_of((pn_asset_kind)kind)->shelf.noun));
    }
    return words;
}

// Directives

// They are only suggestions, since the project may gain a file at any time.
static void add_examples(maker* self, pni_values* members, const pni_value* noun)
{
    pni_names words = examples_of(self, noun->string);
    pni_json_schema_add_list(&self->schema, members, "examples", &words);
    pni_names_free(&words);
}

// The argument is a list of words, or the noun for some of input's.
static void add_words(maker* self, pni_values* members, const pni_value* argument)
{
    pni_names words = argument->kind == PNI_STRING ? input_words(argument->string) : (pni_names){0};
    for (size_t i = 0; argument->kind == PNI_LIST && i < argument->count; i++) {
        pni_push(words, pni_copy_text(argument->items[i].string));
    }
    pni_json_schema_add_words(&self->schema, members, &words, NULL, NULL);
    pni_names_free(&words);
}

static void add_easings(maker* self, pni_values* members, const pni_value* unused)
{
    (void)unused;
    pni_names words = {0};
    for (const char* const* name = pni_easing_names; *name; name++) {
        pni_push(words, pni_copy_text(*name));
    }
    pni_json_schema_add_words(&self->schema, members, &words, "[-_ ]*", "ease");
    pni_names_free(&words);
}

static void add_fields(maker* self, pni_values* members, const pni_value* name)
{
    const struct {
        const pn_type* type;
        const void* defaults;
    } tables[] = {
        {&pni_game_config_type, &(pni_game_config){.gravity = pni_default_gravity}},
        {&pni_net_def_type},
        {&pn_window_settings_type},
        {&pn_style_type},
        {&pn_transform_type},
    };
    for (size_t i = 0; i < PNI_COUNT(tables); i++) {
        const pn_type* type = tables[i].type;
        if (strcmp(type->name, name->string) == 0) {
            pni_json_schema_add_fields(&self->schema, members, type, tables[i].defaults,
                                       type == &pn_transform_type);
        }
    }
}

static void add_widgets(maker* self, pni_values* members, const pni_value* section)
{
    (void)self;
    pni_values_put(members, pn_container_type.name, *section);
    for (const pni_widget_kind* const* kind = pni_widget_kinds; *kind; kind++) {
        pni_values_put(members, (*kind)->type->name, *section);
    }
}

static pni_values component_under_key(maker* self, const char* doc, const pni_value* any_component)
{
    pni_values members = {0}, all = {0};
    pni_values_put(&members, "description", pni_value_text(doc));
    pni_push(all, *any_component);
    pni_values_put(&members, "allOf", list_of(self, &all));
    return members;
}

static const char* doc_of(const pn_type* type)
{
    return type->doc ? type->doc : "A component of the game's C code.";
}

static void add_components_by_key(maker* self, pni_values* members, const pni_value* any_component)
{
    const pn_type* type;
    for (size_t i = 0; (type = next_type(self, &i));) {
        pni_values component = component_under_key(self, doc_of(type), any_component);
        pni_json_schema_add(&self->schema, &component, "{\"if\": {\"required\": [\"type\"]}}");
        pni_values_put(&component, "else",
                       pni_json_schema_refer(&self->schema, (pni_json_schema_type){type, true}));
        pni_values_put(members, type->name, object_of(self, &component));
    }
    for (size_t i = 0; i < self->scripts.count; i++) {
        pni_values component = component_under_key(self, "A script of the game.", any_component);
        pni_values_put(members, self->scripts.items[i], object_of(self, &component));
    }
}

static pni_value wrapped(maker* self, const char* key, pni_value inner)
{
    pni_values members = {0};
    pni_values_put(&members, key, inner);
    return object_of(self, &members);
}

static void add_components_by_type(maker* self, pni_values* members, const pni_value* unused)
{
    (void)unused;
    pni_values cases = {0};
    const pn_type* type;
    for (size_t i = 0; (type = next_type(self, &i));) {
        pni_values rule = {0};
        pni_value is_named = wrapped(self, "const", pni_value_text(type->name));
        pni_values_put(&rule, "if", wrapped(self, "properties", wrapped(self, "type", is_named)));
        pni_values_put(&rule, "then",
                       pni_json_schema_refer(&self->schema, (pni_json_schema_type){type, true}));
        pni_push(cases, object_of(self, &rule));
    }
    pni_values_put(members, "allOf", list_of(self, &cases));
}

// None of the engine's own types is meant as a resource.
static void add_resources(maker* self, pni_values* members, const pni_value* unused)
{
    (void)unused;
    const pn_type* type;
    for (size_t i = 0; (type = next_type(self, &i));) {
        if (!type->yields) {
            pni_value fields = pni_json_schema_refer(&self->schema, (pni_json_schema_type){type, true});
            pni_values resource = component_under_key(self, doc_of(type), &fields);
            pni_values_put(members, type->name, object_of(self, &resource));
        }
    }
}

static const struct {
    const char* key;
    void (*add)(maker* self, pni_values* members, const pni_value* argument);
} directives[] = {
    {"@fields", add_fields},
    {"@words", add_words},
    {"@easings", add_easings},
    {"@examples", add_examples},
    {"@widgets", add_widgets},
    {"@components_by_key", add_components_by_key},
    {"@components_by_type", add_components_by_type},
    {"@resources", add_resources},
};

// Files

static void expand_into(maker* self, pni_values* items, const pni_value* container)
{
    for (size_t i = 0; i < container->count; i++) {
        pni_value item = container->items[i];
        size_t directive = 0;
        while (directive < PNI_COUNT(directives) &&
               strcmp(pni_text_of(item.key), directives[directive].key) != 0) {
            directive++;
        }
        if (directive < PNI_COUNT(directives)) {
            directives[directive].add(self, items, &item);
            continue;
        }
        if (item.kind >= PNI_LIST) {
            pni_values inner = {0};
            expand_into(self, &inner, &item);
            item = pni_values_finish(&inner, item.kind, &self->schema.arena);
            item.key = container->items[i].key;
        }
        pni_push(*items, item);
    }
}

static void define_asset_names(maker* self, pni_values* definitions)
{
    for (int kind = PN_ASSET_IMAGE; kind <= PNI_LAST_ASSET_KIND; kind++) {
        if (self->schema.asset_kinds & 1u << kind) {
            pni_names names = names_on(self->world, &pni_reader_of((pn_asset_kind)kind)->shelf);
            pni_values members = {0};
            pni_json_schema_add_list(&self->schema, &members, "examples", &names);
            pni_values_put(definitions, pni_json_schema_asset_key(&self->schema, (pn_asset_kind)kind),
                           object_of(self, &members));
            pni_names_free(&names);
        }
    }
}

// A source has its own definitions last.
static void add_definitions(maker* self, pni_values* root)
{
    pni_values definitions = {0};
    if (strcmp(root->items[root->count - 1].key, "definitions") == 0) {
        const pni_value* own = &root->items[--root->count];
        for (size_t i = 0; i < own->count; i++) {
            pni_push(definitions, own->items[i]);
        }
    }
    pni_json_schema_define_types(&self->schema, &definitions);
    define_asset_names(self, &definitions);
    pni_values_put(root, "definitions", object_of(self, &definitions));
}

pni_bytes pni_json_schema_make(pn_world* world, const pni_embedded* source)
{
    pni_document shape = {0};
    pni_json_parse((const char*)source->data, source->size, &shape, &(pn_error){0});
    assert(shape.root.kind == PNI_OBJECT);

    maker self = {.world = world, .scripts = names_on(world, &pni_script_shelf)};
    pni_values root = {0};
    pni_json_schema_add(&self.schema, &root,
                        "{\"$schema\": \"http://json-schema.org/draft-07/schema#\","
                        " \"allowComments\": true, \"allowTrailingCommas\": true}");
    expand_into(&self, &root, &shape.root);
    add_definitions(&self, &root);
    pni_value whole = object_of(&self, &root);
    pni_bytes text = pni_json_format(&whole);
    pni_names_free(&self.scripts);
    pni_json_schema_free(&self.schema);
    pni_document_free(&shape);
    return text;
}
