// Hiding a sudden change of place, by letting the difference shrink over a few ticks.
#include "base/vectors.h"
#include "net/client.h"
#include "scene/matrix.h"

void pni_fade_begin(pni_fade* fade, pn_pose from, pn_pose to, int32_t ticks)
{
    pn_vec3 turned = {pni_angle_near(from.rotation.x, to.rotation.x),
                      pni_angle_near(from.rotation.y, to.rotation.y),
                      pni_angle_near(from.rotation.z, to.rotation.z)};
    *fade = (pni_fade){pn_vec3_subtract(from.position, to.position), pn_vec3_subtract(turned, to.rotation),
                       ticks};
    if (!pni_vec3_is_finite(fade->position) || !pni_vec3_is_finite(fade->rotation)) {
        *fade = (pni_fade){0};
    }
}

void pni_fade_advance(pni_fade* fade)
{
    if (fade->ticks_left > 0) {
        float share = (float)(fade->ticks_left - 1) / (float)fade->ticks_left;
        *fade = (pni_fade){pn_vec3_scale(fade->position, share), pn_vec3_scale(fade->rotation, share),
                           fade->ticks_left - 1};
    }
}

pn_pose pni_fade_apply(const pni_fade* fade, pn_pose pose)
{
    if (fade->ticks_left == 0) {
        return pose;
    }
    pn_pose faded = {pn_vec3_add(pose.position, fade->position), pn_vec3_add(pose.rotation, fade->rotation),
                     pose.scale};
    return pni_vec3_is_finite(faded.position) && pni_vec3_is_finite(faded.rotation) ? faded : pose;
}

// What the game has not written to comes back to the very same number.
static pn_vec3 without_fade(pn_vec3 now, pn_vec3 before, pn_vec3 fade)
{
    pn_vec3 shown = pn_vec3_add(before, fade);
    return (pn_vec3){now.x == shown.x ? before.x : now.x - fade.x,
                     now.y == shown.y ? before.y : now.y - fade.y,
                     now.z == shown.z ? before.z : now.z - fade.z};
}

static void veil(pn_world* world, pni_replica* replica, bool veiled)
{
    const pn_transform* transform = pn_get(world, replica->actor, &pn_transform_type);
    veiled &= replica->fade.ticks_left > 0;
    if (transform && veiled && !replica->is_veiled) {
        replica->pose = pni_pose_of(transform);
        pni_pose_put(world, replica->actor, pni_fade_apply(&replica->fade, replica->pose));
    } else if (transform && !veiled && replica->is_veiled) {
        pni_pose_put(
            world, replica->actor,
            (pn_pose){without_fade(transform->position, replica->pose.position, replica->fade.position),
                      without_fade(transform->rotation, replica->pose.rotation, replica->fade.rotation),
                      transform->scale});
    }
    replica->is_veiled = veiled;
}

void pni_predictions_veil(pni_net* net, bool veiled)
{
    for (size_t i = 0; net->client && i < net->client->predicted.count; i++) {
        veil(net->world, net->client->predicted.items[i], veiled);
    }
}
