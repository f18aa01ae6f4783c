// Reading the descriptions of the bindings.
#include "cli/describe/lua_api.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/native.h"

#include <string.h>

extern const pni_embedded pni_lua_description_files[];

const char* pni_lua_descriptions(void)
{
    return (const char*)pni_lua_description_files->data;
}

const char* pni_lua_api_format(pni_lua_api* api, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char* text = pni_format_list(format, arguments);
    va_end(arguments);
    const char* kept = pni_arena_text(&api->arena, text, strlen(text));
    free(text);
    return kept;
}

bool pni_is_lua_word(const char* text)
{
    static const char* const keywords[] = {
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    for (size_t i = 0; i < PNI_COUNT(keywords); i++) {
        if (strcmp(text, keywords[i]) == 0) {
            return false;
        }
    }
    return text[0] && !strchr("0123456789", text[0]) && !text[strspn(text, PNI_IDENTIFIER_CHARACTERS)];
}

// One description

typedef struct reader {
    pni_lua_api* api;
    const char* at;
} reader;

static bool take(reader* self, const char* text)
{
    bool is_there = strncmp(self->at, text, strlen(text)) == 0;
    self->at += is_there ? strlen(text) : 0;
    return is_there;
}

static const char* take_span(reader* self, size_t length)
{
    self->at += length;
    return pni_arena_text(&self->api->arena, self->at - length, length);
}

static const char* take_word(reader* self)
{
    return take_span(self, strspn(self->at, PNI_IDENTIFIER_CHARACTERS));
}

// Up to the doc, or to a comma or a closing bracket that is not within the type.
static const char* take_type(reader* self)
{
    size_t length = 0;
    for (int depth = 0; self->at[length] && strncmp(self->at + length, " -- ", 4) != 0; length++) {
        char next = self->at[length];
        depth += (strchr("([{<", next) != NULL) - (strchr(")]}>", next) != NULL);
        if (depth < 0 || (depth == 0 && next == ',')) {
            break;
        }
    }
    return take_span(self, length);
}

// The rest of `(x, y: number, z?: number)`, where a name without a type has that of the next.
static bool take_slots(reader* self, pni_lua_slots* slots)
{
    if (take(self, ")")) {
        return true;
    }
    size_t typed = 0;
    do {
        pni_lua_slot slot = {take(self, "...") ? "..." : take_word(self)};
        slot.optional = take(self, "?");
        pni_push(*slots, slot);
        const char* type = take(self, ": ") ? take_type(self) : "";
        for (; type[0] && typed < slots->count; typed++) {
            slots->items[typed].type = type;
        }
        if (!slot.name[0]) {
            return false;
        }
    } while (take(self, ", "));
    return take(self, ")") && typed == slots->count;
}

static bool take_signature(reader* self, pni_lua_name* name)
{
    if (!take_slots(self, &name->parameters)) {
        return false;
    }
    if (take(self, ": (")) {
        return take_slots(self, &name->results);
    }
    if (take(self, ": ")) {
        pni_push(name->results, ((pni_lua_slot){"", take_type(self)}));
        return name->results.items[0].type[0] != '\0';
    }
    return true;
}

// `Owner.name`, `Owner:name` or a global, and its type or its signature.
static bool take_member(reader* self, pni_lua_name* name)
{
    name->name = take_word(self);
    bool is_method = self->at[0] == ':' && self->at[1] != ' ';
    if (take(self, is_method ? ":" : ".")) {
        name->owner = name->name;
        name->name = take(self, "[string]") ? "[string]" : take_word(self);
    }
    if (take(self, "(")) {
        name->sort = is_method ? PNI_LUA_METHOD : PNI_LUA_FUNCTION;
        return name->name[0] && take_signature(self, name);
    }
    name->sort = PNI_LUA_FIELD;
    name->optional = take(self, "?");
    name->type = take(self, ": ") ? take_type(self) : "";
    return !is_method && name->name[0] && name->type[0];
}

static bool take_declaration(reader* self, pni_lua_name* name)
{
    if (take(self, "namespace ")) {
        name->sort = PNI_LUA_NAMESPACE;
    } else if (take(self, "class ")) {
        name->sort = PNI_LUA_CLASS;
    } else if (take(self, "alias ")) {
        name->sort = PNI_LUA_ALIAS;
    } else {
        return take_member(self, name);
    }
    name->owner = take_word(self);
    if (name->sort != PNI_LUA_NAMESPACE && take(self, name->sort == PNI_LUA_CLASS ? ": " : " = ")) {
        name->type = take_type(self);
    }
    return name->owner[0] && (name->sort != PNI_LUA_ALIAS || name->type[0]);
}

static void replace_self(const pni_lua_slots* slots, const char* owner)
{
    for (size_t i = 0; i < slots->count; i++) {
        if (strcmp(slots->items[i].type, "Self") == 0) {
            slots->items[i].type = owner;
        }
    }
}

// `A|B:name()` is a member of each, whose own class its type `Self` stands for.
static bool add_description(pni_lua_api* api, const char* text)
{
    reader self = {api, text};
    const char* owners_end = text + strspn(text, PNI_IDENTIFIER_CHARACTERS "|");
    const char* first = take_word(&self);
    if (take(&self, "|")) {
        return add_description(api, pni_lua_api_format(api, "%s%s", first, owners_end)) &&
               add_description(api, self.at);
    }
    self.at = text;
    pni_push(api->names, ((pni_lua_name){.owner = "", .name = "", .type = "", .doc = ""}));
    pni_lua_name* name = &api->names.items[api->names.count - 1];
    if (!take_declaration(&self, name) || !take(&self, " -- ")) {
        return false;
    }
    replace_self(&name->parameters, name->owner);
    replace_self(&name->results, name->owner);
    name->doc = take_span(&self, strlen(self.at));
    return name->doc[0] != '\0';
}

// All of them

// An indented line goes on with the one before it.
static char* take_description(const char** text)
{
    pni_buffer joined = {0};
    do {
        size_t indent = strspn(*text, " ");
        size_t length = strcspn(*text + indent, "\n");
        pni_buffer_print(&joined, "%s%.*s", indent > 0 ? " " : "", (int)length, *text + indent);
        *text += indent + length;
        *text += **text == '\n';
    } while (**text == ' ');
    return pni_buffer_finish(&joined).data;
}

bool pni_lua_api_parse(pni_lua_api* api, const char* descriptions, pn_error* error)
{
    bool is_sound = true;
    while (is_sound && *descriptions) {
        char* text = take_description(&descriptions);
        is_sound =
            add_description(api, text) ||
            pni_fail(error, "this description in src/lua is not of the form `NAME: TYPE -- DOC`: %s", text);
        free(text);
    }
    return is_sound;
}

static int compare_names(const void* left, const void* right)
{
    const pni_lua_name *a = left, *b = right;
    const int orders[] = {strcmp(a->owner, b->owner), (int)a->sort - (int)b->sort, strcmp(a->name, b->name),
                          (int)a->parameters.count - (int)b->parameters.count, strcmp(a->doc, b->doc)};
    size_t i = 0;
    while (orders[i] == 0 && i + 1 < PNI_COUNT(orders)) {
        i++;
    }
    return orders[i];
}

void pni_lua_api_sort(pni_lua_api* api)
{
    pni_sort(api->names.items, api->names.count, sizeof *api->names.items, compare_names);
}

const pni_lua_name* pni_lua_api_find(const pni_lua_api* api, pni_lua_sort sort, const char* owner,
                                     const char* name)
{
    for (size_t i = 0; i < api->names.count; i++) {
        const pni_lua_name* each = &api->names.items[i];
        if (each->sort == sort && strcmp(each->owner, owner) == 0 && strcmp(each->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

// Only a whole name counts, and none in quotes or after a dot.
static const char* renamed(pni_lua_api* api, const char* type, const char* from, const char* to)
{
    for (const char* at = type; (at = strstr(at, from)); at++) {
        const char* rest = at + strlen(from);
        bool starts = at == type || !strchr(PNI_IDENTIFIER_CHARACTERS ".\"", at[-1]);
        if (starts && strspn(rest, PNI_IDENTIFIER_CHARACTERS) == 0) {
            return pni_lua_api_format(api, "%.*s%s%s", (int)(at - type), type, to,
                                      renamed(api, rest, from, to));
        }
    }
    return type;
}

static void rename_in_slots(pni_lua_api* api, const pni_lua_slots* slots, const char* from, const char* to)
{
    for (size_t i = 0; i < slots->count; i++) {
        slots->items[i].type = renamed(api, slots->items[i].type, from, to);
    }
}

void pni_lua_api_rename(pni_lua_api* api, const char* from, const char* to)
{
    for (size_t i = 0; i < api->names.count; i++) {
        pni_lua_name* name = &api->names.items[i];
        if (name->sort != PNI_LUA_NAMESPACE && name->sort != PNI_LUA_FUNCTION) {
            name->owner = renamed(api, name->owner, from, to);
        }
        name->type = renamed(api, name->type, from, to);
        rename_in_slots(api, &name->parameters, from, to);
        rename_in_slots(api, &name->results, from, to);
    }
}

bool pni_lua_api_has_type(const pni_lua_api* api, const char* name)
{
    return pni_lua_api_find(api, PNI_LUA_CLASS, name, "") || pni_lua_api_find(api, PNI_LUA_ALIAS, name, "");
}

void pni_lua_api_make_way(pni_lua_api* api, const char* name)
{
    if (pni_lua_api_has_type(api, name)) {
        pni_lua_api_rename(api, name, pni_lua_api_format(api, "pinion.%s", name));
    }
}

void pni_lua_api_free(pni_lua_api* api)
{
    for (size_t i = 0; i < api->names.count; i++) {
        free(api->names.items[i].parameters.items);
        free(api->names.items[i].results.items);
    }
    free(api->names.items);
    pni_arena_free(&api->arena);
}
