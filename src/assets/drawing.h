// The importer of SVG drawings. Each shape becomes a node without a parent.
#pragma once

#include "assets/model.h"
#include "extrude/extrude.h"

#define PNI_DRAWING_DEFAULTS ((pni_extrude_options){.scale = 1, .smooth_angle = 30})
#define PNI_MIN_DRAWING_SCALE 1e-6
#define PNI_MAX_DRAWING_OPTION 1e6

typedef enum pni_drawing_space {
    PNI_ABOUT_CENTERS, ///< A node stands at the centre of its shape.
    PNI_IN_PLACE,      ///< All stand at the origin, so that no position is rounded again.
} pni_drawing_space;

static inline bool pni_is_drawing(const char* path)
{
    return pni_has_suffix(path, ".svg");
}

/// An error has no file. The model has its warnings even then.
bool pni_drawing_read(const pni_bytes* bytes, const pni_extrude_options* options, pni_drawing_space space,
                      pni_model* model, pn_error* error);

/// By its name as `pinion convert` has it, without the dashes. An error starts with that name.
bool pni_drawing_set_option(pni_extrude_options* options, const char* name, const char* value,
                            pn_error* error);

/// Options as the variant of an asset, such as "scale=0.1&center".
bool pni_drawing_parse_variant(const char* variant, pni_extrude_options* options, pn_error* error);

/// The name of the asset that has these options, which the caller frees.
char* pni_drawing_name(const char* file, const pni_extrude_options* options);

/// Joins neighbouring shapes that have the same groups into the node of the first of them. Those that are
/// named, see-through, triggers or templates stay as they are. It comes before pni_model_finish.
void pni_drawing_merge(pni_model* model);
