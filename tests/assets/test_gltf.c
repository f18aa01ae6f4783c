// What the importer makes of sound files.
#include "assets/model.h"
#include "support/gltf.h"

#define SHOWN "'nodes': [{'mesh': 0}]"
#define PRIMITIVE(members) "'meshes': [{'primitives': [{" members "}]}], " SHOWN
#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0

#define assert_vector(vector, want_x, want_y, want_z) \
    do {                                              \
        assert_float_equal((vector).x, want_x, 1e-5); \
        assert_float_equal((vector).y, want_y, 1e-5); \
        assert_float_equal((vector).z, want_z, 1e-5); \
    } while (0)

static pni_model* load(const fixture* self, const char* name)
{
    pni_asset* asset = pni_asset_use(self->world, PN_ASSET_MODEL, name);
    if (!asset->data) {
        fail_msg("%s", self->log);
    }
    return asset->data;
}

static pni_model* model_of(const fixture* self, gltf* file, const char* members)
{
    gltf_write(file, self, "it", members);
    return load(self, "it");
}

static const pni_mesh* mesh_of(const fixture* self, gltf* file, const char* members)
{
    return &model_of(self, file, members)->parts.items[0].mesh;
}

static void integers_are_normalised_as_the_specification_says(void** state)
{
    gltf file = {0};
    gltf_add(&file, "VEC3", GLTF_SHORT, false, (const int16_t[]){-300, 0, 7}, 6);
    gltf_add(&file, "VEC3", GLTF_BYTE, true, (const int8_t[]){0, -128, 0}, 3);
    gltf_add(&file, "VEC2", GLTF_UNSIGNED_SHORT, true, (const uint16_t[]){65535, 13107}, 4);
    gltf_add(&file, "VEC2", GLTF_SHORT, true, (const int16_t[]){-32768, 32767}, 4);
    gltf_bytes(&file, "VEC4", true, 255, 55, 0, 51);
    const pni_vertex* vertex =
        mesh_of(*state, &file,
                "'extensionsRequired': ['KHR_mesh_quantization'], " PRIMITIVE(
                    "'mode': 0, 'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3, "
                    "'COLOR_0': 4}"))
            ->vertices.items;
    assert_vector(vertex->position, -300, 0, 7);
    assert_vector(vertex->normal, 0, -1, 0);
    assert_true(vertex->uv.x == 1 && vertex->uv.y == 0.2f);
    assert_true(vertex->second_uv.x == -1 && vertex->second_uv.y == 1);
    assert_memory_equal(&vertex->color, (&(pn_color){255, 128, 0, 51}), sizeof(pn_color));
}

static void accessors_may_be_interleaved_or_sparse(void** state)
{
    gltf file = {0};
    gltf_view(&file, (const float[]){1, 2, 3, 0, 0, 2, 4, 5, 6, 0, 3, 0, 7, 8, 9, 4, 0, 0}, 72, 24);
    gltf_view(&file, (const uint8_t[]){1}, 1, 0);
    gltf_view(&file, (const float[]){-1, -2, -3}, 12, 0);
    const char* vectors = "'type': 'VEC3', 'componentType': 5126, 'count': 3";
    const char* sparse = "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5121}, "
                         "'values': {'bufferView': 2}}";
    gltf_accessor(&file, "%s, 'bufferView': 0, %s", vectors, sparse);
    gltf_accessor(&file, "%s, 'bufferView': 0, 'byteOffset': 12", vectors);
    gltf_accessor(&file, "%s, %s", vectors, sparse);
    const pni_mesh* mesh = mesh_of(
        *state, &file, PRIMITIVE("'attributes': {'POSITION': 0, 'NORMAL': 1}, 'targets': [{'POSITION': 2}]"));
    assert_vector(mesh->vertices.items[1].position, -1, -2, -3);
    assert_vector(mesh->vertices.items[2].position, 7, 8, 9);
    assert_vector(mesh->vertices.items[1].normal, 0, 1, 0);
    assert_vector(mesh->morphs[0].position, 0, 0, 0);
    assert_vector(mesh->morphs[1].position, -1, -2, -3);
}

