#include "assets/document.h"
#include "base/log.h"
#include "model/commands.h"
#include "model/cycles.h"

// Making one. What refers into it from outside comes to do so through the instance, and what refers out of it
// stays with the instance as an override.

typedef struct maker {
    ed_entry* root;
    char* root_id;
    pni_map inside; ///< The ids below the root.
    pni_names ids;
    bool names_root;
} maker;

static bool is_below(const maker* self, const char* id)
{
    return pni_map_find(&self->inside, id, strcspn(id, "/")) != NULL;
}

static bool is_within(const maker* self, const char* id)
{
    size_t length = strcspn(id, "/");
    return is_below(self, id) || (strlen(self->root_id) == length && strncmp(id, self->root_id, length) == 0);
}

static char* as_template_has_it(void* context, const char* id)
{
    maker* self = context;
    self->names_root |= is_within(self, id) && !is_below(self, id);
    return is_within(self, id) ? pni_copy_text(id) : NULL;
}

static char* as_scene_has_it(void* context, const char* id)
{
    const maker* self = context;
    return is_below(self, id) ? pni_format("%s/%s", self->root_id, id) : pni_copy_text(id);
}

static bool refers_out(const maker* self, const pni_value* value)
{
    const pni_value* id = pni_value_member(value, PNI_ACTOR_KEY);
    bool found = id && id->kind == PNI_STRING && !is_within(self, id->string);
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        found |= refers_out(self, &value->items[i]);
    }
    return found;
}

// The members that lead to a field which refers out. Null if there are none.
static pni_value outward_part(const maker* self, const pni_value* value, int levels_to_field, bool is_layer,
                              pni_arena* arena)
{
    if (levels_to_field == 0 || value->kind != PNI_OBJECT) {
        return refers_out(self, value) ? pni_value_copy(value, arena) : (pni_value){0};
    }
    pni_values members = {0};
    for (size_t i = 0; i < value->count; i++) {
        const pni_value* member = &value->items[i];
        bool is_overrides = is_layer && strcmp(member->key, "overrides") == 0;
        bool holds_layers = levels_to_field == 4;
        pni_value part =
            outward_part(self, member, is_overrides ? 4 : levels_to_field - 1, holds_layers, arena);
        if (part.kind != PNI_NULL) {
            pni_values_put(&members, pni_arena_text(arena, member->key, strlen(member->key)), part);
        }
    }
    return members.count > 0 ? pni_values_finish(&members, PNI_OBJECT, arena) : (pni_value){0};
}

static pni_value outward_layer(const maker* self, const ed_entry* entry, pni_arena* arena)
{
    pni_document members = ed_entry_read(entry);
    pni_value layer = outward_part(self, &members.root, 3, true, arena);
    pni_document_free(&members);
    return layer;
}

static void survey(maker* self)
{
    self->root_id = ed_entry_give_id(self->root);
    for (ed_entry* entry = self->root->first; entry; entry = ed_entry_after(self->root, entry)) {
        bool needs_id = strstr(entry->text.body, PNI_ACTOR_KEY) || entry->document->kind == ED_TEMPLATE;
        char* id = needs_id ? ed_entry_give_id(entry) : ed_entry_string(entry, "id");
        if (id) {
            pni_push(self->ids, id);
            pni_map_set(&self->inside, id, entry);
        }
    }
}

static void apply(char** text, char* changed)
{
    free(*text);
    *text = changed;
}

static char* template_text(maker* self)
{
    const ed_style* style = &self->root->document->style;
    pni_buffer out = {0};
    ed_entry_write(self->root, &out);
    char* text = pni_buffer_finish(&out).data;
    apply(&text, ed_json_reindent(text, ed_entry_indent(self->root), ""));
    apply(&text, ed_json_redirect(text, as_template_has_it, self));
    apply(&text, ed_json_set(text, ED_PATH("version"), &(pni_value){PNI_INTEGER, .integer = 1}, style, ""));
    apply(&text, ed_json_remove(text, ED_PATH("parent"), 0));
    apply(&text, ed_json_remove(text, ED_PATH("transform", "position"), 0));
    if (!self->names_root) {
        apply(&text, ed_json_remove(text, ED_PATH("id"), 0));
    }
    apply(&text, pni_format("%s%s", text, style->newline));
    return text;
}

