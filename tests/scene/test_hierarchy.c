#include "base/numbers.h"
#include "family.h"

static void children_keep_their_order_and_can_be_moved(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "top");
    pn_entity a = child_of(world, top, "a");
    child_of(world, top, "b");
    pn_entity c = child_of(world, top, "c");
    pn_entity leaf = child_of(world, c, "leaf");
    assert_outline(world, "top(a b c(leaf))");
    pn_actor_set_index(world, c, 0);
    pn_actor_set_index(world, a, 99);
    assert_outline(world, "top(c(leaf) b a)");
    assert_int_equal(pn_actor_index(world, a), 2);
    assert_true(pn_actor_root(world, leaf) == top);
    assert_true(pn_actor_is_below(world, leaf, top));
    assert_false(pn_actor_is_below(world, leaf, a));
    assert_false(pn_actor_is_below(world, top, top));
}

static void a_cycle_is_refused_and_changes_nothing(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "top");
    pn_entity leaf = child_of(world, child_of(world, top, "middle"), "leaf");
    assert_false(pn_actor_set_parent(world, top, top, false));
    assert_false(pn_actor_set_parent(world, top, leaf, true));
    assert_false(pn_actor_set_parent(world, leaf, pn_entity_create(world), false));
    assert_outline(world, "top(middle(leaf))");
}

static void reparenting_keeps_the_local_or_the_world_pose(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "top");
    ((pn_transform*)pn_get(world, top, &pn_transform_type))->position.x = 5;
    pn_entity child = child_of(world, top, "child");
    assert_true(pn_transform_world_matrix(world, child).origin.x == 5);
    pn_actor_set_parent(world, child, 0, true);
    assert_true(pn_transform_world_matrix(world, child).origin.x == 5);
    pn_actor_set_parent(world, child, top, false);
    assert_true(pn_transform_world_matrix(world, child).origin.x == 10);
}

static void losing_the_transform_leaves_the_hierarchy_and_keeps_the_rest(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity middle = child_of(world, pn_actor_create(world, "top"), "middle");
    pn_entity leaf = child_of(world, middle, "leaf");
    ((cargo*)pn_add(world, middle, &cargo_type))->count = 7;
    ((pn_transform*)pn_get(world, middle, &pn_transform_type))->position.y = 2;
    pn_remove(world, middle, &pn_transform_type);
    assert_outline(world, "top(leaf) middle");
    assert_true(pn_transform_world_matrix(world, leaf).origin.y == 2);
    assert_int_equal(cargo_of(world, middle)->count, 7);
    pn_add(world, middle, &pn_transform_type);
    assert_true(pn_actor_set_parent(world, middle, leaf, false));
}

static void a_search_looks_below_the_root_in_pre_order(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "x");
    pn_entity deep = child_of(world, child_of(world, top, "a"), "x");
    pn_entity shallow = child_of(world, top, "x");
    pn_actor_set_tag(world, shallow, "loot");
    pn_add(world, shallow, &cargo_type);
    assert_true(below(world, 0, "x") == top);
    assert_true(below(world, top, "x") == deep);
    assert_true(below(world, deep, "x") == 0);
    assert_true(pn_actor_search(world, top, &(pn_search){.tag = "loot"}) == shallow);
    assert_true(pn_actor_search(world, top, &(pn_search){.name = "x", .with = {&cargo_type}}) == shallow);
}

static bool destroy_and_count(pn_world* world, pn_entity actor, void* count)
{
    ++*(int*)count;
    pn_entity_destroy(world, actor);
    return true;
}

static void a_walk_may_destroy_what_it_visits(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity top = pn_actor_create(world, "top");
    child_of(world, child_of(world, top, "a"), "gone with a");
    child_of(world, top, "b");
    int count = 0;
    pn_actor_walk(world, top, NULL, destroy_and_count, &count);
    assert_int_equal(count, 2);
    assert_int_equal(pn_entity_count(world), 1);
}

