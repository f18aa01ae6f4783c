// Sprite sheets, in the JSON that Aseprite and TexturePacker export.
#pragma once

#include "assets/assets.h"

/// In pixels of an image.
typedef struct pni_rectangle {
    uint16_t x, y, width, height;
} pni_rectangle;

typedef struct pni_sheet_frame {
    const char* name;
    const char* image;  ///< As the file gives it, from its own folder; or NULL.
    pni_rectangle area; ///< As it lies in the image.
    bool rotated;       ///< It lies there turned a quarter clockwise.
    pn_vec2 size;       ///< Before its empty edges were trimmed.
    pn_vec2 corner;     ///< Of what is left, within that.
    pn_vec2 pivot;
    float seconds; ///< 0 if the file has no timing.
} pni_sheet_frame;

typedef struct pni_sheet_clip {
    const char* name;
    const int32_t* frames;
    size_t count;
    int32_t repeats; ///< How often it plays; 0 is for ever.
} pni_sheet_clip;

typedef struct pni_sheet {
    PNI_ARRAY(pni_sheet_frame) frames; ///< At least one.
    PNI_ARRAY(pni_sheet_clip) clips;
    pni_map by_name;
    pni_arena arena;
} pni_sheet;

extern const pni_reader pni_sheet_reader;

/// The index of the frame with this name, in any letter case and with or without its extension; or -1.
int32_t pni_sheet_frame_named(const pni_sheet* sheet, const char* name);

/// The image of one of this sheet's frames. It counts as a use.
pni_asset* pni_sheet_image(pn_world* world, const pni_asset* sheet, const pni_sheet_frame* frame);
