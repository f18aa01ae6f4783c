// What bends the MeshRenderer of its entity. A Model adds it; it is neither saved nor registered.
#pragma once

#include "pinion/transform.h"

typedef struct pni_joint {
    pn_entity bone;
    pn_matrix inverse_bind;
} pni_joint;

/// A vertex lands at the weighted sum of its bones' world matrices times their inverse bind matrices,
/// wherever the skin's own entity is. A bone that is dead, or past the end, counts as that entity's world
/// matrix.
typedef struct pni_skin {
    pn_list joints; ///< Of pni_joint, by pni_joint_type.
} pni_skin;

extern const pn_type pni_skin_type, pni_joint_type;