static void keep_member(pni_values* members, const pni_value* object, const char* key)
{
    if (pni_value_member(object, key)) {
        pni_values_put(members, key, *pni_value_member(object, key));
    }
}

static void become_instance(maker* self, const char* name)
{
    ed_entry* root = self->root;
    pni_arena arena = {0};
    pni_document old = ed_entry_read(root);
    pni_value outward = outward_layer(self, root, &arena);
    pni_values members = {0};
    pni_values transform = {0};
    keep_member(&members, &old.root, "id");
    pni_values_put(&members, "template", pni_value_text(name));
    keep_member(&members, &old.root, "parent");
    keep_member(&transform, pni_value_member(&old.root, "transform"), "position");
    if (transform.count > 0) {
        pni_values_put(&members, "transform", pni_values_finish(&transform, PNI_OBJECT, &arena));
    }
    keep_member(&members, &outward, "components");
    keep_member(&members, &outward, "overrides");
    while (root->first) {
        ed_entry_move(root->first, NULL, NULL);
    }
    pni_value instance = pni_values_finish(&members, PNI_OBJECT, &arena);
    ed_entry_set_body(root, ed_json_format(&instance, &root->document->style, ed_entry_indent(root)));
    for (size_t i = 0; i < self->ids.count; i++) {
        pni_value layer = outward_layer(self, pni_map_get(&self->inside, self->ids.items[i]), &arena);
        if (layer.kind != PNI_NULL) {
            ed_entry_set(root, ED_PATH("overrides", self->ids.items[i]), &layer, 0);
        }
    }
    pni_document_free(&old);
    pni_arena_free(&arena);
}

static void lead_through_instance(maker* self, ed_entry* entry)
{
    ed_entry_set_body(entry, ed_json_redirect(entry->text.body, as_scene_has_it, self));
    char* parent = ed_entry_string(entry, "parent");
    if (parent) {
        apply(&parent, as_scene_has_it(self, parent));
        pni_value value = pni_value_text(parent);
        ed_entry_set(entry, ED_PATH("parent"), &value, 0);
    }
    free(parent);
}

static void redirect_scene(maker* self)
{
    const ed_document* document = self->root->document;
    for (size_t i = 0; i < self->ids.count; i++) {
        for (size_t j = 0; j < ed_document_mentions(document, self->ids.items[i]).count; j++) {
            ed_entry* entry = ed_document_mentions(document, self->ids.items[i]).items[j];
            if (ed_entry_is_attached(entry)) {
                lead_through_instance(self, entry);
            }
        }
    }
}

static bool can_make(const ed_actor* actor, const char* name, pn_error* why)
{
    if (ed_actor_is_born(actor) || !actor->entry->parent) {
        return pni_fail(why, "this actor is part of a template already");
    }
    if (!name[0] || name[0] == '.' || name[strcspn(name, "/\\:*?\"<>|\n")]) {
        return pni_fail(why, "\"%.100s\" cannot be the name of a file", name);
    }
    char* path = pni_project_find(&actor->scene->project->files, &pni_template_reader.shelf, name);
    bool is_free = !path || pni_fail_at(why, path, 0, "there is such a template already");
    free(path);
    return is_free;
}

bool ed_template_make(ed_actor* actor, const char* name)
{
    ed_project* project = actor->scene->project;
    pn_error error;
    if (!can_make(actor, name, &error)) {
        ed_log_error(project, &error);
        return false;
    }
    ed_begin(project, "Make a template");
    maker self = {actor->entry};
    survey(&self);
    char* text = template_text(&self);
    char* folder = pni_project_resolve(&project->files, pni_template_reader.shelf.folder);
    char* path = pni_format("%s/%s.template", folder ? folder : pni_template_reader.shelf.folder, name);

    // A template that it uses may have been waiting for one of this name.
    bool made = ed_file_create(project, path, text, strlen(text), &error) &&
                !ed_entry_brings(self.root, ed_document_open(project, path), &error);
    if (made) {
        become_instance(&self, name);
        redirect_scene(&self);
    } else {
        ed_log_error(project, &error);
    }
    !made && project->history.depth == 1 ? ed_cancel(project) : ed_finish(project);
    free(path);
    free(folder);
    free(text);
    free(self.root_id);
    pni_names_free(&self.ids);
    pni_map_free(&self.inside, NULL);
    return made;
}

