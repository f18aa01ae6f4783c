#include "tilemap/entries.h"

#include "base/json.h"
#include "base/numbers.h"
#include "ecs/field.h"

// A component that the actor will have, and the fields that its object gives it.
typedef struct target {
    const char* key;
    const pni_kind* kind;  // NULL for the transform
    pni_plan_span sources; // in the plan of the templates
    pni_values fields;
} target;

enum {
    TRANSFORM // the first of the targets
};

typedef struct draft {
    pni_entries* entries;
    pni_stage* stage;
    pni_arena* arena;
    const pni_tiled_layer* layer;
    const pni_tiled_object* object;
    bool has_template;
    pni_values members;
    PNI_ARRAY(target) targets;
} draft;

// Values

static pni_value number_value(double number)
{
    return (pni_value){.kind = PNI_NUMBER, .number = number};
}

static pni_value flag_value(bool flag)
{
    return (pni_value){.kind = PNI_BOOLEAN, .boolean = flag};
}

static pni_value numbers_value(draft* self, const float* numbers, size_t count)
{
    pni_value* items = pni_arena_alloc(self->arena, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        items[i] = number_value(numbers[i]);
    }
    return (pni_value){.kind = PNI_LIST, .items = items, .count = count};
}

static float metres(const draft* self, float pixels)
{
    return pixels / self->entries->tiles->pixels_per_meter;
}

static pni_value metres_value(draft* self, pn_vec2 pixels)
{
    return numbers_value(self, (float[]){metres(self, pixels.x), metres(self, pixels.y)}, 2);
}

// Tiled has no vectors, so a user types "1, 2" or makes a class with x and y.
static pni_value as_list(draft* self, pni_value value)
{
    static const char* const axes[] = {"x", "y", "z"};
    pni_value list = value;
    if (value.kind == PNI_OBJECT) {
        float numbers[PNI_COUNT(axes)];
        for (size_t i = 0; i < PNI_COUNT(axes); i++) {
            const pni_value* axis = pni_value_member(&value, axes[i]);
            double number = 0; // which Tiled leaves out
            numbers[i] = axis && pni_value_to_number(axis, &number) ? (float)number : 0;
        }
        list = numbers_value(self, numbers, pni_value_member(&value, "z") ? 3 : 2);
    } else if (value.kind == PNI_STRING) {
        char* text = pni_format(value.string[0] == '[' ? "%s" : "[%s]", value.string);
        pni_document document;
        if (pni_json_parse(text, strlen(text), &document, &self->entries->ignored)) {
            list = pni_value_copy(&document.root, self->arena);
            pni_document_free(&document);
        }
        free(text);
    }
    return list;
}

// A property is a string unless the user picks another type, and old maps have no other.
static pni_value as_kind(draft* self, pni_value_kind wanted, pni_value value)
{
    bool is_number = value.kind == PNI_INTEGER || value.kind == PNI_NUMBER;
    if (wanted == PNI_STRING && is_number) {
        pni_digits digits = pni_json_digits(&value);
        return pni_value_text(pni_arena_text(self->arena, digits.text, strlen(digits.text)));
    }
    if (value.kind != PNI_STRING) {
        return value;
    }
    if (wanted == PNI_BOOLEAN &&
        (pni_same_word(value.string, "true") || pni_same_word(value.string, "false"))) {
        return flag_value(pni_same_word(value.string, "true"));
    }
    double number;
    if ((wanted == PNI_INTEGER || wanted == PNI_NUMBER) && pni_parse_number(value.string, &number)) {
        bool is_whole = !strchr(value.string, '.') && number == pni_truncate(number);
        return is_whole ? (pni_value){.kind = PNI_INTEGER, .integer = pni_truncate(number)}
                        : number_value(number);
    }
    return value;
}

static pni_value suited(draft* self, const pn_field* field, pni_value value)
{
    switch (field->kind) {
    case PN_BOOL:
        return as_kind(self, PNI_BOOLEAN, value);
    case PN_INT:
    case PN_FLOAT:
        return as_kind(self, PNI_NUMBER, value);
    case PN_TEXT:
        return as_kind(self, PNI_STRING, value);
    case PN_VEC2:
    case PN_VEC3:
    case PN_ROTATION:
        return as_list(self, as_kind(self, PNI_NUMBER, value));
    case PN_LIST:
        return as_list(self, value);
    case PN_ENTITY: // JSON does not say that a member of a class refers to an object.
        return value.kind == PNI_INTEGER ? pni_tiled_reference(self->arena, value.integer, self->object->line)
                                         : value;
    default:
        return value;
    }
}

