#include "model/references.h"

#include "assets/document.h"
#include "base/log.h"
#include "ecs/field.h"
#include "geometry/primitives.h"
#include "model/blueprint.h"
#include "model/listing.h"
#include "pinion/ui.h"
#include "pinion/window.h"

typedef struct search {
    ed_scene scene; ///< It has no actors. Its world knows the types.
    const pni_names *from, *to;
    pni_map places; ///< The address of each item of `from`.
    pni_map losses; ///< Those that have been noted.
    pni_map paths;  ///< What each name on each shelf leads to, or "".
    ed_references found;

    ed_entry* entry;
    const pni_plan* plan; ///< Of the entry, if it has a template.
    pni_buffer body;      ///< Its new text, as far as `copied` of the old.
    size_t copied;
} search;

// A value, with its place in the entry's text.
typedef struct node {
    const pni_value* value;
    ed_item item;
} node;

const pni_shelf* ed_shelf(size_t index)
{
    if (index < PNI_LAST_ASSET_KIND) {
        return &pni_reader_of((pn_asset_kind)(index + 1))->shelf;
    }
    const pni_shelf* const others[] = {&pni_scene_reader.shelf, &pni_script_shelf};
    index -= PNI_LAST_ASSET_KIND;
    return index < PNI_COUNT(others) ? others[index] : NULL;
}

// Names

// Of the item of `from` that the path is or lies in, or -1.
static ptrdiff_t move_of(const search* self, const char* path)
{
    for (size_t length = strlen(path); length > 0; length--) {
        char** item = !path[length] || path[length] == '/' ? pni_map_find(&self->places, path, length) : NULL;
        if (item) {
            return item - self->from->items;
        }
    }
    return -1;
}

// The file that the name means, if that is among those that move.
static const char* moving_file(search* self, const pni_shelf* shelf, const char* name)
{
    char* key = pni_format("%s/%s", shelf->noun, name);
    char* path = pni_map_get(&self->paths, key);
    if (!path) {
        path = name[0] ? pni_project_find(&self->scene.project->files, shelf, name) : NULL;
        path = path ? path : pni_copy_text("");
        pni_map_set(&self->paths, key, path);
    }
    free(key);
    return move_of(self, path) >= 0 ? path : NULL;
}

// In the manner of the old one. NULL if no name will lead there.
static char* new_name(const search* self, const pni_shelf* shelf, const char* name, const char* file)
{
    ptrdiff_t move = move_of(self, file);
    char* path = pni_format("%s%s", self->to->items[move], ed_path_after(self->from->items[move], file));
    const char* rest = pni_path_on_shelf(shelf, path);
    char* result = NULL;
    if (rest && pni_shelf_takes(shelf, path)) {
        bool is_whole = pni_has_suffix(name, ed_extension_of(file));
        result = pni_copy_span(rest, strlen(rest) - (is_whole ? 0 : strlen(ed_extension_of(rest))));
    } else if (shelf->takes_paths && pni_shelf_takes(shelf, path)) {
        result = pni_copy_text(path);
    }
    free(path);
    return result;
}

static void replace_string(search* self, size_t at, const char* with)
{
    const char* text = self->entry->text.body;
    size_t end = at + 1;
    while (text[end] != '"') {
        end += text[end] == '\\' ? 2 : 1;
    }
    pni_value value = pni_value_text(with);
    char* quoted = pni_json_write(&value);
    pni_buffer_add(&self->body, text + self->copied, at - self->copied);
    pni_buffer_add(&self->body, quoted, strlen(quoted));
    self->copied = end + 1;
    free(quoted);
}

static void note_user(search* self, ed_document* document, const char* file)
{
    ed_documents* users = &self->found.documents;
    if (users->count == 0 || users->items[users->count - 1] != document) {
        pni_push(*users, document);
    }
    if (self->to) {
        return;
    }
    char* loss = pni_format("%s: it uses %s, which has been deleted", document->path,
                            self->from->items[move_of(self, file)]);
    if (!pni_map_get(&self->losses, loss)) {
        pni_map_set(&self->losses, loss, self);
        pni_push(self->found.warnings, pni_copy_text(loss));
    }
    free(loss);
}

// `text` is the string at `at`. `siblings` is the object of which it is a key, or NULL.
static void follow(search* self, const pni_shelf* shelf, const char* text, size_t at,
                   const pni_value* siblings)
{
    bool is_model = shelf == &pni_reader_of(PN_ASSET_MODEL)->shelf;
    const char* variant = is_model && !moving_file(self, shelf, text) ? text + strcspn(text, "?#") : "";
    char* name = pni_copy_span(text, strlen(text) - strlen(variant));
    const char* file = moving_file(self, shelf, name);
    ed_document* document = self->entry->document;
    if (file) {
        note_user(self, document, file);
    }
    char* renamed = file && self->to ? new_name(self, shelf, name, file) : NULL;
    if (file && self->to && !renamed) {
        pni_fail_at(&self->found.obstacle, document->path, self->entry->line,
                    "this uses the %s \"%.200s\", which must stay in %s and keep its extension", shelf->noun,
                    name, shelf->folder);
    } else if (renamed && strcmp(renamed, name) != 0) {
        if (pni_value_member(siblings, renamed)) {
            pni_fail_at(&self->found.obstacle, document->path, self->entry->line,
                        "this actor has a component \"%.200s\" already", renamed);
        }
        char* whole = pni_format("%s%s", renamed, variant);
        replace_string(self, at, whole);
        free(whole);
    }
    free(renamed);
    free(name);
}

