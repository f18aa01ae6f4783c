// The widget for one field of a config.
#pragma once

#include "model/configs.h"

/// True when it has changed the config's `data`. `files` keeps the choices of the picker that is open.
bool ed_setting_field(const ed_config* config, const pn_field* field, pni_names* files);
