#include "cli/native.h"

const pni_kit* const pni_native_kit = NULL;
const pn_plugin* const* const pni_native_plugins = NULL;
