#include "assets/model.h"
#include "shell.h"

#include <math.h>
#include <stdio.h>

#define SVG(shapes) "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 10'>\n" shapes "</svg>"

/// One `o` of an OBJ.
typedef struct solid {
    double volume;
    pn_bounds bounds;
    size_t triangles;
    bool is_closed; ///< By the numbers of its positions, as an editor would see it.
} solid;

static solid read_solid(const char* obj, const char* name)
{
    PNI_ARRAY(pn_vec3) points = {0};
    PNI_ARRAY(uint64_t) edges = {0};
    solid found = {.is_closed = true};
    bool is_inside = false;
    for (const char* line = obj; *line; line = strchr(line, '\n') + 1) {
        char* rest = (char*)line + 1;
        if (line[0] == 'o') {
            is_inside = strncmp(line + 2, name, strlen(name)) == 0 && line[2 + strlen(name)] == '\n';
        } else if (line[0] == 'v' && line[1] == ' ') {
            pn_vec3 point;
            point.x = strtof(rest, &rest);
            point.y = strtof(rest, &rest);
            point.z = strtof(rest, &rest);
            pni_push(points, point);
        } else if (line[0] == 'f' && is_inside) {
            uint64_t corners[3];
            pn_vec3 at[3];
            for (int i = 0; i < 3; i++, rest += strcspn(rest, " \n")) {
                corners[i] = strtoul(rest, &rest, 10);
                assert_in_range(corners[i], 1, points.count);
                at[i] = points.items[corners[i] - 1];
            }
            for (int i = 0; i < 3; i++) {
                pn_bounds point = {at[i], at[i]};
                found.bounds = edges.count > 0 ? pni_bounds_joined(found.bounds, point) : point;
                pni_push(edges, corners[i] << 32 | corners[(i + 1) % 3]);
            }
            found.volume += pn_vec3_dot(at[0], pn_vec3_cross(at[1], at[2])) / 6;
            found.triangles++;
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        int balance = 0;
        for (size_t j = 0; j < edges.count; j++) {
            balance += (edges.items[j] == edges.items[i]) -
                       (edges.items[j] == (edges.items[i] << 32 | edges.items[i] >> 32));
        }
        found.is_closed &= balance == 0;
    }
    free(points.items);
    free(edges.items);
    return found;
}

static solid solid_in(const shell* self, const char* file, const char* name)
{
    char* obj = fixture_read(self->files, file);
    solid found = read_solid(obj, name);
    free(obj);
    return found;
}

static void each_drawing_gives_its_known_solids(void** state)
{
    shell* self = *state;
    pni_bytes table;
    assert_true(pni_file_read(DRAWINGS "/expected.tsv", PNI_MEBIBYTE, &table, &(pn_error){0}));
    for (const char* row = strchr(table.data, '\n') + 1; *row; row = strchr(row, '\n') + 1) {
        char file[64], name[64];
        int length;
        assert_int_equal(sscanf(row, "%63s %63s%n", file, name, &length), 2);
        char* rest;
        double volume = strtod(row + length, &rest);
        float lowest = strtof(rest, &rest);
        float highest = strtof(rest, &rest);

        char* path = pni_format(DRAWINGS "/%s", file);
        pinion(self, 0, "convert", path, "it.obj");
        char* obj = fixture_read(self->files, "it.obj");
        solid found = read_solid(obj, name);
        assert_int_equal(count_occurrences(obj, "\no "), count_occurrences(table.data, file));
        assert_true(found.is_closed);
        assert_true(fabs(found.volume / volume - 1) < 0.01);
        assert_true(found.bounds.min.y == lowest && found.bounds.max.y == highest);
        free(obj);
        free(path);
    }
    free(table.data);
}

static void options_scale_center_smooth_and_flatten(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "a.SVG", SVG("<circle id='it' cx='14' cy='5' r='4' data-label='h=3'/>"));
    pinion(self, 0, "convert", "a.SVG", "fine.obj");
    pinion(self, 0, "convert", "a.SVG", "coarse.OBJ", "--scale", "0.5", "--center", "--tolerance=0.2",
           "--smooth-angle", "0");
    solid coarse = solid_in(self, "coarse.OBJ", "it");
    assert_float_equal(coarse.bounds.max.x, 4, 1e-5);
    assert_float_equal(coarse.bounds.min.z, -2, 0.1);
    assert_float_equal(coarse.bounds.max.y, 3, 0);
    assert_true(coarse.triangles < solid_in(self, "fine.obj", "it").triangles / 2);

    fixture_write(self->files, "b.svg", SVG("<rect width='2' height='2'/>"));
    pinion(self, 0, "convert", "b.svg", "round.obj", "--smooth-angle", "100");
    char* obj = fixture_read(self->files, "round.obj");
    assert_int_equal(count_occurrences(obj, " 0.7071"), 4);
    free(obj);
}

static void an_obj_has_exact_digits_colours_and_names_of_one_line(void** state)
{
    shell* self = *state;
    fixture_use_decimal_comma();
    fixture_write(
        self->files, "a.svg",
        SVG("<rect id='a&#10;v&#x2028;\\' width='1' height='1' fill='#f30' data-label='y=0.1 h=1234.5677'/>"
            "<rect width='1' height='1' data-label='trigger'/><circle r='1' data-label='template=Coin'/>"));
    pinion(self, 0, "convert", "a.svg", "a.obj", "--scale", "0.5");
    char* obj = fixture_read(self->files, "a.obj");
    assert_contains(obj, "\no a_v__\n");
    assert_contains(obj, "\nv 0.5 1234.5677 0.5 1 0.2 0\n");
    assert_contains(obj, "\nv 0 0.1 0 1 0.2 0\n");
    assert_contains(obj, "\nvn 0 1 0\n");
    assert_int_equal(count_occurrences(obj, "\no "), 1);
    assert_int_equal(count_occurrences(obj, "\nv "), 8);
    assert_int_equal(count_occurrences(obj, "\nvn "), 6);
    free(obj);
}

