// Running a game: its config files, its window, and the loop.
#pragma once

#include "pinion/net.h"
#include "pinion/window.h"

PN_BEGIN_C

/// How a game opens. Start from pn_game_defaults.
typedef struct pn_game_def {
    pn_world_def world;
    pn_window_settings window; ///< The keys that a project's rendering.config has win over these.

    const char* folder; ///< Holds resources/. NULL is the current folder.
    const char* scene;  ///< The first scene, in place of game.config's.

    // A game with any of these three needs neither a game.config nor a scene.

    const pn_plugin* const* plugins; ///< Added after the engine's own. The list ends with NULL.
    void (*setup)(pn_world* world);  ///< Called after those, and before the first tick.
    void (*update)(pn_world* world, float seconds); ///< Called in each frame, after the ticks.

    // What the command line asks for. These win over `window` and rendering.config.

    bool headless;          ///< No window, no sound device, and no OpenGL but for a screenshot.
    int64_t frames;         ///< Run this many frames of one tick each, and never wait. -1 is off.
    const char* screenshot; ///< A PNG file for the last completed frame.
    const char* input;      ///< A file for pn_input_play.
    bool stats;             ///< An overlay, and one line of JSON on stderr at the end.

    bool debug_draw; ///< Sketch colliders, bodies, joints and contacts.

    int argument_count;
    const char* const* arguments; ///< For pn_game_argument, and Lua's `arg`.

    const char* record; ///< A file in which to record the run.
    bool record_full;   ///< Hash all state in every tick, so that a replay can name the tick and the actor.

    /// A recording to play and verify; a divergence gives the status 1. It brings its own seed, tick rate,
    /// first scene, arguments and input, and what the game saves is thrown away.
    const char* replay;
    bool take_over; ///< In a window, the player goes on when the replay ends.

    /// With PN_NET_SERVER or PN_NET_CLIENT, the game opens so. A headless server has no player of its own.
    /// Online, ticks wait for the clock even with `frames`.
    pn_net_role role;

    // Each of these that is not NULL or -1 wins over game.config, in pn_net_defaults.

    const char *host, *bind, *password;
    int port;
    const pn_net_sim* net_sim;
} pn_game_def;

/// A window, no limit, and a seed that differs from run to run. `frames`, `screenshot`, `record`, `replay`
/// and `password` come from the environment's PINION_MAX_FRAMES, PINION_SCREENSHOT, PINION_RECORD,
/// PINION_REPLAY and PINION_PASSWORD.
pn_game_def pn_game_defaults(void);

/// The game's `arguments` from 0, and then NULL. For `pinion run` they are those after `--`, and in a replay
/// those that were recorded.
const char* pn_game_argument(const pn_world* world, size_t index);

/// Plays the game to its end, and returns its status: 0, or 1 if the project or the run failed.
///
/// Unless the program handles them itself, SIGINT and SIGTERM end the game in order, with 128 and the
/// signal's number as the status; but SIGTERM is how a server is meant to end, and gives 0. A second signal
/// ends the process, and so does a game that ignores the first for 3 s.
int pn_run(const pn_game_def* def);

/// pn_run for the arguments of `main`. They are the options of `pinion run`, which win over `def`, and after
/// `--` the game's own. Wrong usage is reported, and gives 2.
int pn_run_command_line(const pn_game_def* def, int count, char** arguments);

// The same in steps, for a program with a loop of its own.

/// A game that is open: its world, and its window if it has one.
typedef struct pn_game pn_game;

/// Never NULL. A game that could not be opened has said why, and its world has stopped. The strings of `def`
/// are borrowed until the game is closed. A process has one game with a window at a time.
pn_game* pn_game_open(const pn_game_def* def);

/// Borrowed until the game is closed.
pn_world* pn_game_world(const pn_game* game);

/// Waits for the next frame, runs the ticks that are due, and draws. False once the game has ended.
bool pn_game_step(pn_game* game);

/// Saves the screenshot, and returns the status.
int pn_game_close(pn_game* game);

PN_END_C
