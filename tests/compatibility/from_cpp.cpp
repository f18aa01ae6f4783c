// A C++ program links through single headers, and can use their macros.
#include <pinion/transform.h>

int main()
{
    pn_world_def def = pn_world_defaults();
    pn_world* world = pn_world_create(&def);
    pn_transform place;
    pn_struct_init(&pn_transform_type, &place);
    place.position = pn_matrix_point(PN_IDENTITY, pn_vec3{2, 0, 0});
    pn_set(world, pn_entity_create(world), &pn_transform_type, &place);
    pn_struct_release(&pn_transform_type, &place);

    float sum = PN_WHITE.a;
    PN_FOR_EACH (it, world, .with = {&pn_transform_type}) {
        const auto* found = static_cast<const pn_transform*>(it.components[0]);
        sum += found->position.x * found->scale.x;
    }
    pn_world_destroy(world);
    return sum == 257 ? 0 : 1;
}
