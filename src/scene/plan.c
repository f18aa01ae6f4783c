#include "scene/plan.h"

#include "assets/document.h"
#include "ecs/field.h"

#include <stdio.h>

enum {
    MAX_TEMPLATE_CHAIN = 31,
    MAX_DEPTH = 256,
    MAX_BORN = 1000000,
};

// The templates through which a piece of text was reached, the innermost first.
typedef struct pni_template_chain {
    const pni_value* root;
    const char* name;
    int length;
    const struct pni_template_chain* outer;
} template_chain;

// What a scope knows by one name.
typedef struct named {
    int node;
    int namesakes;                 // children without an id that have asked for this name
    struct override *first, *last; // from the outermost in
} named;

typedef struct override {
    pni_plan_source source;
    struct override* next;
} override;

static int length_of(const template_chain* chain)
{
    return chain ? chain->length : 0;
}

static pni_source place_of(pni_plan_source source)
{
    return (pni_source){source.value, source.file};
}

static pni_plan_source within(pni_plan_source source, const pni_value* value)
{
    source.value = value;
    return source;
}

static pni_plan_source member_of(pni_plan_source object, const char* key)
{
    return within(object, pni_value_member(object.value, key));
}

// An error that names no file of its own, such as a missing type, belongs to the value that led to it.
static void refuse(pni_plan* plan, pni_source at, pn_error* cause)
{
    if (!cause->file[0] && at.file) {
        snprintf(cause->file, sizeof cause->file, "%s", at.file);
        cause->line = at.value->line;
    }
    if (!plan->error) {
        pni_report_error(plan->stage->world, plan->level, cause);
    } else if (!plan->failed) {
        *plan->error = *cause;
    }
    plan->failed = true;
}

static void refuse_because(pni_plan* plan, pni_source at, const char* format, ...) PN_PRINTF(3);

static void refuse_because(pni_plan* plan, pni_source at, const char* format, ...)
{
    pn_error cause;
    va_list arguments;
    va_start(arguments, format);
    pni_fail_list(&cause, NULL, 0, format, arguments);
    va_end(arguments);
    refuse(plan, at, &cause);
}

bool pni_plan_expect(pni_plan* plan, pni_source at, pni_value_kind kind, const char* what)
{
    if (at.value->kind != kind) {
        refuse_because(plan, at, "%s must be %s, not %s", what, pni_value_noun(kind),
                       pni_value_noun(at.value->kind));
    }
    return at.value->kind == kind;
}

// Whether the member is there and of the kind.
static bool has(pni_plan* plan, pni_plan_source member, pni_value_kind kind, const char* what)
{
    return member.value && pni_plan_expect(plan, place_of(member), kind, what);
}

// Names

// Adds the name to the scope if `arena` is given.
static named* look_up(pni_map* names, pni_arena* arena, int scope, const char* name, size_t length)
{
    char small[128];
    size_t size = sizeof scope + length;
    char* key = size <= sizeof small ? small : pni_alloc(size);
    memcpy(key, &scope, sizeof scope);
    memcpy(key + sizeof scope, name, length);
    named* found = pni_map_find(names, key, size);
    if (!found && arena) {
        found = pni_arena_alloc(arena, sizeof *found);
        found->node = PNI_NO_NODE;
        pni_map_insert(names, key, size, found);
    }
    if (key != small) {
        free(key);
    }
    return found;
}

static named* name_in(pni_plan* plan, int scope, const char* name)
{
    return look_up(&plan->names, &plan->arena, scope, name, strlen(name));
}

static int node_named(const pni_plan* plan, int scope, const char* name, size_t length)
{
    const named* found = look_up((pni_map*)&plan->names, NULL, scope, name, length);
    return found ? found->node : PNI_NO_NODE;
}

int pni_plan_find(const pni_plan* plan, int scope, const char* path)
{
    for (;;) {
        size_t length = strlen(path);
        size_t step = strcspn(path, "/");
        int node = node_named(plan, scope, path, length);
        if (node != PNI_NO_NODE || step == length) {
            return node;
        }
        node = node_named(plan, scope, path, step);
        if (node == PNI_NO_NODE || node == scope) {
            return PNI_NO_NODE;
        }
        scope = node;
        path += step + 1;
    }
}

