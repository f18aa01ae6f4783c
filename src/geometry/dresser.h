// Loads what meshes name, and reports what is wrong with them, whether or not anything is drawn.
#pragma once

#include "pinion/world.h"

/// The on_add hook of a MeshRenderer, an InstancedMesh and a Terrain.
void pni_dresser_welcome(pn_world* world, pn_entity entity, void* data);

/// Puts on the outfit of every MeshRenderer and InstancedMesh, inactive ones too.
void pni_dress_all(pn_world* world);

/// Says that a renderer does that for all that it draws, so that the tick need not.
void pni_dresser_leave_to_renderer(pn_world* world);

/// A fault that names the entity's actor.
void pni_report_broken_pose(pn_world* world, pn_entity entity);

void pni_dresser_build(pn_world* world);
