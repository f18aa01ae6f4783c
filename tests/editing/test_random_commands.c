// Whatever is done: the editor shows what a game would load, undoing gives the first bytes, and redoing the
// last.
#include "base/numbers.h"
#include "editing/desk.h"

#include <stdio.h>

#define CAR "resources/actor_templates/Car.template"

static const char scene_text[] =
    "\xEF\xBB\xBF// A level.\r\n{\"actors\": [\r\n"
    "\t{\"id\": \"a\", \"name\": \"a\", \"mine\": [1.50], \"children\": [{\"name\": \"b\"}, /* c */ {\"id\": "
    "\"c\", \"name\": \"c\",},],}, // a\r\n"
    "\t// The car.\r\n"
    "\t{\"id\": \"d\", \"template\": \"Car\", \"overrides\": {\"wheel#2\": {\"tag\": \"flat\"}}},\r\n"
    "\t{\"name\": \"e\", \"parent\": \"d/s\", \"components\": {\"Camera2D\": {\"target\": {\"$actor\": "
    "\"c\"}}}},\r\n"
    "\t{\"name\": \"f\", \"transform\": null} // f\r\n"
    "], \"notes\": \"kept\"}";

static const char car_text[] =
    "{\n  \"name\": \"car\",\n  \"components\": {\"Shape\": {\"sorting_order\": 2}},\n  \"children\": [\n"
    "    {\"name\": \"wheel\", \"children\": [{\"name\": \"nut\"}]}, // front\n    {\"name\": \"wheel\"},\n"
    "    {\"id\": \"s\", \"name\": \"seat\", \"components\": {\"Camera2D\": {\"target\": {\"$actor\": "
    "\"wheel.nut\"}}}}\n  ]\n}\n";

typedef struct player {
    desk* desk;
    ed_scene* scenes[2];
    uint64_t random;
    int names;
} player;

static size_t roll(player* self, size_t sides)
{
    return pni_random(&self->random) % sides;
}

// NULL now and then.
static ed_actor* pick(player* self, const ed_scene* scene)
{
    ed_actor* actor = NULL;
    for (int tries = 0; tries < 3 && !actor; tries++) {
        actor = scene->by_entity.items[roll(self, scene->by_entity.count)];
    }
    return actor;
}

static ed_spot pick_spot(player* self, const ed_scene* scene)
{
    ed_actor* other = pick(self, scene);
    if (!other || roll(self, 2)) {
        return (ed_spot){other};
    }
    return (ed_spot){ed_actor_of(scene, pn_actor_parent(scene->world, other->entity)), other};
}

static void change_fields(player* self, ed_actor* actor, const char* name)
{
    pni_arena arena = {0};
    pni_value text = pni_value_text(name);
    pni_value target;
    switch (roll(self, 8)) {
    case 0:
        ed_actor_set(actor, ED_PATH("name"), &text);
        break;
    case 1:
        ed_actor_set(actor, ED_PATH("enabled"), roll(self, 2) ? json(self->desk, "false") : NULL);
        break;
    case 2:
        ed_actor_set_pose(actor, (pn_pose){{(float)roll(self, 9), 1}, {0, 0, 45}, {1, 2, 1}});
        break;
    case 3:
        free(ed_component_add(actor, "Shape", NULL));
        break;
    case 4:
        ed_component_remove(actor, "Shape");
        break;
    case 5:
        ed_actor_set(actor, ED_PATH("components", "Shape", "sorting_order"),
                     roll(self, 2) ? json(self->desk, "3") : NULL);
        break;
    case 6:
        ed_override_apply(actor, roll(self, 2) ? ED_PATH("components", "Shape", "sorting_order")
                                               : ED_PATH("transform"));
        break;
    default:
        ed_begin(self->desk->project, "Aim");
        target = ed_reference(pick(self, actor->scene), &arena);
        ed_actor_set(actor, ED_PATH("components", "Camera2D", "target"), &target);
        ed_end(self->desk->project);
    }
    pni_arena_free(&arena);
}

static void do_something(player* self)
{
    ed_scene* scene = self->scenes[roll(self, 4) == 0];
    bool is_main = scene == self->scenes[0];
    ed_actor* actors[] = {pick(self, scene), pick(self, scene)};
    size_t count = actors[1] && actors[1] != actors[0] ? 2 : 1;
    char name[16];
    snprintf(name, sizeof name, "n%d", self->names++);
    char* text = NULL;
    switch (actors[0] ? roll(self, 12) : 0) {
    case 0:
        text = pni_format("{\"name\": \"%s\"%s}", name,
                          is_main && roll(self, 2) ? ", \"template\": \"Car\"" : "");
        ed_actor_add(scene, pick_spot(self, scene), json(self->desk, text));
        break;
    case 1:
        ed_actors_delete(actors, count);
        break;
    case 2:
    case 3:
        ed_actors_move(actors, count, pick_spot(self, scene));
        break;
    case 4:
        ed_actors_duplicate(actors, 1);
        break;
    case 5:
        text = ed_actors_copy(actors, count);
        ed_actors_paste(self->scenes[0], pick_spot(self, self->scenes[0]), text);
        break;
    case 6:
        ed_template_make(actors[0], name);
        break;
    case 7:
        ed_undo(self->desk->project);
        break;
    default:
        change_fields(self, actors[0], name);
    }
    free(text);
}

static void play(desk* open, uint64_t seed)
{
    ed_project* project = open->project;
    fixture_write(open->files, CAR, car_text);
    player self = {open, {desk_open(open, scene_text), ed_scene_open(project, CAR)}, seed};
    for (int i = 1; i <= 40; i++) {
        do_something(&self);
        if (i % 20 == 0) {
            pn_world_tick(self.scenes[0]->world);
            assert_like_a_game(open, self.scenes[0]);
        }
    }
    char* edited[] = {fixture_read(open->files, MAIN_SCENE), fixture_read(open->files, CAR)};
    size_t steps = project->history.done;
    while (ed_undo(project)) {
    }
    assert_like_a_game(open, self.scenes[0]);
    assert_file_holds(open->files, MAIN_SCENE, scene_text);
    assert_file_holds(open->files, CAR, car_text);
    while (steps-- > 0) {
        assert_true(ed_redo(project));
    }
    assert_like_a_game(open, self.scenes[0]);
    assert_file_holds(open->files, MAIN_SCENE, edited[0]);
    assert_file_holds(open->files, CAR, edited[1]);
    assert_contains(edited[0], "// A level.");
    free(edited[0]);
    free(edited[1]);
}

static void undoing_and_redoing_give_the_same_bytes(void** state)
{
    const char* wanted = getenv("PINION_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 40); seed++) {
        desk_set_up(state);
        play(*state, seed);
        desk_tear_down(state);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(undoing_and_redoing_give_the_same_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