static void indices_may_be_only_sparse(void** state)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", TRIANGLE);
    gltf_view(&file, (const uint8_t[]){0, 2, 2, 1}, 4, 0);
    gltf_accessor(&file, "'type': 'SCALAR', 'componentType': 5121, 'count': 3, 'sparse': {'count': 2,"
                         "'indices': {'bufferView': 1, 'componentType': 5121},"
                         "'values': {'bufferView': 1, 'byteOffset': 2}}");
    const pni_mesh* mesh =
        mesh_of(*state, &file, PRIMITIVE("'attributes': {'POSITION': 0}, 'indices': 1, 'extras': {'a': 0}"));
    assert_memory_equal(mesh->indices.items, ((uint32_t[]){2, 0, 1}), 3 * sizeof(uint32_t));
}

static void a_whole_number_may_have_a_point_or_an_exponent(void** state)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", TRIANGLE, 7, 8, 9);
    gltf_accessor(&file, "'type': 'VEC3', 'componentType': 5.126e3, 'count': 3.0, 'bufferView': 0.0,"
                         "'byteOffset': 12.0");
    const pni_model* model =
        model_of(*state, &file,
                 "'meshes': [{'primitives': [{'attributes': {'POSITION': 1.0}, 'mode': 0.0}]}],"
                 "'scenes': [{'nodes': [0.0]}], 'nodes': [{'children': [1e0]}, {'mesh': 0.0}]");
    assert_int_equal(model->nodes.count, 2);
    assert_int_equal(model->nodes.items[1].part, 0);
    assert_int_equal(model->parts.items[0].mesh.submeshes.items[0].topology, PNI_POINTS);
    assert_vector(model->parts.items[0].mesh.vertices.items[2].position, 7, 8, 9);
}

static void a_fault_in_what_goes_unused_does_not_count(void** state)
{
    const fixture* self = *state;
    const pni_model* model =
        model_of(self, &(gltf){0},
                 "'cameras': [{'type': 'perspective'}], 'images': [{'uri': 'lost.png'}],"
                 "'textures': [{}], 'materials': [{'normalTexture': {'index': 0, 'texCoord': -1}}],"
                 "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot'}]}},"
                 "'nodes': [{'mesh': null, 'skin': -1, 'extras': {'count': 'many', 'by': 'J\xF6rg'}}]");
    assert_int_equal(model->nodes.count, 1);
    assert_string_equal(self->log, "");
}

static void every_mode_becomes_a_plain_list(void** state)
{
    static const char* const corners[] = {"01234", "0123",      "0112233440", "01122334",
                                          "012",   "012132234", "120230340"};
    gltf file = {0};
    gltf_floats(&file, "VEC3", TRIANGLE, 1, 1, 0, 2, 2, 0);
#define MODE(mode) "{'attributes': {'POSITION': 0}, 'mode': " #mode "}"
    const pni_mesh* mesh = mesh_of(*state, &file,
                                   "'meshes': [{'primitives': [" MODE(0) "," MODE(1) "," MODE(2) "," MODE(
                                       3) "," MODE(4) "," MODE(5) "," MODE(6) "]}]");
    assert_int_equal(mesh->vertices.count, 5);
    for (size_t mode = 0; mode < PNI_COUNT(corners); mode++) {
        const pni_submesh* submesh = &mesh->submeshes.items[mode];
        assert_int_equal(submesh->topology, mode == 0 ? PNI_POINTS : mode < 4 ? PNI_LINES : PNI_TRIANGLES);
        assert_int_equal(submesh->count, strlen(corners[mode]));
        for (size_t i = 0; i < submesh->count; i++) {
            assert_int_equal(mesh->indices.items[submesh->first + i], corners[mode][i] - '0');
        }
    }
}

