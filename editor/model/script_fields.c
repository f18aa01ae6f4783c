#include "model/script_fields.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/script_tokens.h"

#include <ctype.h>
#include <string.h>

typedef struct reader {
    pni_scanner scanner;
    pni_token next;
    const char* taken; // the end of the token before it
    pni_arena* arena;
    int depth;
} reader;

static pni_token take(reader* self)
{
    pni_token token = self->next;
    self->taken = self->scanner.at;
    self->next = pni_token_next(&self->scanner);
    return token;
}

static bool accept(reader* self, const char* text)
{
    return pni_token_is(self->next, text) && take(self).length > 0;
}

static int nesting_step(pni_token token)
{
    return pni_token_block_step(token) + pni_token_is_one_of(token, "({[") -
           pni_token_is_one_of(token, ")}]");
}

// Literals

static bool read_number(reader* self, pni_value* value)
{
    int sign = accept(self, "-") ? -1 : 1;
    const char* start = self->next.text;
    if (!isdigit((unsigned char)start[start[0] == '.'])) {
        return false;
    }
    const char* end = start;
    while (isalnum((unsigned char)*end) || *end == '.' ||
           ((*end == '-' || *end == '+') && (end[-1] == 'e' || end[-1] == 'E'))) {
        end++;
    }
    self->scanner.at = end;
    take(self);
    char* text = pni_format("0%.*s", (int)(end - start), start);
    char* rest = NULL;
    int64_t whole = strtoll(start, &rest, strpbrk(text, "xX") ? 16 : 10);
    double number = 0;
    bool is_whole = rest == end;
    bool is_read = is_whole || pni_parse_number(text + (start[0] != '.'), &number);
    *value = is_whole ? (pni_value){PNI_INTEGER, .integer = sign * whole}
                      : (pni_value){PNI_NUMBER, .number = sign * number};
    free(text);
    return is_read;
}

static bool read_string(reader* self, pni_value* value)
{
    static const char escapes[] = "nt\\\"'", meanings[] = "\n\t\\\"'";
    pni_token token = take(self);
    char* text = pni_arena_alloc(self->arena, token.length);
    size_t length = 0;
    for (size_t i = 1; i + 1 < token.length; i++) {
        const char* escape = token.text[i] == '\\' ? strchr(escapes, token.text[i + 1]) : NULL;
        if (token.text[i] == '\\' && !escape) {
            return false;
        }
        text[length++] = escape ? meanings[escape - escapes] : token.text[i];
        i += escape != NULL;
    }
    *value = pni_value_text(text);
    return true;
}

static bool read_vector(reader* self, pni_value* value)
{
    size_t count = pni_token_is(take(self), "Vector2") ? 2 : 3;
    pni_value* values = pni_arena_alloc(self->arena, (count + 1) * sizeof *values);
    bool is_read = accept(self, "(");
    for (size_t i = 1; is_read && i <= count; i++) {
        values[i].kind = PNI_INTEGER;
        is_read =
            pni_token_is(self->next, ")") || ((i == 1 || accept(self, ",")) && read_number(self, &values[i]));
    }
    values[0] = (pni_value){PNI_LIST, .key = PNI_VECTOR_KEY, .count = count, .items = values + 1};
    *value = (pni_value){PNI_OBJECT, .count = 1, .items = values};
    return is_read && accept(self, ")");
}

// Of `name =` or `["name"] =`. Without one it gives NULL, and has taken nothing.
static const char* read_key(reader* self)
{
    reader ahead = *self;
    size_t quotes = accept(&ahead, "[");
    pni_token name = take(&ahead);
    if (name.kind != (quotes ? PNI_TOKEN_PLAIN_STRING : PNI_TOKEN_WORD) || (quotes && !accept(&ahead, "]")) ||
        !accept(&ahead, "=") || pni_token_is(ahead.next, "=")) {
        return NULL;
    }
    *self = ahead;
    return pni_arena_text(self->arena, name.text + quotes, name.length - 2 * quotes);
}