static void put(draft* self, pni_values* members, const char* key, pni_value value)
{
    value.line = self->object->line;
    pni_values_put(members, key, value);
}

// Targets

static const pn_type* type_of(const target* component)
{
    return component->kind ? component->kind->type : &pn_transform_type;
}

// The last that the templates give the field, or NULL.
static const pni_value* template_value(const draft* self, const target* component, const char* name)
{
    const pni_value* found = NULL;
    for (size_t i = component->sources.count; !found && i-- > 0;) {
        found = pni_value_member(self->entries->templates.sources.items[component->sources.first + i].value,
                                 name);
    }
    return found;
}

// Of what a script has in the field before its object has a say. PNI_NULL if it has nothing.
static pni_value_kind default_kind(const draft* self, const target* script, const char* name)
{
    const pni_script_host* host = &self->stage->host;
    const pni_value* given = template_value(self, script, name);
    if (given) {
        return given->kind;
    }
    return host->declares ? host->declares(host->context, script->kind, name) : PNI_NULL;
}

static void give(draft* self, target* component, const char* name, pni_value value)
{
    const pn_field* field = type_of(component) ? pni_field_find(type_of(component), name) : NULL;
    if (field) {
        value = suited(self, field, value);
    } else if (strcmp(name, "enabled") == 0) {
        value = as_kind(self, PNI_BOOLEAN, value);
    } else if (!type_of(component) && value.kind == PNI_STRING) {
        value = as_kind(self, default_kind(self, component, name), value);
    }
    put(self, &component->fields, name, value);
}

static bool is_given(const draft* self, const target* component, const char* name)
{
    pni_value own = {.kind = PNI_OBJECT, .items = component->fields.items, .count = component->fields.count};
    return template_value(self, component, name) || pni_value_member(&own, name);
}

static bool has_field(const draft* self, const target* component, const char* name)
{
    if (type_of(component)) {
        return pni_field_find(type_of(component), name);
    }
    return is_given(self, component, name) || default_kind(self, component, name) != PNI_NULL;
}

// By its key, or else by its type.
static target* find_target(draft* self, const char* name)
{
    for (int by_type = 0; by_type < 2; by_type++) {
        for (size_t i = 0; i < self->targets.count; i++) {
            target* component = &self->targets.items[i];
            if (by_type ? pni_same_word(component->kind ? component->kind->name : component->key, name)
                        : strcmp(component->key, name) == 0) {
                return component;
            }
        }
    }
    return NULL;
}

static target* find_or_add_target(draft* self, const char* name)
{
    target* found = find_target(self, name);
    const pni_kind* kind = found ? NULL : pni_component_named(self->entries, name);
    if (kind) {
        pni_push(self->targets,
                 ((target){.key = pni_arena_text(self->arena, name, strlen(name)), .kind = kind}));
        found = &self->targets.items[self->targets.count - 1];
    }
    return found;
}

static void learn_targets(draft* self)
{
    pni_entries* entries = self->entries;
    pni_push(self->targets, ((target){.key = "transform"}));
    if (!self->has_template) {
        return;
    }
    int* node = pni_map_get(&entries->nodes, self->object->class_name);
    if (!node) {
        entries->templates.stage = self->stage;
        entries->templates.error = &entries->ignored;
        node = pni_arena_alloc(self->arena, sizeof *node);
        *node = pni_plan_add_instance(&entries->templates, self->object->class_name);
        pni_map_set(&entries->nodes, self->object->class_name, node);
    }
    pni_plan_span span = entries->templates.nodes.items[*node].components;
    for (size_t i = 0; i < span.count; i++) {
        const pni_plan_component* component = &entries->templates.components.items[span.first + i];
        pni_push(self->targets, ((target){component->key, component->kind, component->sources}));
    }
}

// Properties

static bool give_to_all_that_have(draft* self, const char* name, pni_value value)
{
    bool is_taken = false;
    for (size_t i = TRANSFORM + 1; i < self->targets.count; i++) {
        if (has_field(self, &self->targets.items[i], name)) {
            give(self, &self->targets.items[i], name, value);
            is_taken = true;
        }
    }
    return is_taken;
}

