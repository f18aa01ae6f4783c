// A project's JSON files. Each decodes to a pni_document whose root is an object.
#pragma once

#include "assets/assets.h"
#include "base/json.h"

extern const pni_reader pni_config_reader;
extern const pni_reader pni_scene_reader;
extern const pni_reader pni_template_reader;
