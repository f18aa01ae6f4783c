#include "model/json_text.h"

#include <string.h>

static void add(pni_buffer* out, const char* text)
{
    pni_buffer_add(out, text, strlen(text));
}

static bool holds(const char* text, size_t from, size_t to, char character)
{
    return memchr(text + from, character, to - from) != NULL;
}

char* ed_json_splice(const char* text, size_t from, size_t to, const char* with)
{
    pni_buffer out = {0};
    pni_buffer_add(&out, text, from);
    add(&out, with);
    add(&out, text + to);
    return pni_buffer_finish(&out).data;
}

// Formatting

// A NULL style gives one line.
static char* format(const pni_value* value, const ed_style* style, const char* indent)
{
    char* plain = pni_json_format(value).data;
    pni_buffer out = {0};
    for (const char* line = plain;;) {
        size_t length = strcspn(line, "\n");
        pni_buffer_add(&out, line, length);
        bool ends_in_comma = line[length - 1] == ',';
        line += length + 1;
        if (!*line) {
            break;
        }
        if (style) {
            pni_buffer_print(&out, "%s%s", style->newline, indent);
        } else if (ends_in_comma) {
            add(&out, " ");
        }
        for (; *line == ' '; line += 2) {
            add(&out, style ? style->step : "");
        }
    }
    free(plain);
    return pni_buffer_finish(&out).data;
}

char* ed_json_format(const pni_value* value, const ed_style* style, const char* indent)
{
    return format(value, style, indent);
}

char* ed_json_reindent(const char* text, const char* from, const char* to)
{
    pni_buffer out = {0};
    for (const char* end; (end = strchr(text, '\n'));) {
        pni_buffer_add(&out, text, (size_t)(end - text) + 1);
        text = end + 1;
        if (*text != '\r' && *text != '\n' && strncmp(text, from, strlen(from)) == 0) {
            add(&out, to);
            text += strlen(from);
        }
    }
    add(&out, text);
    return pni_buffer_finish(&out).data;
}

// Setting

typedef struct setting {
    const char* text;
    const pni_value* value;
    const ed_style* style;
    const char* indent;
} setting;

// The value within an object for each key of the path.
static pni_value wrap(ed_path path, const pni_value* value, pni_arena* arena)
{
    if (!*path) {
        return *value;
    }
    pni_values members = {0};
    pni_values_put(&members, *path, wrap(path + 1, value, arena));
    return pni_values_finish(&members, PNI_OBJECT, arena);
}

// As it would stand on the line that holds `at`.
static char* format_wrapped(const setting* self, ed_path path, size_t at, bool on_one_line)
{
    pni_arena arena = {0};
    pni_value value = wrap(path, self->value, &arena);
    char* indent = ed_json_indent_at(self->text, at, self->indent);
    char* text = format(&value, on_one_line ? NULL : self->style, indent);
    free(indent);
    pni_arena_free(&arena);
    return text;
}

static bool starts_a_line(const char* text, const ed_item* item)
{
    return holds(text, item->lead, item->key, '\n');
}

static bool has_items_of(const char* text, const ed_item* old, const pni_value* value)
{
    bool is_alike = value->kind >= PNI_LIST && text[old->value] == (value->kind == PNI_LIST ? '[' : '{');
    size_t count = 0;
    for (ed_item item = {.next = old->value + 1}; is_alike && ed_json_next(text, &item); count++) {
        char* key = value->kind == PNI_OBJECT ? ed_json_string(text, item.key) : NULL;
        is_alike = count < value->count && (!key || strcmp(key, value->items[count].key) == 0);
        free(key);
    }
    return is_alike && count == value->count;
}

static void add_comments(const setting* self, const ed_item* item, pni_buffer* out)
{
    char* indent = ed_json_indent_at(self->text, item->key, self->indent);
    for (ed_item comment = {.next = item->value}; ed_json_next_comment(self->text, item->end, &comment);) {
        bool ends_line = self->text[comment.value + 1] == '/';
        pni_buffer_add(out, self->text + comment.value, comment.next - comment.value);
        pni_buffer_print(out, "%s%s", ends_line ? self->style->newline : " ", ends_line ? indent : "");
    }
    free(indent);
}

