#include "model/document.h"

#include "base/log.h"
#include "model/scene.h"

// From text to entries

typedef struct reader {
    ed_document* document;
    const char* text;
    size_t counted;
    int line; ///< Of `counted`.
} reader;

static char* span(const reader* self, size_t from, size_t to)
{
    return to > from ? pni_copy_span(self->text + from, to - from) : NULL;
}

static int line_at(reader* self, size_t at)
{
    for (; self->counted < at; self->counted++) {
        self->line += self->text[self->counted] == '\n';
    }
    return self->line;
}

static const char* list_key(const ed_document* document, bool is_root)
{
    if (document->kind == ED_PLAIN) {
        return NULL;
    }
    return is_root && document->kind == ED_SCENE ? "actors" : "children";
}

static ed_entry* read_entry(reader* self, const ed_item* item, bool is_root)
{
    const char* text = self->text;
    ed_entry* entry = pni_alloc(sizeof *entry);
    *entry = (ed_entry){self->document, .line = line_at(self, item->value)};
    pni_push(self->document->entries, entry);
    entry->text.lead = span(self, item->lead, item->value);
    entry->text.gap = span(self, item->end, item->remark - item->has_comma);
    entry->text.remark = span(self, item->remark, item->next);

    const char* key = list_key(self->document, is_root);
    ed_item list;
    ed_item child = {.lead = item->end};
    size_t opening = item->end;
    if (key && ed_json_find(text, item->value, key, &list) && text[list.value] == '[') {
        opening = child.next = list.value + 1;
        while (ed_json_next(text, &child)) {
            ed_entry_link(read_entry(self, &child, false), entry, NULL);
            entry->text.has_trailing_comma = child.has_comma;
        }
    }
    pni_buffer body = {0};
    pni_buffer_add(&body, text + item->value, opening - item->value);
    pni_buffer_add(&body, text + child.lead, item->end - child.lead);
    entry->text.body = pni_copy_span(body.items, body.count);
    free(body.items);
    ed_entry_note_mentions(entry);
    return entry;
}

ed_entry* ed_entry_parse(ed_document* document, const char* text, size_t size, bool is_root, pn_error* error)
{
    pni_document parsed;
    if (!pni_json_parse(text, size, &parsed, error)) {
        return NULL;
    }
    pni_value root = parsed.root;
    pni_document_free(&parsed);
    if (root.kind != PNI_OBJECT) {
        pni_fail_at(error, NULL, root.line, "it must hold an object in { }, not %s",
                    pni_value_noun(root.kind));
        return NULL;
    }
    char* terminated = pni_copy_span(text, size);
    ed_item item = {0};
    ed_json_next(terminated, &item);
    item.remark = item.next = is_root ? size : item.end;
    ed_entry* entry = read_entry(&(reader){document, terminated, 0, 1}, &item, is_root);
    free(terminated);
    for (ed_entry* made = entry; made && !is_root; made = ed_entry_after(entry, made)) {
        made->line = 0;
    }
    return entry;
}

// From entries to text

static void add(pni_buffer* out, const char* text)
{
    if (text) {
        pni_buffer_add(out, text, strlen(text));
    }
}

// What has come to follow a remark must not become a part of it.
static void add_after(pni_buffer* out, const ed_entry* before, const char* text)
{
    if (before && before->text.remark &&
        !(text && strchr("\r\n", text[strspn(text, " \t")]) && strchr(text, '\n'))) {
        add(out, before->document->style.newline);
    }
    add(out, text);
}

void ed_entry_write(const ed_entry* entry, pni_buffer* text)
{
    const char* body = entry->text.body;
    ed_item list;
    if (!entry->first || !ed_json_find(body, 0, ed_entry_list_key(entry), &list)) {
        add(text, body);
        return;
    }
    pni_buffer_add(text, body, list.value + 1);
    for (const ed_entry* child = entry->first; child; child = child->next) {
        add_after(text, child->previous, child->text.lead);
        ed_entry_write(child, text);
        add(text, child->text.gap);
        add(text, child->next || entry->text.has_trailing_comma ? "," : "");
        add(text, child->text.remark);
    }
    add_after(text, entry->last, body + list.value + 1);
}

pni_bytes ed_document_text(const ed_document* document)
{
    pni_buffer text = {0};
    add(&text, document->root->text.lead);
    ed_entry_write(document->root, &text);
    add(&text, document->root->text.gap);
    return pni_buffer_finish(&text);
}

void ed_parse_release(ed_parse* parse)
{
    if (parse && --parse->users == 0) {
        pni_document_free(&parse->values);
        free(parse);
    }
}

const pni_value* ed_document_value(ed_document* document)
{
    if (!document->root) {
        return NULL;
    }
    if (!document->parse || document->parse->version != document->version) {
        ed_parse_release(document->parse);
        document->parse = pni_alloc(sizeof(ed_parse));
        *document->parse = (ed_parse){.version = document->version, .users = 1};
        pni_bytes text = ed_document_text(document);
        pni_json_parse(text.data, text.size, &document->parse->values, &document->error);
        free(text.data);
    }
    return document->parse->values.root.kind == PNI_OBJECT ? &document->parse->values.root : NULL;
}

// One entry

static void shift_lines(pni_value* value, int first_line)
{
    value->line = first_line > 0 ? value->line + first_line - 1 : 0;
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        shift_lines((pni_value*)&value->items[i], first_line);
    }
}

pni_document ed_entry_read(const ed_entry* entry)
{
    pni_document members;
    pn_error error;
    pni_json_parse(entry->text.body, strlen(entry->text.body), &members, &error);
    shift_lines(&members.root, entry->line);
    return members;
}

