#include "assets/document.h"

#include "base/log.h"

enum {
    NEWEST_VERSION = 1
};

#define SIZE_LIMIT (64 * PNI_MEBIBYTE)

static bool check_root(const pni_value* root, pn_error* error)
{
    if (root->kind != PNI_OBJECT) {
        return pni_fail_at(error, NULL, root->line, "the file must hold an object in { }, not %s",
                           pni_value_noun(root->kind));
    }
    // Games for other engines use "version" for their own, as in "1.2".
    const pni_value* version = pni_value_member(root, "version");
    if (version && version->kind == PNI_INTEGER && version->integer > NEWEST_VERSION) {
        return pni_fail_at(error, NULL, version->line,
                           "the file has \"version\" %lld, and this Pinion reads up to %d",
                           (long long)version->integer, NEWEST_VERSION);
    }
    return true;
}

static void release(void* document)
{
    pni_document_free(document);
    free(document);
}

static void* decode(pni_bytes* bytes, pn_error* error)
{
    pni_document* document = pni_alloc(sizeof *document);
    if (!pni_json_parse(bytes->data, bytes->size, document, error) || !check_root(&document->root, error)) {
        release(document);
        return NULL;
    }
    if (document->first_non_utf8_line) {
        pni_fail_at(error, NULL, document->first_non_utf8_line,
                    "this text is not UTF-8, so its accents will be wrong; save the file as UTF-8");
    }
    return document;
}

const pni_reader pni_config_reader = {
    .shelf = {"file", "resources", {".config"}, SIZE_LIMIT},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};

const pni_reader pni_scene_reader = {
    .shelf = {"scene", "resources/scenes", {".scene"}, SIZE_LIMIT},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};

const pni_reader pni_template_reader = {
    .shelf = {"template", "resources/actor_templates", {".template", ".prefab"}, SIZE_LIMIT},
    .decode = decode,
    .release = release,
    .flaw_level = PN_LOG_WARNING,
};
