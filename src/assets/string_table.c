#include "assets/string_table.h"

#include "ecs/world.h"

#include <stdio.h>

#define NAME_KEY "$name"

typedef struct reading {
    pn_world* world;
    const char* path;
    pni_string_table* table;
    char key[PNI_MAX_STRING_KEY + 1];
} reading;

static pni_plural form_named(const char* name)
{
    pni_plural form = 0;
    while (form < PNI_PLURAL_COUNT && strcmp(name, pni_plural_names[form]) != 0) {
        form++;
    }
    return form;
}

static bool is_plural(const pni_value* value)
{
    for (size_t i = 0; value->kind == PNI_OBJECT && i < value->count; i++) {
        if (value->items[i].kind != PNI_STRING || form_named(value->items[i].key) == PNI_PLURAL_COUNT) {
            return false;
        }
    }
    return pni_value_member(value, pni_plural_names[PNI_PLURAL_OTHER]) != NULL;
}

static pni_string* add_string(reading* self, int line, bool listed)
{
    pni_string_table* table = self->table;
    pni_string* string = pni_map_get(&table->by_key, self->key);
    if (string) {
        pn_log_at(self->world, PN_LOG_WARNING, self->path, line, "\"%s\" is given on line %d too", self->key,
                  string->line);
        *string = (pni_string){.key = string->key, .line = line};
        return string;
    }
    string = pni_arena_alloc(&table->document.arena, sizeof *string);
    string->key = pni_arena_text(&table->document.arena, self->key, strlen(self->key));
    string->line = line;
    pni_map_set(&table->by_key, self->key, string);
    if (listed) {
        pni_push(table->strings, string);
    }
    return string;
}

static void add_plural(reading* self, const pni_value* forms)
{
    pni_string* string = add_string(self, forms->line, true);
    string->plural = true;
    for (size_t i = 0; i < forms->count; i++) {
        string->forms[form_named(forms->items[i].key)] = forms->items[i].string;
    }
}

static void read_group(reading* self, const pni_value* group, size_t key_length, bool listed);

static void read_value(reading* self, const pni_value* value, size_t key_length, bool listed)
{
    if (value->kind == PNI_STRING) {
        add_string(self, value->line, listed)->forms[PNI_PLURAL_OTHER] = value->string;
    } else if (is_plural(value)) {
        add_plural(self, value);
        read_group(self, value, key_length, false);
    } else if (value->kind >= PNI_LIST) {
        read_group(self, value, key_length, true);
    } else if (value->kind != PNI_NULL) {
        pn_log_at(self->world, PN_LOG_FAULT, self->path, value->line,
                  "\"%s\" must be text in quotes, or a group of texts, not %s", self->key,
                  pni_value_noun(value->kind));
    }
}

// A "version" that is text is a string like any other.
static bool is_about_the_file(const reading* self, const pni_value* group, const pni_value* member)
{
    return member->key[0] == '$' || (group == &self->table->document.root && member->kind == PNI_INTEGER &&
                                     strcmp(member->key, "version") == 0);
}

static void read_group(reading* self, const pni_value* group, size_t key_length, bool listed)
{
    for (size_t i = 0; i < group->count; i++) {
        const pni_value* item = &group->items[i];
        if (group->kind == PNI_OBJECT && is_about_the_file(self, group, item)) {
            continue;
        }
        char* end = self->key + key_length;
        size_t room = sizeof self->key - key_length;
        const char* dot = key_length ? "." : "";
        int added = group->kind == PNI_OBJECT ? snprintf(end, room, "%s%s", dot, item->key)
                                              : snprintf(end, room, "%s%zu", dot, i + 1);
        if ((size_t)added < room) {
            read_value(self, item, key_length + (size_t)added, listed);
        } else {
            pn_log_at(self->world, PN_LOG_FAULT, self->path, item->line,
                      "the key \"%.40s...\" is longer than %d bytes", self->key, PNI_MAX_STRING_KEY);
        }
    }
}

static void read_name(reading* self)
{
    const pni_value* name = pni_value_member(&self->table->document.root, NAME_KEY);
    if (name && name->kind == PNI_STRING) {
        self->table->name = name->string[0] ? name->string : NULL;
    } else if (name && name->kind != PNI_NULL) {
        pn_log_at(self->world, PN_LOG_FAULT, self->path, name->line,
                  "\"" NAME_KEY "\" must be the language's name in quotes, not %s",
                  pni_value_noun(name->kind));
    }
}

static void* import(pn_world* world, const char* path, const pni_bytes* bytes, pn_error* error)
{
    pni_string_table* table = pni_alloc(sizeof *table);
    if (!pni_document_parse(bytes, &table->document, error)) {
        free(table);
        return NULL;
    }
    if (table->document.first_non_utf8_line) {
        pn_log_at(world, PN_LOG_WARNING, path, table->document.first_non_utf8_line,
                  "this text is not UTF-8, so its accents will be wrong; save the file as UTF-8");
    }
    reading self = {.world = world, .path = path, .table = table};
    read_name(&self);
    read_group(&self, &table->document.root, 0, true);
    return table;
}

static void release(void* data)
{
    pni_string_table* table = data;
    free(table->strings.items);
    pni_map_free(&table->by_key, NULL);
    pni_document_free(&table->document);
    free(table);
}

const pni_reader pni_string_table_reader = {
    .shelf = {"language", "resources/strings", {".json"}, 16 * PNI_MEBIBYTE},
    .import = import,
    .release = release,
};

// Letters of any script count, so that `pinion check` sees a name that was translated by mistake.
static bool is_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') ||
           byte == '_' || (byte & 0x80);
}

const char* pni_placeholder_find(const char* text, size_t* length)
{
    for (const char* open = strchr(text, '{'); open; open = strchr(open + 1, '{')) {
        const char* close = open + 1;
        while (is_name_byte(*close)) {
            close++;
        }
        if (*close == '}' && close > open + 1) {
            *length = (size_t)(close - open) + 1;
            return open;
        }
    }
    return NULL;
}
