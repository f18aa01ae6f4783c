// The part of the Lua API that follows from field tables and lists of words.
#include "cli/describe/lua_api.h"

#include "base/easing.h"
#include "base/file.h"
#include "ecs/events.h"
#include "ecs/field.h"
#include "input/names.h"
#include "net/host.h"
#include "pinion/transform.h"
#include "pinion/window.h"

#include <string.h>

#define WAITING "pinion_waiting_"

// A list's items are a class, which is named after the first field that holds them.
typedef struct item_class {
    const pn_type* element;
    const char* name;
} item_class;

typedef struct builder {
    pni_lua_api* api;
    PNI_ARRAY(item_class) items;
    PNI_ARRAY(const char*) waiting; // see add_type
} builder;

static void add_name(pni_lua_api* api, pni_lua_sort sort, const char* owner, const char* type,
                     const char* doc)
{
    pni_push(api->names, ((pni_lua_name){sort, owner, "", type, doc ? doc : ""}));
}

// Words

static void add_word(pni_buffer* words, const char* word)
{
    pni_buffer_print(words, "%s\"", words->count > 0 ? "|" : "");
    for (; *word; word++) {
        if (strchr("\"\\\r\n", *word)) {
            pni_buffer_print(words, "\\%03d", *word);
        } else {
            pni_buffer_add(words, word, 1);
        }
    }
    pni_buffer_print(words, "\"");
}

static const char* finish_words(pni_lua_api* api, pni_buffer* words)
{
    char* text = pni_buffer_finish(words).data;
    const char* kept = pni_lua_api_format(api, "%s", text);
    free(text);
    return kept;
}

static const char* one_of(pni_lua_api* api, const char* const* choices)
{
    pni_buffer words = {0};
    for (size_t i = 0; choices[i]; i++) {
        add_word(&words, choices[i]);
    }
    return finish_words(api, &words);
}

static void add_input_names(pni_lua_api* api, const char* alias, const pni_input_names* names,
                            const char* doc)
{
    pni_buffer words = {0};
    for (size_t i = 0; i < names->count; i++) {
        add_word(&words, names->items[i].name);
    }
    add_name(api, PNI_LUA_ALIAS, alias, finish_words(api, &words), doc);
}

static void add_window_settings(pni_lua_api* api)
{
    pni_buffer words = {0};
    for (const pn_field* field = pn_window_settings_type.fields; field->name; field++) {
        add_word(&words, field->name);
    }
    add_name(api, PNI_LUA_ALIAS, "WindowSetting", finish_words(api, &words), "A key of rendering.config.");
}

static void add_event_names(pni_lua_api* api, const pn_world* world)
{
    pni_buffer words = {0};
    pni_buffer_print(&words, "string");
    for (size_t i = 0; pni_event_type_at(world, i); i++) {
        if (pni_event_type_at(world, i)->name) {
            add_word(&words, pni_event_type_at(world, i)->name);
        }
    }
    add_name(api, PNI_LUA_ALIAS, "EventName", finish_words(api, &words),
             "Any name. The payload of one that C sends is of the class of that name.");
}

// Fields

// The language server has one type for reading and writing a field, so that is all that it takes.
typedef enum usage {
    GIVEN,
    TAKEN,
    GIVEN_AND_TAKEN,
} usage;

static const char* class_of_items(builder* self, const pn_type* element, const char* place);

static const char* type_of_list(builder* self, const pn_field* field, usage use, const char* place);

static const char* type_of(builder* self, const pn_field* field, usage use, const char* place)
{
    static const char* const types[][3] = {
        [PN_BOOL] = {"boolean", "boolean", "boolean"},
        [PN_INT] = {"integer", "number", "integer"},
        [PN_FLOAT] = {"number", "number", "number"},
        [PN_TEXT] = {"string", "Printable", "Printable"},
        [PN_VEC2] = {"Vector2", "Vector", "Vector2|number[]"},
        [PN_VEC3] = {"Vector3", "Vector", "Vector3|Vector2|number[]"},
        [PN_ROTATION] = {"any", "Rotation", "any"}, // as a union, every sum with it would be a Vector3
        [PN_COLOR] = {"integer[]", "Color", "Color"},
        [PN_ENTITY] = {"Actor?", "Actor?", "Actor?"},
    };
    if (field->kind == PN_LIST) {
        return type_of_list(self, field, use, place);
    }
    if (field->choices) {
        const char* words = field->choices == pni_easing_names ? "Easing" : one_of(self->api, field->choices);
        return field->kind == PN_ENUM ? words : pni_lua_api_format(self->api, "integer|%s", words);
    }
    return types[field->kind][field->asset ? GIVEN : use];
}

static const char* type_of_list(builder* self, const pn_field* field, usage use, const char* place)
{
    const pn_type* element = field->element;
    const char* item = pni_is_bare(element) ? type_of(self, element->fields, use, place)
                                            : class_of_items(self, element, place);
    return pni_lua_api_format(self->api, strpbrk(item, "|?") ? "(%s)[]" : "%s[]", item);
}

static const char* doc_of(pni_lua_api* api, const pn_field* field)
{
    const char* doc = field->doc ? field->doc : "";
    return field->unit ? pni_lua_api_format(api, "%s (%s)", doc, field->unit) : doc;
}

