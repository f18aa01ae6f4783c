// The style of each widget: the engine's, under resources/theme.json, under the Style components above it.
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "ui/widget.h"

/// Starts as all zeros.
typedef struct pni_theme {
    bool is_loaded;
    uint32_t version;
    char* path; ///< NULL while there is no file.
    pni_stamp stamp;

    pn_style common;
    pni_map sections; ///< Of pn_style, by the name of a type.
    pni_map classes;
    pni_names class_names;
} pni_theme;

/// Reads the file at first, and again when it has changed.
void pni_theme_follow(pn_world* world, pni_theme* theme);
void pni_theme_free(pni_theme* theme);

/// It borrows its texts and lists. `type` is that of the component which is being styled.
pn_style pni_style_of(const struct pni_ui* ui, const pni_widget* widget, const pn_type* type);

/// Reports a class that the theme lacks.
void pni_style_check(const struct pni_ui* ui, const pn_style* style);

/// Reads the file, and checks every Style of the world.
void pni_theme_check(pn_world* world);
