// The JSON as tinygltf may have it. That takes a value of the wrong kind for an absent one, even an index
// that is written as 1.0, wraps one that is too large, and refuses a file for faults in parts that go unused.
#include "assets/gltf.h"

#include <limits.h>
#include <math.h>

typedef enum content {
    ANYTHING,
    UNUSED, // or read without tinygltf
    INDEX,  // some exporters write -1 for none
    SIZE,
    INDICES, // a list of them
    NAMED_INDICES,
    NUMBERS, // one, or a list
} content;

static content content_of(const pni_value* member)
{
    static const char* const keys[][20] = {
        [UNUSED] = {"buffers", "cameras", "images", "max", "min"},
        [INDEX] = {"buffer", "bufferView", "index", "indices", "input", "inverseBindMatrices", "magFilter",
                   "material", "mesh", "node", "output", "sampler", "scene", "skin", "source", "texCoord",
                   "wrapS", "wrapT"},
        [SIZE] = {"byteLength", "byteOffset", "byteStride", "componentType", "count", "mode"},
        [INDICES] = {"children", "joints", "nodes"},
        [NAMED_INDICES] = {"attributes", "targets"},
        [NUMBERS] = {"alphaCutoff", "baseColorFactor", "emissiveFactor", "emissiveStrength", "matrix",
                     "metallicFactor", "offset", "rotation", "roughnessFactor", "scale", "strength",
                     "translation", "weights"},
    };
    for (size_t kind = 0; kind < PNI_COUNT(keys); kind++) {
        for (const char* const* key = keys[kind]; *key; key++) {
            if (**key == *member->key && strcmp(*key, member->key) == 0) {
                return (content)kind;
            }
        }
    }
    return ANYTHING;
}

static bool is_named(const pni_value* member, const char* key)
{
    return member->key && strcmp(member->key, key) == 0;
}

static bool is_used(const pni_value* parent, const pni_value* member)
{
    if (member->kind == PNI_NULL || content_of(member) == UNUSED) {
        return false;
    }
    if (is_named(parent, "extensions")) {
        return pni_gltf_supports(member->key);
    }
    if (is_named(parent, "asset")) {
        return is_named(member, "version");
    }
    if (is_named(parent, "extras")) {
        return is_named(member, "targetNames");
    }
    return !is_named(member, "extras") ||
           (member->kind == PNI_OBJECT && !pni_value_member(parent, "attributes"));
}

// `key` is that of the value, or of the list that it is in.
static bool check_leaf(pni_value* value, const char* key, content kind, pn_error* error)
{
    double number;
    if (kind == ANYTHING) {
        return value->kind != PNI_STRING || pni_is_utf8(value->string, value->count) ||
               pni_fail(error, "a \"%.64s\" is not UTF-8; save the file as that", key);
    }
    if (!pni_value_to_number(value, &number)) {
        return pni_fail(error, "\"%.64s\" needs a number, and has %s%s", key, pni_value_noun(value->kind),
                        value->kind == PNI_NULL ? ", which is how exporters write NaN" : "");
    }
    if (kind == NUMBERS) {
        return true;
    }
    if (number != floor(number) || number < (kind == INDEX ? PNI_NO_INDEX : 0) || number > INT_MAX) {
        return pni_fail(error, "%.15g is out of range for \"%.64s\"", number, key);
    }
    value->kind = PNI_INTEGER;
    value->integer = (int64_t)number;
    return true;
}

// The parser has bounded the depth.
static bool tidy(pni_value* value, const char* key, content kind, pni_arena* arena, pn_error* error)
{
    bool is_list = value->kind == PNI_LIST && kind != INDEX && kind != SIZE;
    bool is_object = value->kind == PNI_OBJECT && kind != NUMBERS && kind != SIZE &&
                     (kind != INDEX || is_named(value, "indices")); // a sparse accessor's
    if (!is_list && !is_object) {
        bool is_sound = check_leaf(value, key, kind, error);
        error->line = is_sound ? error->line : value->line;
        return is_sound;
    }
    pni_value* items = pni_arena_alloc(arena, value->count * sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < value->count; i++) {
        const pni_value* item = &value->items[i];
        if (is_object && !is_used(value, item)) {
            continue;
        }
        pni_value* copy = &items[count++];
        *copy = *item;
        content own = is_list || kind == NAMED_INDICES ? kind : content_of(item);
        if (!tidy(copy, is_list ? key : item->key, own, arena, error)) {
            return false;
        }
        if (is_named(copy, "indices") && copy->kind == PNI_INTEGER) {
            copy->key = "extras"; // see pni_gltf_parse
        }
    }
    value->items = items;
    value->count = count;
    return true;
}

char* pni_gltf_tidy(const pni_value* root, pn_error* error)
{
    pni_arena arena = {0};
    pni_value copy = *root;
    char* text = tidy(&copy, "", ANYTHING, &arena, error) ? pni_json_write(&copy) : NULL;
    pni_arena_free(&arena);
    return text;
}
