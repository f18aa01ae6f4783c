// Sound is heard from the camera.
#include "audio/listener.h"
#include "pinion/actor.h"
#include "render3d/camera3d.h"

void pni_cameras3d_listen(pn_world* world, void* context)
{
    (void)context;
    if (pni_audio_is_heard(world)) {
        pn_entity camera = pn_camera3d_primary(world);
        pni_audio_hear_from(world, camera ? pn_actor_of(world, camera) : 0,
                            pni_camera3d_lens(world, camera).pose);
    }
}