// Walking

static bool next_child(const search* self, node parent, node* child)
{
    size_t index = child->value ? (size_t)(child->value - parent.value->items) + 1 : 0;
    if (parent.value->kind < PNI_LIST || index >= parent.value->count) {
        return false;
    }
    if (index == 0) {
        child->item.next = parent.item.value + 1;
    }
    child->value = &parent.value->items[index];
    return ed_json_next(self->entry->text.body, &child->item);
}

static bool has_key(node member, const char* key)
{
    return member.value->key && strcmp(member.value->key, key) == 0;
}

// A name, or a list of them.
static void visit_names(search* self, const pni_shelf* shelf, node names)
{
    if (names.value->kind == PNI_STRING) {
        follow(self, shelf, names.value->string, names.item.value, NULL);
    }
    for (node item = {0}; next_child(self, names, &item);) {
        visit_names(self, shelf, item);
    }
}

static const pni_kind* kind_named(const search* self, const char* name)
{
    return pni_kind_load(pni_stage_of(self->scene.world), name, &(pn_error){0});
}

static bool is_moving_script(search* self, const char* name)
{
    const pni_kind* kind = moving_file(self, &pni_script_shelf, name) ? kind_named(self, name) : NULL;
    return kind && kind->path;
}

// Nothing says what the text in a script's field is for.
static void visit_untyped(search* self, node field)
{
    const char* text = field.value->kind == PNI_STRING ? field.value->string : NULL;
    if (text && has_key(field, PNI_COMPONENT_KEY)) {
        if (is_moving_script(self, text)) {
            visit_names(self, &pni_script_shelf, field);
        }
        return;
    }
    for (size_t i = 0; text && !has_key(field, PNI_ACTOR_KEY) && ed_shelf(i); i++) {
        const char* file = moving_file(self, ed_shelf(i), text);
        if (file) {
            char* place = pni_place(self->entry->document->path, self->entry->line);
            pni_push(self->found.warnings,
                     pni_format("%s\"%s\" may mean the %s that was in %s", place, text, ed_shelf(i)->noun,
                                self->from->items[move_of(self, file)]));
            free(place);
        }
    }
    for (node child = {0}; next_child(self, field, &child);) {
        visit_untyped(self, child);
    }
}

static bool is_primitive(const char* mesh)
{
    for (pni_primitive primitive = PNI_BOX; primitive <= PNI_TORUS; primitive++) {
        if (strcmp(mesh, pni_primitive_names[primitive]) == 0) {
            return true;
        }
    }
    return false;
}

static const pni_shelf* shelf_of(search* self, const pn_field* field, const pni_value* value)
{
    pn_asset_kind kind = field->asset;
    if (!kind && field->element && pni_is_bare(field->element)) {
        kind = pni_fields(field->element)->asset;
    }
    if (!kind && value->kind == PNI_STRING) {
        if (field->flags & PN_FIELD_COMPONENT && is_moving_script(self, value->string)) {
            return &pni_script_shelf;
        }
        kind = field->flags & PN_FIELD_MESH && !is_primitive(value->string) ? PN_ASSET_MODEL : kind;
    }
    return kind ? &pni_reader_of(kind)->shelf : NULL;
}

static void visit_fields(search* self, const pn_type* type, node object);

static void visit_field(search* self, const pn_type* type, node member)
{
    const pn_field* field = member.value->key ? pni_field_find(type, member.value->key) : NULL;
    const pni_shelf* shelf = field ? shelf_of(self, field, member.value) : NULL;
    if (shelf) {
        visit_names(self, shelf, member);
    } else if (field && field->element) {
        for (node item = {0}; next_child(self, member, &item);) {
            visit_fields(self, field->element, item);
        }
    }
}

static void visit_fields(search* self, const pn_type* type, node object)
{
    for (node member = {0}; next_child(self, object, &member);) {
        visit_field(self, type, member);
    }
}

// An override has the type that its template gives the key.
static const pni_kind* kind_of(const search* self, const pni_value* component)
{
    for (size_t i = 0; self->plan && i < self->plan->components.count; i++) {
        const pni_plan_component* planned = &self->plan->components.items[i];
        for (size_t j = 0; j < planned->sources.count; j++) {
            if (self->plan->sources.items[planned->sources.first + j].value == component) {
                return planned->kind;
            }
        }
    }
    const pni_value* type = pni_value_member(component, "type");
    return kind_named(self, type && type->kind == PNI_STRING ? type->string : component->key);
}

