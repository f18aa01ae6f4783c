// The poses of skinned and morphed meshes, which the GPU applies.
#include "geometry/cuboid.h"
#include "render3d/crowd.h"

// Returns how far from its place at rest they can take a vertex.
static float add_weights(pni_crowd* crowd, const pni_mesh* mesh, const pn_list* weights)
{
    float sum = 0;
    for (size_t i = 0; i < mesh->target_count; i++) {
        float weight = i < weights->count ? ((const float*)weights->items)[i] : 0;
        if (i % 4 == 0) {
            pni_push(crowd->poses, (pni_pose_texel){0});
        }
        crowd->poses.items[crowd->poses.count - 1].numbers[i % 4] = weight;
        sum += fabsf(weight);
    }
    return sum * mesh->morph_reach;
}

static void add_joint(pni_crowd* crowd, pn_matrix m)
{
    pni_push(crowd->poses, ((pni_pose_texel){{m.x.x, m.y.x, m.z.x, m.origin.x}}));
    pni_push(crowd->poses, ((pni_pose_texel){{m.x.y, m.y.y, m.z.y, m.origin.y}}));
    pni_push(crowd->poses, ((pni_pose_texel){{m.x.z, m.y.z, m.z.z, m.origin.z}}));
}

static pn_matrix joint_matrix(pni_crowd* crowd, const pni_skin* skin, size_t index, pn_matrix own)
{
    const pni_joint* joint =
        skin && index < skin->joints.count ? (pni_joint*)skin->joints.items + index : NULL;
    if (!joint || !pn_entity_alive(crowd->placer->world, joint->bone)) {
        return own;
    }
    return pni_matrix_multiply(&pni_place3d_of(crowd->placer, joint->bone)->matrix, &joint->inverse_bind);
}

// NaN, once it is in either, stays.
static float least(float a, float b)
{
    return a < b || isnan(a) ? a : b;
}

static pn_bounds joined(pn_bounds a, pn_bounds b)
{
    return (pn_bounds){{least(a.min.x, b.min.x), least(a.min.y, b.min.y), least(a.min.z, b.min.z)},
                       {-least(-a.max.x, -b.max.x), -least(-a.max.y, -b.max.y), -least(-a.max.z, -b.max.z)}};
}

typedef struct bent {
    pn_matrix matrix;
    pn_bounds bounds;
    bool is_mirrored;
} bent;

// A vertex lands among the places where its joints would each take it, so their boxes together hold it.
static bent add_pose(pni_crowd* crowd, const pn_mesh_renderer* renderer, const pni_skin* skin, pn_matrix own)
{
    const pni_mesh* mesh = renderer->internal.outfit->mesh->data;
    pni_cuboid box = pni_cuboid_of(mesh->bounds);
    float reach = add_weights(crowd, mesh, &renderer->weights);
    box.half = pn_vec3_add(box.half, (pn_vec3){reach, reach, reach});
    if (!mesh->influences) {
        return (bent){own, pni_cuboid_bounds(pni_cuboid_moved(&own, box)), pni_volume_of(&own) < 0};
    }
    bent result = {PN_IDENTITY};
    for (size_t i = 0; i < mesh->joint_count; i++) {
        pn_matrix matrix = joint_matrix(crowd, skin, i, own);
        pn_bounds reached = pni_cuboid_bounds(pni_cuboid_moved(&matrix, box));
        result.bounds = i > 0 ? joined(result.bounds, reached) : reached;
        result.is_mirrored =
            i == mesh->influences[0].joints[0] ? pni_volume_of(&matrix) < 0 : result.is_mirrored;
        add_joint(crowd, matrix);
    }
    return result;
}

void pni_parcel_bend(pni_crowd* crowd, pni_parcel* parcel, size_t row)
{
    const pn_mesh_renderer* renderer = &parcel->renderers[row];
    const pn_appearance* look = &renderer->look;
    const pni_skin* skin = parcel->skins ? &parcel->skins[row] : NULL;
    const pni_mesh* mesh = renderer->internal.outfit->mesh->data;
    uint32_t group;
    uint64_t views = pni_audience_of(crowd, renderer->internal.outfit, look->layer, look->color, &group);
    if (!views || renderer->internal.disabled || !(mesh->target_count > 0 || (skin && mesh->influences))) {
        return;
    }
    pni_place3d place = *pni_place3d_of(crowd->placer, parcel->entities[row]);
    if (!place.visible) {
        return;
    }
    size_t pose = crowd->poses.count;
    bent shape =
        add_pose(crowd, renderer, skin, pni_matrix_scaled(place.matrix, pni_mesh_stretch(mesh, look->size)));
    if (!isfinite(pni_vec3_length(shape.bounds.min) + pni_vec3_length(shape.bounds.max))) {
        parcel->broken = parcel->entities[row];
        views = 0;
    }
    for (size_t i = 0; i < crowd->view_count; i++) {
        views &= ~((uint64_t)!pni_frustum_sees(&crowd->views[i], shape.bounds) << i);
    }
    size_t index = parcel->first + row;
    crowd->seen_in.items[index] = views;
    crowd->members.items[index] = (pni_member){shape.matrix, look->color, (int32_t)pose};
    crowd->groups.items[index] = group | (shape.is_mirrored ? PNI_GROUP_MIRRORED : 0);
    crowd->poses.count = views ? crowd->poses.count : pose;
}

pn_vec3 pni_member_middle(const pni_crowd* crowd, const pni_member* member, const pni_mesh* mesh)
{
    pn_vec3 middle = pni_cuboid_of(mesh->bounds).middle;
    if (member->pose == PNI_AT_REST || !mesh->influences) {
        return pn_matrix_point(member->matrix, middle);
    }
    const pni_pose_texel* rows = &crowd->poses.items[(size_t)member->pose + (mesh->target_count + 3) / 4];
    float axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = pn_vec3_dot(pni_vec3_at(rows[i].numbers), middle) + rows[i].numbers[3];
    }
    return pni_vec3_at(axes);
}
