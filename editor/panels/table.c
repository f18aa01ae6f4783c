#include "app/panel.h"

#include <string.h>

const ed_panel* const ed_panels[] = {
    &ed_hierarchy_panel, &ed_inspector_panel, &ed_scene_panel,       &ed_assets_panel,
    &ed_preview_panel,   &ed_console_panel,   &ed_connections_panel, &ed_input_map_panel,
    &ed_settings_panel,  &ed_state_panel,     &ed_play_panel,        NULL,
};

const ed_panel* ed_panel_named(const char* name)
{
    for (const ed_panel* const* panel = ed_panels; *panel; panel++) {
        if ((*panel)->draw && strcmp((*panel)->name, name) == 0) {
            return *panel;
        }
    }
    return NULL;
}
