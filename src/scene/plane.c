#include "scene/plane.h"

#include "pinion/actor.h"
#include "scene/matrix.h"

float pn_vec2_length(pn_vec2 vector)
{
    return (float)pni_vec3_length((pn_vec3){vector.x, vector.y, 0});
}

pn_vec2 pn_vec2_normalize(pn_vec2 vector)
{
    pn_vec3 unit = pn_vec3_normalize((pn_vec3){vector.x, vector.y, 0});
    return (pn_vec2){unit.x, unit.y};
}

pn_vec2 pn_vec2_rotate(pn_vec2 vector, float degrees)
{
    float sine;
    float cosine;
    pni_sines_cosines(&degrees, 1, &sine, &cosine);
    return (pn_vec2){vector.x * cosine - vector.y * sine, vector.x * sine + vector.y * cosine};
}

bool pni_affine_invert(const pni_affine* map, pni_affine* inverse)
{
    double determinant = (double)map->x.x * map->y.y - (double)map->x.y * map->y.x;
    pni_affine result = {{(float)(map->y.y / determinant), (float)(-map->x.y / determinant)},
                         {(float)(-map->y.x / determinant), (float)(map->x.x / determinant)}};
    result.origin = pn_vec2_scale(pni_affine_vector(&result, map->origin), -1);
    if (!isfinite(result.x.x + result.x.y + result.y.x + result.y.y + result.origin.x + result.origin.y)) {
        return false;
    }
    *inverse = result;
    return true;
}

pni_affine pni_affine_of_entity(const pn_world* world, pn_entity entity)
{
    return pni_affine_of(pn_transform_world_matrix(world, pn_actor_of(world, entity)));
}

pni_box pni_box_map(const pni_affine* map, pni_box box)
{
    pni_box image = PNI_EMPTY_BOX;
    for (int corner = 0; corner < 4; corner++) {
        pn_vec2 point = {corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y};
        image = pni_box_add(image, pni_affine_point(map, point));
    }
    return image;
}