static void give_bare(draft* self, const pni_value* property)
{
    if (give_to_all_that_have(self, property->key, *property)) {
        return;
    }
    bool is_taken = false;
    pni_nearest nearest = {.wanted = property->key};
    for (size_t i = TRANSFORM + 1; i < self->targets.count; i++) {
        if (!type_of(&self->targets.items[i])) {
            give(self, &self->targets.items[i], property->key, *property);
            is_taken = true;
        }
    }
    if (is_taken || !self->has_template || !pn_world_settings(self->stage->world)->hints) {
        return;
    }
    for (size_t i = TRANSFORM + 1; i < self->targets.count; i++) {
        for (const pn_field* field = pni_fields(type_of(&self->targets.items[i])); field->name; field++) {
            pni_nearest_offer(&nearest, field->name);
        }
    }
    pn_log_at(self->stage->world, PN_LOG_HINT, self->entries->tiles->map->path, self->object->line,
              "layer \"%.64s\": no component of \"%.64s\" has a field \"%.64s\"%s", self->layer->name,
              self->object->class_name, property->key, nearest.hint);
}

static void apply_property(draft* self, const pni_value* property)
{
    bool is_tag = strcmp(property->key, "tag") == 0;
    if (is_tag || strcmp(property->key, "enabled") == 0) {
        put(self, &self->members, property->key, as_kind(self, is_tag ? PNI_STRING : PNI_BOOLEAN, *property));
        return;
    }
    char* name = pni_property_component(property);
    target* component = name ? find_or_add_target(self, name) : NULL;
    const char* field = name ? property->key + strlen(name) : NULL;
    if (component && field[0]) {
        give(self, component, field + 1, *property);
    } else if (component) {
        for (size_t i = 0; i < property->count; i++) {
            give(self, component, property->items[i].key, property->items[i]);
        }
    } else if (field && field[0]) {
        pn_log_at(
            self->stage->world, PN_LOG_HINT, self->entries->tiles->map->path, self->object->line,
            "layer \"%.64s\": the property \"%.64s\" sets nothing, since there is no component \"%.64s\"",
            self->layer->name, property->key, name);
    } else {
        give_bare(self, property);
    }
    free(name);
}

// What the object is

static void place(draft* self)
{
    const pni_tiled_map* map = self->entries->tiles->map;
    const pni_tiled_object* object = self->object;
    target* transform = &self->targets.items[TRANSFORM];
    give(self, transform, "position",
         metres_value(self, pn_vec2_add(pni_object_pivot(map, object), self->layer->offset)));
    if (object->rotation != 0) {
        give(self, transform, "rotation", number_value(object->rotation));
    }
    if (!object->visible || !pni_tilemap_shows(self->entries->tilemap, map, self->layer)) {
        give(self, transform, "visible", flag_value(false));
    }
}

static void follow_tile(draft* self)
{
    const pni_tiled_object* object = self->object;
    float scale[] = {object->size.x / (float)PNI_MAX(object->tile.picture.width, 1),
                     object->size.y / (float)PNI_MAX(object->tile.picture.height, 1)};
    if (scale[0] != 1 || scale[1] != 1) {
        give(self, &self->targets.items[TRANSFORM], "scale", numbers_value(self, scale, PNI_COUNT(scale)));
    }
    if (object->flips & PNI_GID_HORIZONTAL) {
        give_to_all_that_have(self, "flip_x", flag_value(true));
    }
    if (object->flips & PNI_GID_VERTICAL) {
        give_to_all_that_have(self, "flip_y", flag_value(true));
    }
}

static void follow_text(draft* self)
{
    static const char* const aligns[] = {"left", "center", "right"};
    const pni_tiled_text* text = self->object->text;
    target* label = self->has_template ? find_target(self, "Label") : find_or_add_target(self, "Label");
    if (!label || !type_of(label)) {
        return;
    }
    pn_color color = text->color;
    give(self, label, "text", pni_value_text(text->text));
    give(self, label, "size", number_value(text->size));
    give(self, label, "color", numbers_value(self, (float[]){color.r, color.g, color.b, color.a}, 4));
    give(self, label, "align", pni_value_text(aligns[(int)(text->alignment.x * 2)]));
    give(self, label, "pivot", numbers_value(self, (float[]){text->alignment.x, text->alignment.y}, 2));
    give(self, label, "width", number_value(text->wraps ? metres(self, self->object->size.x) : 0));
}

static pni_value outline_value(draft* self)
{
    pni_affine space = pni_object_space(self->entries->tiles->map);
    pn_vec2 centre = pni_affine_vector(&space, pni_object_half(self->object));
    pni_points outline = {0};
    pni_object_outline(&space, self->object, &outline);
    pni_values points = {0};
    for (size_t i = 0; i < outline.count; i++) {
        pni_push(points, metres_value(self, pn_vec2_subtract(outline.items[i], centre)));
    }
    free(outline.items);
    return pni_values_finish(&points, PNI_LIST, self->arena);
}

