// What the editor remembers for a user. None of it is in a project.
#pragma once

#include "app/dock.h"
#include "model/runner.h"
#include "platform/window.h"

typedef struct ed_preferences {
    ed_dock* layout;
    pni_size window;  ///< Zero until it has been open.
    float scale;      ///< 0 follows the display.
    pni_names recent; ///< Folders of projects, the latest first.
    ed_play_def multiplayer;

    uint64_t hash; ///< Of what the file was last known to hold.
} ed_preferences;

/// Whatever is missing, unreadable or from a newer Pinion has its default.
ed_preferences ed_preferences_load(void);

/// Writes the file if they have changed, unless it is from a newer Pinion. A failure goes to stderr, once.
void ed_preferences_save(ed_preferences* preferences);
void ed_preferences_free(ed_preferences* preferences);

void ed_preferences_remember(ed_preferences* preferences, const char* folder);
void ed_preferences_forget(ed_preferences* preferences, const char* folder);

/// Where unsaved work is kept. The caller frees it. NULL for a user without a home.
char* ed_recovery_folder(void);
