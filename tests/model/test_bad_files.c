// A bad file gets a message that names it and the cause, and one that is accepted is safe to use.
#include "assets/model.h"
#include "base/numbers.h"
#include "pinion/animation.h"
#include "pinion/model.h"
#include "support/gltf.h"

#include <ctype.h>
#include <math.h>

// A file with some of everything.
static const char members[] =
    "'scene': 0, 'scenes': [{'nodes': [0, 1]}], 'extensionsRequired': [], 'extras': 0,"
    "'nodes': [{'name': 'skin', 'mesh': 0, 'skin': 0, 'matrix': [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, "
    "0, 1]},"
    "  {'children': [2], 'scale': [1, 1, 1], 'rotation': [0, 0, 0, 1]}, {'children': []}],"
    "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}],"
    "'images': [{'bufferView': 9}], 'samplers': [{}], 'textures': [{'source': 0, 'sampler': 0}],"
    "'materials': [{'normalTexture': {'index': 0}}],"
    "'meshes': [{'name': 'Body', 'weights': [1], 'primitives': [{'indices': 1, 'material': 0, 'mode': 4,"
    "  'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, 'targets': [{'POSITION': 9}]}]}],"
    "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'rotation'}},"
    "  {'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}],"
    "  'samplers': [{'input': 5, 'output': 6}, {'input': 5, 'output': 7, 'interpolation': 'CUBICSPLINE'}]}]";

