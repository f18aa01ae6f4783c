// The ids of shapes.
#include "svg/read.h"

#include "base/text.h"

#include <stdio.h>

// Of a name that is taken: the last number that was tried after it.
typedef size_t suffix;

static void claim(pni_svg_reader* reader, size_t shape, const char* name, pni_svg_claim kind)
{
    reader->svg->shapes.items[shape].id = name;
    reader->svg->shapes.items[shape].is_named = kind == PNI_CLAIM_LABEL || kind == PNI_CLAIM_COPIED_LABEL;
    reader->claims.items[shape] = kind;
}

void pni_svg_offer_names(pni_svg_reader* reader, const pni_svg_node* node, bool is_copy, size_t first)
{
    const char* name = node->words ? node->words->name : NULL;
    const pni_svg_claim* claims = reader->claims.items;
    bool is_use = node->tag == PNI_TAG_USE;
    if (reader->claims.count != first + 1) {
        for (size_t i = first; name && i < reader->claims.count; i++) {
            if (claims[i] == PNI_CLAIM_NONE) {
                claim(reader, i, name, PNI_CLAIM_COPIED_LABEL);
            }
        }
    } else if (name && (is_use || claims[first] >= PNI_CLAIM_ID)) {
        claim(reader, first, name, is_copy ? PNI_CLAIM_COPIED_LABEL : PNI_CLAIM_LABEL);
    } else if (node->id && node->tag >= PNI_TAG_USE && claims[first] >= PNI_CLAIM_ID) {
        claim(reader, first, node->id, is_copy ? PNI_CLAIM_COPIED_ID : PNI_CLAIM_ID);
    }
}

static const char* take(pni_svg_reader* reader, pni_map* taken, const char* name)
{
    suffix* last = pni_arena_alloc(&reader->tree.arena, sizeof *last);
    *last = 1;
    pni_map_set(taken, name, last);
    return pni_arena_text(&reader->svg->arena, name, strlen(name));
}

// NULL if the name is taken and may not be numbered.
static const char* settle(pni_svg_reader* reader, pni_map* taken, size_t shape, bool may_number)
{
    char name[PNI_SVG_MAX_NAME + 32];
    const char* wanted = reader->svg->shapes.items[shape].id;
    if (wanted) {
        size_t length =
            strlen(wanted) > PNI_SVG_MAX_NAME ? pni_utf8_fit(wanted, PNI_SVG_MAX_NAME) : strlen(wanted);
        snprintf(name, sizeof name, "%.*s", (int)length, wanted);
    } else {
        snprintf(name, sizeof name, "shape%zu", shape + 1);
    }
    size_t length = strlen(name);
    suffix* last = pni_map_get(taken, name);
    if (last && !may_number) {
        return NULL;
    }
    while (last && pni_map_get(taken, name)) {
        snprintf(name + length, sizeof name - length, "-%zu", ++*last);
    }
    return take(reader, taken, name);
}

// Numbers are given last, so that none takes a name that someone wrote.
void pni_svg_settle_names(pni_svg_reader* reader)
{
    pni_map taken = {0};
    size_t count = reader->claims.count;
    const char** ids = pni_alloc(count * sizeof *ids);
    for (pni_svg_claim kind = 0; kind < PNI_CLAIM_NONE; kind++) {
        for (size_t i = 0; i < count; i++) {
            ids[i] = reader->claims.items[i] == kind ? settle(reader, &taken, i, false) : ids[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        reader->svg->shapes.items[i].id = ids[i] ? ids[i] : settle(reader, &taken, i, true);
    }
    free(ids);
    pni_map_free(&taken, NULL);
}
