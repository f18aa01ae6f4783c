// From a scene entry and its templates to an actor. All that can fail is done before anything is made.
#include "assets/document.h"
#include "ecs/field.h"
#include "ecs/world.h"
#include "scene/stage.h"

#include <stdio.h>

enum {
    MAX_LAYERS = 32
};

// One component, as the run of `sources` that share its key.
typedef struct component {
    size_t first;
    size_t count;
    const pni_kind* kind;
} component;

typedef struct ranked_source {
    pni_source source;
    size_t rank;
} ranked_source;

typedef struct plan {
    pni_stage* stage;
    pn_log_level level;
    pn_error* error;
    bool failed;
    pni_source layers[MAX_LAYERS]; // the entry, its template, that one's template...
    size_t layer_count;
    PNI_ARRAY(pni_source) sources; // by key, and the deepest template first
    PNI_ARRAY(component) components;
} plan;

// An error that names no file of its own, such as a missing type, belongs to the value that led to it.
static void refuse_with(plan* self, pni_source at, pn_error* cause)
{
    if (!cause->file[0]) {
        snprintf(cause->file, sizeof cause->file, "%s", at.file);
        cause->line = at.value->line;
    }
    if (!self->error) {
        pni_report_error(self->stage->world, self->level, cause);
    } else if (!self->failed) {
        *self->error = *cause;
    }
    self->failed = true;
}

static bool expect(plan* self, pni_source at, pni_value_kind kind, const char* what)
{
    if (at.value->kind == kind) {
        return true;
    }
    pn_error cause;
    pni_fail(&cause, "%s must be %s, not %s", what, pni_value_noun(kind), pni_value_noun(at.value->kind));
    refuse_with(self, at, &cause);
    return false;
}

static pni_source member_of(pni_source object, const char* key)
{
    return (pni_source){pni_value_member(object.value, key), object.file};
}

static void hint_unknown_keys(pn_world* world, pni_source entry)
{
    static const pn_type entry_type = {.name = "an actor"};
    static const char* const keys[] = {"name", "template", "transform", "components", "version", NULL};
    pni_fields_load(world, &entry_type, NULL, entry.value, entry.file, keys);
}

static void gather_layers(plan* self, pni_source entry)
{
    pn_world* world = self->stage->world;
    for (;;) {
        hint_unknown_keys(world, entry);
        self->layers[self->layer_count++] = entry;
        pni_source name = member_of(entry, "template");
        if (!name.value || !expect(self, name, PNI_STRING, "\"template\"")) {
            return;
        }
        const pni_asset* template = pni_asset_get(world, PN_ASSET_TEMPLATE, name.value->string);
        if (template->data && self->layer_count < MAX_LAYERS) {
            entry = (pni_source){&((const pni_document*)template->data)->root, template->path};
            continue;
        }
        pn_error cause;
        if (template->data) {
            pni_fail(&cause,
                     "template \"%.200s\" is built on itself, or on a chain of more than %d templates",
                     name.value->string, MAX_LAYERS - 1);
        } else {
            cause = *template->error;
        }
        refuse_with(self, name, &cause);
        return;
    }
}

static int compare_sources(const void* left, const void* right)
{
    const ranked_source* a = left;
    const ranked_source* b = right;
    int by_key = strcmp(a->source.value->key, b->source.value->key);
    return by_key ? by_key : (a->rank > b->rank) - (a->rank < b->rank);
}

static void gather_sources(plan* self)
{
    PNI_ARRAY(ranked_source) ranked = {0};
    for (size_t layer = self->layer_count; layer-- > 0;) {
        pni_source components = member_of(self->layers[layer], "components");
        if (!components.value || !expect(self, components, PNI_OBJECT, "\"components\"")) {
            continue;
        }
        for (size_t i = 0; i < components.value->count; i++) {
            ranked_source next = {{&components.value->items[i], components.file}, ranked.count};
            if (expect(self, next.source, PNI_OBJECT, "a component")) {
                pni_push(ranked, next);
            }
        }
    }
    pni_sort(ranked.items, ranked.count, sizeof(ranked_source), compare_sources);
    for (size_t i = 0; i < ranked.count; i++) {
        pni_push(self->sources, ranked.items[i].source);
    }
    free(ranked.items);
}

// The value that wins for a key, with a NULL value if no source has it.
static pni_source last_member(const pni_source* sources, size_t count, const char* key)
{
    pni_source member = {0};
    while (count > 0 && !member.value) {
        member = member_of(sources[--count], key);
    }
    return member;
}

static const pni_kind* resolve_kind(plan* self, const pni_source* sources, size_t count, bool templates_known)
{
    pni_source type = last_member(sources, count, "type");
    if (type.value ? !expect(self, type, PNI_STRING, "\"type\"") : !templates_known) {
        return NULL;
    }
    pn_error cause;
    const pni_kind* kind =
        pni_kind_load(self->stage, type.value ? type.value->string : sources[0].value->key, &cause);
    if (!kind && !type.value && !cause.file[0]) {
        pn_error unknown = cause;
        pni_fail(&cause, "this component has no \"type\", and %s", unknown.message);
    }
    if (!kind) {
        refuse_with(self, type.value ? type : sources[0], &cause);
    }
    return kind;
}

static void resolve_components(plan* self, bool templates_known)
{
    const pni_source* sources = self->sources.items;
    for (size_t first = 0, end = 1; first < self->sources.count; first = end++) {
        for (; end < self->sources.count && strcmp(sources[end].value->key, sources[first].value->key) == 0;
             end++) {
            if (templates_known && sources[end].file == sources[end - 1].file) {
                pn_log_at(self->stage->world, PN_LOG_HINT, sources[end].file, sources[end].value->line,
                          "the key \"%.64s\" is used twice, so the two components are merged into one",
                          sources[end].value->key);
            }
        }
        const pni_kind* kind = resolve_kind(self, sources + first, end - first, templates_known);
        if (kind) {
            pni_push(self->components, ((component){first, end - first, kind}));
        }
    }
}