static void add_fields(builder* self, const char* owner, const pn_type* type, usage use, bool optional)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        const char* name = pni_is_lua_word(field->name) ? field->name : "item";
        const char* place = pni_lua_api_format(self->api, "%s.%s", owner, name);
        pni_lua_name added = {
            PNI_LUA_FIELD, owner, field->name, type_of(self, field, use, place), doc_of(self->api, field),
            optional};
        pni_push(self->api->names, added);
    }
}

static const char* class_of_items(builder* self, const pn_type* element, const char* place)
{
    for (size_t i = 0; i < self->items.count; i++) {
        if (self->items.items[i].element == element) {
            return self->items.items[i].name;
        }
    }
    pni_push(self->items, ((item_class){element, place}));
    add_name(self->api, PNI_LUA_CLASS, place, "", element->doc ? element->doc : "An item of that list.");
    add_fields(self, place, element, GIVEN_AND_TAKEN, true);
    return place;
}

// Methods

static void add_slots(builder* self, pni_lua_slots* slots, const pn_type* type, usage use, const char* place)
{
    for (const pn_field* field = type ? pni_fields(type) : NULL; field && field->name; field++) {
        const char* name = pni_is_lua_word(field->name)
                               ? field->name
                               : pni_lua_api_format(self->api, "value%zu", slots->count + 1);
        const char* own_place = pni_lua_api_format(self->api, "%s.%s", place, name);
        pni_push(*slots, ((pni_lua_slot){name, type_of(self, field, use, own_place)}));
    }
}

static void add_method(builder* self, const char* owner, const pn_method* method)
{
    pni_lua_name added = {PNI_LUA_METHOD, owner, method->name, "", method->doc ? method->doc : ""};
    const char* place = pni_lua_api_format(self->api, "%s.%s", owner, method->name);
    add_slots(self, &added.parameters, method->arguments, TAKEN, place);
    add_slots(self, &added.results, method->results, GIVEN, place);
    for (size_t i = (size_t)method->required; i < added.parameters.count; i++) {
        added.parameters.items[i].optional = true;
    }
    if (method->set_float || method->set_vec2) {
        pni_push(added.parameters, ((pni_lua_slot){"value", method->set_float ? "number" : "Vector"}));
    } else if (method->get_bool) {
        pni_push(added.results, ((pni_lua_slot){"", "boolean"}));
    } else if (method->get_float || method->get_vec2) {
        pni_push(added.results, ((pni_lua_slot){"", method->get_float ? "number" : "Vector2"}));
    }
    pni_push(self->api->names, added);
}

// Types

// One whose name is taken waits under another until the engine's types, which it may use itself, have moved.
static void add_type(builder* self, const pn_type* type, const char* parent, usage use)
{
    if (!type->name || !pni_is_lua_word(type->name)) {
        return;
    }
    const char* owner = type == &pn_transform_type ? "Transform" : type->name;
    if (pni_lua_api_has_type(self->api, owner)) {
        owner = pni_lua_api_format(self->api, WAITING "%s", owner);
        pni_push(self->waiting, owner);
    }
    add_name(self->api, PNI_LUA_CLASS, owner, parent, type->doc);
    add_fields(self, owner, type, use, false);
    for (const pn_method* method = type->methods; method && method->name; method++) {
        if (pni_is_lua_word(method->name) &&
            !pni_lua_api_find(self->api, PNI_LUA_METHOD, owner, method->name)) {
            add_method(self, owner, method);
        }
    }
}

void pni_lua_api_add_types(pni_lua_api* api, const pn_world* world)
{
    builder self = {api};
    add_type(&self, &pn_transform_type, "", GIVEN_AND_TAKEN);
    for (size_t i = 0; pn_registered(world, i); i++) {
        const pn_type* type = pn_registered(world, i);
        add_type(&self, type, pn_resource(world, type) ? "" : "NativeComponent", GIVEN_AND_TAKEN);
    }
    for (size_t i = 0; pni_event_type_at(world, i); i++) {
        add_type(&self, pni_event_type_at(world, i), "", GIVEN);
    }
    for (size_t i = 0; i < self.waiting.count; i++) {
        const char* name = self.waiting.items[i] + strlen(WAITING);
        pni_lua_api_make_way(api, name);
        pni_lua_api_rename(api, self.waiting.items[i], name);
    }
    free(self.waiting.items);
    free(self.items.items);
}

void pni_lua_api_add_words(pni_lua_api* api, const pn_world* world)
{
    add_input_names(api, "Key", &pni_key_names, "A key, by its place on a US keyboard.");
    add_input_names(api, "MouseButton", &pni_mouse_names, "A button of the mouse, or a turn of its wheel.");
    add_input_names(api, "PadButton", &pni_pad_button_names, "A button of a gamepad.");
    add_input_names(api, "PadAxis", &pni_pad_axis_names, "An axis of a gamepad's stick, or a trigger.");
    add_name(api, PNI_LUA_ALIAS, "Easing", one_of(api, pni_easing_names),
             "How a change spreads over its time.");
    add_name(api, PNI_LUA_ALIAS, "NetReason", one_of(api, pni_net_reasons), "Why a connection has ended.");
    add_window_settings(api);
    add_event_names(api, world);

    builder self = {api};
    add_name(api, PNI_LUA_CLASS, "NetOptions", "",
             "Those that are left out come from the command line and game.config.");
    add_fields(&self, "NetOptions", &pni_net_def_type, GIVEN, true);
    free(self.items.items);
}
