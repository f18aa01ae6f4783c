// Comparing a test's picture with the one that is stored in tests/screenshots.
#pragma once

#include "assets/image.h"

typedef struct pni_picture_check {
    const char* name;
    double tolerance; ///< By which a channel may differ, of 255.
    double pixels;    ///< That may differ by more.
    bool updates;     ///< The picture is stored, and never fails.
} pni_picture_check;

/// A failure leaves NAME.actual.png and NAME.diff.png beside the stored picture, and a success removes them.
bool pni_check_picture(pn_world* world, const pni_image* picture, const pni_picture_check* check,
                       pn_error* error);