static void a_chain_of_100000_can_be_disabled_cloned_saved_and_destroyed(void** state)
{
    fixture* test = *state;
    pn_world* world = test->world;
    pn_entity top = pn_actor_create(world, "top");
    pn_entity end = top;
    for (int i = 1; i < 100000; i++) {
        end = child_of(world, end, "");
    }
    pn_actor_set_name(world, end, "end");
    assert_false(pn_actor_set_parent(world, top, end, false));
    pn_actor_set_enabled(world, top, false);
    assert_false(pn_actor_active(world, end));
    pn_entity copy = pn_actor_clone(world, top, NULL);
    pn_entity_destroy(world, top);
    assert_int_equal(pn_entity_count(world), 100000);

    pn_error error;
    assert_true(pn_scene_save(world, "deep.bscene", &error));
    pn_entity_destroy(world, copy);
    assert_true(pn_scene_add(world, "deep.bscene", 0, &error));
    assert_false(pn_actor_active(world, pn_actor_find(world, "end")));
    assert_string_equal(pn_actor_name(world, pn_actor_root(world, pn_actor_find(world, "end"))), "top");
    assert_int_equal(pn_entity_count(world), 100000);
    assert_string_equal(test->log, "");
}

static void a_clone_refers_to_its_own_parts_and_to_the_same_outside(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity outside = pn_actor_create(world, "outside");
    pn_entity ship = child_of(world, outside, "ship");
    pn_entity gun = child_of(world, ship, "gun");
    cargo* load = pn_add(world, ship, &cargo_type);
    *load = (cargo){.owner = outside, .undescribed = 9};
    pn_text_set(&load->label, "tea");
    ((slot*)pn_list_add(&load->slots, &slot_type))->holder = gun;

    pn_entity copy = pn_actor_clone(world, ship, "copy");
    pn_entity_destroy(world, ship);
    assert_outline(world, "outside(copy(gun))");
    load = cargo_of(world, copy);
    assert_true(load->owner == outside);
    assert_true(((slot*)load->slots.items)->holder == below(world, copy, "gun"));
    assert_string_equal(load->label, "tea");
    assert_int_equal(load->undescribed, 9);
}

static void a_kept_actor_brings_its_subtree_and_leaves_its_parent(void** state)
{
    fixture* test = *state;
    stage_actors(test, "{'name': 'a', 'transform': {'position': [4, 0]},"
                       " 'children': [{'name': 'kept', 'children': [{'name': 'b'}]}, {'name': 'c'}]}");
    fixture_tick(test, 1);
    pn_entity plain = pn_entity_create(test->world);
    pn_actor_keep(test->world, pn_actor_find(test->world, "kept"));
    stage_actors(test, "{'name': 'new'}");
    fixture_tick(test, 1);
    assert_outline(test->world, "kept(b) new");
    assert_true(pn_transform_world_matrix(test->world, pn_actor_find(test->world, "b")).origin.x == 4);
    assert_false(pn_entity_alive(test->world, plain));
}

// The model: a node for each actor that was ever made, whose place among its siblings is given by `rank`.

enum {
    MAX_NODES = 400,
    TOP = -1,
};

typedef struct node {
    pn_entity entity;
    int parent, rank;
    int count; // of its cargo, or 0 for none
    int owner; // of its cargo
    bool alive, disabled;
} node;

typedef struct model {
    pn_world* world;
    node nodes[MAX_NODES];
    int size, next_rank;
} model;

static bool within(const model* self, int index, int root)
{
    while (index != TOP && index != root) {
        index = self->nodes[index].parent;
    }
    return index == root;
}

// The live child of `parent` that follows the rank, or TOP.
static int next_child(const model* self, int parent, int rank)
{
    int best = TOP;
    for (int i = 0; i < self->size; i++) {
        const node* one = &self->nodes[i];
        if (one->alive && one->parent == parent && one->rank > rank &&
            (best == TOP || one->rank < self->nodes[best].rank)) {
            best = i;
        }
    }
    return best;
}

static void mirror_clone(model* self, int index, int parent, pn_entity copy, int* copy_of)
{
    int twin = copy_of[index] = self->size++;
    self->nodes[twin] = self->nodes[index];
    self->nodes[twin].entity = copy;
    self->nodes[twin].parent = parent;
    self->nodes[twin].rank = ++self->next_rank;
    copy = pn_actor_first_child(self->world, copy);
    for (int child = next_child(self, index, 0); child != TOP;
         child = next_child(self, index, self->nodes[child].rank)) {
        mirror_clone(self, child, twin, copy, copy_of);
        copy = pn_actor_next_sibling(self->world, copy);
    }
}

