#include "assets/document.h"

#include "base/beve.h"
#include "base/log.h"

#include <math.h>

enum {
    NEWEST_VERSION = 1
};

bool pni_document_check_version(const pni_value* root, pn_error* error)
{
    // Games for other engines use "version" for their own, as in "1.2".
    const pni_value* version = pni_value_member(root, "version");
    if (version && version->kind == PNI_INTEGER && version->integer > NEWEST_VERSION) {
        return pni_fail_at(error, NULL, version->line,
                           "the file has \"version\" %lld, and this Pinion reads up to %d",
                           (long long)version->integer, NEWEST_VERSION);
    }
    return true;
}

static bool check_root(const pni_value* root, pn_error* error)
{
    if (root->kind != PNI_OBJECT) {
        return pni_fail_at(error, NULL, root->line, "the file must hold an object in { }, not %s",
                           pni_value_noun(root->kind));
    }
    return pni_document_check_version(root, error);
}

static bool parse(const pni_bytes* bytes, pni_document* document, pn_error* error)
{
    return pni_is_beve(bytes->data, bytes->size) ? pni_beve_parse(bytes->data, bytes->size, document, error)
                                                 : pni_json_parse(bytes->data, bytes->size, document, error);
}

bool pni_document_parse(const pni_bytes* bytes, pni_document* document, pn_error* error)
{
    if (parse(bytes, document, error) && check_root(&document->root, error)) {
        return true;
    }
    pni_document_free(document);
    return false;
}

static void release(void* document)
{
    pni_document_free(document);
    free(document);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    pni_document* document = pni_alloc(sizeof *document);
    if (!pni_document_parse(bytes, document, error)) {
        free(document);
        return NULL;
    }
    if (document->first_non_utf8_line) {
        pni_fail_at(error, NULL, document->first_non_utf8_line,
                    "this text is not UTF-8, so its accents will be wrong; save the file as UTF-8");
    }
    return document;
}

const pni_reader pni_config_reader = {
    .shelf = {"file", "resources", {".config"}, PNI_DOCUMENT_LIMIT},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};

const pni_reader pni_scene_reader = {
    .shelf = {"scene", "resources/scenes", {".scene", ".bscene"}, PNI_DOCUMENT_LIMIT},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};

const pni_reader pni_template_reader = {
    .shelf = {"template",
              "resources/actor_templates",
              {".template", ".prefab", ".btemplate"},
              PNI_DOCUMENT_LIMIT,
              .takes_paths = true},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};

pni_encoding pni_encoding_of(const char* path)
{
    return pni_has_suffix(path, ".bscene") || pni_has_suffix(path, ".btemplate") ? PNI_BEVE : PNI_JSON;
}

static bool suits(pni_encoding encoding, const char* text, size_t length)
{
    for (size_t i = 0; encoding == PNI_BEVE && i < length; i++) {
        if (text[i] & 0x80) {
            return pni_is_utf8(text, length);
        }
    }
    return true;
}

// `key` is that of the nearest member, by which a person can find the value.
static bool check_value(const pni_value* value, const char* key, int depth, pni_encoding encoding,
                        pn_error* error)
{
    if (value->kind == PNI_NUMBER && !isfinite(value->number)) {
        return pni_fail(error, "\"%.100s\" holds a number that is not finite", key);
    }
    if (value->kind == PNI_STRING && !suits(encoding, value->string, value->count)) {
        return pni_fail(error, "\"%.100s\" holds text that is not UTF-8, which BEVE requires", key);
    }
    if (value->kind >= PNI_LIST && depth == PNI_MAX_JSON_DEPTH) {
        return pni_fail(error, "\"%.100s\" is nested more than %d deep", key, PNI_MAX_JSON_DEPTH);
    }
    for (size_t i = 0; value->kind >= PNI_LIST && i < value->count; i++) {
        const char* inner = value->kind == PNI_OBJECT ? value->items[i].key : key;
        if (inner != key && !suits(encoding, inner, strlen(inner))) {
            return pni_fail(error, "the key \"%.100s\" is not UTF-8, which BEVE requires", inner);
        }
        if (!check_value(&value->items[i], inner, depth + 1, encoding, error)) {
            return false;
        }
    }
    return true;
}

// A file that is damaged has no version, and saving over it is how it gets mended.
static bool check_old_file(const char* path, pn_error* error)
{
    pn_error ignored;
    pni_bytes bytes = {0};
    pni_document old = {0};
    bool readable = pni_file_stamp(path).kind == PNI_FILE_REGULAR &&
                    pni_file_read(path, PNI_DOCUMENT_LIMIT, &bytes, &ignored) &&
                    parse(&bytes, &old, &ignored);
    bool replaceable = !readable || pni_document_check_version(&old.root, error);
    pni_document_free(&old);
    free(bytes.data);
    return replaceable;
}

bool pni_document_write_as(const pni_value* root, const char* path, pni_encoding encoding, pn_error* error)
{
    pn_error cause;
    if (!check_root(root, &cause) || !check_value(root, "", 0, encoding, &cause) ||
        !check_old_file(path, &cause)) {
        return pni_fail_at(error, path, 0, "cannot be written: %s", cause.message);
    }
    pni_bytes bytes = encoding == PNI_BEVE ? pni_beve_write(root) : pni_json_format(root);
    bool written =
        bytes.size <= PNI_DOCUMENT_LIMIT
            ? pni_file_replace(path, bytes.data, bytes.size, error)
            : pni_fail_at(error, path, 0, "cannot be written: it would be over the limit of %zu MiB",
                          PNI_DOCUMENT_LIMIT / PNI_MEBIBYTE);
    free(bytes.data);
    return written;
}

bool pni_document_write(const pni_value* root, const char* path, pn_error* error)
{
    return pni_document_write_as(root, path, pni_encoding_of(path), error);
}
