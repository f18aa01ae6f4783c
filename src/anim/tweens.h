// The tweens that code starts. Each is a list of *moves* laid out on a line of time, which it sweeps forth
// and back. A sweep from one end to the other is a *leg*.
//
// Easings, calls and the fields of scripts may run any code. So tweens and moves never move in memory, and
// one that has ended is freed only by the system.
#pragma once

#include "anim/port.h"
#include "pinion/tween.h"

/// One field's way from one amount to another; or a call; or, with neither, a wait.
typedef struct pni_move_def {
    pni_port port;       ///< Its name is NULL if there is no field, and is copied otherwise.
    const void* table;   ///< Tells the table of a script from others, whatever its handle.
    pni_amount from, to; ///< One whose count is 0 is the value at the beginning.
    bool relative;       ///< `to` is added to the start.
    bool rotation;       ///< It takes the short way.
    bool rounded;        ///< It passes through whole numbers only.
    double seconds, delay;
    pn_easing easing;
    pn_easing_fn* custom_easing;
    pn_tween_fn* call;
    void* context; ///< For either function.
} pni_move_def;

typedef enum pni_move_phase {
    PNI_MOVE_AHEAD,
    PNI_MOVE_UNDER_WAY,
    PNI_MOVE_PASSED,
} pni_move_phase;

/// A move is in two lists, each of moves that share something with it.
typedef enum pni_kinship {
    PNI_SAME_SUBJECT,
    PNI_SAME_FIELD, ///< Or, since a struct's fields have aliases, the same struct. Only those that may hold
                    ///< it.
    PNI_KINSHIPS,
} pni_kinship;

typedef struct pni_move {
    pni_move_def def;
    double start;
    size_t index;      ///< Among its tween's.
    double step_start; ///< No later move starts before this.
    double length;     ///< No earlier move ends after this.
    pni_move_phase phase;
    unsigned axes; ///< Those that no other tween has taken.
    bool begun;    ///< Both its ends are known.
    bool homing;   ///< It ends on the value that its field had.
    bool listed;   ///< Under PNI_SAME_FIELD.
    struct pni_tween* tween;
    struct pni_move *previous[PNI_KINSHIPS], *next[PNI_KINSHIPS]; ///< The next is older.
    char name[];
} pni_move;

typedef struct pni_tween {
    pn_tween_id id;
    pn_tween_settings settings;
    pn_entity owner; ///< Without one it ends with the scene.
    bool scaled;     ///< It follows game time even on the screen.
    bool ended;
    bool sweeping;
    bool finishing; ///< It was told to finish in mid-sweep.
    double delay;   ///< What is left of it.
    double time, length;
    double step_start; ///< Where a move beside the last one starts.
    int64_t leg;
    const pni_move* last_call;
    PNI_ARRAY(pni_move*) moves;
    size_t passed,
        reached; ///< The moves before the first have been passed, and those from the second on are ahead.
    PNI_ARRAY(int) handles; ///< Of the script host, which are released with it.
} pni_tween;

// tweens.c

void pni_tweens_build(pn_world* world);
pni_tween* pni_tween_create(pn_world* world, pn_entity owner, double delay);

/// NULL once it has ended.
pni_tween* pni_tween_find(const pn_world* world, pn_tween_id id);

/// Checks the amounts against the port, and gives them all its axes.
bool pni_move_prepare(pni_move_def* def, pn_error* error);

/// Adds a prepared move after all the others, or beside the last. If its time has come, it begins at once.
void pni_tween_add(pn_world* world, pni_tween* tween, const pni_move_def* def, bool beside);

/// The newest move of any tween that is kin to this one, or NULL.
pni_move* pni_first_kin(const pn_world* world, const pni_move_def* def, pni_kinship kinship);

/// Puts a move among those of its field, or takes it out.
void pni_move_list(const pn_world* world, pni_move* move, bool listed);

// sweep.c

/// Does what a move that has just been added must do before the next tick.
void pni_move_introduce(pn_world* world, pni_move* move);
void pni_tween_advance(pn_world* world, pni_tween* tween, double seconds);
void pni_tween_finish(pn_world* world, pni_tween* tween);
