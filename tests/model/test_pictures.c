// The camera is orthographic, so a metre is ten pixels, and the origin is at (100, 50).
#include "pinion/animation.h"
#include "pinion/camera3d.h"
#include "pinion/model.h"
#include "support/canvas.h"
#include "support/gltf.h"

#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"
#define RED_PAINT "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}, " UNLIT "}],"

// Accessor 0 is a strip that covers 2 x 2 metres, up and to the right of the origin.
static gltf square(void)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", 0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0);
    return file;
}

static pn_entity show(const fixture* self, gltf* file, const char* members)
{
    gltf_write(file, self, "it", members);
    pn_entity eye = pn_actor_create(self->world, "eye");
    pn_transform_translate_to(self->world, eye, (pn_vec3){0, 0, 5}, PN_LOCAL);
    pn_camera3d* camera = pn_add(self->world, eye, &pn_camera3d_type);
    camera->projection = PN_ORTHOGRAPHIC;
    camera->tone_mapping = PN_TONE_NONE;
    pn_entity actor = pn_actor_create(self->world, "it");
    pn_model_add(self->world, actor, "it");
    return actor;
}

static void a_skinned_vertex_lands_between_its_joints(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    gltf_bytes(&file, "VEC4", false, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    gltf_floats(&file, "VEC4", 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0);
    gltf_floats(
        &file,
        "MAT4", [0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1, [28] = -2, [31] = 1);
    gltf_floats(&file, "SCALAR", 0);
    gltf_floats(&file, "VEC3", 8, 0, 0);
    pn_entity actor =
        show(self, &file,
             RED_PAINT
             "'meshes': [{'primitives': [{'mode': 5, 'material': 0,"
             "  'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}],"
             "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 3}],"
             "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [99, 0, 0]}, {'name': 'Root', 'children': [2]},"
             "  {'translation': [2, 0, 0]}],"
             "'animations': [{'samplers': [{'input': 4, 'output': 5}],"
             "  'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]");
    const pni_image* picture = canvas_draw(self, "");
    assert_filled(picture, RED, 100, 30, 20, 20);

    pn_add(self->world, actor, &pn_animation_type);
    pn_animation_play(self->world, actor, "0", 0);
    picture = canvas_draw(self, "");
    assert_filled(picture, RED, 100, 30, 50, 20);

    pn_entity twin = pn_actor_clone(self->world, actor, NULL);
    pn_entity_destroy(self->world, actor);
    pn_transform_rotate_to(self->world, pn_model_find(self->world, twin, "Root"), (pn_vec3){0, 0, -90},
                           PN_LOCAL);
    picture = canvas_draw(self, "");
    assert_filled(picture, RED, 100, 50, 20, 50);
}

static void morph_targets_add_up(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    gltf_floats(&file, "VEC3", 0, 0, 0, 4, 0, 0, 0, 0, 0, 4, 0, 0);
    gltf_floats(&file, "VEC3", 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0);
    pn_entity actor =
        show(self, &file,
             RED_PAINT "'nodes': [{'mesh': 0}], 'meshes': [{'weights': [0, 1], 'primitives': [{'mode': 5,"
                       "'material': 0, 'attributes': {'POSITION': 0},"
                       "'targets': [{'POSITION': 1}, {'POSITION': 2}]}]}]");
    pn_model_set_morph(self->world, actor, "0", 0.5f);
    const pni_image* picture = canvas_draw(self, "");
    assert_filled(picture, RED, 100, 30, 40, 30);
}

static void a_texture_follows_its_coordinates_and_its_sampler(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    gltf_floats(&file, "VEC2", 0, 0, 0, 0, 0, 0, 0, 0);
    gltf_floats(&file, "VEC2", 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_png(&file, (const pn_color[]){RED, GREEN}, 2);
    show(self, &file,
         "'images': [{'bufferView': 3}], 'samplers': [{'magFilter': 9728, 'wrapS': 33648}],"
         "'textures': [{'source': 0, 'sampler': 0}], 'materials': [{" UNLIT ", 'pbrMetallicRoughness':"
         "  {'baseColorTexture': {'index': 0, 'texCoord': 1, 'extensions': {'KHR_texture_transform': "
         "{'scale': [2, 1]}}}}}],"
         "'nodes': [{'mesh': 0, 'scale': [-2, 1, 1]}], 'meshes': [{'primitives': [{'mode': 5, 'material': 0,"
         "  'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}}]}]");
    const pni_image* picture = canvas_draw(self, "");
    assert_filled(picture, GREEN, 70, 30, 20, 20);
    assert_int_equal(pixels_of(picture, RED).count, 20 * 20);
}

// The map leans up and to the right, and the squares differ only in how they come by their tangents.
static void a_normal_map_is_lit_alike_with_tangents_and_without(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    gltf_floats(&file, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    gltf_floats(&file, "VEC2", 0, 1, 1, 1, 0, 0, 1, 0);
    gltf_floats(&file, "VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    gltf_png(&file, &(pn_color){160, 200, 220, 255}, 1);
#define SQUARE(material, more)                          \
    "{'primitives': [{'mode': 5, 'material': " material \
    ", 'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2" more "}}]}"
    show(
        self, &file,
        "'images': [{'bufferView': 4}], 'textures': [{'source': 0}], 'materials': ["
        "  {'pbrMetallicRoughness': {'metallicFactor': 0}},"
        "  {'pbrMetallicRoughness': {'metallicFactor': 0}, 'normalTexture': {'index': 0}}],"
        "'nodes': [{'mesh': 0}, {'mesh': 1, 'translation': [2, 0, 0]}, {'mesh': 2, 'translation': [4, 0, 0]},"
        "  {'mesh': 1, 'translation': [2, 0, 0], 'scale': [1, -1, 1]},"
        "  {'mesh': 2, 'translation': [4, 0, 0], 'scale': [1, -1, 1]}],"
        "'meshes': [" SQUARE("0", "") "," SQUARE("1", "") "," SQUARE("1", ", 'TANGENT': 3") "]");
    const pni_image* picture = canvas_draw(self, "");
    int flat = pixel_at(picture, 110, 40).g;
    assert_true(pixel_at(picture, 130, 40).g > flat + 10); // the default light is overhead
    assert_true(pixel_at(picture, 130, 60).g < flat - 10);
    assert_true(abs(pixel_at(picture, 150, 40).g - pixel_at(picture, 130, 40).g) <= 1);
    assert_true(abs(pixel_at(picture, 150, 60).g - pixel_at(picture, 130, 60).g) <= 1);
}

static void a_node_of_no_size_is_named_and_not_drawn(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    show(self, &file,
         RED_PAINT "'nodes': [{'mesh': 0, 'scale': [0, 0, 0]}],"
                   "'meshes': [{'primitives': [{'mode': 5, 'material': 0, 'attributes': {'POSITION': 0}}]}]");
    assert_int_equal(pixels_of(canvas_draw(self, ""), RED).count, 0);
    assert_contains(self->log, "in the Model of \"it\", \"node0\" has a scale of zero");
}

static void the_model_tints_and_hides_all_its_meshes(void** state)
{
    const fixture* self = *state;
    gltf file = square();
    gltf_floats(&file, "VEC3", 1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0);
    show(self, &file,
         "'materials': [{" UNLIT "}], 'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [-2, 0, 0]}],"
         "'meshes': [{'primitives': [{'mode': 5, 'material': 0, 'attributes': {'POSITION': 0, 'COLOR_0': "
         "1}}]}]");
    const pni_image* picture = canvas_draw(self, "model = Actor.Find('it'):GetComponent('Model')");
    assert_filled(picture, YELLOW, 80, 30, 40, 20);
    picture = canvas_draw(self, "model.color = {0, 255, 255}");
    assert_filled(picture, GREEN, 80, 30, 40, 20);
    assert_int_equal(pixels_of(canvas_draw(self, "model.enabled = false"), GREEN).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CANVAS_TEST(a_skinned_vertex_lands_between_its_joints),
        CANVAS_TEST(morph_targets_add_up),
        CANVAS_TEST(a_texture_follows_its_coordinates_and_its_sampler),
        CANVAS_TEST(a_normal_map_is_lit_alike_with_tangents_and_without),
        CANVAS_TEST(a_node_of_no_size_is_named_and_not_drawn),
        CANVAS_TEST(the_model_tints_and_hides_all_its_meshes),
    };
    return cmocka_run_group_tests(tests, canvas_open_window, canvas_close_window);
}
