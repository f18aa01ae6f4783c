// The project's other files. An input has the name of a part below, a separator, and what takes the place of
// that part's file.
#include "app/config.h"
#include "assets/model.h"
#include "fuzz/fuzz.h"
#include "model/commands.h"

static void play(const pn_plugin* plugin, const char* scene)
{
    pn_world* world = fuzz_world(plugin);
    pn_plugin_add(world, &pn_anim_plugin);
    pn_scene_load(world, scene);
    fuzz_play(world, 3);
    pn_world_destroy(world);
}

static void use_config(void)
{
    pn_world* world = fuzz_world(&pn_script_plugin);
    pni_config_check_scene(world, pni_config_load(world, true));
    pn_scene_load(world, "widgets");
    fuzz_play(world, 2);
    pn_world_destroy(world);
}

static void use_bindings(void)
{
    pn_world* world = fuzz_world(&pn_scene_plugin);
    pn_plugin_add(world, &pn_input_plugin);
    fuzz_expect(pn_input_play(world, FUZZ_REPOSITORY "/tests/fuzz/seeds/script/events.input", NULL));
    fuzz_play(world, 8);
    pn_world_destroy(world);
}

static void use_save(void)
{
    pn_world* world = fuzz_world(&pn_script_plugin);
    fuzz_expect(
        pn_script_run(world, "local saved = Save.Read('slot') if saved then Save.Write('slot', saved) end"));
    pn_world_destroy(world);
}

static void use_sheet(void)
{
    play(&pn_sprite_plugin, "animated");
}

static void use_theme(void)
{
    play(&pn_ui_plugin, "widgets");
}

static void use_model(void)
{
    pn_world* world = fuzz_world(&pn_model_plugin);
    pn_plugin_add(world, &pn_anim_plugin);
    pni_model* model = pni_asset_get(world, PN_ASSET_MODEL, "rig")->data;
    if (model) {
        fuzz_check_model(model);
        pni_model_mesh(model, NULL, &(pn_error){0});
        pn_scene_load(world, "model");
        fuzz_play(world, 3);
    }
    pn_world_destroy(world);
}

static void use_strings(void)
{
    static const char* const keys[] = {"menu.play", "welcome", "coins", "coins.one"};
    pn_world* world = fuzz_world(&pn_scene_plugin);
    for (size_t i = 0; i < PNI_COUNT(keys); i++) {
        free(pn_string_format(world, keys[i],
                              (pn_string_value[]){{"count", .number = (double)i}, {"name", "Ida"}, {0}}));
    }
    pn_language_at(world, 0);
    pn_world_destroy(world);
}

static void edit(ed_scene* scene)
{
    ed_actor* actor = ed_actor_of(scene, pn_actor_first_child(scene->world, 0));
    if (actor) {
        ed_actor_set(actor, ED_PATH("components", "Label", "size"), &(pni_value){PNI_INTEGER, .integer = 9});
        ed_actor_set(actor, ED_PATH("name"), NULL);
        ed_actors_duplicate(&actor, 1);
        ed_actors_delete(&actor, 1);
    }
}

// Edits leave JSON, and undoing them leaves the text that there was.
static void use_editor(void)
{
    ed_project* project = ed_project_open(fuzz_folder(), &(pn_error){0});
    project->random = 1;
    ed_scene* scene = ed_scene_open(project, "resources/scenes/edited.scene");
    if (scene->document->root) {
        pni_bytes file = fuzz_read(fuzz_path(scene->document->path));
        edit(scene);
        fuzz_expect(ed_document_value(scene->document));
        while (ed_undo(project)) {
        }
        pni_bytes text = ed_document_text(scene->document);
        fuzz_expect(scene->document->is_binary || strcmp(text.data, file.data) == 0);
        free(text.data);
        free(file.data);
    }
    ed_project_close(project);
}

static const struct part {
    const char *name, *path;
    void (*use)(void);
} parts[] = {
    {"game", "resources/game.config", use_config},
    {"rendering", "resources/rendering.config", use_config},
    {"input", "resources/input.json", use_bindings},
    {"bindings", "pinion/Fuzz/pinion.bindings.save", use_bindings},
    {"save", "pinion/Fuzz/slot.save", use_save},
    {"sheet", "resources/images/sheet.json", use_sheet},
    {"clip", "resources/animations/clip.anim", use_sheet},
    {"theme", "resources/theme.json", use_theme},
    {"strings", "resources/strings/en.json", use_strings},
    {"gltf", "resources/models/rig.gltf", use_model},
    {"editor", "resources/scenes/edited.scene", use_editor},
};

static void run(const pni_bytes* input)
{
    for (const struct part* part = parts; part < parts + PNI_COUNT(parts); part++) {
        size_t length = strlen(part->name);
        if (strncmp(input->data, part->name, length) == 0 && input->data[length] == FUZZ_SEPARATOR) {
            pni_bytes usual = fuzz_read(fuzz_path(part->path));
            fuzz_write(part->path, input->data + length + 1, input->size - length - 1);
            part->use();
            fuzz_write(part->path, usual.data, usual.size);
            free(usual.data);
        }
    }
}

static void sow_part(const char* name, const char* full_path, fuzz_sow_fn* sow)
{
    pni_bytes file = fuzz_read(full_path);
    pni_buffer input = {0};
    pni_buffer_print(&input, "%s%c", name, FUZZ_SEPARATOR);
    pni_buffer_add(&input, file.data, file.size);
    sow(input.items, input.count);
    free(input.items);
    free(file.data);
}

static void seed(fuzz_sow_fn* sow)
{
    for (size_t i = 0; i < PNI_COUNT(parts); i++) {
        sow_part(parts[i].name, fuzz_path(parts[i].path), sow);
    }
    sow_part("gltf", FUZZ_REPOSITORY "/examples/island/resources/models/ember.glb", sow);
    sow_part("sheet", FUZZ_REPOSITORY "/examples/platformer/resources/images/fox.json", sow);
    sow_part("theme", FUZZ_REPOSITORY "/examples/menus/resources/theme.json", sow);
    sow_part("editor", FUZZ_REPOSITORY "/tests/fuzz/seeds/scene/structure.scene", sow);
}

const fuzz_target fuzz_others = {"others", FUZZ_TEXT, run, seed};
