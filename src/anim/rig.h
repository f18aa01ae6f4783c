// A rig ties the tracks of the clips that one Animation is playing to their fields, and blends them.
#pragma once

#include "anim/port.h"
#include "assets/timeline.h"

enum {
    PNI_MAX_LAYERS = 8 ///< Clips that play at once.
};

typedef struct pni_rig pni_rig;

/// One clip's part in a pose.
typedef struct pni_layer_pose {
    double time;
    double weight; ///< Against all the layers before it.
    double pull;   ///< For a field that none of those has: the share of the way from its present value.
} pni_layer_pose;

pni_rig* pni_rig_create(void);
void pni_rig_destroy(pni_rig* rig);

/// Ties the clips, oldest first, unless they are the ones that it has and their files have not changed. True
/// if it did. A track that leads nowhere is left out, and reported once; while `patient`, it is tried again
/// in the next call instead.
bool pni_rig_tie(pn_world* world, pni_rig* rig, pn_entity actor, const char* const* clips, size_t count,
                 bool patient);

/// Has the next call of pni_rig_tie look everything up again.
void pni_rig_loosen(pni_rig* rig);

/// The same after the nodes of a Model have been made anew.
void pni_rig_forget(pni_rig* rig);

/// Whether a clip of a model is among its clips.
bool pni_rig_poses_nodes(const pni_rig* rig);

/// NULL for a clip that could not be read.
const pni_timeline* pni_rig_timeline(const pni_rig* rig, size_t layer);

/// While it writes fields, a script that this runs must leave it alone.
bool pni_rig_is_busy(const pni_rig* rig);

/// Takes a pose for each clip.
void pni_rig_pose(pn_world* world, pni_rig* rig, const pni_layer_pose* poses);

/// The component that a track names, at or below the actor.
bool pni_track_find_subject(const pn_world* world, pn_entity actor, const pni_track* track,
                            pni_subject* subject, pn_error* error);

/// Opens the track's field, and sees that its keys suit it.
bool pni_track_open(pn_world* world, const pni_subject* subject, const pni_track* track, pni_port* port,
                    pn_error* error);
