// Custom properties, from each of the forms that Tiled has saved them in.
#include "assets/document.h"
#include "assets/tiled_import.h"
#include "base/numbers.h"

#include <stdio.h>

static pni_value kept_text(pni_import* in, const char* text)
{
    return pni_value_text(pni_arena_text(&in->map->arena, text, strlen(text)));
}

static pni_value color_value(pni_import* in, pn_color color)
{
    char text[sizeof "#rrggbbaa"];
    snprintf(text, sizeof text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    return kept_text(in, text);
}

pni_value pni_tiled_actor_id(pni_arena* arena, int64_t object, int line)
{
    char text[32];
    int length = snprintf(text, sizeof text, PNI_OBJECT_ID_PREFIX "%lld", (long long)object);
    pni_value id = pni_value_text(pni_arena_text(arena, text, (size_t)length));
    id.line = line;
    return id;
}

pni_value pni_tiled_reference(pni_arena* arena, int64_t object, int line)
{
    if (object == 0) {
        return (pni_value){0};
    }
    pni_values members = {0};
    pni_values_put(&members, PNI_ACTOR_KEY, pni_tiled_actor_id(arena, object, line));
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static pni_value file_value(pni_import* in, const char* file)
{
    char* path = pni_project_follow(pni_project_of(in->world), in->file, file);
    const char* name = pni_path_on_shelf(&pni_scene_reader.shelf, path);
    for (int kind = PN_ASSET_IMAGE; !name && kind <= PNI_LAST_ASSET_KIND; kind++) {
        name = pni_path_on_shelf(&pni_reader_of((pn_asset_kind)kind)->shelf, path);
    }
    pni_value value = kept_text(in, name ? name : path);
    free(path);
    return value;
}

// JSON gives no types for the members of a class, so only a colour can be told by its looks.
static pni_value untyped_value(pni_import* in, const pni_value* value)
{
    pn_color color;
    if (value->kind == PNI_STRING && value->string[0] == '#' &&
        pni_tiled_parse_color(value->string, &color)) {
        return color_value(in, color);
    }
    if (value->kind != PNI_OBJECT) {
        return pni_value_copy(value, &in->map->arena);
    }
    return pni_import_property_list(in, value, NULL);
}

static pni_value number_value(pni_import* in, const pni_value* property, bool is_whole)
{
    const pni_value* given = pni_value_member(property, "value");
    double number = 0;
    if (!given || !(given->kind == PNI_STRING ? pni_parse_number(given->string, &number)
                                              : pni_value_to_number(given, &number))) {
        number = pni_import_number(in, property, "value", 0); // for its message
    }
    return is_whole ? (pni_value){.kind = PNI_INTEGER, .integer = pni_truncate(number)}
                    : (pni_value){.kind = PNI_NUMBER, .number = number};
}

static pni_value typed_value(pni_import* in, const pni_value* property);

static pni_value list_value(pni_import* in, const pni_value* property)
{
    pni_value given = pni_import_list(in, property, "value");
    pni_values items = {0};
    for (size_t i = 0; i < given.count; i++) {
        pni_value item = typed_value(in, &given.items[i]);
        pni_push(items, item);
    }
    return pni_values_finish(&items, PNI_LIST, &in->map->arena);
}

// Null for a colour or an object that is not set.
static pni_value typed_value(pni_import* in, const pni_value* property)
{
    const char* type = pni_import_text(in, property, "type", "string");
    const pni_value* value = pni_value_member(property, "value");
    bool is_set = value && value->kind != PNI_NULL && (value->kind != PNI_STRING || value->count > 0);
    if (strcmp(type, "int") == 0 || strcmp(type, "float") == 0) {
        return number_value(in, property, type[0] == 'i');
    }
    if (strcmp(type, "bool") == 0) {
        return (pni_value){.kind = PNI_BOOLEAN, .boolean = pni_import_flag(in, property, "value", false)};
    }
    if (strcmp(type, "color") == 0) {
        return is_set ? color_value(in, pni_import_color(in, property, "value", PN_WHITE)) : (pni_value){0};
    }
    if (strcmp(type, "object") == 0) {
        int64_t id = pni_import_integer(in, property, "value", 0, 0, INT32_MAX);
        return pni_tiled_reference(&in->map->arena, id, property->line);
    }
    if (strcmp(type, "file") == 0 && is_set) {
        return file_value(in, pni_import_text(in, property, "value", ""));
    }
    if (strcmp(type, "class") == 0) {
        return is_set ? untyped_value(in, value) : pni_import_properties(in, property);
    }
    if (strcmp(type, "list") == 0) {
        return list_value(in, property);
    }
    return value ? pni_value_copy(value, &in->map->arena) : pni_value_text("");
}

// Until 1.2, JSON had one object of values and another of their types.
static pni_value keyed_value(pni_import* in, const pni_value* value, const pni_value* type)
{
    if (!type) {
        return untyped_value(in, value);
    }
    pni_value members[] = {*value, *type};
    members[0].key = "value";
    members[1].key = "type";
    return typed_value(in, &(pni_value){.kind = PNI_OBJECT, .items = members, .count = PNI_COUNT(members)});
}

// Tiled writes the types in the order of the values.
static const pni_value* type_of(const pni_value* types, size_t index, const char* key)
{
    bool is_there = types && types->kind == PNI_OBJECT && index < types->count &&
                    strcmp(types->items[index].key, key) == 0;
    return is_there ? &types->items[index] : NULL;
}

pni_value pni_import_property_list(pni_import* in, const pni_value* properties, const pni_value* types)
{
    pni_values members = {0};
    for (size_t i = 0; properties && properties->kind >= PNI_LIST && i < properties->count; i++) {
        const pni_value* item = &properties->items[i];
        bool is_keyed = properties->kind == PNI_OBJECT;
        const char* name = is_keyed ? kept_text(in, item->key).string : pni_import_text(in, item, "name", "");
        pni_value value = is_keyed ? keyed_value(in, item, type_of(types, i, name)) : typed_value(in, item);
        value.line = item->line;
        if (value.kind != PNI_NULL) {
            pni_values_put(&members, name, value);
        }
    }
    return pni_values_finish(&members, PNI_OBJECT, &in->map->arena);
}

pni_value pni_import_properties(pni_import* in, const pni_value* node)
{
    return pni_import_property_list(in, pni_value_member(node, "properties"),
                                    pni_value_member(node, "propertytypes"));
}

const pni_value* pni_tiled_property(const pni_value* properties, const char* name)
{
    const pni_value* found = pni_value_member(properties, name);
    const char* dot = strchr(name, '.');
    if (found || !dot || !properties) {
        return found;
    }
    char* outer = pni_copy_span(name, (size_t)(dot - name));
    found = pni_tiled_property(pni_value_member(properties, outer), dot + 1);
    free(outer);
    return found;
}

const pni_value* pni_tiled_layer_property(const pni_tiled_map* map, const pni_tiled_layer* layer,
                                          const char* name)
{
    const pni_value* found = pni_tiled_property(&layer->properties, name);
    return found || layer->group < 0 ? found
                                     : pni_tiled_layer_property(map, &map->layers.items[layer->group], name);
}

const pni_value* pni_tiled_object_property(const pni_tiled_object* object, const char* name)
{
    const pni_value* found = NULL;
    for (int i = PNI_OBJECT_PROPERTY_SOURCES - 1; i >= 0 && !found; i--) {
        found = pni_tiled_property(&object->properties[i], name);
    }
    return found;
}