// A value of the wrong type is a fault, and counts as absent.
static bool holds(pn_world* world, pni_source member, pni_value_kind kind)
{
    if (member.value && member.value->kind != kind) {
        pn_log_at(world, PN_LOG_FAULT, member.file, member.value->line,
                  "\"%s\" must be %s, not %s; it is ignored", member.value->key, pni_value_noun(kind),
                  pni_value_noun(member.value->kind));
    }
    return member.value && member.value->kind == kind;
}

static const char* name_of(const plan* self)
{
    for (size_t layer = 0; layer < self->layer_count; layer++) {
        pni_source name = member_of(self->layers[layer], "name");
        if (holds(self->stage->world, name, PNI_STRING)) {
            return name.value->string;
        }
    }
    return "";
}

static void load_transform(const plan* self, pn_entity actor)
{
    static const char* const no_other_keys[] = {NULL};
    pn_world* world = self->stage->world;
    pn_add(world, actor, &pn_transform_type);
    for (size_t layer = self->layer_count; layer-- > 0;) {
        pni_source transform = member_of(self->layers[layer], "transform");
        if (transform.value && transform.value->kind == PNI_NULL) {
            pn_remove(world, actor, &pn_transform_type);
        } else if (holds(world, transform, PNI_OBJECT)) {
            pni_fields_load(world, &pn_transform_type, pn_add(world, actor, &pn_transform_type),
                            transform.value, transform.file, no_other_keys);
        }
    }
}

// Loading these with the actor saves a hitch later, and a missing one is reported where it is named.
static void load_named_assets(pn_world* world, const pn_type* type, const pni_source* sources, size_t count)
{
    for (const pn_field* field = pni_fields(type); field->name; field++) {
        pni_source name = field->asset ? last_member(sources, count, field->name) : (pni_source){0};
        if (!name.value || name.value->kind != PNI_STRING || name.value->count == 0) {
            continue;
        }
        pni_asset* asset = pni_asset_get(world, field->asset, name.value->string);
        if (!asset->data && !asset->path) {
            asset->reported = true;
            pn_log_at(world, PN_LOG_FAULT, name.file, name.value->line, "%s", asset->error->message);
        }
    }
}

static void load_struct(pn_world* world, pni_part* part, const pni_source* sources, size_t count)
{
    static const char* const other_keys[] = {"type", "enabled", NULL};
    const pn_type* type = part->kind->type;
    for (size_t i = 0; i < count; i++) {
        pni_fields_load(world, type, pn_get(world, part->holder, type), sources[i].value, sources[i].file,
                        other_keys);
        pni_source enabled = member_of(sources[i], "enabled");
        if (holds(world, enabled, PNI_BOOLEAN)) {
            part->enabled = enabled.value->boolean;
        }
    }
    load_named_assets(world, type, sources, count);
}

// The lock holds back the on_add hooks until the actor is whole, since a hook may do anything to it.
static pn_entity build(const plan* self)
{
    pni_stage* stage = self->stage;
    pni_lock(stage->world);
    pn_entity actor = pni_actor_create(stage, name_of(self));
    load_transform(self, actor);
    for (size_t i = 0; i < self->components.count; i++) {
        const component* next = &self->components.items[i];
        const pni_source* sources = self->sources.items + next->first;
        pni_part* part = pni_part_create(stage, actor, next->kind, sources[0].value->key);
        if (next->kind->type) {
            load_struct(stage->world, part, sources, next->count);
        } else {
            stage->host.create(stage->host.context, part);
            for (size_t s = 0; s < next->count; s++) {
                for (size_t m = 0; m < sources[s].value->count; m++) {
                    if (strcmp(sources[s].value->items[m].key, "type") != 0) {
                        stage->host.assign(stage->host.context, part, &sources[s].value->items[m]);
                    }
                }
            }
        }
    }
    pni_unlock(stage->world);
    return actor;
}

pn_entity pni_spawn(pni_stage* stage, pni_source entry, pn_log_level level, pn_error* error)
{
    plan self = {.stage = stage, .level = level, .error = error};
    if (!expect(&self, entry, PNI_OBJECT, "an actor")) {
        return 0;
    }
    gather_layers(&self, entry);
    bool templates_known = !self.failed;
    gather_sources(&self);
    resolve_components(&self, templates_known);

    // When every fault is wanted, the good components are built for the sake of theirs.
    pn_entity actor = self.failed && error ? 0 : build(&self);
    free(self.sources.items);
    free(self.components.items);
    return actor;
}

static pn_entity instantiate(pn_world* world, const char* template_name, pn_error* error)
{
    const pni_asset* template = pni_asset_get(world, PN_ASSET_TEMPLATE, template_name);
    if (!template->data) {
        *error = *template->error;
        return 0;
    }
    pni_source entry = {&((const pni_document*)template->data)->root, template->path};
    return pni_spawn(pni_stage_of(world), entry, PN_LOG_ERROR, error);
}

pn_entity pn_actor_instantiate(pn_world* world, const char* template_name, pn_error* error)
{
    pn_error unwanted;
    pn_entity actor = instantiate(world, template_name, error ? error : &unwanted);
    if (!actor && !error) {
        pni_report_error(world, PN_LOG_FAULT, &unwanted);
    }
    return actor;
}
