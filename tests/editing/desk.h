// A project that is open in the editor's model.
#pragma once

#include "model/commands.h"
#include "support/fixture.h"

#define MAIN_SCENE "resources/scenes/main.scene"

typedef struct desk {
    fixture* files;
    ed_project* project;
    ed_scene* scene;
    pni_document parsed[8]; ///< See json.
    size_t turn;
    char* text;
} desk;

int desk_set_up(void** state);
int desk_tear_down(void** state);

#define DESK_TEST(function) cmocka_unit_test_setup_teardown(function, desk_set_up, desk_tear_down)

/// Writes the main scene, and opens it.
ed_scene* desk_open(desk* self, const char* text);

/// Tries each document, and logs each failure.
bool save_all(ed_project* project);

/// It must exist.
ed_actor* named(const ed_scene* scene, const char* name);

// Each of these is good for a few more calls.

const pni_value* json(desk* self, const char* text);
const char* text_of(desk* self, const ed_document* document);
const char* log_of(desk* self);

/// The hierarchy, such as "a(b c) d".
const char* outline(desk* self, const ed_scene* scene);

/// Fails unless the scene's world has the actors, places and components that a game gets from its saved
/// files.
void assert_like_a_game(desk* self, ed_scene* scene);
