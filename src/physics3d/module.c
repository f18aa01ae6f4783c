// Finds and loads the module that wraps Jolt.
#include "base/process.h"
#include "base/system.h"
#include "base/system_names.h"
#include "physics3d/physics.h"

#ifndef PNI_HAS_JOLT
#define PNI_HAS_JOLT 0
#endif
#ifndef PNI_JOLT_NEEDS_AVX2
#define PNI_JOLT_NEEDS_AVX2 0
#endif

#define MODULE "libpinion_jolt" PNI_MODULE_SUFFIX

static bool may_load(pn_error* error)
{
    if (!PNI_HAS_JOLT) {
        return pni_fail(error, "this engine was built without Jolt; build it again with micromamba, mamba or "
                               "conda on the PATH");
    }
    if (PNI_JOLT_NEEDS_AVX2 && !pni_cpu_has_avx2()) {
        return pni_fail(error, "this CPU lacks AVX2; for such a CPU, build the engine with PINION_OWN_JOLT");
    }
    return true;
}

const pni_jolt* pni_jolt_load(pn_error* error)
{
    pni_jolt_open_fn* open = NULL;
    if (!may_load(error) || !pni_module_find(MODULE, "pni_jolt_open", (void**)&open, error)) {
        return NULL;
    }
    const pni_jolt* jolt = open(PN_VERSION);
    if (!jolt) {
        pni_fail(error, MODULE " or libJolt.so is from another build of the engine");
    }
    return jolt;
}

bool pn_physics3d_available(pn_error* error)
{
    pn_error unasked;
    return pni_jolt_load(error ? error : &unasked) != NULL;
}