// Appends the item from its key to the end of its new value.
static void add_replacement(setting self, const ed_item* item, bool on_one_line, pni_buffer* out)
{
    const char* text = self.text;
    const pni_value* value = self.value;
    if (!ed_json_next_comment(text, item->end, &(ed_item){.next = item->value}) ||
        !has_items_of(text, item, value)) {
        char* formatted = format_wrapped(&self, (const char* const[]){NULL}, item->key, on_one_line);
        add_comments(&self, item, out);
        pni_buffer_add(out, text + item->key, item->value - item->key);
        add(out, formatted);
        free(formatted);
        return;
    }
    size_t copied = item->key;
    self.value = value->items;
    for (ed_item inner = {.next = item->value + 1}; ed_json_next(text, &inner); self.value++) {
        pni_buffer_add(out, text + copied, inner.key - copied);
        add_replacement(self, &inner, !holds(text, inner.value, inner.end, '\n'), out);
        copied = inner.end;
    }
    pni_buffer_add(out, text + copied, item->end - copied);
}

static char* replace(setting self, const ed_item* item, ed_path rest, bool on_one_line)
{
    pni_arena arena = {0};
    pni_value value = wrap(rest, self.value, &arena);
    self.value = &value;
    pni_buffer out = {0};
    pni_buffer_add(&out, self.text, item->key);
    add_replacement(self, item, on_one_line, &out);
    add(&out, self.text + item->end);
    pni_arena_free(&arena);
    return pni_buffer_finish(&out).data;
}

// An actor's members keep their customary order. Others go to the end.
static size_t rank_of(const char* key)
{
    static const char* const order[] = {"version",  "id",       "type",  "name",       "tag",
                                        "template", "enabled",  "kept",  "parent",     "transform",
                                        "position", "rotation", "scale", "components", "overrides",
                                        "children", "actors"};
    for (size_t i = 0; i < PNI_COUNT(order); i++) {
        if (strcmp(key, order[i]) == 0) {
            return i + 1;
        }
    }
    return 0;
}

// The member that a new one goes before; or else it gives false, and the last.
static bool find_follower(const char* text, size_t object, const char* key, ed_item* found)
{
    size_t rank = rank_of(key);
    for (ed_item item = {.next = object + 1}; ed_json_next(text, &item);) {
        char* other = ed_json_string(text, item.key);
        bool follows = rank > 0 && (rank_of(other) > rank || strcmp(key, "type") == 0);
        free(other);
        *found = item;
        if (follows) {
            return true;
        }
    }
    return false;
}

// With the spaces before it, laid out like its neighbour.
static char* format_member(const setting* self, ed_path path, const ed_item* neighbour, bool on_own_line)
{
    pni_value key = pni_value_text(*path);
    char* quoted = format(&key, NULL, "");
    char* value = format_wrapped(self, path + 1, neighbour->key, !on_own_line);
    char* indent = ed_json_indent_at(self->text, neighbour->key, self->indent);
    char* member = pni_format("%s%s%s: %s", on_own_line ? self->style->newline : " ",
                              on_own_line ? indent : "", quoted, value);
    free(indent);
    free(value);
    free(quoted);
    return member;
}

static char* insert(const setting* self, size_t object, ed_path path)
{
    const char* text = self->text;
    ed_item neighbour = {.lead = object + 1, .key = object + 1};
    bool goes_before = find_follower(text, object, *path, &neighbour);
    bool is_alone = neighbour.end == 0;
    bool follows_remark = !goes_before && neighbour.next > neighbour.remark;
    char* member = format_member(self, path, &neighbour, follows_remark || starts_a_line(text, &neighbour));
    pni_buffer out = {0};
    size_t rest = goes_before || is_alone ? neighbour.lead : neighbour.next;
    if (goes_before || is_alone) {
        bool is_tight = neighbour.lead == neighbour.key;
        pni_buffer_add(&out, text, rest);
        pni_buffer_print(&out, "%s%s%s", member + is_tight, is_alone ? "" : ",",
                         is_tight && !is_alone ? " " : "");
    } else {
        pni_buffer_add(&out, text, neighbour.remark);
        add(&out, neighbour.has_comma ? "" : ",");
        pni_buffer_add(&out, text + neighbour.remark, neighbour.next - neighbour.remark);
        pni_buffer_print(&out, "%s%s", member, neighbour.has_comma ? "," : "");
    }
    add(&out, text + rest);
    free(member);
    return pni_buffer_finish(&out).data;
}

// Without even a comment.
static bool is_empty(const char* text, size_t container)
{
    char first = text[container + 1 + strspn(text + container + 1, " \t\r\n")];
    return first == '}' || first == ']';
}

