// The coroutines that the engine resumes. Each is a userdata, which the registry holds until it has ended.
#pragma once

#include "lua/tables.h"

typedef enum pni_wait {
    PNI_WAIT_TICKS,
    PNI_WAIT_SECONDS,
    PNI_WAIT_SIGNAL,
    PNI_WAIT_WORK, ///< A tween, an animation or another coroutine.
    PNI_WAIT_CONDITION,
} pni_wait;

/// The user values of a coroutine.
enum {
    PNI_THREAD_VALUE = 1,
    PNI_AWAITED_VALUE, ///< The work; or the name of the signal, until the other actor of it takes its place.
    PNI_RESULTS_VALUE, ///< A list of what its function has returned.
    PNI_COROUTINE_VALUES = PNI_RESULTS_VALUE
};

/// A coroutine's place in the list of an actor. A map holds the newest link of each list.
typedef struct pni_coroutine_link {
    struct pni_coroutine* coroutine;
    pn_entity actor;
    struct pni_coroutine_link *previous, *next;
} pni_coroutine_link;

typedef struct pni_coroutine {
    const char* class_name;
    lua_State* thread;
    int reference;
    pni_subject owner;
    pni_coroutine_link owned;
    bool running;  ///< It, or one that it has started.
    bool ended;    ///< It will not be resumed again.
    bool finished; ///< Its function has returned.
    bool closed;
    bool reported; ///< Its last error has been.
    int result_count;
    int64_t last_tick; ///< In which it ran.

    pni_wait wait;
    double remaining; ///< Ticks or seconds.
    double early; ///< How much of its last wait for seconds was left when it woke; negative if it was late.
    bool unscaled, scaled;
    pni_coroutine_link listening; ///< Under the emitter of its signal.
    const char* signal;           ///< NULL once it has come.

} pni_coroutine;

/// NULL for any other value.
pni_coroutine* pni_lua_to_coroutine(lua_State* lua, int index);

void pni_coroutine_link_add(pni_map* lists, pni_coroutine_link* link, pni_coroutine* coroutine,
                            pn_entity actor);
void pni_coroutine_link_remove(pni_map* lists, const pni_coroutine_link* link);

// waits.c

void pni_lua_open_waits(pni_vm* vm);

/// Lets a tick pass for the wait, and says whether it is over.
bool pni_wait_is_over(pni_vm* vm, pni_coroutine* coroutine);

/// Puts it back to waiting for one tick, which is what a bare yield does.
void pni_wait_end(pni_vm* vm, pni_coroutine* coroutine);