static void visit_component(search* self, node component, const pni_value* siblings)
{
    const pni_kind* kind = kind_of(self, component.value);
    bool moves = kind && kind->path && move_of(self, kind->path) >= 0;
    if (moves && is_moving_script(self, component.value->key)) {
        follow(self, &pni_script_shelf, component.value->key, component.item.key, siblings);
    }
    for (node member = {0}; next_child(self, component, &member);) {
        if (has_key(member, "type")) {
            if (member.value->kind == PNI_STRING && is_moving_script(self, member.value->string)) {
                visit_names(self, &pni_script_shelf, member);
            }
        } else if (kind && kind->type) {
            visit_field(self, kind->type, member);
        } else {
            visit_untyped(self, member);
        }
    }
}

static void visit_actor(search* self, node actor)
{
    for (node member = {0}; next_child(self, actor, &member);) {
        if (has_key(member, "template")) {
            visit_names(self, &pni_template_reader.shelf, member);
        }
        for (node child = {0}; next_child(self, member, &child);) {
            if (has_key(member, "components") && member.value->kind == PNI_OBJECT) {
                visit_component(self, child, member.value);
            } else if (has_key(member, "overrides") || has_key(member, "children")) {
                visit_actor(self, child);
            }
        }
    }
}

// A theme has the same fields again in each of its sections.
static void visit_config(search* self, const pn_type* type, node object)
{
    for (node member = {0}; next_child(self, object, &member);) {
        if (member.value->kind == PNI_OBJECT) {
            visit_config(self, type, member);
        } else if (has_key(member, "initial_scene")) {
            visit_names(self, &pni_scene_reader.shelf, member);
        } else {
            visit_field(self, type, member);
        }
    }
}

// `type` is that of a config, or NULL for an actor.
static void visit_entry(search* self, ed_entry* entry, const pn_type* type)
{
    const char* text = entry->text.body;
    ed_blueprint blueprint = {ed_entry_read(entry)};
    if (!type && pni_value_member(&blueprint.members.root, "template")) {
        ed_blueprint_close(&blueprint);
        ed_blueprint_open(&blueprint, &self->scene, entry);
    }
    self->entry = entry;
    self->plan = &blueprint.plan;
    self->copied = 0;
    node root = {&blueprint.members.root, {.value = ed_json_skip(text, 0)}};
    if (type) {
        visit_config(self, type, root);
    } else {
        visit_actor(self, root);
    }
    if (self->copied > 0) {
        pni_buffer_add(&self->body, text + self->copied, strlen(text + self->copied));
        ed_rewrite rewrite = {entry, pni_buffer_finish(&self->body).data};
        pni_push(self->found.rewrites, rewrite);
        self->body = (pni_buffer){0};
    }
    self->plan = NULL;
    ed_blueprint_close(&blueprint);
}

static void visit_file(search* self, const char* path, const pn_type* type)
{
    ed_project* project = self->scene.project;
    char* spelling = pni_project_resolve(&project->files, path);
    ed_document* document = spelling ? ed_document_open(project, spelling) : NULL;
    free(spelling);
    if (!document || (!self->to && move_of(self, document->path) >= 0)) {
        return;
    }
    if (!document->root) {
        pni_push(self->found.warnings,
                 pni_format("%s: it cannot be read, and may still name %s", document->path,
                            self->from->count == 1 ? self->from->items[0] : "those files"));
    }
    for (ed_entry* entry = document->root; entry; entry = ed_entry_after(document->root, entry)) {
        visit_entry(self, entry, type);
    }
}

static void visit_shelf(search* self, const pni_shelf* shelf)
{
    ed_project* project = self->scene.project;
    pni_names names = ed_shelf_names(project, shelf);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_project_find(&project->files, shelf, names.items[i]);
        if (path) {
            visit_file(self, path, NULL);
        }
        free(path);
    }
    pni_names_free(&names);
}

ed_references ed_references_find(ed_project* project, const pni_names* from, const pni_names* to)
{
    static const pn_type game_type = {.name = "game.config"};
    search self = {{project, .world = ed_world_create(project)}, from, to};
    for (size_t i = 0; i < from->count; i++) {
        pni_map_set(&self.places, from->items[i], (void*)&from->items[i]);
    }
    visit_shelf(&self, &pni_scene_reader.shelf);
    visit_shelf(&self, &pni_template_reader.shelf);
    visit_file(&self, "resources/game.config", &game_type);
    visit_file(&self, "resources/rendering.config", &pn_window_settings_type);
    visit_file(&self, "resources/theme.json", &pn_style_type);
    pni_map_free(&self.paths, free);
    pni_map_free(&self.places, NULL);
    pni_map_free(&self.losses, NULL);
    pn_world_destroy(self.scene.world);
    return self.found;
}

void ed_references_free(ed_references* references)
{
    for (size_t i = 0; i < references->rewrites.count; i++) {
        free(references->rewrites.items[i].body);
    }
    free(references->rewrites.items);
    free(references->documents.items);
    pni_names_free(&references->warnings);
}
