// Running a game: its config files, its window, and the loop.
#pragma once

#include "pinion/world.h"

typedef struct pn_game_def {
    pn_world_def world;
    const char* folder; ///< Holds resources/. NULL is the current folder.
    const char* scene;  ///< The first scene, in place of game.config's.

    /// Added after the engine's own and before the first scene; the list ends with NULL. A game that has any
    /// needs neither a game.config nor a scene.
    const pn_plugin* const* plugins;

    bool headless;          ///< No window, no sound device, and no OpenGL but for a screenshot.
    int64_t frames;         ///< Stop after this many ticks, and never wait for the clock. -1 is no limit.
    const char* screenshot; ///< A PNG file for the last completed frame.
    const char* input;      ///< A file for pn_input_play.
    bool stats;             ///< An overlay, and one line of JSON on stderr at the end.

    int argument_count;
    const char* const* arguments; ///< Lua's `arg`.
} pn_game_def;

/// A window, no limit, and a seed that differs from run to run. `frames` and `screenshot` come from the
/// environment's PINION_MAX_FRAMES and PINION_SCREENSHOT if those are set.
pn_game_def pn_game_defaults(void);

/// Plays the game to its end, and returns its status: 0, or 1 if the project or the run failed.
int pn_run(const pn_game_def* def);

// The same in steps, for a program with a loop of its own.

typedef struct pn_game pn_game;

/// Never NULL. A game that could not be opened has said why, and its world has stopped. The strings of `def`
/// are borrowed until the game is closed. A process has one game with a window at a time.
pn_game* pn_game_open(const pn_game_def* def);

pn_world* pn_game_world(const pn_game* game);

/// Waits for the next tick, runs those that are due, and draws. False once the game has ended.
bool pn_game_step(pn_game* game);

/// Saves the screenshot, and returns the status.
int pn_game_close(pn_game* game);