static void assert_same_mesh(const pni_mesh* a, const pni_mesh* b)
{
    assert_int_equal(a->vertices.count, b->vertices.count);
    assert_int_equal(a->indices.count, b->indices.count);
    assert_memory_equal(a->indices.items, b->indices.items, a->indices.count * sizeof(uint32_t));
    for (size_t i = 0; i < a->vertices.count; i++) {
        const pni_vertex* left = &a->vertices.items[i];
        const pni_vertex* right = &b->vertices.items[i];
        assert_memory_equal(&left->position, &right->position, sizeof(pn_vec3));
        assert_memory_equal(&left->uv, &right->uv, sizeof(pn_vec2));
        assert_memory_equal(&left->color, &right->color, sizeof(pn_color));
        assert_float_equal(pn_vec3_dot(left->normal, right->normal), 1, 1e-6);
    }
}

static void a_glb_loads_back_as_the_drawing_does(void** state)
{
    shell* self = *state;
    fixture_write(self->files, "resources/models/a.svg",
                  SVG("<rect width='1' height='1' data-label='trigger #wet'/>"
                      "<circle id='\"é\"' cx='3.3' r='2' fill='#0180fe' data-label='y=1 h=4 e=(1,0)'/>"
                      "<circle cx='7' r='1' data-label='template=Coin'/>"
                      "<rect id='pane' width='1' height='1' data-label='color=#10203040'/>"));
    pinion(self, 0, "convert", "resources/models/a.svg", "resources/models/b.glb");
    const pni_model* drawn = pni_asset_use(self->files->world, PN_ASSET_MODEL, "a")->data;
    const pni_model* loaded = pni_asset_use(self->files->world, PN_ASSET_MODEL, "b")->data;
    assert_string_equal(self->files->log, "");
    assert_int_equal(loaded->nodes.count, 4);
    assert_int_equal(loaded->parts.count, 2);
    for (size_t i = 0; i < loaded->nodes.count; i++) {
        const pni_model_node* left = &drawn->nodes.items[i];
        const pni_model_node* right = &loaded->nodes.items[i];
        assert_string_equal(left->name, right->name);
        assert_memory_equal(&left->pose.position, &right->pose.position, sizeof(pn_vec3));
        assert_int_equal(right->part == PNI_NO_INDEX, i % 2 == 0);
        if (right->part != PNI_NO_INDEX) {
            const pni_mesh* mesh = &loaded->parts.items[right->part].mesh;
            assert_same_mesh(&drawn->parts.items[left->part].mesh, mesh);
            assert_int_equal(mesh->submeshes.items->surface->alpha_mode,
                             i == 3 ? PN_ALPHA_BLEND : PN_ALPHA_OPAQUE);
        }
    }

    fixture_write(self->files, "bare.svg", SVG("<circle r='1' data-label='template=Coin'/>"));
    pinion(self, 0, "convert", "bare.svg", "resources/models/bare.glb");
    assert_non_null(pni_asset_use(self->files->world, PN_ASSET_MODEL, "bare")->data);
    pinion(self, 0, "convert", "bare.svg", "bare.obj");
    assert_contains(self->last.err, "bare.svg: warning: it has only triggers and templates");
}

static void a_failure_says_why_and_leaves_the_old_file(void** state)
{
    shell* self = *state;
    static const char* const cases[][2] = {
        {"<svg>\n<rect", "a.svg:2: "},
        {SVG(""), "a.svg: the drawing gives no model, since it has no visible shape"},
        {SVG("<rect width='1' height='1' data-label='vpatch h=2'/>"), "since all its shapes are patches"},
        {SVG("<path d='M0 0 5 5'/>"), "since none of its shapes has an area"},
        {SVG("<text>Keep</text>"), "a.svg:2: warning: "},
    };
    fixture_write(self->files, "old.glb", "old");
    for (size_t i = 0; i < PNI_COUNT(cases); i++) {
        fixture_write(self->files, "a.svg", cases[i][0]);
        pinion(self, 1, "convert", "a.svg", "old.glb");
        assert_contains(self->last.err, cases[i][1]);
        assert_file_holds(self->files, "old.glb", "old");
    }
    pinion(self, 1, "convert", "none.svg", "old.glb");
    assert_contains(self->last.err, "none.svg: ");
    pinion(self, 2, "convert", "a.svg", "a.stl");
    assert_contains(self->last.err, "neither .obj nor .glb");
    pinion(self, 2, "convert", "a.svg", "a.obj", "--scale", "0");
    assert_contains(self->last.err, "--scale takes a number from 0.000001 to 1000000, not \"0\"");
    pinion(self, 2, "convert", "a.scene", "a.bscene", "--center");
    assert_contains(self->last.err, "--center is for a drawing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_drawing_gives_its_known_solids),
        SHELL_TEST(options_scale_center_smooth_and_flatten),
        SHELL_TEST(an_obj_has_exact_digits_colours_and_names_of_one_line),
        SHELL_TEST(a_glb_loads_back_as_the_drawing_does),
        SHELL_TEST(a_failure_says_why_and_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