static void a_vertex_keeps_its_four_heaviest_joints(void** state)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", 0, 0, 0);
    gltf_bytes(&file, "VEC4", false, 1, 2, 3, 4);
    gltf_floats(&file, "VEC4", 0.1f, 0.05f, 0.2f, 0.1f);
    gltf_bytes(&file, "VEC4", false, 5, 200, 0, 0);
    gltf_floats(&file, "VEC4", 0.4f, 0, 0, 0);
    const pni_mesh* mesh =
        mesh_of(*state, &file,
                PRIMITIVE("'mode': 0, 'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2, "
                          "'JOINTS_1': 3, 'WEIGHTS_1': 4}"));
    assert_int_equal(mesh->joint_count, 6);
    assert_memory_equal(mesh->influences->joints, ((uint16_t[]){1, 5, 3, 4}),
                        sizeof mesh->influences->joints);
    assert_float_equal(mesh->influences->weights[1], 0.5, 1e-6);
}

static void a_material_has_its_factors_and_five_maps(void** state)
{
    gltf file = {0};
    gltf_png(&file, (const pn_color[]){{1, 2, 3, 4}, {5, 6, 7, 8}}, 2);
    gltf_floats(&file, "VEC3", TRIANGLE);
    const pni_model* model = model_of(
        *state, &file,
        "'images': [{'bufferView': 0}], 'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}],"
        "'textures': [{'source': 0}, {'source': 0, 'sampler': 0}],"
        "'materials': [{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'doubleSided': true, 'emissiveFactor': [1, "
        "0.5, 0],"
        "  'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_emissive_strength': {'emissiveStrength': "
        "4}},"
        "  'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0.5], 'roughnessFactor': 0.75,"
        "    'metallicRoughnessTexture': {'index': 1},"
        "    'baseColorTexture': {'index': 0, 'extensions': {'KHR_texture_transform':"
        "      {'offset': [0, 1], 'rotation': 1.57079632679, 'scale': [0.5, 0.5]}}}},"
        "  'normalTexture': {'index': 0, 'scale': 2}, 'emissiveTexture': {'index': 0},"
        "  'occlusionTexture': {'index': 0, 'texCoord': 1, 'strength': 0.5}}]," PRIMITIVE(
            "'attributes': {'POSITION': 0}, 'material': 0"));
    const pni_surface* surface = model->parts.items[0].mesh.submeshes.items[0].surface;
    assert_vector(surface->color, 0.1, 0.2, 0.3);
    assert_vector(surface->emissive, 4, 2, 0);
    assert_true(surface->alpha == 0.5f && surface->metallic == 1 && surface->roughness == 0.75f);
    assert_true(surface->alpha_mode == PN_ALPHA_CUTOUT && surface->alpha_cutoff == 0.25f);
    assert_true(surface->double_sided && surface->unlit);
    assert_true(surface->normal_scale == 2 && surface->occlusion_strength == 0.5f);
    assert_int_equal(model->images.count, 1);
    for (int role = 0; role < PNI_MAP_ROLES; role++) {
        assert_int_equal(surface->maps[role].pixels->pixels[1].b, 7);
        assert_int_equal(surface->maps[role].second_uv, role == PNI_MAP_OCCLUSION);
    }
    const pni_texture* sampled = &surface->maps[PNI_MAP_METALLIC_ROUGHNESS];
    assert_true(sampled->wrap_u == PNI_WRAP_CLAMP && sampled->wrap_v == PNI_WRAP_MIRROR &&
                sampled->pixelated);

    // The extension's own example, which is to show the lower left quarter.
    const pni_texture* moved = &surface->maps[PNI_MAP_COLOR];
    pn_vec2 far_corner = pn_vec2_add(moved->origin, pn_vec2_add(moved->along_u, moved->along_v));
    assert_float_equal(far_corner.x, 0.5, 1e-6);
    assert_float_equal(far_corner.y, 0.5, 1e-6);
}

static void nodes_come_parents_first_with_names_of_their_own(void** state)
{
    const pni_model* model =
        model_of(*state, &(gltf){0},
                 "'scene': 1, 'scenes': [{'nodes': [4]}, {'nodes': [3]}], 'nodes': [{'name': 'leg'}, {},"
                 "{'name': 'leg', 'matrix': [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]},"
                 "{'name': 'leg.3', 'children': [0, 1, 2], 'rotation': [0.7071068, 0, 0, 0.7071068], "
                 "'scale': [1, -2, 0]}, {}]");
    static const char* const keys[] = {"leg.3", "leg", "node1", "leg.3.3"};
    assert_int_equal(model->nodes.count, PNI_COUNT(keys));
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        assert_string_equal(model->nodes.items[i].key, keys[i]);
        assert_int_equal(model->nodes.items[i].parent, i == 0 ? PNI_NO_INDEX : 0);
    }
    assert_vector(model->nodes.items[0].pose.rotation, 90, 0, 0);
    assert_vector(model->nodes.items[0].pose.scale, 1, -2, 0);
    assert_vector(pn_matrix_point(pn_matrix_from_pose(model->nodes.items[3].pose), (pn_vec3){1, 1, 1}), 8, 8,
                  11);
}