// Applying overrides

static bool has_references(const pni_value* value)
{
    bool found = pni_value_member(value, PNI_ACTOR_KEY) != NULL;
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        found |= has_references(&value->items[i]);
    }
    return found;
}

static ed_entry* entry_with_key(const ed_document* document, const char* key)
{
    for (ed_entry* entry = document->root->first; entry; entry = ed_entry_after(document->root, entry)) {
        char* own = ed_entry_key(entry);
        bool found = strcmp(own, key) == 0;
        free(own);
        if (found) {
            return entry;
        }
    }
    return NULL;
}

// A whole component or transform is applied field by field, so that the template keeps its others.
static void write_override(ed_entry* entry, ed_path path, const pni_value* value, size_t levels_to_field)
{
    if (levels_to_field == 0 || value->kind != PNI_OBJECT || value->count == 0) {
        ed_entry_set(entry, path, value, 0);
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        const char** inner = ed_path_join(path, ED_PATH(value->items[i].key));
        write_override(entry, inner, &value->items[i], levels_to_field - 1);
        free(inner);
    }
}

static const pni_value* own_value(const ed_sheet* sheet, ed_path path)
{
    const pni_value* value = sheet->layers.items[0];
    for (; *path; path++) {
        value = pni_value_member(value, *path);
    }
    return value;
}

static bool apply_override(const ed_sheet* sheet, ed_path path, pn_error* why)
{
    ed_actor* actor = sheet->actor;
    const pni_value* value = own_value(sheet, path);
    char* name = ed_entry_string(actor->entry, "template");
    ed_document* document = name ? ed_template_find(actor->scene->project, name) : NULL;
    free(name);
    if (!value || !document || !document->root) {
        return pni_fail(why, "there is no such override, or no template that can be read");
    }
    if (has_references(value)) {
        return pni_fail(why, "a reference belongs to its scene; set one in the template itself");
    }
    ed_entry* born = ed_actor_is_born(actor) ? entry_with_key(document, actor->place.items[1]) : NULL;
    if (born && actor->place.count == 2 && strcmp(path[0], "name") == 0) {
        ed_entry_pin_key(born);
    }
    size_t depth = strcmp(path[0], "components") == 0 ? 3 : strcmp(path[0], "transform") == 0 ? 2 : 1;
    const char** keys = ed_actor_path(actor, path);
    write_override(born ? born : document->root, keys + (born ? 2 : 0), value,
                   depth - PNI_MIN(depth, ed_path_length(path)));
    ed_entry_set(actor->entry, keys, NULL, 0);
    free(keys);
    return true;
}

// A field of a component that the template lacks takes all of that along.
static bool needs_whole_component(const ed_sheet* sheet, ed_path path)
{
    for (size_t i = 0; ed_path_length(path) > 2 && i < sheet->components.count; i++) {
        if (strcmp(sheet->components.items[i].key, path[1]) == 0) {
            return !sheet->components.items[i].is_inherited;
        }
    }
    return false;
}

bool ed_override_apply(ed_actor* actor, ed_path path)
{
    ed_project* project = actor->scene->project;
    ed_sheet sheet = ed_sheet_open(actor);
    ed_begin(project, "Apply to the template");
    pn_error why;
    bool done =
        apply_override(&sheet, needs_whole_component(&sheet, path) ? ED_PATH(path[0], path[1]) : path, &why);
    if (!done) {
        ed_log_error(project, &why);
    }
    ed_sheet_close(&sheet);
    ed_finish(project);
    return done;
}