static void clone_node(model* self, int index)
{
    int copy_of[MAX_NODES] = {0};
    int first = self->size;
    pn_entity copy = pn_actor_clone(self->world, self->nodes[index].entity, NULL);
    mirror_clone(self, index, self->nodes[index].parent, copy, copy_of);
    for (node* twin = self->nodes + first; twin < self->nodes + self->size; twin++) {
        twin->owner = copy_of[twin->owner] ? copy_of[twin->owner] : twin->owner;
    }
}

static void take_step(model* self, uint64_t* random)
{
    pn_world* world = self->world;
    uint64_t action = self->size == 0 ? 0 : pni_random(random) % 12;
    int index = self->size == 0 ? 0 : (int)(pni_random(random) % (uint64_t)self->size);
    int other = self->size == 0 ? 0 : (int)(pni_random(random) % (uint64_t)self->size);
    node* one = &self->nodes[index];
    if (action < 3) {
        self->nodes[self->size++] =
            (node){pn_actor_create(world, "n"), TOP, ++self->next_rank, .alive = true};
    } else if (action == 3) {
        pn_entity_destroy(world, one->entity);
        for (int i = 0; i < self->size; i++) {
            self->nodes[i].alive &= !within(self, i, index);
        }
    } else if (action == 4 && one->alive) {
        cargo* load = pn_add(world, one->entity, &cargo_type);
        load->count = one->count = 1 + other;
        load->owner = self->nodes[one->owner = other].entity;
    } else if (action == 5) {
        pn_remove(world, one->entity, &cargo_type);
        one->count = 0;
    } else if (action == 6) {
        one->disabled = !one->disabled;
        pn_actor_set_enabled(world, one->entity, !one->disabled);
    } else if (action == 7 && one->alive && self->size < MAX_NODES / 4) {
        clone_node(self, index);
    } else {
        bool allowed = one->alive && self->nodes[other].alive && !within(self, other, index);
        assert_int_equal(pn_actor_set_parent(world, one->entity, self->nodes[other].entity, action % 2),
                         allowed);
        one->parent = allowed ? other : one->parent;
        one->rank = allowed ? ++self->next_rank : one->rank;
    }
}

static void compare_children(const model* self, int parent, bool active)
{
    pn_entity actor = pn_actor_first_child(self->world, parent == TOP ? 0 : self->nodes[parent].entity);
    for (int child = next_child(self, parent, 0); child != TOP;
         child = next_child(self, parent, self->nodes[child].rank)) {
        const node* one = &self->nodes[child];
        assert_true(actor == one->entity);
        const cargo* load = pn_get(self->world, actor, &cargo_type);
        assert_int_equal(load ? load->count : 0, one->count);
        assert_true(!load || load->owner == self->nodes[one->owner].entity);
        assert_int_equal(pn_actor_active(self->world, actor), active && !one->disabled);
        assert_int_equal(!pn_get(self->world, actor, &pn_inactive_type), active && !one->disabled);
        compare_children(self, child, active && !one->disabled);
        actor = pn_actor_next_sibling(self->world, actor);
    }
    assert_true(actor == 0);
}

typedef struct stepping {
    model* model;
    uint64_t* random;
} stepping;

static void step_in_a_tick(pn_world* world, void* context)
{
    (void)world;
    take_step(((stepping*)context)->model, ((stepping*)context)->random);
}

