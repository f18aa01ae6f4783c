#include "base/log.h"
#include "ecs/field.h"
#include "ecs/type_file.h"

#include <math.h>
#include <stdalign.h>
#include <string.h>

enum {
    MOST_TYPES = 1024,
    MOST_FIELDS = 512,
    MOST_CHOICES = 4096,
    LARGEST_STRUCT = 1 << 20,
    DEEPEST_LIST = 16,
    MOST_VISITS = 1000000,
};

// The first failure stands, and what is read after it is harmless and is dropped.
typedef struct reader {
    pni_type_file* file;
    pn_error* error;
    bool has_failed;
    size_t visits;
} reader;

static void require(reader* self, bool holds, int line, const char* subject, const char* problem)
{
    if (!holds && !self->has_failed) {
        self->has_failed = true;
        pni_fail_at(self->error, NULL, line, "\"%.64s\" %s", subject, problem);
    }
}

static void require_at_most(reader* self, bool holds, int line, const char* subject, const char* problem,
                            size_t most)
{
    if (!holds) {
        char* whole = pni_format("%s; the limit is %zu", problem, most);
        require(self, false, line, subject, whole);
        free(whole);
    }
}

// Members. One that is absent is zero.

static const pni_value* member_of(reader* self, const pni_value* object, const char* key, pni_value_kind kind)
{
    const pni_value* value = pni_value_member(object, key);
    require(self, !value || value->kind == kind, object->line, key, "has the wrong kind of value");
    return value && value->kind == kind ? value : NULL;
}

static size_t read_whole(reader* self, const pni_value* object, const char* key, int64_t most)
{
    const pni_value* value = member_of(self, object, key, PNI_INTEGER);
    int64_t number = value ? value->integer : 0;
    require_at_most(self, number >= 0 && number <= most, object->line, key, "is out of range", (size_t)most);
    return (size_t)PNI_CLAMP(number, 0, most);
}

static const char* read_text(reader* self, const pni_value* object, const char* key)
{
    const pni_value* value = member_of(self, object, key, PNI_STRING);
    return value ? value->string : NULL;
}

static const char* read_name(reader* self, const pni_value* object)
{
    const char* name = read_text(self, object, "name");
    require(self, name && name[0], object->line, "name", "is missing");
    return name ? name : "";
}

static double read_number(reader* self, const pni_value* object, const char* key)
{
    const pni_value* value = pni_value_member(object, key);
    double number = 0;
    if (value && !pni_value_to_number(value, &number)) {
        const char* word = value->kind == PNI_STRING ? value->string : "";
        require(self, strcmp(word + (word[0] == '-'), "inf") == 0, value->line, key, "is no number");
        return word[0] == '-' ? -INFINITY : INFINITY;
    }
    return number;
}

static pni_value read_list(reader* self, const pni_value* object, const char* key, size_t most)
{
    const pni_value* list = member_of(self, object, key, PNI_LIST);
    require_at_most(self, !list || list->count <= most, object->line, key, "has too many items", most);
    return list && list->count <= most ? *list : (pni_value){0};
}

// Fields

static const char* const* read_choices(reader* self, const pni_value* object, size_t* count)
{
    pni_value list = read_list(self, object, "choices", MOST_CHOICES);
    const char** choices = pni_arena_alloc(&self->file->document.arena, (list.count + 1) * sizeof *choices);
    for (size_t i = 0; i < list.count; i++) {
        require(self, list.items[i].kind == PNI_STRING, list.line, "choices", "must be words");
        choices[i] = list.items[i].kind == PNI_STRING ? list.items[i].string : "";
    }
    *count = list.count;
    return list.count ? choices : NULL;
}

static bool numbers_fit(const pn_field* field, size_t choice_count)
{
    switch (field->kind) {
    case PN_ENUM:
        return field->initial >= 0 && field->initial < (double)choice_count;
    case PN_COLOR:
        return field->initial >= 0 && field->initial <= UINT32_MAX;
    case PN_INT:
        return field->initial >= INT32_MIN && field->initial <= UINT32_MAX &&
               (!choice_count || (field->max >= INT32_MIN && field->max + (double)choice_count < INT32_MAX));
    default:
        return true;
    }
}

static pn_field read_field(reader* self, const pni_value* object)
{
    pn_field field = {.name = read_name(self, object)};
    field.kind = (pn_field_kind)read_whole(self, object, "kind", PN_LIST);
    field.size = pni_field_size(field.kind);
    field.offset = read_whole(self, object, "offset", LARGEST_STRUCT);
    field.initial = read_number(self, object, "initial");
    field.min = read_number(self, object, "min");
    field.max = read_number(self, object, "max");
    field.precision = read_number(self, object, "precision");
    field.unit = read_text(self, object, "unit");
    field.doc = read_text(self, object, "doc");
    field.asset = (pn_asset_kind)read_whole(self, object, "asset", PN_ASSET_MODEL);
    field.flags = (unsigned)read_whole(self, object, "flags", UINT32_MAX);
    size_t choice_count = 0;
    if (field.kind == PN_INT || field.kind == PN_ENUM) {
        field.choices = read_choices(self, object, &choice_count);
    }
    if (field.kind == PN_LIST) {
        size_t index =
            read_whole(self, object, "element", (int64_t)self->file->count + PNI_PLAIN_ITEM_COUNT - 1);
        field.element = index < PNI_PLAIN_ITEM_COUNT ? pni_plain_items[index]
                                                     : &self->file->types[index - PNI_PLAIN_ITEM_COUNT];
    }
    require(self, numbers_fit(&field, choice_count), object->line, field.name,
            "has a default or a range that does not suit its kind");
    return field;
}

