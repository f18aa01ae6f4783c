// Finding the parts of JSON text.
#include "model/json_text.h"

#include <string.h>

static size_t past_comment(const char* text, size_t at)
{
    if (text[at] == '/' && text[at + 1] == '/') {
        size_t end = at + strcspn(text + at, "\n");
        return end - (text[end - 1] == '\r');
    }
    const char* end = text[at] == '/' && text[at + 1] == '*' ? strstr(text + at + 2, "*/") : NULL;
    return end ? (size_t)(end - text) + 2 : at;
}

size_t ed_json_skip(const char* text, size_t at)
{
    if (at == 0) {
        at = pni_bom_length(text, strnlen(text, 3));
    }
    for (size_t before = SIZE_MAX; at != before;) {
        before = at;
        at = past_comment(text, at + strspn(text + at, " \t\r\n"));
    }
    return at;
}

static size_t past_string(const char* text, size_t at)
{
    for (at++; text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return at + 1;
}

static size_t past_value(const char* text, size_t at)
{
    if (!strchr("\"[{", text[at])) {
        return at + strcspn(text + at, ",]}/ \t\r\n");
    }
    int depth = 0;
    do {
        at += strcspn(text + at, "\"/[]{}");
        if (text[at] == '"') {
            at = past_string(text, at);
        } else if (text[at] == '/') {
            at = past_comment(text, at);
        } else {
            depth += text[at] == '[' || text[at] == '{' ? 1 : -1;
            at++;
        }
    } while (depth > 0);
    return at;
}

// A comment belongs to what comes before it if it ends that line.
static size_t past_remark(const char* text, size_t at)
{
    size_t start = at + strspn(text + at, " \t");
    size_t end = past_comment(text, start);
    char after = text[end + strspn(text + end, " \t")];
    return end > start && (after == '\r' || after == '\n') ? end : at;
}

bool ed_json_next(const char* text, ed_item* item)
{
    item->lead = item->next;
    item->key = item->value = ed_json_skip(text, item->lead);
    if (text[item->key] == ']' || text[item->key] == '}') {
        return false;
    }
    item->end = past_value(text, item->key);
    size_t after = ed_json_skip(text, item->end);
    if (text[after] == ':') {
        item->value = ed_json_skip(text, after + 1);
        item->end = past_value(text, item->value);
        after = ed_json_skip(text, item->end);
    }
    item->has_comma = text[after] == ',';
    item->remark = item->has_comma ? after + 1 : item->end;
    item->next = past_remark(text, item->remark);
    return true;
}

bool ed_json_next_comment(const char* text, size_t end, ed_item* comment)
{
    size_t at = comment->next;
    while ((at += strcspn(text + at, "\"/")) < end && text[at] == '"') {
        at = past_string(text, at);
    }
    comment->value = at;
    comment->next = past_comment(text, at);
    return at < end;
}

char* ed_json_string(const char* text, size_t at)
{
    if (text[at] != '"') {
        return NULL;
    }
    size_t length = past_string(text, at) - at;
    pni_document parsed;
    if (!memchr(text + at, '\\', length) || !pni_json_parse(text + at, length, &parsed, &(pn_error){0})) {
        return pni_copy_span(text + at + 1, length - 2);
    }
    char* string = pni_copy_text(parsed.root.string);
    pni_document_free(&parsed);
    return string;
}

static bool has_key(const char* text, const ed_item* item, const char* key)
{
    const char* spelling = text + item->key + 1;
    size_t length = strcspn(spelling, "\"\\");
    if (spelling[length] == '"') {
        return strncmp(spelling, key, length) == 0 && !key[length];
    }
    char* unescaped = ed_json_string(text, item->key);
    bool same = strcmp(unescaped, key) == 0;
    free(unescaped);
    return same;
}

bool ed_json_find(const char* text, size_t object, const char* key, ed_item* item)
{
    bool found = false;
    for (ed_item member = {.next = object + 1}; text[object] == '{' && ed_json_next(text, &member);) {
        if (has_key(text, &member, key)) {
            *item = member;
            found = true;
        }
    }
    return found;
}

char* ed_json_indent_at(const char* text, size_t at, const char* indent)
{
    while (at > 0 && text[at - 1] != '\n') {
        at--;
    }
    return at == 0 ? pni_copy_text(indent) : pni_copy_span(text + at, strspn(text + at, " \t"));
}

ed_style ed_style_of(const char* text)
{
    const char* line = strchr(text, '\n');
    ed_style style = {line && line > text && line[-1] == '\r' ? "\r\n" : "\n", "  "};
    for (; line; line = strchr(line + 1, '\n')) {
        size_t width = strspn(line + 1, " \t");
        bool starts_a_value = line[1 + width] == '"' || line[1 + width] == '{';
        if (starts_a_value && width < sizeof style.step && (width > 1 || line[1] == '\t')) {
            memcpy(style.step, line + 1, width);
            style.step[width] = '\0';
            break;
        }
    }
    return style;
}

size_t ed_path_length(ed_path path)
{
    size_t length = 0;
    while (path[length]) {
        length++;
    }
    return length;
}

const char** ed_path_join(ed_path outer, ed_path inner)
{
    size_t first = ed_path_length(outer);
    size_t second = ed_path_length(inner);
    const char** path = pni_alloc((first + second + 1) * sizeof *path);
    memcpy(path, outer, first * sizeof *path);
    memcpy(path + first, inner, second * sizeof *path);
    return path;
}