static const char* text_member(pni_plan_source entry, const char* key)
{
    const pni_value* member = pni_value_member(entry.value, key);
    return member && member->kind == PNI_STRING && member->count > 0 ? member->string : NULL;
}

static const char* keep_text(pni_plan* plan, char* text)
{
    const char* kept = pni_arena_text(&plan->arena, text, strlen(text));
    free(text);
    return kept;
}

// A template's actor without an id goes by its name: "wheel", "wheel#2", "wheel.nut". That depends on nothing
// but its ancestors and siblings, so it stays the same when an instance removes other actors.
static const char* key_for(pni_plan* plan, pni_plan_source entry, int parent)
{
    const char* key = text_member(entry, "id");
    if (key || entry.scope == PNI_NO_NODE) {
        return key;
    }
    key = text_member(entry, "name");
    key = key ? key : "unnamed";
    const char* parent_key = parent != entry.scope ? plan->nodes.items[parent].key : NULL;
    if (parent_key) {
        key = keep_text(plan, pni_format("%s.%s", parent_key, key));
    }
    int number = ++name_in(plan, entry.scope, key)->namesakes;
    return number == 1 ? key : keep_text(plan, pni_format("%s#%d", key, number));
}

// Layers

static void push_layer(pni_plan* plan, pni_plan_source layer)
{
    static const pn_type entry_type = {.name = "an actor"};
    static const char* const keys[] = {"id",          "name",      "tag",        "template", "enabled",
                                       "parent",      "transform", "components", "children", "overrides",
                                       "child_order", "kept",      "version",    NULL};
    if (pn_world_settings(plan->stage->world)->hints) {
        pni_fields_load(plan->stage->world, &entry_type, NULL, layer.value, layer.file, keys);
    }
    pni_push(plan->sources, layer);
}

static void refuse_chain(pni_plan* plan, pni_plan_source name, bool is_cycle)
{
    char* names = pni_format("%.64s", name.value->string);
    for (const template_chain* link = name.chain; link; link = link->outer) {
        char* longer = pni_format("%.64s -> %s", link->name, names);
        free(names);
        names = longer;
    }
    if (is_cycle) {
        refuse_because(plan, place_of(name), "template \"%.64s\" contains itself: %s", name.value->string,
                       names);
    } else {
        refuse_because(plan, place_of(name), "templates nest more than %d deep: %s", MAX_TEMPLATE_CHAIN,
                       names);
    }
    free(names);
}

static pni_source read_template(const pni_plan* plan, const char* name, pn_error* error)
{
    pni_asset* template = pni_asset_get(plan->stage->world, PN_ASSET_TEMPLATE, name);
    if (!template->data) {
        *error = *template->error;
        return (pni_source){0};
    }
    const pni_document* document = pni_asset_as_of(template, plan->edition);
    return (pni_source){&document->root, template->path};
}

// The root of the template that `name` names, or a NULL value.
static pni_plan_source open_template(pni_plan* plan, pni_plan_source name, int node)
{
    pn_error cause;
    pni_source root = plan->find_template ? plan->find_template(plan->context, name.value->string, &cause)
                                          : read_template(plan, name.value->string, &cause);
    if (!root.value) {
        refuse(plan, place_of(name), &cause);
        return (pni_plan_source){0};
    }
    const template_chain* repeat = name.chain;
    while (repeat && repeat->root != root.value) {
        repeat = repeat->outer;
    }
    int length = length_of(name.chain) + 1;
    if (repeat || length > MAX_TEMPLATE_CHAIN) {
        refuse_chain(plan, name, repeat != NULL);
        return (pni_plan_source){0};
    }
    template_chain* chain = pni_arena_alloc(&plan->arena, sizeof *chain);
    *chain = (template_chain){root.value, name.value->string, length, name.chain};
    return (pni_plan_source){root.value, root.file, node, chain};
}

