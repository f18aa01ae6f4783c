#include "assets/model.h"

#include "base/log.h"

static void* decode(pni_bytes* bytes, pn_error* error)
{
    (void)bytes;
    pni_fail(error, "models cannot be read yet");
    return NULL;
}

const pni_reader pni_model_reader = {
    .shelf = {"model", "resources/models", {".glb", ".gltf"}, 512 * PNI_MEBIBYTE},
    .decode = decode,
    .release = free,
};

const pni_mesh* pni_model_mesh(pni_model* model, const char* part, pn_error* error)
{
    (void)model, (void)part;
    pni_fail(error, "models cannot be read yet");
    return NULL;
}