static gltf sound_data(void)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_bytes(&file, "SCALAR", false, 0, 1, 2);
    gltf_bytes(&file, "VEC4", false, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    gltf_bytes(&file, "VEC4", true, 255, 0, 0, 0, 255, 0, 0, 0, 128, 127, 0, 0);
    gltf_floats(&file, "MAT4", [0] = 1, [5] = 1, [10] = 1, [16] = 1, [21] = 1, [26] = 1, [31] = 1);
    gltf_floats(&file, "SCALAR", 0, 1);
    gltf_floats(&file, "VEC4", 0, 0, 0, 1, 1, 0, 0, 0);
    gltf_floats(&file, "SCALAR", 0, 0, 1, 1, 1, 0);
    gltf_floats(&file, "VEC3", NAN, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_png(&file, &PN_WHITE, 1);
    gltf_accessor(&file, "'type': 'VEC3', 'componentType': 5126, 'count': 3, 'sparse': {'count': 2,"
                         "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 0}}");
    gltf_accessor(&file, "'type': 'VEC3', 'componentType': 5126, 'count': 16000000");
    gltf_bytes(&file, "SCALAR", false, 0, 1, 3);
    gltf_floats(&file, "SCALAR", 1, 0);
    return file;
}

static char* replaced(const char* text, size_t at, size_t length, const char* with)
{
    return pni_format("%.*s%s%s", (int)at, text, with, text + at + length);
}

static pni_model* import(const fixture* self, pni_bytes file, pn_error* error)
{
    *error = (pn_error){0};
    return pni_model_reader.import(self->world, "resources/models/it.glb", &file, error);
}

static void assert_refused(const fixture* self, pni_bytes file, const char* cause)
{
    fixture_write_bytes(self, "resources/models/it.glb", file.data, file.size);
    pn_error error;
    assert_null(pni_asset_decode(self->world, &pni_model_reader, "resources/models/it.glb", &error));
    assert_string_equal(error.file, "resources/models/it.glb");
    assert_contains(error.message, cause);
}

static void each_fault_is_named(void** state)
{
    static const struct {
        const char *sound, *bad, *cause;
    } faults[] = {
        {"\"2.0\"", "\"1.0\"", "this is glTF 1.0"},
        {"Required\": [", "Required\": [\"KHR_draco_mesh_compression\"",
         "extension KHR_draco_mesh_compression"},
        {"[{\"byteLength\": ", "[{\"byteLength\": 9000000", "buffer 0: it is cut off after"},
        {"[{\"byteLength", "[{\"uri\": \"lost.bin\", \"byteLength",
         "needs resources/models/lost.bin, but it is missing"},
        {"[{\"byteLength", "[{\"uri\": \"../../../it.bin\", \"byteLength", "lies outside the project"},
        {"[{\"byteLength", "[{\"uri\": \"data:text/html,a\", \"byteLength", "starts with \"data:text/html"},
        {"{\"bufferView\": 9}]", "7]", "image 0 needs a \"uri\" or a \"bufferView\""},
        {"\"byteOffset\": 0", "\"byteOffset\": 2000000000", "buffer view 0 is out of range"},
        {"\"byteOffset\": 0", "\"byteOffset\": -4", "-4 is out of range for \"byteOffset\""},
        {"\"mesh\": 0", "\"mesh\": 4294967296", "4294967296 is out of range for \"mesh\""},
        {"\"mesh\": 0", "\"mesh\": \"0\"", "\"mesh\" needs a number, and has a string"},
        {"\"mesh\": 0", "\"mesh\": [0]", "\"mesh\" needs a number, and has a list"},
        {"\"POSITION\": 9", "\"POSITION\": 0.5", "0.5 is out of range for \"POSITION\""},
        {"\"indices\": 1", "\"indices\": 99", "mesh \"Body\": accessor 99 is out of range"},
        {"[1, 1, 1]", "[null, 1, 1]", "\"scale\" needs a number, and has null"},
        {"Body", "K\xF6rper", "a \"name\" is not UTF-8"},
        {"\"count\": 3", "\"count\": 4", "mesh \"Body\": accessor 0 is out of range"},
        {"\"count\": 3", "\"count\": 2000000000", "claims 2000000000 elements"},
        {"5126", "5124", "unknown component type 5124"},
        {"\"POSITION\": 0", "\"POSITION\": 99", "accessor 99 is out of range"},
        {"\"POSITION\": 0", "\"POSITION\": 8", "element 0 of POSITION is NaN"},
        {"\"POSITION\": 0", "\"POSITION\": 10", "more than 1024 MiB"},
        {"\"POSITION\": 0", "\"POSITION\": 3", "POSITION needs 3 elements of 3 numbers"},
        {"\"indices\": 1", "\"indices\": 11", "index 3 is out of range, since there are 3 vertices"},
        {"\"indices\": {\"bufferView\": 1", "\"indices\": {\"bufferView\": 3", "sparse index 255"},
        {"\"mode\": 4", "\"mode\": 7", "mode 7 is out of range"},
        {"\"material\": 0", "\"material\": -2", "-2 is out of range for \"material\""},
        {"\"source\": 0", "\"source\": 1", "material 0: image 1 is out of range"},
        {"\"children\": []", "\"children\": [1]", "cycle"},
        {"\"children\": []", "\"children\": [2]", "cycle"},
        {"\"children\": []", "\"children\": [3]", "node 2: child node 3 is out of range"},
        {"[1, 1, 1]", "[1, 1]", "\"scale\" has 2 numbers"},
        {"[1, 1, 1]", "[1, 1, 1e300]", "\"scale\" has 1e+300"},
        {"\"joints\": [1, 2]", "\"joints\": [1]", "node \"skin\": joint 1 is out of range"},
        {"\"input\": 5", "\"input\": 12", "out of order"},
        {"\"output\": 7", "\"output\": 5", "animation 0: \"output\" needs 6 elements"},
        {"CUBICSPLINE", "CATMULL", "no interpolation \"CATMULL\""},
    };
    gltf data = sound_data();
    char* json = gltf_json(&data, NULL, members);
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        const char* place = strstr(json, faults[i].sound);
        assert_non_null(place);
        char* bad = replaced(json, (size_t)(place - json), strlen(faults[i].sound), faults[i].bad);
        pni_bytes file = gltf_pack(&data, bad);
        assert_refused(*state, file, faults[i].cause);
        free(file.data);
        free(bad);
    }
    free(json);
    gltf_free(&data);
}

static void a_file_that_is_cut_off_anywhere_says_so(void** state)
{
    gltf data = sound_data();
    char* json = gltf_json(&data, NULL, members);
    pni_bytes file = gltf_pack(&data, json);
    for (size_t size = 4; size < file.size; size++) {
        pni_bytes cut = {pni_copy_span(file.data, size), size};
        pn_error error;
        assert_null(import(*state, cut, &error));
        assert_contains(error.message, "cut off");
        free(cut.data);
    }
    file.data[8] = (char)(file.data[8] - 4); // so the length is right, and the last chunk is not
    assert_refused(*state, (pni_bytes){file.data, file.size - 4}, "cut off");
    free(file.data);
    free(json);
    gltf_free(&data);
}

