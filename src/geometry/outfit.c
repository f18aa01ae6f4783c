#include "geometry/outfit.h"

#include "ecs/field.h"
#include "ecs/world.h"
#include "geometry/appearance.h"

#include <math.h>

typedef PNI_ARRAY(char) key;

typedef struct wardrobe {
    pni_map by_key;
    PNI_ARRAY(uint32_t) free_indices;
    PNI_ARRAY(pni_outfit*) outfits; // by their index
    key scratch;
    pni_outfit* latest; // to be put on, which the next is likely to want too
} wardrobe;

static void free_wardrobe(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    wardrobe* self = data;
    pni_map_free(&self->by_key, NULL);
    free(self->outfits.items);
    free(self->free_indices.items);
    free(self->scratch.items);
}

static const pn_type wardrobe_type = {PN_TYPE(wardrobe, "Outfits"), .on_remove = free_wardrobe};

static wardrobe* wardrobe_of(const pn_world* world)
{
    return pni_plugin_resource(world, &wardrobe_type, "pn_mesh_plugin");
}

static const char* map_name(const pn_material* material, pni_map_role role)
{
    const char* names[] = {material->texture, material->normal_map, material->metallic_roughness_map,
                           material->emissive_map, material->occlusion_map};
    return pni_text_of(names[role]);
}

static bool have_same_maps(const pn_material* a, const pn_material* b)
{
    for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
        const char* first = map_name(a, role);
        const char* second = map_name(b, role);
        if ((first[0] || second[0]) && strcmp(first, second) != 0) {
            return false;
        }
    }
    return true;
}

static const char* values_of(const pn_material* material)
{
    return (const char*)material + PNI_MATERIAL_VALUES;
}

static bool are_same(const pn_submesh_material* a, const pn_submesh_material* b)
{
    return a->submesh == b->submesh && memcmp(&a->color, &b->color, sizeof a->color) == 0 &&
           memcmp(values_of(&a->material), values_of(&b->material), PNI_MATERIAL_VALUES_SIZE) == 0 &&
           have_same_maps(&a->material, &b->material);
}

bool pni_outfit_fits_closely(const pni_outfit* outfit, const pn_appearance* look)
{
    if (!pni_mesh_answers(outfit->mesh, pni_mesh_request_of(look))) {
        return false;
    }
    const pn_submesh_material* own = outfit->look.materials.items;
    const pn_submesh_material* wanted = look->materials.items;
    bool fits = look->materials.count == outfit->look.materials.count &&
                have_same_maps(&look->material, &outfit->look.material);
    for (size_t i = 0; fits && i < look->materials.count; i++) {
        fits = are_same(&own[i], &wanted[i]);
    }
    return fits;
}

static void append(key* bytes, const void* data, size_t size)
{
    pni_reserve(*bytes, bytes->count + size);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

static void append_material(key* bytes, const pn_material* material)
{
    append(bytes, values_of(material), PNI_MATERIAL_VALUES_SIZE);
    for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
        append(bytes, map_name(material, role), strlen(map_name(material, role)) + 1);
    }
}

static void make_key(key* bytes, const pni_shared_mesh* mesh, const pn_appearance* look)
{
    bytes->count = 0;
    append(bytes, &mesh->index, sizeof mesh->index);
    append(bytes, (const bool[]){look->override, look->cast_shadows}, 2 * sizeof(bool));
    append_material(bytes, &look->material);
    const pn_submesh_material* materials = look->materials.items;
    for (size_t i = 0; i < look->materials.count; i++) {
        append(bytes, &materials[i].submesh, sizeof materials[i].submesh);
        append(bytes, &materials[i].color, sizeof materials[i].color);
        append_material(bytes, &materials[i].material);
    }
}

// NaN, which C may have written, gives `low`.
static float within(float value, float low, float high)
{
    return value > low ? PNI_MIN(value, high) : low;
}

static pni_texture texture_of(pn_world* world, const pn_material* material, pni_map_role role)
{
    const char* name = map_name(material, role);
    if (!name[0]) {
        return (pni_texture){0};
    }
    return (pni_texture){
        .asset = pni_asset_use(world, PN_ASSET_IMAGE, name),
        .pixelated = material->pixelated,
        .along_u = {material->tiling.x, 0},
        .along_v = {0, material->tiling.y},
        .origin = material->texture_offset,
    };
}

static pni_surface surface_of(pn_world* world, const pn_material* material, pn_color color)
{
    pn_color glow = material->emissive;
    bool is_black = glow.r == 0 && glow.g == 0 && glow.b == 0;
    glow = is_black && map_name(material, PNI_MAP_EMISSIVE)[0] ? PN_WHITE : glow;
    pni_surface surface = {
        .color = pni_linear_color(color),
        .alpha = (float)color.a / UINT8_MAX,
        .emissive = pn_vec3_scale(pni_linear_color(glow), within(material->emissive_strength, 0, 1e4f)),
        .metallic = within(material->metallic, 0, 1),
        .roughness = within(material->roughness, 0, 1),
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = within(material->alpha_cutoff, 0, 1),
        .alpha_mode = (unsigned)material->alpha_mode <= PN_ALPHA_ADD ? material->alpha_mode : PN_ALPHA_AUTO,
        .double_sided = material->double_sided,
        .unlit = material->unlit,
        .ignores_shadows = !material->receive_shadows,
    };
    for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
        surface.maps[role] = texture_of(world, material, role);
    }
    return surface;
}