static void give_figure(draft* self, target* component)
{
    const pni_tiled_object* object = self->object;
    pni_orientation orientation = self->entries->tiles->map->orientation;
    bool is_upright = orientation != PNI_ISOMETRIC && orientation != PNI_OBLIQUE;
    if (is_upright && object->shape == PNI_TILED_RECTANGLE) {
        give(self, component, "kind", pni_value_text("rectangle"));
        give(self, component, "size", metres_value(self, object->size));
    } else if (is_upright && pni_object_is_box(object) && object->size.x == object->size.y) {
        give(self, component, "kind", pni_value_text("circle"));
        give(self, component, "radius", number_value(metres(self, object->size.x / 2)));
    } else {
        give(self, component, "kind",
             pni_value_text(object->shape == PNI_TILED_POLYLINE ? "line" : "polygon"));
        give(self, component, "points", outline_value(self));
    }
}

// A Collider without a figure takes the Shape's, so one of the two is enough.
static void follow_outline(draft* self)
{
    static const char* const figure_fields[] = {"kind", "size", "radius", "points", "sides"};
    target* component = find_target(self, "Shape");
    component = component && type_of(component) ? component : find_target(self, "Collider");
    if (!component || !type_of(component) || !pni_object_has_outline(self->object)) {
        return;
    }
    for (size_t i = 0; i < PNI_COUNT(figure_fields); i++) {
        if (is_given(self, component, figure_fields[i])) {
            return;
        }
    }
    give_figure(self, component);
}

static void follow_layer(draft* self)
{
    const pni_value* order =
        pni_tiled_layer_property(self->entries->tiles->map, self->layer, "sorting_order");
    for (size_t i = TRANSFORM + 1; order && i < self->targets.count; i++) {
        target* component = &self->targets.items[i];
        if (has_field(self, component, order->key) && !is_given(self, component, order->key)) {
            give(self, component, order->key, *order);
        }
    }
}

// The entry

static void put_identity(draft* self)
{
    const pni_tiled_object* object = self->object;
    put(self, &self->members, "id", pni_tiled_actor_id(self->arena, object->id, object->line));
    const int* node = self->has_template ? pni_map_get(&self->entries->nodes, object->class_name) : NULL;
    if (object->name[0] || !node || !pni_plan_text(&self->entries->templates, *node, "name")[0]) {
        put(self, &self->members, "name",
            pni_value_text(object->name[0] ? object->name : object->class_name));
    }
    put(self, &self->members, node ? "template" : "tag", pni_value_text(object->class_name));
}

static void put_targets(draft* self)
{
    pni_values components = {0};
    for (size_t i = 0; i < self->targets.count; i++) {
        target* component = &self->targets.items[i];
        if (component->fields.count > 0 || component->sources.count == 0) {
            put(self, i == TRANSFORM ? &self->members : &components, component->key,
                pni_values_finish(&component->fields, PNI_OBJECT, self->arena));
        }
    }
    put(self, &self->members, "components", pni_values_finish(&components, PNI_OBJECT, self->arena));
}

const pni_value* pni_entry_for(pni_entries* entries, const pni_tiled_layer* layer,
                               const pni_tiled_object* object)
{
    pn_world* world = entries->tiles->world;
    draft self = {
        entries, pni_stage_of(world), &entries->arena, layer, object, pni_object_has_template(world, object)};
    learn_targets(&self);
    put_identity(&self);
    place(&self);
    if (object->shape == PNI_TILED_TILE) {
        follow_tile(&self);
    } else if (object->shape == PNI_TILED_TEXT) {
        follow_text(&self);
    }
    for (size_t source = 0; source < PNI_OBJECT_PROPERTY_SOURCES; source++) {
        for (size_t i = 0; i < object->properties[source].count; i++) {
            apply_property(&self, &object->properties[source].items[i]);
        }
    }
    follow_outline(&self);
    follow_layer(&self);
    put_targets(&self);

    pni_value* entry = pni_arena_alloc(self.arena, sizeof *entry);
    *entry = pni_values_finish(&self.members, PNI_OBJECT, self.arena);
    entry->line = object->line;
    free(self.targets.items);
    return entry;
}

void pni_entries_free(pni_entries* entries)
{
    pni_plan_free(&entries->templates);
    pni_map_free(&entries->nodes, NULL);
    pni_map_free(&entries->unknown_types, NULL);
    pni_arena_free(&entries->arena);
}
