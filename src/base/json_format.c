// JSON laid out for version control: a change to one value is a change to one line.
#include "base/json.h"

#include <stdio.h>
#include <string.h>

enum {
    INDENT = 2,
    NUMBERS_PER_LINE = 16,
};

static void put(pni_buffer* out, const char* text)
{
    pni_buffer_add(out, text, strlen(text));
}

static void put_escape(pni_buffer* out, char character)
{
    static const char plain[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    const char* found = memchr(plain, character, sizeof plain - 1);
    char escape[8];
    if (found) {
        snprintf(escape, sizeof escape, "\\%c", letters[found - plain]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)character);
    }
    put(out, escape);
}

static void put_string(pni_buffer* out, const char* text, size_t length)
{
    put(out, "\"");
    size_t start = 0;
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)text[i] < ' ' || text[i] == '"' || text[i] == '\\') {
            pni_buffer_add(out, text + start, i - start);
            put_escape(out, text[i]);
            start = i + 1;
        }
    }
    pni_buffer_add(out, text + start, length - start);
    put(out, "\"");
}

static void start_line(pni_buffer* out, size_t depth)
{
    put(out, "\n");
    pni_reserve(*out, out->count + depth * INDENT);
    memset(out->items + out->count, ' ', depth * INDENT);
    out->count += depth * INDENT;
}

static bool is_number_list(const pni_value* value)
{
    bool numbers = value->kind == PNI_LIST;
    for (size_t i = 0; numbers && i < value->count; i++) {
        numbers = value->items[i].kind == PNI_INTEGER || value->items[i].kind == PNI_NUMBER;
    }
    return numbers;
}

// An object such as {"$actor": "id"} stands for one value, so it takes one line too.
static bool fits_a_line(const pni_value* value)
{
    if (value->kind != PNI_OBJECT) {
        return value->kind != PNI_LIST || (value->count <= NUMBERS_PER_LINE && is_number_list(value));
    }
    for (size_t i = 0; i < value->count; i++) {
        const pni_value* member = &value->items[i];
        if (member->key[0] != '$' || member->line < 0 || member->kind == PNI_OBJECT || !fits_a_line(member)) {
            return false;
        }
    }
    return true;
}

// Passes from one item's side of a conflict to the next item's, through the markers that lie between.
static void put_markers(pni_buffer* out, int from, int to)
{
    bool in_ours = from == PNI_ONLY_OURS;
    bool in_theirs = from == PNI_ONLY_THEIRS;
    if ((in_ours || in_theirs) && from == to) {
        return;
    }
    if (in_ours) {
        put(out, to == PNI_ONLY_THEIRS ? "\n=======" : "\n=======\n>>>>>>> theirs");
    } else if (in_theirs) {
        put(out, "\n>>>>>>> theirs");
    }
    if (to == PNI_ONLY_OURS) {
        put(out, "\n<<<<<<< ours");
    } else if (to == PNI_ONLY_THEIRS && !in_ours) {
        put(out, "\n<<<<<<< ours\n=======");
    }
}

// The last item of our side of a final conflict ends its container just as the last of theirs does.
static size_t last_of_ours(const pni_value* container)
{
    size_t end = container->count;
    while (end > 0 && container->items[end - 1].line == PNI_ONLY_THEIRS) {
        end--;
    }
    return end > 0 && container->items[end - 1].line == PNI_ONLY_OURS ? end - 1 : container->count;
}

static void put_value(pni_buffer* out, const pni_value* value, size_t depth);

static void put_container(pni_buffer* out, const pni_value* value, size_t depth)
{
    bool is_object = value->kind == PNI_OBJECT;
    bool one_line = fits_a_line(value);
    size_t per_line = is_number_list(value) ? NUMBERS_PER_LINE : 1;
    size_t without_comma = last_of_ours(value);
    int side = 0;
    put(out, is_object ? "{" : "[");
    for (size_t i = 0; i < value->count; i++) {
        const pni_value* item = &value->items[i];
        if (!one_line && i % per_line == 0) {
            put_markers(out, side, item->line);
            side = item->line;
            start_line(out, depth + 1);
        } else if (i > 0) {
            put(out, " ");
        }
        if (is_object) {
            put_string(out, item->key, strlen(item->key));
            put(out, ": ");
        }
        put_value(out, item, depth + 1);
        put(out, i + 1 == value->count || i == without_comma ? "" : ",");
    }
    if (!one_line) {
        put_markers(out, side, 0);
        start_line(out, depth);
    }
    put(out, is_object ? "}" : "]");
}

static void put_value(pni_buffer* out, const pni_value* value, size_t depth)
{
    switch (value->kind) {
    case PNI_NULL:
        put(out, "null");
        break;
    case PNI_BOOLEAN:
        put(out, value->boolean ? "true" : "false");
        break;
    case PNI_INTEGER:
    case PNI_NUMBER:
        put(out, pni_json_digits(value).text);
        break;
    case PNI_STRING:
        put_string(out, value->string, value->count);
        break;
    case PNI_LIST:
    case PNI_OBJECT:
        put_container(out, value, depth);
        break;
    }
}

pni_bytes pni_json_format(const pni_value* value)
{
    pni_buffer out = {0};
    put_value(&out, value, 0);
    put(&out, "\n");
    return pni_buffer_finish(&out);
}

bool pni_json_has_comments(const char* text, size_t size)
{
    bool in_string = false;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '/' && !in_string) {
            return true;
        }
        in_string ^= text[i] == '"';
        i += text[i] == '\\';
    }
    return false;
}
