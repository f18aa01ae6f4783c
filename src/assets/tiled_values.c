// The importer's way to files, to the members of their nodes, and to the log.
#include "assets/tiled_import.h"
#include "ecs/world.h"

#include <math.h>
#include <stdio.h>

// Far enough for any map, and near enough that sums and products of a few stay finite as floats.
#define MAX_NUMBER 1e12

static void describe(const pni_import* in, pn_error* error, int line, const char* format, va_list arguments)
{
    char* message = pni_format_list(format, arguments);
    if (in->layer) {
        pni_fail_at(error, in->file, line, "layer \"%.64s\": %s", in->layer, message);
    } else {
        pni_fail_at(error, in->file, line, "%s", message);
    }
    free(message);
}

bool pni_import_fail(pni_import* in, const pni_value* at, const char* format, ...)
{
    if (!in->failed) {
        va_list arguments;
        va_start(arguments, format);
        describe(in, &in->error, at ? at->line : 0, format, arguments);
        va_end(arguments);
    }
    in->failed = true;
    return false;
}

void pni_import_report(pni_import* in, pn_log_level level, int line, const char* format, ...)
{
    pn_error flaw;
    va_list arguments;
    va_start(arguments, format);
    describe(in, &flaw, line, format, arguments);
    va_end(arguments);
    if (!in->failed) {
        pni_report_error(in->world, level, &flaw);
    }
}

bool pni_import_is_news(pni_import* in, const void* subject)
{
    bool is_news = !pni_map_find(&in->reported, (const void*)&subject, sizeof subject);
    pni_map_insert(&in->reported, (const void*)&subject, sizeof subject, in);
    return is_news;
}

// Files

static bool parse_either(const pni_bytes* bytes, pni_document* document, pn_error* error)
{
    size_t first = 0;
    while (first < bytes->size && (!bytes->data[first] || !strchr("<{[/", bytes->data[first]))) {
        first++;
    }
    return bytes->data[first] == '<' ? pni_tiled_parse_xml(bytes, document, error)
                                     : pni_json_parse(bytes->data, bytes->size, document, error);
}

// Before 1.0, and in some tilesets since, there is no "type".
static const char* kind_of(const pni_value* root)
{
    const pni_value* type = pni_value_member(root, "type");
    if (type && type->kind == PNI_STRING) {
        return type->string;
    }
    if (pni_value_member(root, "tilewidth")) {
        return pni_value_member(root, "layers") ? "map" : "tileset";
    }
    return pni_value_member(root, "object") ? "template" : "";
}

bool pni_import_parse(pni_import* in, const pni_bytes* bytes, const char* kind, pni_document* document)
{
    pn_error error;
    if (strspn(bytes->data, " \t\r\n") == bytes->size) {
        return pni_import_fail(in, NULL, "the file is empty; save the %s again in Tiled", kind);
    }
    if (!parse_either(bytes, document, &error)) {
        return pni_import_fail(in, &(pni_value){.line = error.line}, "%s", error.message);
    }
    const char* found = kind_of(&document->root);
    if (strcmp(found, kind) == 0) {
        return true;
    }
    if (strcmp(found, "map") == 0 || strcmp(found, "tileset") == 0 || strcmp(found, "template") == 0) {
        pni_import_fail(in, NULL, "this is a %s, not a %s", found, kind);
    } else {
        pni_import_fail(in, NULL, "this is not a %s from Tiled", kind);
    }
    pni_document_free(document);
    return false;
}

bool pni_tiled_may_be_map(pn_world* world, const char* path)
{
    pn_error error;
    pni_bytes bytes;
    pni_document document;
    if (!pni_has_suffix(path, ".json") ||
        !pni_project_read(pni_project_of(world), path, pni_tiled_reader.shelf.size_limit, &bytes, &error)) {
        return true;
    }
    bool may_be = true;
    if (parse_either(&bytes, &document, &error)) {
        may_be = strcmp(kind_of(&document.root), "map") == 0;
        pni_document_free(&document);
    }
    free(bytes.data);
    return may_be;
}

const char* pni_import_locate(pni_import* in, const char* name)
{
    pni_project* project = pni_project_of(in->world);
    char* found = pni_project_follow(project, in->file, name);
    char* path = pni_map_get(&in->paths, found);
    if (!path) {
        path = pni_arena_text(&in->map->arena, found, strlen(found));
        pni_map_set(&in->paths, path, path);
        pni_push(in->map->sources, ((pni_tiled_source){path, pni_project_stamp(project, path)}));
    }
    free(found);
    return path;
}

const char* pni_import_file(pni_import* in, const char* path, const char* kind, pni_import_fn* read,
                            void* result)
{
    if (in->failed) {
        return "";
    }
    const char* file = in->file;
    const char* layer = in->layer;
    in->file = path;
    in->layer = NULL;
    pni_bytes bytes;
    pni_document document;
    pni_project_witness(in->world, PNI_USE_READ, path);
    in->failed = !pni_project_read(pni_project_of(in->world), path, pni_tiled_reader.shelf.size_limit, &bytes,
                                   &in->error);
    if (!in->failed) {
        if (pni_import_parse(in, &bytes, kind, &document)) {
            read(in, &document.root, result);
            pni_document_free(&document);
        }
        free(bytes.data);
    }
    in->file = file;
    in->layer = layer;
    if (!in->failed) {
        return NULL;
    }
    in->failed = false;
    char* place = pni_place(in->error.file, in->error.line);
    char* text = pni_format("%s%s", place, in->error.message);
    const char* problem = pni_arena_text(&in->map->arena, text, strlen(text));
    free(place);
    free(text);
    return problem;
}

