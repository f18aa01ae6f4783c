#include "collide/layers.h"

const char* const pni_layer_names[] = {
    "ally", "enemy", "ally_projectile", "enemy_projectile", "pickup", "environment", NULL,
};

enum {
    ALLY = 1 << 0,
    ENEMY = 1 << 1,
    ALLY_PROJECTILE = 1 << 2,
    ENEMY_PROJECTILE = 1 << 3,
    PICKUP = 1 << 4,
    ENVIRONMENT = 1 << 5,
};

uint32_t pni_named_layer_mask(int32_t layer)
{
    // In the order of the names.
    static const uint32_t partners[] = {
        ENEMY | ENEMY_PROJECTILE | PICKUP | ENVIRONMENT,
        ALLY | ALLY_PROJECTILE | ENVIRONMENT,
        ENEMY | ENVIRONMENT,
        ALLY | ENVIRONMENT,
        ALLY,
        ALLY | ENEMY | ALLY_PROJECTILE | ENEMY_PROJECTILE,
    };
    int32_t first_bit = pni_layer_bit(PN_LAYER_ALLY);
    uint32_t numbered = (1u << first_bit) - 1;
    return numbered | partners[layer - PN_LAYER_ALLY] << first_bit;
}