// An outfit holds its images, so that they are not collected while it may be drawn.
static void hold_images(pni_outfit* outfit, bool holds)
{
    for (size_t i = 0; i < outfit->surfaces.count; i++) {
        for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
            pni_asset* image = outfit->surfaces.items[i].maps[role].asset;
            if (image && holds) {
                image->holds++;
            } else if (image && image->holds > 0) {
                image->holds--;
            }
        }
    }
}

static void make_surfaces(pn_world* world, pni_outfit* outfit)
{
    const pn_appearance* look = &outfit->look;
    const pni_mesh* mesh = outfit->mesh->data;
    pni_surface own = surface_of(world, &look->material, PN_WHITE);
    for (size_t i = 0; mesh && i < mesh->submeshes.count; i++) {
        const pni_surface* brought = look->override ? NULL : mesh->submeshes.items[i].surface;
        pni_push(outfit->surfaces, brought ? *brought : own);
        outfit->surfaces.items[i].ignores_shadows = own.ignores_shadows;
    }
    const pn_submesh_material* materials = look->materials.items;
    for (size_t i = 0; mesh && i < look->materials.count; i++) {
        if ((size_t)materials[i].submesh < outfit->surfaces.count) {
            outfit->surfaces.items[materials[i].submesh] =
                surface_of(world, &materials[i].material, materials[i].color);
        } else {
            pn_log(world, PN_LOG_FAULT, "a material is for submesh %d of \"%.64s\", which has 0 to %zu",
                   materials[i].submesh, outfit->mesh->name, outfit->surfaces.count - 1);
        }
    }
}

static bool has_renamed_image(const pni_outfit* outfit)
{
    bool found = false;
    for (size_t i = 0; !outfit->is_plain && i < outfit->surfaces.count; i++) {
        for (pni_map_role role = 0; role < PNI_MAP_ROLES; role++) {
            const pni_asset* image = outfit->surfaces.items[i].maps[role].asset;
            found |= image && image->renamed;
        }
    }
    return found;
}

static void update(pn_world* world, pni_outfit* outfit)
{
    if (outfit->mesh_serial != outfit->mesh->serial || has_renamed_image(outfit)) {
        outfit->mesh_serial = outfit->mesh->serial;
        hold_images(outfit, false);
        outfit->surfaces.count = 0;
        make_surfaces(world, outfit);
        hold_images(outfit, true);
    }
}

static pni_outfit* add_outfit(pn_world* world, const pn_appearance* look, pni_shared_mesh* mesh)
{
    wardrobe* self = wardrobe_of(world);
    pni_outfit* outfit = pni_alloc(sizeof *outfit);
    pni_fields_copy(&pni_appearance_type, &outfit->look, look);
    outfit->mesh = mesh;
    outfit->index = self->free_indices.count > 0 ? self->free_indices.items[--self->free_indices.count]
                                                 : (uint32_t)self->outfits.count;
    pni_extend(self->outfits, (size_t)outfit->index + 1);
    self->outfits.items[outfit->index] = outfit;
    outfit->key = memcpy(pni_alloc(self->scratch.count), self->scratch.items, self->scratch.count);
    outfit->key_size = self->scratch.count;
    outfit->is_plain = pni_appearance_is_plain(&outfit->look) && mesh->def.width == 0;
    pni_map_insert(&self->by_key, outfit->key, outfit->key_size, outfit);
    update(world, outfit);
    return outfit;
}

static pni_outfit* find_or_add(pn_world* world, const pn_appearance* look)
{
    wardrobe* self = wardrobe_of(world);
    if (pni_outfit_fits(self->latest, look)) {
        pni_meshes_count_hit(world);
        return self->latest;
    }
    pni_shared_mesh* mesh = pni_mesh_acquire(world, pni_mesh_request_of(look));
    make_key(&self->scratch, mesh, look);
    self->latest = pni_map_find(&self->by_key, self->scratch.items, self->scratch.count);
    if (self->latest) {
        pni_mesh_release(world, mesh);
    } else {
        self->latest = add_outfit(world, look, mesh);
    }
    return self->latest;
}

pni_outfit* pni_outfit_put_on(pn_world* world, pn_entity wearer, const pn_appearance* look,
                              pni_outfit** outfit)
{
    if (pni_outfit_fits(*outfit, look)) {
        return *outfit;
    }
    pni_meshes_blame(world, wearer);
    pni_outfit* found = find_or_add(world, look);
    pni_meshes_blame(world, 0);
    found->holds++;
    pni_outfit_take_off(world, outfit);
    *outfit = found;
    return found;
}

void pni_outfit_take_off(pn_world* world, pni_outfit** outfit)
{
    pni_outfit* old = *outfit;
    *outfit = NULL;
    if (!old || --old->holds > 0) {
        return;
    }
    wardrobe* self = wardrobe_of(world);
    self->latest = NULL;
    pni_map_erase(&self->by_key, old->key, old->key_size);
    pni_push(self->free_indices, old->index);
    hold_images(old, false);
    pni_mesh_release(world, old->mesh);
    pn_struct_release(&pni_appearance_type, &old->look);
    free(old->surfaces.items);
    free(old->key);
    free(old);
}

const pni_outfit* pni_outfit_at(const pn_world* world, uint32_t index)
{
    return wardrobe_of(world)->outfits.items[index];
}

const pni_outfit* pni_outfit_ready(pn_world* world, uint32_t index)
{
    pni_outfit* outfit = wardrobe_of(world)->outfits.items[index];
    update(world, outfit);
    return outfit;
}

size_t pni_outfit_limit(const pn_world* world)
{
    return wardrobe_of(world)->outfits.count;
}

void pni_outfits_build(pn_world* world)
{
    pn_resource_add(world, &wardrobe_type);
}
