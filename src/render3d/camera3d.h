// What the rest of the engine may ask of cameras beyond the public API.
#pragma once

#include "assets/assets.h"
#include "render3d/lens.h"

/// A copy of the entity's camera whose numbers are within their ranges, or else the default one.
pn_camera3d pni_camera3d_of(const pn_world* world, pn_entity entity);

/// Where the default camera stands.
pn_matrix pni_default_camera_place(void);

/// The lens of a camera as things are now. Null is whichever gives the view.
pni_lens pni_camera3d_lens(pn_world* world, pn_entity entity);

/// The image that it draws into, which has been made at its size; or NULL.
pni_asset* pni_camera3d_image(pn_world* world, const pn_camera3d* camera);

/// Systems.
void pni_cameras3d_aim(pn_world* world, void* context);
void pni_cameras3d_listen(pn_world* world, void* context);