static size_t alignment_of(pn_field_kind kind)
{
    return kind == PN_TEXT || kind == PN_LIST    ? alignof(void*)
           : kind == PN_ENTITY                   ? alignof(pn_entity)
           : kind == PN_BOOL || kind == PN_COLOR ? 1
                                                 : alignof(float);
}

// Any bits will do for it, so it may share them with another such field.
static bool is_numeric(pn_field_kind kind)
{
    return kind != PN_TEXT && kind != PN_LIST && kind != PN_ENTITY && kind != PN_BOOL;
}

// A pointer that another field could write, or that two would free, must never get through.
static bool has_own_bytes(const pn_field* fields, const pn_field* field)
{
    bool is_alias = field->flags & PN_FIELD_ALIAS;
    bool is_covered = false;
    for (const pn_field* other = fields; other < field; other++) {
        bool overlaps =
            other->offset < field->offset + field->size && field->offset < other->offset + other->size;
        bool is_twin = is_alias && other->offset == field->offset && other->kind == field->kind &&
                       other->element == field->element;
        if (overlaps && !is_twin && !(is_numeric(other->kind) && is_numeric(field->kind))) {
            return false;
        }
        is_covered |= overlaps;
    }
    return is_covered || !is_alias || is_numeric(field->kind);
}

static void read_type(reader* self, const pni_value* object, pn_type* type, bool is_component)
{
    type->name = read_name(self, object);
    type->doc = read_text(self, object, "doc");
    type->size = read_whole(self, object, "size", LARGEST_STRUCT);
    type->replicated = read_whole(self, object, "replicated", 1);
    type->makes_image = read_text(self, object, "makes_image");
    pni_value list = read_list(self, object, "fields", MOST_FIELDS);
    pn_field* fields = pni_arena_alloc(&self->file->document.arena, (list.count + 1) * sizeof *fields);
    type->fields = fields;
    for (size_t i = 0; i < list.count; i++) {
        pn_field* field = &fields[i];
        *field = read_field(self, &list.items[i]);
        int line = list.items[i].line;
        size_t alignment = alignment_of(field->kind);
        require(self,
                field->offset + field->size <= type->size && field->offset % alignment == 0 &&
                    type->size % alignment == 0,
                line, field->name, "does not fit its struct");
        require(self, has_own_bytes(fields, field), line, field->name, "shares its bytes wrongly");
        require(self,
                !is_component || (strcmp(field->name, "type") != 0 && strcmp(field->name, "enabled") != 0),
                line, field->name, "cannot be the name of a field");
    }
}

// Lists

// It takes every way that pni_type_check will, and so bounds the time that that takes.
static void check_lists(reader* self, const pn_type** way, size_t depth)
{
    const pn_type* type = way[depth];
    for (const pn_field* field = type->fields; field->name && !self->has_failed; field++) {
        require(self, ++self->visits < MOST_VISITS && depth < DEEPEST_LIST, 0, type->name,
                "has too many lists within lists");
        if (field->kind != PN_LIST || self->has_failed) {
            continue;
        }
        require(self, field->element->size > 0, 0, field->name, "is a list of nothing");
        bool is_bare_loop = true;
        size_t outer = depth + 1;
        while (outer > 0 && way[outer - 1] != field->element) {
            is_bare_loop &= pni_is_bare(way[--outer]);
        }
        if (outer > 0) {
            require(self, !is_bare_loop || !pni_is_bare(field->element), 0, field->name,
                    "is a list of itself");
        } else {
            way[depth + 1] = field->element;
            check_lists(self, way, depth + 1);
        }
    }
}

bool pni_type_file_read(const char* text, size_t size, pni_type_file* file, pn_error* error)
{
    *file = (pni_type_file){0};
    if (!pni_json_parse(text, size, &file->document, error)) {
        return false;
    }
    reader self = {file, error};
    const pni_value* root = &file->document.root;
    require(&self, read_whole(&self, root, "version", INT32_MAX) == PNI_TYPE_FILE_VERSION, root->line,
            "version", "is not this engine's");
    pni_value list = read_list(&self, root, "types", MOST_TYPES);
    file->count = list.count;
    file->component_count = read_whole(&self, root, "components", (int64_t)list.count);
    file->types = pni_arena_alloc(&file->document.arena, (list.count + 1) * sizeof *file->types);
    for (size_t i = 0; i < file->count && !self.has_failed; i++) {
        read_type(&self, &list.items[i], &file->types[i], i < file->component_count);
    }
    for (size_t i = 0; i < file->count && !self.has_failed; i++) {
        const pn_type* way[DEEPEST_LIST + 1] = {&file->types[i]};
        check_lists(&self, way, 0);
    }
    if (self.has_failed) {
        pni_document_free(&file->document);
        *file = (pni_type_file){0};
    }
    return !self.has_failed;
}