static void nesting_and_counts_have_limits(void** state)
{
    pni_buffer extras = {0};
    pni_buffer nodes = {0};
    pni_buffer_print(&extras, "{\"asset\": {\"version\": \"2.0\"}, \"extras\": ");
    pni_buffer_print(&nodes, "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [");
    for (int i = 0; i < 50000; i++) {
        pni_push(extras, '[');
        pni_buffer_print(&nodes, "{\"children\": [%d]}, ", i + 1);
    }
    pni_buffer_print(&nodes, "{}]}");
    assert_refused(*state, (pni_bytes){extras.items, extras.count}, "128");
    assert_refused(*state, (pni_bytes){nodes.items, nodes.count}, "nested 1001 deep; the limit is 1000");
    nodes.count -= strlen("]}");
    for (int i = 0; i < 50000; i++) {
        pni_buffer_print(&nodes, ", {}");
    }
    pni_buffer_print(&nodes, "]}");
    assert_refused(*state, (pni_bytes){nodes.items, nodes.count}, "it has 100001 nodes");
    free(extras.items);
    free(nodes.items);
}

// Gives a number another value, which leaves the JSON whole and so gets past the parser.
static char* mutated(char* json, uint64_t* random)
{
    static const char* const numbers[] = {"-1",  "0",    "1",    "2",    "3",    "4",     "5",          "7",
                                          "9",   "12",   "5120", "5123", "5125", "65536", "2147483648", "-7",
                                          "0.5", "1e11", "null", "[]",   "{}",   "\"\""};
    size_t at = pni_random(random) % strlen(json);
    while (json[at] && !(isdigit((unsigned char)json[at]) && strchr(" [", json[at - 1]))) {
        at++;
    }
    char* result = replaced(json, at, strspn(json + at, "0123456789"),
                            json[at] ? numbers[pni_random(random) % PNI_COUNT(numbers)] : "");
    free(json);
    return result;
}

static void assert_mesh_is_sound(const pni_mesh* mesh)
{
    for (size_t i = 0; i < mesh->indices.count; i++) {
        assert_true(mesh->indices.items[i] < mesh->vertices.count);
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const pni_vertex* vertex = &mesh->vertices.items[i];
        assert_true(isfinite(pn_vec3_dot(vertex->position, vertex->normal)));
        for (int joint = 0; mesh->influences && joint < PNI_INFLUENCES; joint++) {
            assert_true(mesh->influences[i].joints[joint] < mesh->joint_count);
        }
    }
}

static void use(const fixture* self, pni_model* model)
{
    for (size_t i = 0; i < model->parts.count; i++) {
        assert_mesh_is_sound(&model->parts.items[i].mesh);
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        pn_pose pose = model->nodes.items[i].pose;
        assert_true(isfinite(pn_vec3_dot(pose.rotation, pose.scale) + pose.position.x));
    }
    const pni_mesh* whole = pni_model_mesh(model, NULL, &(pn_error){0});
    if (whole) {
        assert_mesh_is_sound(whole);
    }
    pni_asset_make(self->world, PN_ASSET_MODEL, "it", model);
    pn_entity actor = pn_actor_create(self->world, "it");
    pn_model_add(self->world, actor, "it");
    pn_add(self->world, actor, &pn_animation_type);
    pn_animation_play(self->world, actor, "0", 0);
    pn_animation_seek(self->world, actor, 0.3f);
    pn_entity_destroy(self->world, actor);
}

static void a_mutated_file_is_refused_or_safe_to_use(void** state)
{
    const fixture* self = *state;
    pn_plugin_add(self->world, &pn_model_plugin);
    gltf data = sound_data();
    uint64_t random = 1;
    int accepted = 0;
    const int rounds = 1500;
    for (int round = 0; round < rounds; round++) {
        char* json = gltf_json(&data, NULL, members);
        for (int i = round % 4; i > 0; i--) {
            json = mutated(json, &random);
        }
        pni_bytes file = gltf_pack(&data, json);
        for (int i = 0; round % 4 == 0 && i < 3; i++) {
            size_t reach = round % 8 ? data.binary.count + 8 : file.size;
            file.data[file.size - 1 - pni_random(&random) % reach] = (char)pni_random(&random);
        }
        pn_error error;
        pni_model* model = import(self, file, &error);
        assert_true(model || error.message[0]);
        if (model) {
            accepted++;
            use(self, model);
        }
        free(file.data);
        free(json);
    }
    assert_in_range(accepted, rounds / 10, rounds * 9 / 10);
    gltf_free(&data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(each_fault_is_named),
        FIXTURE_TEST(a_file_that_is_cut_off_anywhere_says_so),
        FIXTURE_TEST(nesting_and_counts_have_limits),
        FIXTURE_TEST(a_mutated_file_is_refused_or_safe_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
