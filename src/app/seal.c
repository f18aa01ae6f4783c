#include "app/seal.h"

#include "scene/stage.h"

enum {
    SUM_AT = PNI_WORD,
    MOMENT_AT = 2 * PNI_WORD,
    PARTS_AT = 3 * PNI_WORD,
    PART_SIZE = 2,
    MOST_NAMED = 6,
};

void pni_seal_make(pni_seal* seal, pn_world* world, int64_t tick, bool whole)
{
    const pni_digest* digest = &seal->digest;
    int turns = whole ? 1 : pn_world_settings(world)->tick_rate;
    pni_stage_digest(&seal->digest, world, (size_t)(tick % turns), (size_t)turns);
    seal->bytes.count = 0;
    pni_buffer_add_number(&seal->bytes, digest->total, PNI_WORD);
    if (whole) {
        pni_buffer_add_number(&seal->bytes, digest->sum, PNI_WORD);
        pni_buffer_add_number(&seal->bytes, digest->moment, PNI_WORD);
        for (size_t i = 0; i < digest->parts.count; i++) {
            pni_buffer_add_number(&seal->bytes, digest->parts.items[i]->sum, PART_SIZE);
        }
    }
}

void pni_seal_free(pni_seal* seal)
{
    pni_digest_free(&seal->digest);
    free(seal->bytes.items);
}

bool pni_seal_matches(const pni_seal* seal, const pni_entry* recorded)
{
    return recorded->size >= PNI_WORD && pni_read_number(recorded->text, PNI_WORD) == seal->digest.total;
}

// The two runs may have met the parts in another order, or not met the same.
static pni_part_names differing_parts(const pni_digest* digest, const pni_entry* recorded,
                                      const pni_part_names* recorded_names)
{
    pni_part_names differing = {0};
    pni_map compared = {0};
    size_t count = PNI_MIN((recorded->size - PARTS_AT) / PART_SIZE, recorded_names->count);
    for (size_t i = 0; i < count; i++) {
        const char* name = recorded_names->items[i];
        const pni_digest_part* part = pni_map_get(&digest->by_name, name);
        pni_map_set(&compared, name, &compared);
        if ((uint16_t)(part ? part->sum : 0) !=
            pni_read_number(recorded->text + PARTS_AT + i * PART_SIZE, PART_SIZE)) {
            pni_push(differing, name);
        }
    }
    for (size_t i = 0; i < digest->parts.count; i++) {
        const pni_digest_part* part = digest->parts.items[i];
        if (part->sum != 0 && !pni_map_get(&compared, part->name)) {
            pni_push(differing, part->name);
        }
    }
    pni_map_free(&compared, NULL);
    return differing;
}

static void add_parts(pni_buffer* text, const pni_part_names* names)
{
    for (size_t i = 0; i < PNI_MIN(names->count, MOST_NAMED); i++) {
        const char* joint = i == 0 ? ", in " : i + 1 == names->count ? " and " : ", ";
        pni_buffer_print(text, "%s%.100s", joint, names->items[i]);
    }
    if (names->count > MOST_NAMED) {
        pni_buffer_print(text, " and %zu more", names->count - MOST_NAMED);
    }
}

static void add_culprit(pni_buffer* text, const pn_world* world, pn_entity entity)
{
    pn_entity actor = pn_actor_of(world, entity);
    if (pni_actor_get(world, actor)) {
        pni_buffer_print(text, "; the one actor that differs is \"%.100s\" (id %lld)",
                         pn_actor_name(world, actor), (long long)pn_actor_id(world, actor));
    } else if (entity) {
        pni_buffer_print(text, "; the one entity that differs is %#llx", (unsigned long long)entity);
    }
}

char* pni_seal_difference(const pni_seal* seal, const pn_world* world, const pni_entry* recorded,
                          const pni_part_names* recorded_names)
{
    pni_buffer text = {0};
    if (recorded->size >= PARTS_AT) {
        pni_part_names differing = differing_parts(&seal->digest, recorded, recorded_names);
        add_parts(&text, &differing);
        free(differing.items);
        add_culprit(&text, world,
                    pni_digest_blame(&seal->digest, world, pni_read_number(recorded->text + SUM_AT, PNI_WORD),
                                     pni_read_number(recorded->text + MOMENT_AT, PNI_WORD)));
    }
    return pni_buffer_finish(&text).data;
}