static bool read_literal(reader* self, pni_value* value);

static bool read_table(reader* self, pni_value* value)
{
    pni_values items = {0};
    size_t keys = 0;
    bool is_read = ++self->depth < PNI_MAX_JSON_DEPTH / 2;
    while (is_read && !accept(self, "}")) {
        const char* key = read_key(self);
        pni_value item = {0};
        is_read = read_literal(self, &item) &&
                  (accept(self, ",") || accept(self, ";") || pni_token_is(self->next, "}"));
        pni_values_put(&items, key, item);
        keys += key != NULL;
    }
    self->depth--;
    *value = pni_values_finish(&items, keys > 0 ? PNI_OBJECT : PNI_LIST, self->arena);
    return is_read && (keys == 0 || keys == value->count);
}

static bool read_literal(reader* self, pni_value* value)
{
    pni_token token = self->next;
    if (accept(self, "true") || accept(self, "false") || accept(self, "nil")) {
        *value = (pni_value){token.text[0] == 'n' ? PNI_NULL : PNI_BOOLEAN, .boolean = token.text[0] == 't'};
        return true;
    }
    if (pni_token_is(token, "Vector2") || pni_token_is(token, "Vector3")) {
        return read_vector(self, value);
    }
    if (token.text[0] == '"' || token.text[0] == '\'') {
        return read_string(self, value);
    }
    return accept(self, "{") ? read_table(self, value) : read_number(self, value);
}

// Fields

static const char* remark_at(const char* text, pni_arena* arena)
{
    text += strspn(text, " \t,;");
    if (strncmp(text, "--", 2) != 0 || text[2] == '[') {
        return NULL;
    }
    text += strspn(text, "- \t");
    return pni_arena_text(arena, text, strcspn(text, "\r\n"));
}

static bool goes_on(pni_token token)
{
    return pni_token_is_one_of(token, "+-*/%^&|~<>=.") || pni_token_is(token, "..") ||
           pni_token_is(token, "and") || pni_token_is(token, "or");
}

// It takes the key at most, and leaves the value to be passed over.
static void read_field(reader* self, ed_script_fields* fields)
{
    ed_script_field field = {read_key(self)};
    reader ahead = *self;
    if (field.name && read_literal(&ahead, &field.value) && !goes_on(ahead.next)) {
        field.doc = remark_at(ahead.taken, self->arena);
        pni_push(*fields, field);
    }
}

static void read_fields(reader* self, ed_script_fields* fields)
{
    fields->count = 0;
    read_field(self, fields);
    for (int depth = 0; depth >= 0 && self->next.kind != PNI_TOKEN_END;) {
        pni_token token = take(self);
        depth += nesting_step(token);
        if (depth == 0 && pni_token_is_one_of(token, ",;")) {
            read_field(self, fields);
        }
    }
}

// The word of a closing `return Name`, or else the type's.
static char* table_name(reader self, const char* type_name)
{
    pni_token last = {0}, before = {0};
    while (self.next.kind != PNI_TOKEN_END) {
        before = last;
        last = take(&self);
    }
    return pni_token_is(before, "return") ? pni_copy_span(last.text, last.length)
                                          : pni_copy_text(pni_path_name(type_name));
}

ed_script_fields ed_script_fields_read(const char* script, const char* type_name, pni_arena* arena)
{
    reader self = {{script + pni_bom_length(script, strlen(script)), 1}, .arena = arena};
    take(&self);
    char* name = table_name(self, type_name);
    ed_script_fields fields = {0};
    for (int depth = 0; self.next.kind != PNI_TOKEN_END;) {
        pni_token token = take(&self);
        depth += nesting_step(token);
        bool is_table = depth == 0 && pni_token_is(token, name);
        bool is_given = is_table ? accept(&self, "=") : depth == 0 && pni_token_is(token, "return");
        if (is_given && accept(&self, "{")) {
            read_fields(&self, &fields);
        } else if (is_table && accept(&self, ".")) {
            read_field(&self, &fields);
        }
    }
    free(name);
    return fields;
}
