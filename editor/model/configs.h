// The settings in game.config and rendering.config, by the engine's field tables for them.
#pragma once

#include "model/project.h"
#include "pinion/world.h"

#define ED_GAME_CONFIG "resources/game.config"
#define ED_RENDERING_CONFIG "resources/rendering.config"

typedef enum ed_config_part {
    ED_GAME_SETTINGS,
    ED_RENDERING_SETTINGS,
    ED_NETWORK_SETTINGS,
    ED_CONFIG_PARTS,
} ed_config_part;

/// One part as a game would read it. It is good until its document is next read after a change.
typedef struct ed_config {
    ed_document* document;
    const pn_type* type;
    const char* section;      ///< The key that it lies under, or NULL.
    const pni_value* members; ///< NULL if the file has none, or cannot be read.
    void* data;               ///< A struct of `type`.
} ed_config;

ed_config ed_config_open(ed_project* project, ed_config_part part);
void ed_config_close(ed_config* config);

/// The member that gives the field its value, under any of its names; or NULL.
const pni_value* ed_config_member(const ed_config* config, const pn_field* field);

/// Writes the field's value from `data` to the document, as a step.
void ed_config_store(const ed_config* config, const pn_field* field);

/// Takes it out of the document under all its names, as a step.
void ed_config_reset(const ed_config* config, const pn_field* field);

/// A hash of the settings that change what a scene looks like.
uint64_t ed_config_look(const ed_config* config);