// Returns false if a template could not be opened.
static bool push_entry_and_templates(pni_plan* plan, pni_plan_source entry, int node)
{
    while (entry.value) {
        push_layer(plan, entry);
        pni_plan_source name = member_of(entry, "template");
        if (!has(plan, name, PNI_STRING, "\"template\"")) {
            return !name.value;
        }
        if (!plan->nodes.items[node].template_name) {
            plan->nodes.items[node].template_name = name.value->string;
        }
        entry = open_template(plan, name, node);
        if (entry.value && text_member(entry, "id")) {
            name_in(plan, node, text_member(entry, "id"))->node = node;
        }
    }
    return false;
}

// Components

typedef struct ranked_source {
    pni_plan_source source;
    size_t rank;
} ranked_source;

static int compare_sources(const void* left, const void* right)
{
    const ranked_source* a = left;
    const ranked_source* b = right;
    int by_key = strcmp(a->source.value->key, b->source.value->key);
    return by_key ? by_key : (a->rank > b->rank) - (a->rank < b->rank);
}

// "Light": {"type": "point"} is a natural slip. Returns the field that was meant, or NULL.
static const char* field_with_choice(const pn_world* world, const char* type_name, const char* word)
{
    const pn_type* type = pni_registered_named(world, type_name);
    for (const pn_field* field = type ? type->fields : NULL; field && field->name; field++) {
        for (const char* const* choice = field->choices; choice && *choice; choice++) {
            if (pni_same_word(*choice, word)) {
                return field->name;
            }
        }
    }
    return NULL;
}

static const pni_kind* find_kind(pni_plan* plan, pni_plan_span span, bool templates_known)
{
    pni_plan_source first = plan->sources.items[span.first];
    pni_plan_source type = {0};
    for (size_t i = span.count; i-- > 0 && !type.value;) {
        type = member_of(plan->sources.items[span.first + i], "type");
    }
    if (type.value ? !has(plan, type, PNI_STRING, "\"type\"") : !templates_known) {
        return NULL;
    }
    pn_error cause;
    const pni_kind* kind =
        pni_kind_load(plan->stage, type.value ? type.value->string : first.value->key, &cause);
    const char* meant = !kind && type.value
                            ? field_with_choice(plan->stage->world, first.value->key, type.value->string)
                            : NULL;
    if (meant) {
        refuse_because(plan, place_of(type), "\"type\" names a component type; did you mean \"%s\": \"%s\"?",
                       meant, type.value->string);
    } else if (!kind && !type.value && !cause.file[0]) {
        refuse_because(plan, place_of(first), "this component has no \"type\", and %s", cause.message);
    } else if (!kind) {
        refuse(plan, place_of(type.value ? type : first), &cause);
    }
    return kind;
}

// The sources have one key. A null among them removes what came before it.
static void add_component(pni_plan* plan, const ranked_source* run, size_t count, bool templates_known)
{
    uint32_t first = (uint32_t)plan->sources.count;
    for (size_t i = 0; i < count; i++) {
        pni_plan_source source = run[i].source;
        if (i > 0 && source.chain == run[i - 1].source.chain && source.scope == run[i - 1].source.scope) {
            pn_log_at(plan->stage->world, PN_LOG_HINT, source.file, source.value->line,
                      "the key \"%.64s\" is used twice, so the two components are merged into one",
                      source.value->key);
        }
        if (source.value->kind == PNI_NULL) {
            plan->sources.count = first;
        } else if (has(plan, source, PNI_OBJECT, "a component")) {
            pni_push(plan->sources, source);
        }
    }
    pni_plan_span span = {first, (uint32_t)plan->sources.count - first};
    const pni_kind* kind = span.count > 0 ? find_kind(plan, span, templates_known) : NULL;
    if (kind) {
        pni_push(plan->components, ((pni_plan_component){run->source.value->key, kind, span, NULL}));
    }
}

