// Keyframe animation. A clip is a file of resources/animations, whose tracks drive fields of an actor and of
// those below it. It comes with pn_anim_plugin, and runs just before the tweens.
#pragma once

#include "pinion/tween.h"

PN_BEGIN_C

/// Plays a clip. It raises its clip's events, "OnAnimationLoop" and "OnAnimationEnd".
typedef struct pn_animation {
    char* clip;    ///< Another name starts that clip from its beginning.
    pn_list clips; ///< Of char*: others that it will play, to be loaded with the scene and checked.
    bool playing;  ///< True. It is false once a clip that does not loop has ended.
    bool loop;     ///< Even a clip that does not ask for it.
    bool yoyo;     ///< Likewise: each pass is there and back.
    bool unscaled; ///< It ignores the time scale and the pause, as it does anyway on the screen.
    float speed;   ///< 1. A negative one plays backwards.
    float time;    ///< Seconds into the pass, the way back included. Writing it seeks.

    // The state of a cross-fade.
    float fade, faded;
    pn_list fading;

    struct {
        bool disabled;
        uint64_t running;
        double time;
        struct pni_rig* rig;
    } internal;
} pn_animation;

/// The component "Animation".
extern const pn_type pn_animation_type;

/// Starts a clip, or with NULL the current one, and shows its pose at once. The clip that is playing goes on,
/// and one that is paused resumes. Another is faded to over `fade` seconds, which may be 0.
void pn_animation_play(pn_world* world, pn_entity entity, const char* clip, float fade);

/// Shows the pose at this time at once. No event on the way there is raised.
void pn_animation_seek(pn_world* world, pn_entity entity, float seconds);

/// The seconds of the current clip, or 0.
float pn_animation_length(pn_world* world, pn_entity entity);

PN_END_C