static void the_whole_is_posed_at_rest_and_a_mirror_keeps_its_front(void** state)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", TRIANGLE);
    gltf_floats(&file, "VEC3", 0.6f, 0, 0.8f, 0, 0, 1, 0, 0, 1);
    gltf_bytes(&file, "VEC4", false, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    gltf_bytes(&file, "VEC4", true, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0);
    pni_model* model = model_of(
        *state, &file,
        "'meshes': [{'name': 'Tri', 'weights': [2], 'primitives': [{'targets': [{'POSITION': 0}],"
        "  'attributes': {'POSITION': 0, 'NORMAL': 1, 'JOINTS_0': 2, 'WEIGHTS_0': 3}}]}], 'skins': "
        "[{'joints': [2]}],"
        "'nodes': [{'name': 'Left', 'mesh': 0, 'scale': [-1, 1, 1]},"
        "  {'mesh': 0, 'skin': 0, 'translation': [99, 0, 0], 'weights': [0]}, {'translation': [0, 0, 5]}]");
    pn_error error;
    const pni_mesh* whole = pni_model_mesh(model, NULL, &error);
    assert_int_equal(whole->submeshes.count, 1);
    assert_memory_equal(whole->indices.items, ((uint32_t[]){2, 1, 0, 3, 4, 5}), 6 * sizeof(uint32_t));
    assert_vector(whole->vertices.items[0].normal, -0.6, 0, 0.8);
    assert_vector(whole->vertices.items[1].position, -3, 0, 0);
    assert_vector(whole->vertices.items[4].position, 1, 0, 5);

    static const char* const names[] = {"Tri", "Left", "0"};
    for (size_t i = 0; i < PNI_COUNT(names); i++) {
        assert_ptr_equal(pni_model_mesh(model, names[i], &error), &model->parts.items[0].mesh);
    }
    assert_null(pni_model_mesh(model, "Try", &error));
    assert_contains(error.message, "no mesh \"Try\"; did you mean \"Tri\"?");
}

// The triangle's buffer is `uri`.
static void write_text(const fixture* self, const char* uri, const char* start)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", TRIANGLE);
    char* json = gltf_json(&file, uri, PRIMITIVE("'attributes': {'POSITION': 0}") ", /* at last */\r\n");
    char* text = pni_format("%s%s", start, json);
    fixture_write(self, "resources/models/props/It.GLTF", text);
    free(text);
    free(json);
    gltf_free(&file);
}

static void buffers_are_found_as_other_files_are(void** state)
{
    const fixture* self = *state;
    static const char* const uris[] = {
        "../Data/caf%C3%A9%20one.BIN",
        "..\\\\data\\\\caf\xC3\xA9 one.bin",
        "a+b.bin",
        "a%2Bb.bin",
        "1 + 1 is 100%.bin",
        "data:application/x-binary;charset=utf-8;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAA",
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA",
    };
    fixture_write_bytes(self, "resources/models/data/caf\xC3\xA9 one.bin", (const float[]){TRIANGLE}, 36);
    fixture_write_bytes(self, "resources/models/props/a+b.bin", (const float[]){TRIANGLE}, 36);
    fixture_write_bytes(self, "resources/models/props/1 + 1 is 100%.bin", (const float[]){TRIANGLE, 9}, 40);
    for (size_t i = 0; i < PNI_COUNT(uris); i++) {
        write_text(self, uris[i], i % 2 ? "\xEF\xBB\xBF" : "");
        pni_asset_reload(self->world, pni_asset_find(self->world, PN_ASSET_MODEL, "props/it"));
        assert_vector(load(self, "props/it")->parts.items[0].mesh.bounds.max, 1, 1, 0);
        assert_string_equal(self->log, "");
    }
}

