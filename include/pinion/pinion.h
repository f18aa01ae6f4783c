// All of Pinion's C API.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "pinion/actions.h"
#include "pinion/actor.h"
#include "pinion/animation.h"
#include "pinion/app.h"
#include "pinion/arcade.h"
#include "pinion/assets.h"
#include "pinion/audio.h"
#include "pinion/audio_source.h"
#include "pinion/camera3d.h"
#include "pinion/character.h"
#include "pinion/collider.h"
#include "pinion/draw.h"
#include "pinion/effects3d.h"
#include "pinion/events.h"
#include "pinion/input.h"
#include "pinion/joints.h"
#include "pinion/joints3d.h"
#include "pinion/label.h"
#include "pinion/light.h"
#include "pinion/mesh.h"
#include "pinion/model.h"
#include "pinion/net.h"
#include "pinion/particles.h"
#include "pinion/physics2d.h"
#include "pinion/physics3d.h"
#include "pinion/queries.h"
#include "pinion/render.h"
#include "pinion/save.h"
#include "pinion/scene.h"
#include "pinion/script.h"
#include "pinion/shader.h"
#include "pinion/shape.h"
#include "pinion/signals.h"
#include "pinion/sprite.h"
#include "pinion/states.h"
#include "pinion/strings.h"
#include "pinion/terrain.h"
#include "pinion/text_edit.h"
#include "pinion/tilemap.h"
#include "pinion/time.h"
#include "pinion/tween.h"
#include "pinion/ui.h"
#include "pinion/widgets.h"
#include "pinion/window.h"

#ifdef __cplusplus
}
#endif
