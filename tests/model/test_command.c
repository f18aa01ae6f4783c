// Models under `pinion check` and in a replay.
#include "cli/shell.h"
#include "support/gltf.h"

static void write_mill(const shell* self)
{
    gltf file = {0};
    gltf_floats(&file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_floats(&file, "SCALAR", 0, 1);
    gltf_floats(&file, "VEC4", 0, 0, 0, 1, 0.5f, 0.5f, 0.5f, 0.5f);
    gltf_write(&file, self->files, "mill",
               "'meshes': [{'name': 'Sail', 'primitives': [{'attributes': {'POSITION': 0}}]}],"
               "'nodes': [{'name': 'Hub', 'mesh': 0}],"
               "'animations': [{'name': 'Turn', 'samplers': [{'input': 1, 'output': 2}],"
               "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}]}]");
}

static void check_reads_every_model_and_tries_every_name(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".", "");
    write_mill(self);
    shell_write(self, ".", "models/unused.glb", "glTF");
    shell_write(
        self, ".", "actor_templates/Mill.template",
        "{\"components\": {\"Model\": {\"file\": \"mill\", \"morphs\": [{\"name\": \"sag\"}]},"
        "  \"Animation\": {\"clip\": \"Turn\", \"clips\": [\"Trun\"]}}, \"children\": [\n"
        "{\"name\": \"a\", \"components\": {\"Bone\": {\"name\": \"Hbu\"}, \"Model\": {\"file\": \"mil\"}}},"
        "{\"name\": \"b\", \"components\": {\"MeshRenderer\": {\"mesh\": \"mill#Sial\"}}}]}");
    shell_write(self, ".", "scenes/other.scene",
                "{\"actors\": [{\"name\": \"c\", \"components\": {\"Bone\": {\"name\": \"Hub\"}}}]}");
    pinion(self, 1, "check", "--strict");
    static const char* const faults[] = {
        "unused.glb: warning: the file is cut off",
        "mill.glb: warning: the model has no morph target \"sag\"",
        "mill.glb: warning: the model has no clip \"Trun\"; did you mean \"Turn\"?",
        "mill.glb: warning: the model has no node \"Hbu\" for the Bone of actor \"a\"",
        "Mill.template:2: warning: there is no model \"mil\"",
        "mill.glb: warning: the model has no mesh \"Sial\"; did you mean \"Sail\"?",
        "actor \"c\" has a Bone, so it must lie below an actor with a Model",
        "0 errors, 7 warnings",
    };
    for (size_t i = 0; i < PNI_COUNT(faults); i++) {
        assert_contains(self->last.err, faults[i]);
    }
}

static void check_gives_the_lines_of_drawings_and_lua_their_groups(void** state)
{
    shell* self = *state;
    shell_write_game(
        self, ".",
        "function Main:OnStart() local model = Actor.Instantiate('Plan'):GetComponent('Model')\n"
        "  print(model:FindGroup('b')[1]:GetName(), #model:FindGroup('c'), model:GetWarnings()[1])\n"
        "  model.scale = 3; Actor.Find('plan'):Connect('OnModelChanged', self.actor, 'Tell') end\n"
        "function Main:Tell(plan) print('changed', plan:Find('well').transform.x) end");
    shell_write(self, ".", "actor_templates/Plan.template",
                "{\"name\": \"plan\", \"components\": {\"Model\": {\"file\": \"plan\", \"scale\": 2, "
                "\"colliders\": false}}}");
    shell_write(self, ".", "models/plan.svg",
                "<svg>\n<circle id='well' cx='2' r='1' data-label='#a #b h=2,5'/></svg>");
    shell_write(self, ".", "models/unused.svg", "<svg>\n\n<circle r='1' data-label='template=Ghost'/></svg>");
    pinion(self, 1, "check", "--strict");
    assert_contains(self->last.err, "plan.svg:2: warning: ");
    assert_contains(self->last.err, "unused.svg:3: warning: there is no template \"Ghost\"");
    assert_contains(self->last.err, "0 errors, 2 warnings");
    pinion(self, 0, "run", "--headless", "--frames", "4");
    assert_int_equal(count_occurrences(self->last.out, "changed\t6.0\n"), 1);
    assert_contains(self->last.out, "well\t0\tline 2: ");
}

static void a_game_with_models_replays(void** state)
{
    shell* self = *state;
    shell_write_game(self, ".",
                     "function Main:OnUpdate() if math.random(8) > 1 then return end\n"
                     "  local mill = self.last and self.last:Clone() or Actor.Instantiate('Mill')\n"
                     "  mill:GetComponent('Animation').speed = math.random() * 9\n"
                     "  print(mill:GetComponent('Model'):Find('Hub').transform.rotation)\n"
                     "  self.last = mill\n"
                     "end");
    write_mill(self);
    shell_write(self, ".", "actor_templates/Mill.template",
                "{\"components\": {\"Model\": {\"file\": \"mill\"}, \"Animation\": {\"clip\": \"Turn\", "
                "\"loop\": true}}}");
    pinion(self, 0, "run", "--headless", "--strict", "--frames", "120", "--record", "run.rec", "--full");
    char* played = pni_copy_text(self->last.out);
    assert_true(count_occurrences(played, "\n") > 3);
    pinion(self, 0, "run", "--headless", "--replay", "run.rec", "--threads", "1");
    assert_string_equal(self->last.out, played);
    free(played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(check_reads_every_model_and_tries_every_name),
        SHELL_TEST(check_gives_the_lines_of_drawings_and_lua_their_groups),
        SHELL_TEST(a_game_with_models_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