// Members

// Null, and an empty attribute, count as none.
static const pni_value* given(const pni_value* node, const char* key)
{
    const pni_value* member = pni_value_member(node, key);
    bool is_empty = !member || member->kind == PNI_NULL || (member->kind == PNI_STRING && member->count == 0);
    return is_empty ? NULL : member;
}

static void refuse(pni_import* in, const pni_value* member, const char* wanted)
{
    if (member->kind == PNI_STRING) {
        pni_import_fail(in, member, "\"%.64s\" must be %s, not \"%.64s\"", member->key, wanted,
                        member->string);
    } else {
        bool is_number = member->kind == PNI_INTEGER || member->kind == PNI_NUMBER;
        pni_import_fail(in, member, "\"%.64s\" must be %s, not %s", member->key, wanted,
                        is_number ? pni_json_digits(member).text : pni_value_noun(member->kind));
    }
}

static bool to_number(const pni_value* value, double* number)
{
    return value->kind == PNI_STRING ? pni_parse_number(value->string, number)
                                     : pni_value_to_number(value, number);
}

double pni_import_number(pni_import* in, const pni_value* node, const char* key, double otherwise)
{
    const pni_value* member = given(node, key);
    double number = otherwise;
    if (member && !(to_number(member, &number) && fabs(number) <= MAX_NUMBER)) {
        refuse(in, member, "a number within 1e12 of 0");
        return otherwise;
    }
    return number;
}

int64_t pni_import_integer(pni_import* in, const pni_value* node, const char* key, int64_t otherwise,
                           int64_t least, int64_t most)
{
    const pni_value* member = given(node, key);
    double number = (double)otherwise;
    if (!member && otherwise < least) {
        pni_import_fail(in, node, "\"%s\" is missing", key);
        return least;
    }
    if (member && !(to_number(member, &number) && number >= (double)least && number <= (double)most &&
                    number == trunc(number))) {
        char wanted[80];
        snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)least,
                 (long long)most);
        refuse(in, member, wanted);
        return PNI_MAX(otherwise, least);
    }
    return (int64_t)number;
}

pn_vec2 pni_import_pair(pni_import* in, const pni_value* node, const char* x, const char* y,
                        pn_vec2 otherwise)
{
    pn_vec2 pair = {.x = (float)pni_import_number(in, node, x, otherwise.x)};
    pair.y = (float)pni_import_number(in, node, y, otherwise.y);
    return pair;
}

bool pni_import_flag(pni_import* in, const pni_value* node, const char* key, bool otherwise)
{
    const pni_value* member = given(node, key);
    double number;
    if (!member) {
        return otherwise;
    }
    if (member->kind == PNI_BOOLEAN || member->kind == PNI_OBJECT) {
        return member->kind == PNI_OBJECT || member->boolean; // <ellipse/> says so by being there
    }
    if (to_number(member, &number)) {
        return number != 0;
    }
    bool is_true = member->kind == PNI_STRING && pni_same_word(member->string, "true");
    if (!is_true && !(member->kind == PNI_STRING && pni_same_word(member->string, "false"))) {
        refuse(in, member, "true or false");
    }
    return is_true;
}

bool pni_tiled_parse_color(const char* text, pn_color* color)
{
    text += text[0] == '#';
    size_t length = strlen(text);
    if ((length != 6 && length != 8) || strspn(text, "0123456789abcdefABCDEF") != length) {
        return false;
    }
    unsigned long bits = strtoul(text, NULL, 16);
    *color = (pn_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                        length == 8 ? (uint8_t)(bits >> 24) : UINT8_MAX};
    return true;
}

pn_color pni_import_color(pni_import* in, const pni_value* node, const char* key, pn_color otherwise)
{
    const pni_value* member = given(node, key);
    if (member && !(member->kind == PNI_STRING && pni_tiled_parse_color(member->string, &otherwise))) {
        refuse(in, member, "a colour such as #ff8000");
    }
    return otherwise;
}

const char* pni_import_text(pni_import* in, const pni_value* node, const char* key, const char* otherwise)
{
    const pni_value* member = given(node, key);
    if (member && member->kind == PNI_STRING) {
        return pni_arena_text(&in->map->arena, member->string, member->count);
    }
    if (member) {
        refuse(in, member, "a string");
    }
    return otherwise;
}

int pni_import_choice(pni_import* in, const pni_value* node, const char* key, const char* const* words)
{
    const pni_value* member = given(node, key);
    if (!member) {
        return 0;
    }
    for (int i = 0; member->kind == PNI_STRING && words[i]; i++) {
        if (pni_same_word(words[i], member->string)) {
            return i;
        }
    }
    pni_buffer wanted = {0};
    for (int i = 0; words[i]; i++) {
        pni_buffer_print(&wanted, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    }
    pni_bytes text = pni_buffer_finish(&wanted);
    refuse(in, member, text.data);
    free(text.data);
    return 0;
}

pni_value pni_import_list(pni_import* in, const pni_value* node, const char* key)
{
    const pni_value* member = given(node, key);
    if (member && member->kind != PNI_LIST) {
        refuse(in, member, "a list");
    }
    return member && member->kind == PNI_LIST ? *member : (pni_value){.kind = PNI_LIST};
}
