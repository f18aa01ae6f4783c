// A scrolling list of buttons. The peers are budgets, and work out where its last row must end up.
#include "bench.h"
#include "pinion/pinion.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    UNTIMED_FRAMES = 20,
    TIMED_FRAMES = 200,
    ROW_HEIGHT = 30,
    SCROLL_STEP = 7,
};

// Returns the last row.
static pn_entity fill_list(pn_world* world, pn_entity list, int rows)
{
    pn_entity row = 0;
    for (int i = 1; i <= rows; i++) {
        char text[32];
        snprintf(text, sizeof text, "Item number %d", i);
        row = pn_actor_create(world, "row");
        pn_actor_set_parent(world, row, list, false);
        pn_add(world, row, &pn_button_type);
        pn_text_set(&((pn_button*)pn_get(world, row, &pn_button_type))->text, text);
        ((pn_layout*)pn_get(world, row, &pn_layout_type))->size.y = ROW_HEIGHT;
    }
    return row;
}

static measurement run_list(int size, bool resizes)
{
    setenv("GALLIUM_NOOP", "1", 1);
    pn_game_def def = pn_game_defaults();
    def.plugins = (const pn_plugin* const[]){NULL};
    def.window.vsync = false;
    def.window.frame_time = 1.0f / 60;
    def.window.frame_limit = UNTIMED_FRAMES + TIMED_FRAMES + 1;
    pn_game* game = pn_game_open(&def);
    pn_world* world = pn_game_world(game);
    pn_entity list = pn_actor_create(world, "list");
    pn_add(world, list, &pn_container_type);
    pn_entity last = fill_list(world, list, size);
    pn_container* container = pn_get(world, list, &pn_container_type);
    container->scrollable = true;
    container->spacing = 0;
    pn_input_send(world, &(pn_input_event){PN_INPUT_MOUSE_MOVE, .position = {50, 50}});

    double start = 0;
    for (int frame = -UNTIMED_FRAMES; frame < TIMED_FRAMES; frame++) {
        start = frame == 0 ? milliseconds_now() : start;
        ((pn_layout*)pn_get(world, list, &pn_layout_type))->size.x = (float)(300 + (resizes ? frame : 0));
        ((pn_container*)pn_get(world, list, &pn_container_type))->scroll.y += SCROLL_STEP;
        pn_game_step(game);
    }
    measurement result = {(milliseconds_now() - start) / TIMED_FRAMES, pn_ui_rect(world, last).position.y};
    if (pn_game_close(game) != 0) {
        give_up("the list failed");
    }
    return result;
}

measurement pinion_list(int size)
{
    return run_list(size, false);
}

measurement pinion_resized_list(int size)
{
    return run_list(size, true);
}

static double top_of_last_row(int size)
{
    return (size - 1) * ROW_HEIGHT - (UNTIMED_FRAMES + TIMED_FRAMES) * SCROLL_STEP;
}

measurement list_budget(int size)
{
    return (measurement){2, top_of_last_row(size)};
}

measurement resized_list_budget(int size)
{
    return (measurement){1000.0 / 60, top_of_last_row(size)};
}
