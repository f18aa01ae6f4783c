#include "base/numbers.h"
#include "geometry/skin.h"
#include "pinion/animation.h"
#include "pinion/assets.h"
#include "pinion/model.h"
#include "support/gltf.h"

static pn_world* world_with_flag(const fixture* self)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_bytes(&file, "VEC4", false, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    gltf_floats(&file, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,
                1, 0, 0, -2, 0, 1);
    gltf_floats(&file, "SCALAR", 0, 1);
    gltf_floats(&file, "VEC3", 0, 2, 0, 0, 8, 0);
    gltf_write(&file, self, "flag",
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 1}}]}],"
               "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 2}],"
               "'nodes': [{'name': 'Cloth', 'mesh': 0, 'skin': 0}, {'name': 'Foot', 'children': [2]},"
               "  {'name': 'Top', 'translation': [0, 2, 0]}],"
               "'animations': [{'name': 'Hoist', 'samplers': [{'input': 3, 'output': 4}],"
               "  'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]");
    pn_plugin_add(self->world, &pn_model_plugin);
    return self->world;
}

static void a_skin_leads_to_the_joints_of_its_own_model(void** state)
{
    pn_world* world = world_with_flag(*state);
    pn_entity flags[] = {pn_entity_create(world), 0};
    pn_model_add(world, flags[0], "flag");
    flags[1] = pn_actor_clone(world, flags[0], NULL);
    assert_int_not_equal(pn_model_find(world, flags[0], "Top"), pn_model_find(world, flags[1], "Top"));
    for (size_t i = 0; i < PNI_COUNT(flags); i++) {
        const pni_skin* skin = pn_get(world, pn_model_find(world, flags[i], "Cloth"), &pni_skin_type);
        const pni_joint* top = (const pni_joint*)skin->joints.items + 1;
        assert_int_equal(top->bone, pn_model_find(world, flags[i], "Top"));
        assert_true(top->inverse_bind.x.x == 1 && top->inverse_bind.origin.y == -2);
    }
}

static void spawn_flag(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pn_model_add(world, entity, "flag");
    pn_add(world, entity, &pn_animation_type);
    pn_animation_play(world, entity, pn_model_clip_name(world, entity, 0), 0);
}

static void a_hook_may_add_and_play_one(void** state)
{
    static const pn_type spawner = {"Spawner", .start = spawn_flag};
    const fixture* self = *state;
    pn_world* world = world_with_flag(self);
    pn_entity flag = pn_actor_create(world, "flag");
    pn_add(world, flag, &spawner);
    fixture_tick(self, 30);
    assert_float_equal(pn_transform_world_position(world, pn_model_find(world, flag, "Top")).y, 5, 1e-4);
    assert_string_equal(self->log, "");
}

static void members_may_be_written_directly(void** state)
{
    const fixture* self = *state;
    pn_world* world = world_with_flag(self);
    pn_entity flag = pn_entity_create(world);
    pn_text_set(&((pn_model*)pn_add(world, flag, &pn_model_type))->file, "flag");
    fixture_tick(self, 1);
    assert_contains(self->log, "has a Model, and so needs a transform");
    pn_add(world, flag, &pn_transform_type);
    ((pn_model*)pn_get(world, flag, &pn_model_type))->layer = 6;
    fixture_tick(self, 1);
    const pn_mesh_renderer* cloth = pn_get(world, pn_actor_find(world, "Cloth"), &pn_mesh_renderer_type);
    assert_int_equal(cloth->look.layer, 6);
}

static void a_model_that_nothing_shows_is_freed(void** state)
{
    const fixture* self = *state;
    pn_world* world = world_with_flag(self);
    pn_entity flag = pn_actor_create(world, "flag");
    spawn_flag(world, flag, NULL);
    fixture_tick(self, 3);
    assert_int_equal(pn_assets_collect(world), 0);
    pn_entity_destroy(world, flag);
    fixture_tick(self, 3);
    assert_int_equal(pn_assets_collect(world), 1);
    assert_int_equal(pn_entity_count(world), 0);
}

static pn_entity any_actor(pn_world* world, uint64_t* random)
{
    static const char* const names[] = {"flag", "flag", "Cloth", "Foot", "Top", "rope"};
    pn_entity actor = pn_actor_find(world, names[pni_random(random) % PNI_COUNT(names)]);
    while (pni_random(random) % 2 && pn_actor_find_next(world, actor)) {
        actor = pn_actor_find_next(world, actor);
    }
    return actor;
}

static void do_something(const fixture* self, uint64_t* random)
{
    pn_world* world = self->world;
    pn_entity actor = any_actor(world, random);
    pn_entity other = any_actor(world, random);
    switch (actor && pn_entity_count(world) < 200 ? pni_random(random) % 10 : actor != 0) {
    case 0:
        spawn_flag(world, pn_actor_create(world, "flag"), NULL);
        break;
    case 1:
        pn_entity_destroy(world, actor);
        break;
    case 2:
        pn_actor_clone(world, actor, NULL);
        break;
    case 3:
        pn_actor_set_parent(world, actor, other, false);
        break;
    case 4:
        pn_set(world, actor, &pn_model_type, &(pn_model){other % 2 ? "flag" : "FLAG.glb"});
        break;
    case 5:
        pn_remove(world, actor, &pn_model_type);
        break;
    case 6:
        other = pn_actor_create(world, "rope");
        pn_actor_set_parent(world, other, actor, false);
        pn_set(world, other, &pn_bone_type, &(pn_bone){"Top"});
        break;
    case 7:
        pn_model_add(world, actor, other % 2 ? "flag" : "");
        break;
    case 8:
        assert_true(pn_scene_save(world, "now.scene", NULL));
        pn_scene_load(world, "now.scene");
        break;
    default:
        fixture_tick(self, 1);
        break;
    }
}

static void any_order_of_edits_leaves_a_tree_that_can_be_destroyed(void** state)
{
    const fixture* self = *state;
    pn_world* world = world_with_flag(self);
    uint64_t random = 1;
    for (int i = 0; i < 2000; i++) {
        do_something(self, &random);
    }
    fixture_tick(self, 1);
    while (pn_actor_first_child(world, 0)) {
        pn_entity_destroy(world, pn_actor_first_child(world, 0));
    }
    fixture_tick(self, 2);
    assert_false(pn_world_stopped(world));
    assert_int_equal(pn_entity_count(world), 0);
    assert_int_equal(pn_mesh_stats_of(world).live, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_skin_leads_to_the_joints_of_its_own_model),
        FIXTURE_TEST(a_hook_may_add_and_play_one),
        FIXTURE_TEST(members_may_be_written_directly),
        FIXTURE_TEST(a_model_that_nothing_shows_is_freed),
        FIXTURE_TEST(any_order_of_edits_leaves_a_tree_that_can_be_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
