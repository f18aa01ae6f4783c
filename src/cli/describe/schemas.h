// The JSON Schemas of a project's files.
#pragma once

#include "base/embedded.h"
#include "base/file.h"
#include "pinion/world.h"

/// Each NAME.schema.json of src/, under its path there. Ends with {0}.
extern const pni_embedded pni_json_schema_sources[];

/// The finished schema, for the world's registered types and its project's files.
pni_bytes pni_json_schema_make(pn_world* world, const pni_embedded* source);
