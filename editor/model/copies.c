#include "model/commands.h"

// Copying

// The members of all the layers, of which the first wins. Objects are merged `depth` levels down.
static pni_value merge(const pni_value* const* layers, size_t count, int depth, pni_arena* arena)
{
    size_t objects = 0;
    while (depth > 0 && objects < count && layers[objects]->kind == PNI_OBJECT) {
        objects++;
    }
    if (objects == 0) {
        return *layers[0];
    }
    pni_values members = {0};
    const pni_value** inner = pni_alloc(objects * sizeof *inner);
    for (size_t layer = objects; layer-- > 0;) {
        for (size_t i = 0; i < layers[layer]->count; i++) {
            const char* key = layers[layer]->items[i].key;
            size_t found = 0;
            for (size_t other = 0; other < objects; other++) {
                inner[found] = pni_value_member(layers[other], key);
                found += inner[found] != NULL;
            }
            if (inner[found - 1] == &layers[layer]->items[i] &&
                (inner[0]->kind != PNI_NULL || strcmp(key, "transform") == 0)) {
                pni_values_put(&members, key, merge(inner, found, depth - 1, arena));
            }
        }
    }
    free(inner);
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static char* drop_reference(void* context, const char* id)
{
    (void)context, (void)id;
    return NULL;
}

// One that a template brings has no entry, so it gets one that says all.
static pni_value flatten(ed_actor* actor, pni_arena* arena)
{
    static const char* const keys[] = {"name", "tag", "enabled", "kept", "transform", "components"};
    ed_sheet sheet = ed_sheet_open(actor);
    bool has_own = sheet.layers.items[0] != NULL;
    pni_value all = merge(sheet.layers.items + !has_own, sheet.layers.count - !has_own, 3, arena);
    pni_values members = {0};
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        if (pni_value_member(&all, keys[i])) {
            pni_values_put(&members, keys[i], pni_value_copy(pni_value_member(&all, keys[i]), arena));
        }
    }
    ed_sheet_close(&sheet);

    const pn_world* world = actor->scene->world;
    pni_values children = {0};
    for (pn_entity child = pn_actor_first_child(world, actor->entity); child;
         child = pn_actor_next_sibling(world, child)) {
        if (ed_actor_of(actor->scene, child)) {
            pni_value flat = flatten(ed_actor_of(actor->scene, child), arena);
            pni_push(children, flat);
        }
    }
    if (children.count > 0) {
        pni_values_put(&members, "children", pni_values_finish(&children, PNI_LIST, arena));
    }
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

static void write_actor(ed_actor* actor, pni_buffer* out)
{
    char* text;
    if (ed_actor_is_born(actor)) {
        pni_arena arena = {0};
        pni_value flat = flatten(actor, &arena);
        char* formatted = ed_json_format(&flat, &actor->entry->document->style, "");
        text = ed_json_redirect(formatted, drop_reference, NULL);
        free(formatted);
        pni_arena_free(&arena);
    } else {
        pni_buffer own = {0};
        ed_entry_write(actor->entry, &own);
        pni_bytes bytes = pni_buffer_finish(&own);
        text = ed_json_reindent(bytes.data, ed_entry_indent(actor->entry), "");
        free(bytes.data);
    }
    pni_buffer_print(out, "%s\n%s", out->items[out->count - 1] == '[' ? "" : ",", text);
    free(text);
}

// Those below them that name their parent come after all the others.
static char* write_actors(const ed_actors* topmost)
{
    pni_buffer out = {0};
    pni_buffer_print(&out, "{\"actors\": [");
    for (size_t i = 0; i < topmost->count; i++) {
        write_actor(topmost->items[i], &out);
    }
    for (size_t i = 0; i < topmost->count; i++) {
        const ed_document* document = topmost->items[i]->entry->document;
        bool may_have_more = document->kind == ED_SCENE && !ed_actor_is_born(topmost->items[i]);
        ed_actors family = may_have_more ? ed_actor_family(topmost->items[i]) : (ed_actors){0};
        for (size_t j = 1; j < family.count; j++) {
            if (!ed_actor_is_born(family.items[j]) && family.items[j]->entry->parent == document->root) {
                write_actor(family.items[j], &out);
            }
        }
        free(family.items);
    }
    pni_buffer_print(&out, "\n]}\n");
    return pni_buffer_finish(&out).data;
}

char* ed_actors_copy(ed_actor* const* actors, size_t count)
{
    ed_actors topmost = ed_actors_topmost(actors, count);
    char* text = write_actors(&topmost);
    free(topmost.items);
    return text;
}

// Pasting

typedef struct paster {
    ed_scene* scene;
    ed_entries tops;
    pni_map new_ids; ///< By the old.
} paster;

static char* with_newlines(const char* text, const char* newline)
{
    pni_buffer out = {0};
    for (; *text; text++) {
        if (*text != '\r') {
            pni_buffer_add(&out, *text == '\n' ? newline : text, *text == '\n' ? strlen(newline) : 1);
        }
    }
    return pni_buffer_finish(&out).data;
}

static bool read_tops(paster* self, const char* given)
{
    ed_document* document = self->scene->document;
    pni_document parsed;
    pn_error error;
    if (!document->root || !pni_json_parse(given, strlen(given), &parsed, &error)) {
        return false;
    }
    pni_document_free(&parsed);
    char* text = with_newlines(given, document->style.newline);
    ed_item item;
    bool has_list = ed_json_find(text, ed_json_skip(text, 0), "actors", &item) && text[item.value] == '[';
    for (item.next = has_list ? item.value + 1 : 0; has_list && ed_json_next(text, &item);) {
        ed_entry* entry = ed_entry_parse(document, text + item.value, item.end - item.value, false, &error);
        if (entry) {
            pni_push(self->tops, entry);
        }
    }
    free(text);
    return self->tops.count > 0;
}

// The new id or path for one that was copied, or NULL.
static char* copy_of(const paster* self, const char* id)
{
    size_t length = pni_map_get(&self->new_ids, id) ? strlen(id) : strcspn(id, "/");
    const char* new_id = pni_map_find(&self->new_ids, id, length);
    return new_id ? pni_format("%s%s", new_id, id + length) : NULL;
}

static char* redirect(void* context, const char* id)
{
    const paster* self = context;
    char* copy = copy_of(self, id);
    return copy || !ed_actor_with_id(self->scene, id) ? copy : pni_copy_text(id);
}

static void renew_id(paster* self, ed_entry* entry)
{
    char* old = ed_entry_string(entry, "id");
    if (old || !entry->parent) {
        char* id = ed_document_new_id(entry->document);
        pni_value value = pni_value_text(id);
        ed_entry_set(entry, ED_PATH("id"), &value, 0);
        if (old && !pni_map_get(&self->new_ids, old)) {
            pni_map_set(&self->new_ids, old, id);
        } else {
            free(id);
        }
    }
    free(old);
}

static void redirect_entry(paster* self, ed_entry* entry)
{
    ed_entry_set_body(entry, ed_json_redirect(entry->text.body, redirect, self));
}

static void each_entry(paster* self, void (*visit)(paster*, ed_entry*))
{
    for (size_t i = 0; i < self->tops.count; i++) {
        for (ed_entry* entry = self->tops.items[i]; entry;
             entry = ed_entry_after(self->tops.items[i], entry)) {
            visit(self, entry);
        }
    }
}

// If the parent that it names was copied too, it goes below that one's copy.
static bool follow_parent(const paster* self, ed_entry* entry)
{
    char* old = entry->document->kind == ED_SCENE ? ed_entry_string(entry, "parent") : NULL;
    char* id = old ? copy_of(self, old) : NULL;
    bool follows = id != NULL;
    if (follows) {
        pni_value value = pni_value_text(id);
        ed_entry_set(entry, ED_PATH("parent"), &value, 0);
        ed_entry_move(entry, entry->document->root, NULL);
    }
    free(id);
    free(old);
    return follows;
}

// The last of the spots serves for any further actors.
static bool paste(ed_scene* scene, const ed_spot* spots, size_t count, const char* text, const char* label)
{
    paster self = {scene};
    if (!read_tops(&self, text)) {
        ed_log(scene->project, PN_LOG_ERROR, "%s",
               scene->document->root ? "there are no actors to paste"
                                     : "this scene cannot be changed until its file is mended");
        return false;
    }
    ed_history* history = &scene->project->history;
    ed_begin(scene->project, label);
    each_entry(&self, renew_id);
    each_entry(&self, redirect_entry);
    ed_entries chosen = {0};
    for (size_t i = 0; i < self.tops.count; i++) {
        ed_entry* entry = self.tops.items[i];
        if (!follow_parent(&self, entry) && ed_entry_put(entry, spots[PNI_MIN(i, count - 1)])) {
            pni_push(chosen, entry);
        }
    }
    ed_project_sync(scene->project);
    ed_select_none(scene->project);
    for (size_t i = 0; i < chosen.count; i++) {
        ed_select(chosen.items[i]->actors.items[0], true);
    }
    chosen.count == 0 && history->depth == 1 ? ed_cancel(scene->project) : ed_end(scene->project);
    free(chosen.items);
    free(self.tops.items);
    pni_map_free(&self.new_ids, free);
    return chosen.count > 0;
}

bool ed_actors_paste(ed_scene* scene, ed_spot spot, const char* text)
{
    return paste(scene, &spot, 1, text, "Paste");
}

void ed_actors_duplicate(ed_actor* const* actors, size_t count)
{
    ed_actors topmost = ed_actors_topmost(actors, count);
    if (topmost.count == 0) {
        return;
    }
    ed_scene* scene = topmost.items[0]->scene;
    ed_spot* spots = pni_alloc(topmost.count * sizeof *spots);
    for (size_t i = 0; i < topmost.count; i++) {
        pn_entity entity = topmost.items[i]->entity;
        spots[i] = (ed_spot){ed_actor_of(scene, pn_actor_parent(scene->world, entity)),
                             ed_actor_of(scene, pn_actor_next_sibling(scene->world, entity))};
    }
    char* text = write_actors(&topmost);
    paste(scene, spots, topmost.count, text, "Duplicate");
    free(text);
    free(spots);
    free(topmost.items);
}
