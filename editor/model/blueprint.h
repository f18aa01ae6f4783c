// One entry as the engine would make it: its plan, with the open documents of its templates.
#pragma once

#include "model/scene.h"
#include "scene/plan.h"

typedef struct ed_blueprint {
    pni_document members;
    pni_plan plan;
    ed_project* project;
    PNI_ARRAY(ed_parse*) templates; ///< Held, so that it outlasts an edit of one.
    PNI_ARRAY(pni_names) places;    ///< Of each node; see ed_actor. That of a hidden one starts with "".
} ed_blueprint;

/// Node 0 is the entry's own. There is none if the entry is no object.
void ed_blueprint_open(ed_blueprint* blueprint, ed_scene* scene, const ed_entry* entry);
void ed_blueprint_close(ed_blueprint* blueprint);

bool ed_places_equal(const pni_names* a, const pni_names* b);
