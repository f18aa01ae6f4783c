// Input scripts, played to a world's devices, actions and widgets.
#include "fuzz/fuzz.h"

static void run(const pni_bytes* input)
{
    fuzz_write("input.txt", input->data, input->size);
    pn_world* world = fuzz_world(&pn_input_plugin);
    if (pn_input_play(world, fuzz_path("input.txt"), &(pn_error){0})) {
        pn_plugin_add(world, &pn_ui_plugin);
        pn_scene_load(world, "widgets");
        fuzz_play(world, 8);
    }
    pn_world_destroy(world);
}

static void seed(fuzz_sow_fn* sow)
{
    fuzz_sow_files("examples", ".input", sow);
}

const fuzz_target fuzz_script = {"script", FUZZ_TEXT, run, seed};