char* ed_entry_string(const ed_entry* entry, const char* key)
{
    const char* body = entry->text.body;
    bool may_have = strstr(body, key) || strchr(body, '\\');
    ed_item item;
    char* string = may_have && ed_json_find(body, 0, key, &item) ? ed_json_string(body, item.value) : NULL;
    if (string && !string[0]) {
        free(string);
        return NULL;
    }
    return string;
}

// This follows key_for in scene/plan.c.
char* ed_entry_key(const ed_entry* entry)
{
    char* id = ed_entry_string(entry, "id");
    if (id || entry->document->kind != ED_TEMPLATE || !entry->parent) {
        return id;
    }
    char* name = ed_entry_string(entry, "name");
    int number = 1;
    for (const ed_entry* elder = entry->previous; elder; elder = elder->previous) {
        char* other_id = ed_entry_string(elder, "id");
        char* other = ed_entry_string(elder, "name");
        number += !other_id && strcmp(other ? other : "unnamed", name ? name : "unnamed") == 0;
        free(other);
        free(other_id);
    }
    char* above = entry->parent->parent ? ed_entry_key(entry->parent) : NULL;
    pni_buffer key = {0};
    pni_buffer_print(&key, "%s%s%s", above ? above : "", above ? "." : "", name ? name : "unnamed");
    if (number > 1) {
        pni_buffer_print(&key, "#%d", number);
    }
    free(above);
    free(name);
    return pni_buffer_finish(&key).data;
}

const char* ed_entry_indent(const ed_entry* entry)
{
    for (; entry; entry = entry->parent) {
        const char* line = entry->text.lead ? strrchr(entry->text.lead, '\n') : NULL;
        if (line && !line[1 + strspn(line + 1, " \t")]) {
            return line + 1;
        }
    }
    return "";
}

const char* ed_entry_list_key(const ed_entry* entry)
{
    return list_key(entry->document, entry == entry->document->root);
}

// The tree

bool ed_entry_is_attached(const ed_entry* entry)
{
    while (entry->parent) {
        entry = entry->parent;
    }
    return entry == entry->document->root;
}

ed_entry* ed_entry_after(const ed_entry* root, const ed_entry* entry)
{
    if (entry->first) {
        return entry->first;
    }
    while (entry != root && !entry->next) {
        entry = entry->parent;
    }
    return entry == root ? NULL : entry->next;
}

void ed_entry_link(ed_entry* entry, ed_entry* parent, ed_entry* next)
{
    if (entry->parent) {
        *(entry->previous ? &entry->previous->next : &entry->parent->first) = entry->next;
        *(entry->next ? &entry->next->previous : &entry->parent->last) = entry->previous;
    }
    entry->parent = parent;
    entry->next = next;
    entry->previous = NULL;
    if (parent) {
        ed_entry** back_link = next ? &next->previous : &parent->last;
        entry->previous = *back_link;
        *back_link = entry;
        *(entry->previous ? &entry->previous->next : &parent->first) = entry;
    }
}

void ed_entry_note_change(ed_entry* entry)
{
    if (!entry->is_changed) {
        entry->is_changed = true;
        pni_push(entry->document->changed, entry);
    }
}

// Mentions. They are filed under the first id of a path.

static char* note_mention(void* context, const char* id)
{
    ed_entry* entry = context;
    ed_document* document = entry->document;
    size_t length = strcspn(id, "/");
    ed_entries* list = pni_map_find(&document->mentions, id, length);
    if (!list) {
        list = pni_alloc(sizeof *list);
        *list = (ed_entries){.items = pni_alloc(sizeof entry), .capacity = 1};
        pni_map_insert(&document->mentions, id, length, list);
    }
    const void* pair[] = {list, entry};
    if (list->count == 0 ||
        (list->items[0] != entry && !pni_map_find(&document->mentioned, pair, sizeof pair))) {
        if (list->count > 0) {
            pni_map_insert(&document->mentioned, pair, sizeof pair, entry);
        }
        pni_push(*list, entry);
    }
    return pni_copy_text(id);
}

void ed_entry_note_mentions(ed_entry* entry)
{
    static const char* const keys[] = {"id", "parent"};
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        char* id = ed_entry_string(entry, keys[i]);
        if (id) {
            free(note_mention(entry, id));
        }
        free(id);
    }
    free(ed_json_redirect(entry->text.body, note_mention, entry));
}

ed_entries ed_document_mentions(const ed_document* document, const char* id)
{
    const ed_entries* list = pni_map_find(&document->mentions, id, strcspn(id, "/"));
    return list ? *list : (ed_entries){0};
}

// Freeing

void ed_text_free(ed_text* text)
{
    free(text->lead);
    free(text->body);
    free(text->gap);
    free(text->remark);
}

static void free_list(void* list)
{
    free(((ed_entries*)list)->items);
    free(list);
}

static void free_entry(ed_entry* entry)
{
    for (size_t i = 0; i < entry->actors.count; i++) {
        pni_names_free(&entry->actors.items[i]->place);
        free(entry->actors.items[i]->id);
        free(entry->actors.items[i]);
    }
    free(entry->actors.items);
    ed_text_free(&entry->text);
    free(entry);
}

void ed_document_free(ed_document* document)
{
    for (size_t i = 0; i < document->entries.count; i++) {
        free_entry(document->entries.items[i]);
    }
    free(document->entries.items);
    free(document->changed.items);
    pni_map_free(&document->mentions, free_list);
    pni_map_free(&document->mentioned, NULL);
    ed_parse_release(document->parse);
    free(document->path);
    free(document);
}