static void a_change_to_a_buffer_reloads_the_model(void** state)
{
    const fixture* self = *state;
    fixture_write_bytes(self, "resources/models/props/it.bin", (const float[]){TRIANGLE}, 36);
    write_text(self, "it.bin", "");
    load(self, "props/it");
    fixture_write_bytes(self, "resources/models/props/it.bin", (const float[]){0, 0, 0, 5, 0, 0, 0, 6, 0},
                        36);
    fixture_tick(self, PNI_POLL_TICKS);
    assert_vector(load(self, "props/it")->parts.items[0].mesh.bounds.max, 5, 6, 0);
}

static void an_image_that_is_missing_or_broken_is_left_out(void** state)
{
    const fixture* self = *state;
    fixture_write(self, "resources/models/torn.png", "no picture");
    const pni_model* model = model_of(
        self, &(gltf){0},
        "'extensionsUsed': ['KHR_materials_sheen'], 'images': [{'uri': 'lost.png'}, {'uri': 'torn.png'}],"
        "'textures': [{'source': 0}, {'source': 1}],"
        "'materials': [{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 1}}]");
    assert_int_equal(model->warnings.count, 3);
    assert_string_equal(model->warnings.items[0].text, "the extension KHR_materials_sheen is ignored");
    assert_contains(self->log, "it.glb: warning: it needs resources/models/lost.png, but it is missing");
    assert_contains(self->log, "it.glb: warning: image 1, torn.png: the image is cut off");

    char* path = pni_format("%s/resources/models/lost.png", self->folder);
    assert_true(pni_image_write_png(&(pni_image){1, 1, &PN_WHITE}, path, &(pn_error){0}));
    free(path);
    fixture_tick(self, PNI_POLL_TICKS);
    assert_int_equal(load(self, "it")->images.count, 1);
}

static void the_samples_load_without_a_warning(void** state)
{
    const fixture* self = *state;
    if (!getenv("PINION_SAMPLES")) {
        skip();
    }
    pni_project* project = pni_project_of(self->world);
    pni_project_free(project);
    project->root = pni_copy_text(getenv("PINION_SAMPLES"));
    pni_names names =
        pni_project_list(project, &(pni_shelf){.folder = "gltf", .extensions = {".glb", ".gltf"}});
    assert_true(names.count > 0);
    for (size_t i = 0; i < names.count; i++) {
        char* path = pni_format("gltf/%s", names.items[i]);
        pn_error error;
        pni_model* model = pni_asset_decode(self->world, &pni_model_reader, path, &error);
        const pni_mesh* whole = model ? pni_model_mesh(model, NULL, &error) : NULL;
        if (!whole || !(whole->radius > 0)) {
            fail_msg("%s: %s", path, error.message);
        }
        pni_model_reader.release(model);
        free(path);
    }
    assert_string_equal(self->log, "");
    pni_names_free(&names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(integers_are_normalised_as_the_specification_says),
        FIXTURE_TEST(accessors_may_be_interleaved_or_sparse),
        FIXTURE_TEST(indices_may_be_only_sparse),
        FIXTURE_TEST(a_whole_number_may_have_a_point_or_an_exponent),
        FIXTURE_TEST(a_fault_in_what_goes_unused_does_not_count),
        FIXTURE_TEST(every_mode_becomes_a_plain_list),
        FIXTURE_TEST(a_vertex_keeps_its_four_heaviest_joints),
        FIXTURE_TEST(a_material_has_its_factors_and_five_maps),
        FIXTURE_TEST(nodes_come_parents_first_with_names_of_their_own),
        FIXTURE_TEST(the_whole_is_posed_at_rest_and_a_mirror_keeps_its_front),
        FIXTURE_TEST(buffers_are_found_as_other_files_are),
        FIXTURE_TEST(a_change_to_a_buffer_reloads_the_model),
        FIXTURE_TEST(an_image_that_is_missing_or_broken_is_left_out),
        FIXTURE_TEST(the_samples_load_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
