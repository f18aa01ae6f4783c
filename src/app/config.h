// game.config and rendering.config.
#pragma once

#include "pinion/net.h"

typedef struct pni_game_config {
    char* game_title;
    char* initial_scene;
    char* default_language;
    pn_vec2 gravity;
    pn_net_def network; ///< It owns its text.
    int scene_line;     ///< Of "initial_scene"; 0 without one, and -1 in a file that cannot be read.
    char* path;         ///< NULL when the project has no such file.
} pni_game_config;

/// Reads both files into resources of the world, logging every fault. `required` makes it an error if the
/// project has no game.config.
const pni_game_config* pni_config_load(pn_world* world, bool required);

/// Logs an error unless the config names a scene that exists.
void pni_config_check_scene(pn_world* world, const pni_game_config* config);
