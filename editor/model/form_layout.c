// A project's own inspector for a type is the file editor/TYPE.json: {"rows": [...]}. Each row has a "field",
// a "heading", a "note" or a "button". The fields that it leaves out follow.
#include "assets/assets.h"
#include "model/form.h"

static const char* text_member(const pni_value* object, const char* key, const char* otherwise)
{
    const pni_value* member = pni_value_member(object, key);
    return member && member->kind == PNI_STRING ? member->string : otherwise;
}

static const pni_value* member_of_kind(const pni_value* object, const char* key, pni_value_kind kind)
{
    const pni_value* member = pni_value_member(object, key);
    return member && member->kind == kind ? member : NULL;
}

static bool is_set(const pni_value* object, const char* key)
{
    const pni_value* member = member_of_kind(object, key, PNI_BOOLEAN);
    return member && member->boolean;
}

static ed_form_row problem(ed_form* form, const char* path, int line, const char* message)
{
    char* text = pni_format("%s:%d: %s", path, line, message);
    ed_form_row row = {ED_ROW_PROBLEM, pni_arena_text(&form->arena, text, strlen(text))};
    free(text);
    return row;
}

static void dress_text(pn_field* field, const pni_value* def, pni_arena* arena)
{
    for (pn_asset_kind kind = PN_ASSET_IMAGE; kind <= PNI_LAST_ASSET_KIND; kind++) {
        field->asset = pni_same_word(pni_reader_of(kind)->shelf.noun, text_member(def, "asset", ""))
                           ? kind
                           : field->asset;
    }
    const pni_value* choices = member_of_kind(def, "choices", PNI_LIST);
    if (choices && field->kind == PN_TEXT) {
        const char** words = pni_arena_alloc(arena, (choices->count + 1) * sizeof *words);
        for (size_t i = 0; i < choices->count; i++) {
            words[i] = choices->items[i].kind == PNI_STRING ? choices->items[i].string : "";
        }
        field->kind = PN_ENUM;
        field->choices = words;
    }
}

static ed_form_row dressed(ed_form_row row, const pni_value* def, pni_arena* arena)
{
    row.label = text_member(def, "label", row.label);
    row.field.doc = text_member(def, "doc", row.field.doc);
    row.field.unit = text_member(def, "unit", row.field.unit);
    row.is_slider = is_set(def, "slider");
    row.is_hidden = is_set(def, "hidden");
    const pni_value* min = pni_value_member(def, "min");
    const pni_value* max = pni_value_member(def, "max");
    if (min && max) {
        pni_value_to_number(min, &row.field.min);
        pni_value_to_number(max, &row.field.max);
    }
    if (row.field.kind == PN_FLOAT && !row.declared && is_set(def, "whole")) {
        row.field.kind = PN_INT;
    }
    dress_text(&row.field, def, arena);
    return row;
}

// A row that is taken from the section loses its name there.
static ed_form_row read_row(ed_form* form, ed_form_section* section, const pni_value* def, const char* path)
{
    const char* name = text_member(def, "field", NULL);
    ed_form_row* plain = name ? ed_form_find(section, name) : NULL;
    const pni_value* fields = member_of_kind(def, "set", PNI_OBJECT);
    if (plain) {
        ed_form_row row = dressed(*plain, def, &form->arena);
        plain->field.name = NULL;
        return row;
    }
    if (text_member(def, "heading", NULL)) {
        return (ed_form_row){ED_ROW_HEADING, text_member(def, "heading", NULL)};
    }
    if (text_member(def, "note", NULL)) {
        return (ed_form_row){ED_ROW_NOTE, text_member(def, "note", NULL)};
    }
    if (text_member(def, "button", NULL) && fields) {
        return (ed_form_row){ED_ROW_BUTTON, text_member(def, "button", NULL), .value = *fields};
    }
    return problem(form, path, def->line,
                   name ? "the component has no such field, or it is listed twice"
                        : "a row needs a \"field\", a \"heading\", a \"note\", or a \"button\" with \"set\"");
}

static void read_rows(ed_form* form, ed_form_section* section, const pni_value* root, const char* path)
{
    const pni_value* defs = member_of_kind(root, "rows", PNI_LIST);
    if (!defs) {
        pni_push(section->rows, problem(form, path, 1, "it needs a list of \"rows\""));
        return;
    }
    ed_form_section plain = *section;
    memset(&section->rows, 0, sizeof section->rows);
    for (size_t i = 0; i < defs->count; i++) {
        ed_form_row row = read_row(form, &plain, &defs->items[i], path);
        row.when = member_of_kind(&defs->items[i], "when", PNI_OBJECT);
        pni_push(section->rows, row);
    }
    for (size_t i = 0; i < plain.rows.count; i++) {
        if (plain.rows.items[i].field.name) {
            pni_push(section->rows, plain.rows.items[i]);
        }
    }
    free(plain.rows.items);
}

void ed_form_lay_out(ed_form* form, ed_form_section* section)
{
    char* path = pni_format("editor/%s.json", section->type_name);
    char* text = ed_form_read_file(form, path);
    pni_document document;
    pn_error error;
    if (text && pni_json_parse(text, strlen(text), &document, &error)) {
        pni_value root = pni_value_copy(&document.root, &form->arena);
        read_rows(form, section, &root, path);
        pni_document_free(&document);
    } else if (text) {
        pni_push(section->rows, problem(form, path, error.line, error.message));
    }
    free(text);
    free(path);
}
