// Changing entries, and keeping the text around them in the manner of its file.
#include "base/numbers.h"
#include "model/project.h"

static char* copy_of(const char* text)
{
    return text ? pni_copy_text(text) : NULL;
}

static bool same(const char* a, const char* b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

// It takes both over.
static void set_text(ed_entry* entry, char* lead, char* body)
{
    const ed_text* old = &entry->text;
    if (same(lead, old->lead) && same(body, old->body)) {
        free(lead);
        free(body);
        return;
    }
    ed_change_text(entry,
                   (ed_text){lead, body, copy_of(old->gap), copy_of(old->remark), old->has_trailing_comma});
}

static size_t count_comments(const char* text)
{
    size_t count = 0;
    size_t length = text ? strlen(text) : 0;
    for (ed_item comment = {0}; text && ed_json_next_comment(text, length, &comment);) {
        count++;
    }
    return count;
}

size_t ed_entry_count_comments(const ed_entry* root)
{
    size_t count = 0;
    for (const ed_entry* entry = root; entry; entry = ed_entry_after(root, entry)) {
        const ed_text* text = &entry->text;
        count += count_comments(text->lead) + count_comments(text->body) + count_comments(text->gap) +
                 count_comments(text->remark);
    }
    return count;
}

void ed_log_lost_comments(const ed_document* document, size_t count)
{
    if (count > 0) {
        ed_log(document->project, PN_LOG_WARNING, "%s: %zu %s with what was removed; Undo brings %s back",
               document->path, count, count == 1 ? "comment went" : "comments went",
               count == 1 ? "it" : "them");
    }
}

void ed_entry_set_body(ed_entry* entry, char* body)
{
    set_text(entry, copy_of(entry->text.lead), body);
}

void ed_entry_set(ed_entry* entry, ed_path path, const pni_value* value, size_t kept)
{
    const char* old = entry->text.body;
    char* body = value ? ed_json_set(old, path, value, &entry->document->style, ed_entry_indent(entry))
                       : ed_json_remove(old, path, kept);
    if (!value) {
        ed_log_lost_comments(entry->document, count_comments(old) - count_comments(body));
    }
    ed_entry_set_body(entry, body);
}

// Moving

static bool has_line_break(const ed_entry* entry)
{
    return entry->text.lead && strchr(entry->text.lead, '\n');
}

static bool find_list(const ed_entry* parent, ed_item* list)
{
    return ed_json_find(parent->text.body, 0, ed_entry_list_key(parent), list) &&
           parent->text.body[list->value] == '[';
}

// Makes a list that has no children ready for some, each on a line of its own. Returns their indent.
static char* open_list(ed_entry* parent)
{
    const ed_style* style = &parent->document->style;
    ed_item list;
    if (!find_list(parent, &list)) {
        ed_entry_set(parent, ED_PATH(ed_entry_list_key(parent)), &(pni_value){.kind = PNI_LIST}, 0);
        find_list(parent, &list);
    }
    const char* body = parent->text.body;
    char* outer = ed_json_indent_at(body, list.key, ed_entry_indent(parent));
    if (!memchr(body + list.value, '\n', list.end - list.value)) {
        char* line = pni_format("%s%s]", style->newline, outer);
        ed_entry_set_body(parent, ed_json_splice(body, list.end - 1, list.end, line));
        free(line);
    }
    char* indent = pni_format("%s%s", outer, style->step);
    free(outer);
    return indent;
}

static void close_list(ed_entry* parent)
{
    const char* body = parent->text.body;
    ed_item list;
    if (!find_list(parent, &list) || memchr(body + list.value, '/', list.end - list.value)) {
        return;
    }
    bool is_scene = strcmp(ed_entry_list_key(parent), "actors") == 0;
    ed_entry_set(parent, ED_PATH(ed_entry_list_key(parent)), is_scene ? &(pni_value){.kind = PNI_LIST} : NULL,
                 0);
}

static void reindent(ed_entry* root, const char* to, bool on_own_line)
{
    char* from = pni_copy_text(ed_entry_indent(root));
    for (ed_entry* entry = root; entry && !same(from, to); entry = ed_entry_after(root, entry)) {
        const ed_text* text = &entry->text;
        set_text(entry, ed_json_reindent(text->lead ? text->lead : "", from, to),
                 ed_json_reindent(text->body, from, to));
    }
    free(from);

    bool has_comment = root->text.lead && strchr(root->text.lead, '/');
    if (!has_comment && (on_own_line != has_line_break(root) || !root->text.lead)) {
        char* lead = on_own_line ? pni_format("%s%s", root->document->style.newline, to) : pni_copy_text(" ");
        set_text(root, lead, pni_copy_text(root->text.body));
    }
}

void ed_entry_move(ed_entry* entry, ed_entry* parent, ed_entry* next)
{
    ed_entry* former = entry->parent;
    if (former == parent && (next == entry || next == entry->next)) {
        return;
    }
    ed_project* project = entry->document->project;
    ed_begin(project, "Move");
    if (parent && parent != former) {
        char* indent = parent->last ? pni_copy_text(ed_entry_indent(parent->last)) : open_list(parent);
        reindent(entry, indent, !parent->last || has_line_break(parent->last));
        free(indent);
    }
    ed_change_place(entry, parent, next);
    if (former && !former->first) {
        close_list(former);
    }
    ed_end(project);
}

// Ids

char* ed_document_new_id(ed_document* document)
{
    static const char characters[] = "abcdefghijkmnpqrstuvwxyz23456789";
    char id[7] = "";
    do {
        uint64_t bits = pni_random(&document->project->random);
        for (size_t i = 0; i + 1 < sizeof id; i++, bits >>= 5) {
            id[i] = characters[bits & 31];
        }
    } while (ed_document_mentions(document, id).count > 0);
    return pni_copy_text(id);
}

static void set_id(ed_entry* entry, const char* id)
{
    pni_value value = pni_value_text(id);
    ed_entry_set(entry, ED_PATH("id"), &value, 0);
}

// Its namesakes are numbered in turn, so they are pinned with it, the last first.
void ed_entry_pin_key(ed_entry* entry)
{
    char* id = ed_entry_string(entry, "id");
    char* name = ed_entry_string(entry, "name");
    bool has_implied_key = !id && entry->document->kind == ED_TEMPLATE && entry->parent;
    for (ed_entry* sibling = has_implied_key ? entry->parent->last : NULL; sibling;
         sibling = sibling->previous) {
        char* other = ed_entry_string(sibling, "name");
        if (same(name, other)) {
            char* key = ed_entry_key(sibling);
            set_id(sibling, key);
            free(key);
        }
        free(other);
    }
    free(name);
    free(id);
}

char* ed_entry_give_id(ed_entry* entry)
{
    ed_begin(entry->document->project, "Give an id");
    ed_entry_pin_key(entry);
    char* id = ed_entry_string(entry, "id");
    if (!id) {
        id = ed_document_new_id(entry->document);
        set_id(entry, id);
    }
    ed_end(entry->document->project);
    return id;
}
