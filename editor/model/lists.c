#include "model/lists.h"

#include <string.h>

static bool find_member(const char* text, ed_path path, ed_item* item)
{
    *item = (ed_item){.value = ed_json_skip(text, 0)};
    while (*path && text[item->value] == '{' && ed_json_find(text, item->value, *path, item)) {
        path++;
    }
    return !*path;
}

// Past the end it gives false, and the last item. Of an empty list, that has an `end` of 0.
static bool find_item(const char* text, size_t list, size_t index, ed_item* found)
{
    *found = (ed_item){0};
    for (ed_item item = {.next = list + 1}; ed_json_next(text, &item);) {
        *found = item;
        if (index-- == 0) {
            return true;
        }
    }
    return false;
}

// It frees `text` and `with`.
static char* splice(char* text, size_t from, size_t to, char* with)
{
    char* spliced = ed_json_splice(text, from, to, with);
    free(text);
    free(with);
    return spliced;
}

static bool starts_a_line(const char* text, const ed_item* item)
{
    return memchr(text + item->lead, '\n', item->key - item->lead) != NULL;
}

// What goes between an item and a new neighbour. The caller frees it.
static char* space_beside(const ed_entry* entry, const char* text, const ed_item* item, bool breaks_line)
{
    if (!breaks_line) {
        return pni_copy_text(" ");
    }
    char* indent = ed_json_indent_at(text, item->key, ed_entry_indent(entry));
    char* space = pni_format("%s%s", entry->document->style.newline, indent);
    free(indent);
    return space;
}

void ed_entry_rename(ed_entry* entry, ed_path path, const char* key)
{
    const char* text = entry->text.body;
    ed_item member;
    if (!find_member(text, path, &member)) {
        return;
    }
    size_t end = member.key + 1;
    while (text[end] != '"') {
        end += text[end] == '\\' ? 2 : 1;
    }
    pni_value name = pni_value_text(key);
    ed_entry_set_body(entry,
                      splice(pni_copy_text(text), member.key, end + 1, ed_json_format(&name, NULL, "")));
}

// A copy of the body in which the member is a list.
static char* with_list(const ed_entry* entry, ed_path path)
{
    const char* body = entry->text.body;
    ed_item member;
    if (!find_member(body, path, &member)) {
        return ed_json_set(body, path, &(pni_value){.kind = PNI_LIST}, &entry->document->style,
                           ed_entry_indent(entry));
    }
    char* text = pni_copy_text(body);
    if (text[member.value] == '{' && ed_json_skip(text, member.value + 1) == member.end - 1) {
        text[member.value] = '[';
        text[member.end - 1] = ']';
    } else if (text[member.value] != '[') {
        text = splice(text, member.value, member.end,
                      pni_format("[%.*s]", (int)(member.end - member.value), text + member.value));
    }
    return text;
}

static char* append(const ed_entry* entry, char* text, const ed_item* last, const char* written)
{
    // A comment between the last item and a bracket on its line is that item's.
    size_t comments_end = ed_json_skip(text, last->next);
    if (!last->has_comma && !starts_a_line(text, last) &&
        !memchr(text + last->end, '\n', comments_end - last->end)) {
        while (text[comments_end - 1] == ' ') {
            comments_end--;
        }
        return splice(text, comments_end, comments_end, pni_format(", %s", written));
    }
    char* space = space_beside(entry, text, last, starts_a_line(text, last) || last->next > last->remark);
    text = splice(text, last->next, last->next,
                  pni_format("%s%s%s", space, written, last->has_comma ? "," : ""));
    free(space);
    return last->has_comma ? text : splice(text, last->end, last->end, pni_copy_text(","));
}

void ed_entry_set_item(ed_entry* entry, ed_path path, size_t index, const pni_value* value)
{
    char* text = with_list(entry, path);
    ed_item list;
    ed_item item;
    find_member(text, path, &list);
    bool is_there = find_item(text, list.value, index, &item);
    char* written = value ? ed_json_format(value, NULL, "") : NULL;
    if (written && is_there) {
        text = splice(text, item.value, item.end, pni_copy_text(written));
    } else if (written && item.end == 0) {
        text = splice(text, list.value + 1, list.value + 1, pni_copy_text(written));
    } else if (written) {
        text = append(entry, text, &item, written);
    } else if (is_there) {
        ed_json_cut(text, list.value, &item);
    }
    free(written);
    ed_entry_set_body(entry, text);
}

void ed_entry_put_first(ed_entry* entry, ed_path path, size_t index)
{
    const char* body = entry->text.body;
    ed_item list;
    ed_item first;
    ed_item item;
    if (index == 0 || !find_member(body, path, &list) || body[list.value] != '[' ||
        !find_item(body, list.value, index, &item)) {
        return;
    }
    find_item(body, list.value, 0, &first);
    // The comment at the end of its line goes with it.
    int remark = (int)(item.next - item.remark);
    bool on_own_line = starts_a_line(body, &first);
    char* space = space_beside(entry, body, &first, on_own_line || remark > 0);
    char* moved = pni_format("%.*s,%.*s%s", (int)(item.end - item.value), body + item.value, remark,
                             body + item.remark, space);
    free(space);
    char* text = ed_json_splice(body, item.remark, item.next, "");
    find_item(text, list.value, index, &item);
    ed_json_cut(text, list.value, &item);
    ed_entry_set_body(entry, splice(text, first.value, first.value, moved));
}