static void random_steps_match_a_simple_model(void** state)
{
    for (uint64_t seed = 0; seed < 30; seed++) {
        pn_world_def def = fixture_world_def(*state);
        model self = {.world = pn_world_create(&def)};
        uint64_t random = seed;
        pn_plugin_add(self.world, &pn_scene_plugin);
        pn_system_add(self.world, &(pn_system){.name = "step",
                                               .phase = PN_PHASE_UPDATE,
                                               .run = step_in_a_tick,
                                               .context = &(stepping){&self, &random}});
        for (int step = 0; step < 200; step++) {
            pni_random(&random) % 2 ? take_step(&self, &random) : (void)pn_world_tick(self.world);
            compare_children(&self, TOP, true);
            for (int i = 0; i < self.size; i++) {
                assert_int_equal(pn_entity_alive(self.world, self.nodes[i].entity), self.nodes[i].alive);
            }
        }
        pn_world_destroy(self.world);
    }
}

static void setting_a_transform_keeps_the_actor_in_its_place(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity middle = child_of(world, pn_actor_create(world, "top"), "middle");
    pn_entity bottom = child_of(world, middle, "bottom");
    pn_transform moved = *(pn_transform*)pn_get(world, middle, &pn_transform_type);
    for (int locked = 0; locked < 2; locked++) {
        moved.position.x += 5;
        locked ? pni_lock(world) : (void)0;
        pn_set(world, middle, &pn_transform_type, &moved);
        locked ? pni_unlock(world) : (void)0;
        assert_outline(world, "top(middle(bottom))");
        assert_true(pn_transform_world_position(world, bottom).x == moved.position.x);
    }
}

static void an_actor_lists_only_types_that_a_game_can_use(void** state)
{
    pn_world* world = ((fixture*)*state)->world;
    pn_entity actor = pn_actor_create(world, NULL);
    assert_string_equal(pn_actor_name(world, actor), "");
    pni_lock(world);
    pn_add(world, actor, &cargo_type);
    for (int waits = 1; waits >= 0; waits--) {
        assert_ptr_equal(pn_type_at(world, actor, 0), &pn_transform_type);
        assert_ptr_equal(pn_type_at(world, actor, 1), &cargo_type);
        assert_null(pn_type_at(world, actor, 2));
        waits ? pni_unlock(world) : (void)0;
    }
}

static void destroy_ship(pn_world* world, void* context)
{
    (void)context;
    pn_entity_destroy(world, pn_actor_find(world, "ship"));
}

static void count_cargo(pn_world* world, void* count)
{
    PN_FOR_EACH (it, world, .with = {&cargo_type}) {
        ++*(int*)count;
    }
}

static void a_destroyed_actor_has_left_the_queries_of_the_next_system(void** state)
{
    const fixture* test = *state;
    pn_world* world = test->world;
    pn_entity hold = child_of(world, pn_actor_create(world, "ship"), "hold");
    pn_actor_attach(world, hold, &cargo_type);
    pn_actor_attach(world, hold, &cargo_type);
    pn_actor_attach(world, pn_actor_create(world, "dock"), &cargo_type);
    int count = 0;
    pn_system_add(world, &(pn_system){"destroy_ship", PN_PHASE_UPDATE, destroy_ship});
    pn_system_add(world, &(pn_system){"count_cargo", PN_PHASE_UPDATE, count_cargo, &count});
    fixture_tick(test, 1);
    assert_int_equal(count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(children_keep_their_order_and_can_be_moved),
        FIXTURE_TEST(a_cycle_is_refused_and_changes_nothing),
        FIXTURE_TEST(reparenting_keeps_the_local_or_the_world_pose),
        FIXTURE_TEST(losing_the_transform_leaves_the_hierarchy_and_keeps_the_rest),
        FIXTURE_TEST(a_search_looks_below_the_root_in_pre_order),
        FIXTURE_TEST(a_walk_may_destroy_what_it_visits),
        FIXTURE_TEST(a_chain_of_100000_can_be_disabled_cloned_saved_and_destroyed),
        FIXTURE_TEST(a_clone_refers_to_its_own_parts_and_to_the_same_outside),
        FIXTURE_TEST(a_kept_actor_brings_its_subtree_and_leaves_its_parent),
        FIXTURE_TEST(random_steps_match_a_simple_model),
        FIXTURE_TEST(setting_a_transform_keeps_the_actor_in_its_place),
        FIXTURE_TEST(an_actor_lists_only_types_that_a_game_can_use),
        FIXTURE_TEST(a_destroyed_actor_has_left_the_queries_of_the_next_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