// A script's name may be in any letter case, so "door" for a template's "Door" would add a second one.
static void warn_of_miscased_keys(const pni_plan* plan, pni_plan_span span)
{
    const pni_plan_component* all = plan->components.items;
    for (size_t i = span.first; i < span.first + span.count; i++) {
        pni_plan_source source = plan->sources.items[all[i].sources.first];
        if (pni_value_member(source.value, "type")) {
            continue;
        }
        for (size_t j = span.first; j < span.first + span.count; j++) {
            if (pni_same_word(all[i].key, all[j].key) &&
                length_of(source.chain) < length_of(plan->sources.items[all[j].sources.first].chain)) {
                pn_log_at(plan->stage->world, PN_LOG_WARNING, source.file, source.value->line,
                          "\"%.64s\" adds a second component; to override the template's, spell it \"%.64s\"",
                          all[i].key, all[j].key);
            }
        }
    }
}

static pni_plan_span add_components(pni_plan* plan, pni_plan_span layers, bool templates_known)
{
    PNI_ARRAY(ranked_source) ranked = {0};
    for (size_t layer = layers.count; layer-- > 0;) {
        pni_plan_source components = member_of(plan->sources.items[layers.first + layer], "components");
        size_t count = has(plan, components, PNI_OBJECT, "\"components\"") ? components.value->count : 0;
        for (size_t i = 0; i < count; i++) {
            ranked_source next = {within(components, &components.value->items[i]), ranked.count};
            pni_push(ranked, next);
        }
    }
    pni_sort(ranked.items, ranked.count, sizeof(ranked_source), compare_sources);

    uint32_t first_component = (uint32_t)plan->components.count;
    for (size_t first = 0, end = 1; first < ranked.count; first = end++) {
        const char* key = ranked.items[first].source.value->key;
        while (end < ranked.count && strcmp(ranked.items[end].source.value->key, key) == 0) {
            end++;
        }
        add_component(plan, ranked.items + first, end - first, templates_known);
    }
    free(ranked.items);
    return (pni_plan_span){first_component, (uint32_t)plan->components.count - first_component};
}

// Children

static void file_overrides(pni_plan* plan, int node, pni_plan_source layer)
{
    pni_plan_source overrides = member_of(layer, "overrides");
    size_t count = has(plan, overrides, PNI_OBJECT, "\"overrides\"") ? overrides.value->count : 0;
    for (size_t i = 0; i < count; i++) {
        pni_plan_source source = within(overrides, &overrides.value->items[i]);
        if (source.value->kind == PNI_NULL || has(plan, source, PNI_OBJECT, "an override")) {
            named* target = name_in(plan, node, source.value->key);
            override* link = pni_arena_alloc(&plan->arena, sizeof *link);
            link->source = source;
            *(target->last ? &target->last->next : &target->first) = link;
            target->last = link;
        }
    }
}

static void warn_of_unused_overrides(pni_plan* plan, int node, pni_plan_source layer)
{
    const pni_value* overrides = pni_value_member(layer.value, "overrides");
    if (!overrides || overrides->kind != PNI_OBJECT || pni_plan_may_lack(plan, &layer)) {
        return;
    }
    for (size_t i = 0; i < overrides->count; i++) {
        const pni_value* member = &overrides->items[i];
        if (member->kind == PNI_NULL || name_in(plan, node, member->key)->node != PNI_NO_NODE) {
            continue;
        }
        pni_nearest nearest = {.wanted = member->key};
        for (int born = node + 1; born < PNI_MIN(plan->nodes.items[node].end, node + 1000); born++) {
            if (plan->nodes.items[born].scope == node && plan->nodes.items[born].key) {
                pni_nearest_offer(&nearest, plan->nodes.items[born].key);
            }
        }
        pn_log_at(plan->stage->world, PN_LOG_WARNING, layer.file, member->line,
                  "the template has no actor \"%.64s\" to override%s", member->key, nearest.hint);
    }
}

static int add_node(pni_plan* plan, pni_plan_source entry, int parent, int depth);