char* ed_json_set(const char* text, ed_path path, const pni_value* value, const ed_style* style,
                  const char* indent)
{
    const setting self = {text, value, style, indent};
    size_t start = ed_json_skip(text, 0);
    ed_item item = {.key = start, .value = start, .end = strlen(text)};
    bool on_one_line = false;
    for (; *path && text[item.value] == '{' && !is_empty(text, item.value); path++) {
        if (!ed_json_find(text, item.value, *path, &item)) {
            return insert(&self, item.value, path);
        }
        on_one_line = !starts_a_line(text, &item);
    }
    if (strchr("[{", text[item.value]) && !is_empty(text, item.value)) {
        on_one_line = !holds(text, item.value, item.end, '\n');
    }
    return replace(self, &item, path, on_one_line);
}

// Removing

static bool find_before(const char* text, size_t object, const ed_item* item, ed_item* before)
{
    bool found = false;
    for (ed_item other = {.next = object + 1}; ed_json_next(text, &other) && other.key < item->key;) {
        *before = other;
        found = true;
    }
    return found;
}

static char* splice_over(char* text, size_t from, size_t to)
{
    memmove(text + from, text + to, strlen(text + to) + 1);
    return text;
}

// The text is changed from the back.
void ed_json_cut(char* text, size_t object, const ed_item* item)
{
    ed_item before = {0};
    ed_item after = *item;
    bool has_before = find_before(text, object, item, &before);
    bool has_after = ed_json_next(text, &after);
    bool has_comments = holds(text, item->lead, item->key, '/') || holds(text, item->end, item->next, '/');
    char following = text[after.lead + strspn(text + after.lead, " \t")];
    bool ends_its_line = following == '\r' || following == '\n';
    if (has_after && !ends_its_line && !holds(text, item->end, after.key, '/')) {
        splice_over(text, item->key, after.key);
    } else if (has_comments || (before.next > before.remark && !ends_its_line)) {
        splice_over(text, item->remark - item->has_comma, item->remark);
        splice_over(text, item->key, item->end);
    } else {
        splice_over(text, item->lead, item->next);
    }
    if (has_before && !item->has_comma) {
        splice_over(text, before.remark - 1, before.remark);
    }
}

static void remove_within(char* text, size_t object, ed_path path, size_t kept)
{
    ed_item item;
    if (path[1] && ed_json_find(text, object, *path, &item) && text[item.value] == '{' &&
        !is_empty(text, item.value)) {
        remove_within(text, item.value, path + 1, kept - (kept > 0));
        if (kept > 0 || !is_empty(text, item.value)) {
            return;
        }
    } else if (path[1] || !ed_json_find(text, object, *path, &item)) {
        return;
    }
    while (ed_json_find(text, object, *path, &item)) {
        ed_json_cut(text, object, &item);
    }
    if (is_empty(text, object)) {
        splice_over(text, object + 1, ed_json_skip(text, object + 1));
    }
}

char* ed_json_remove(const char* text, ed_path path, size_t kept)
{
    char* copy = pni_copy_text(text);
    remove_within(copy, ed_json_skip(copy, 0), path, kept);
    return copy;
}

// References

typedef struct redirection {
    const char* text;
    ed_redirect_fn* redirect;
    void* context;
    pni_buffer out;
    size_t copied;
} redirection;

static void put_instead(redirection* self, const ed_item* item, const pni_value* value)
{
    char* text = format(value, NULL, "");
    pni_buffer_add(&self->out, self->text + self->copied, item->value - self->copied);
    add(&self->out, text);
    self->copied = item->end;
    free(text);
}

static void redirect_value(redirection* self, const ed_item* container);

static void redirect_within(redirection* self, size_t start)
{
    for (ed_item item = {.next = start + 1};
         strchr("[{", self->text[start]) && ed_json_next(self->text, &item);) {
        redirect_value(self, &item);
    }
}

static void redirect_value(redirection* self, const ed_item* container)
{
    const char* text = self->text;
    ed_item item = {.next = container->value + 1};
    char* id =
        ed_json_find(text, container->value, PNI_ACTOR_KEY, &item) ? ed_json_string(text, item.value) : NULL;
    if (!id) {
        redirect_within(self, container->value);
        return;
    }
    char* new_id = self->redirect(self->context, id);
    if (!new_id) {
        put_instead(self, container, &(pni_value){0});
    } else if (strcmp(id, new_id) != 0) {
        pni_value value = pni_value_text(new_id);
        put_instead(self, &item, &value);
    }
    free(new_id);
    free(id);
}

char* ed_json_redirect(const char* text, ed_redirect_fn* redirect, void* context)
{
    redirection self = {text, redirect, context};
    if (strstr(text, PNI_ACTOR_KEY)) {
        redirect_within(&self,
                        ed_json_skip(text, 0)); // an actor's entry is no reference, whatever keys it has
    }
    add(&self.out, text + self.copied);
    return pni_buffer_finish(&self.out).data;
}
