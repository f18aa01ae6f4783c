// game.config and rendering.config.
#pragma once

#include "base/value.h"
#include "pinion/draw.h"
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

extern const pn_type pni_game_config_type;

/// The keys of rendering.config that are no fields, then NULL. The first few are channels of the background.
extern const char* const pni_rendering_other_keys[];
#define PNI_BACKGROUND_KEYS 3

/// Lays the file's root over the settings. With a NULL `world`, nothing is said.
void pni_config_read_rendering(pn_world* world, pn_window_settings* settings, const pni_value* root,
                               const char* path);

/// For a member of "states". The error has no file.
bool pni_config_check_group(const pni_value* group, pn_error* error);

/// Reads both files into resources of the world, logging every fault. `required` makes it an error if the
/// project has no game.config.
const pni_game_config* pni_config_load(pn_world* world, bool required);

/// Logs an error unless the config names a scene that exists.
void pni_config_check_scene(pn_world* world, const pni_game_config* config);