static void add_children(pni_plan* plan, int node, int depth)
{
    pni_plan_span layers = plan->nodes.items[node].layers;
    for (size_t layer = 0; layer < layers.count; layer++) {
        file_overrides(plan, node, plan->sources.items[layers.first + layer]);
    }
    for (size_t layer = layers.count; layer-- > 0;) {
        pni_plan_source children = member_of(plan->sources.items[layers.first + layer], "children");
        size_t count = has(plan, children, PNI_LIST, "\"children\"") ? children.value->count : 0;
        for (size_t i = 0; i < count; i++) {
            add_node(plan, within(children, &children.value->items[i]), node, depth + 1);
        }
    }
    plan->nodes.items[node].end = (int)plan->nodes.count;
    for (size_t layer = 0; layer < layers.count && !plan->failed; layer++) {
        warn_of_unused_overrides(plan, node, plan->sources.items[layers.first + layer]);
    }
}

static bool has_room(pni_plan* plan, pni_plan_source entry, int depth)
{
    // Once a plan is refused, a few more templates are opened for the sake of their faults, but not a flood.
    plan->born_count += entry.scope != PNI_NO_NODE;
    if (plan->born_count > MAX_BORN || (plan->failed && plan->born_count > MAX_BORN / 100)) {
        if (!plan->failed) {
            refuse_because(plan, place_of(entry), "the templates here bring more than %d actors", MAX_BORN);
        }
        return false;
    }
    if (depth > MAX_DEPTH) {
        refuse_because(plan, place_of(entry), "children nest more than %d deep; use \"parent\" for more",
                       MAX_DEPTH);
    }
    return depth <= MAX_DEPTH;
}

// Claims the key for the node that comes next, and pushes its overrides. False if one of them removes it.
static bool claim(pni_plan* plan, pni_plan_source entry, const char** key)
{
    named* slot = name_in(plan, entry.scope, *key);
    if (slot->node != PNI_NO_NODE) {
        pn_log_at(plan->stage->world, PN_LOG_WARNING, entry.file, entry.value->line,
                  "the id \"%.64s\" is used twice; references lead to the first", *key);
        *key = NULL;
        return true;
    }
    for (const override* link = slot->first; link; link = link->next) {
        if (link->source.value->kind == PNI_NULL) {
            plan->has_removals = true;
            return false;
        }
    }
    slot->node = (int)plan->nodes.count;
    for (const override* link = slot->first; link; link = link->next) {
        push_layer(plan, link->source);
    }
    return true;
}

static int add_node(pni_plan* plan, pni_plan_source entry, int parent, int depth)
{
    if (!has(plan, entry, PNI_OBJECT, "an actor") || !has_room(plan, entry, depth)) {
        return PNI_NO_NODE;
    }
    uint32_t first_layer = (uint32_t)plan->sources.count;
    const char* key = key_for(plan, entry, parent);
    if (key && !claim(plan, entry, &key)) {
        return PNI_NO_NODE;
    }
    int node = (int)plan->nodes.count;
    pni_push(plan->nodes, ((pni_plan_node){.parent = parent, .scope = entry.scope, .key = key}));
    bool templates_known = push_entry_and_templates(plan, entry, node);
    pni_plan_span layers = {first_layer, (uint32_t)plan->sources.count - first_layer};
    pni_plan_span components = add_components(plan, layers, templates_known);
    if (layers.count > 1) {
        warn_of_miscased_keys(plan, components);
    }
    plan->nodes.items[node].layers = layers;
    plan->nodes.items[node].components = components;
    add_children(plan, node, depth);
    return node;
}

int pni_plan_add(pni_plan* plan, pni_source entry)
{
    return add_node(plan, (pni_plan_source){entry.value, entry.file, PNI_NO_NODE, NULL}, PNI_NO_NODE, 0);
}

int pni_plan_add_instance(pni_plan* plan, const char* template_name)
{
    pni_value* values = pni_arena_alloc(&plan->arena, 2 * sizeof *values);
    values[0] = (pni_value){.kind = PNI_OBJECT, .items = &values[1], .count = 1};
    values[1] = pni_value_text(template_name);
    values[1].key = "template";
    return pni_plan_add(plan, (pni_source){values, NULL});
}

void pni_plan_free(pni_plan* plan)
{
    free(plan->nodes.items);
    free(plan->components.items);
    free(plan->sources.items);
    pni_map_free(&plan->names, NULL);
    pni_map_free(&plan->elders, NULL);
    pni_arena_free(&plan->arena);
}
