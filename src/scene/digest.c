// What the stage adds to a digest of the world.
#include "base/numbers.h"
#include "scene/stage.h"

static void add_actor(pni_digest* digest, pn_world* world, pn_entity entity)
{
    const pni_actor* actor = pni_actor_get(world, entity);
    if (!actor) {
        return;
    }
    const pni_script_host* host = &pni_stage_of(world)->host;
    uint64_t hash = pni_mix_text(pni_mix_text(0, pn_actor_name(world, entity)), actor->tag);
    hash = pni_mix(pni_mix(hash, actor->parent), actor->previous_sibling);
    hash = pni_mix_bytes(hash, (bool[]){actor->disabled, actor->destroyed, actor->kept}, 3 * sizeof(bool));
    pni_digest_add(digest, pni_actor_type.name, entity, hash);
    for (size_t i = 0; i < actor->parts.count; i++) {
        const pni_part* part = actor->parts.items[i];
        uint64_t fields = part->kind->type ? part->enabled : host->hash(host->context, part);
        pni_digest_add(digest, part->kind->name, entity, pni_mix_text(fields, part->key));
    }
}

void pni_stage_digest(pni_digest* digest, pn_world* world, size_t turn, size_t turns)
{
    const pni_script_host* host = &pni_stage_of(world)->host;
    pni_digest_clear(digest);
    pni_digest_world(digest, world);
    pni_digest_add(digest, "the scene's name", 0, pni_mix_text(0, pn_scene_current(world)));
    if (host->digest) {
        host->digest(host->context, digest, turn == 0);
    }
    if (turn == 0) {
        pni_digest_resources(digest, world);
    }
    pni_digest_entities(digest, world, turn, turns, add_actor);
}
