// What the files of the Assets panel share.
#pragma once

#include "app/editor.h"
#include "base/task.h"
#include "model/listing.h"

typedef enum ed_file_question {
    ED_NO_QUESTION,
    ED_NEW_SCRIPT,
    ED_NEW_TEMPLATE,
    ED_NEW_SCENE,
    ED_NEW_FOLDER,
    ED_RENAME,
    ED_DELETE,
} ed_file_question;

typedef struct ed_assets {
    ed_listing listing;
    double next_look;
    uint64_t history_seen;
    pni_map unfolded; ///< The set of folders that are so in the tree.

    char *folder, *search;
    char* selected; ///< May be NULL. It is the one that is opened or renamed, and where a range starts.
    pni_map marked; ///< The set of all that are selected, if the user has chosen several.
    bool reveals;   ///< It is to be scrolled to.
    bool focuses_search;
    PNI_ARRAY(size_t) shown; ///< In the listing.
    bool is_stale;           ///< `shown` is.

    pni_map thumbnails;
    double decoding; ///< Seconds, in this frame.

    ed_file_question question;
    char *subject, *answer; ///< The file that it is about; the name that is typed, or who uses the file.
    pni_names doomed;       ///< The files that are to be deleted.
    pn_error fault;         ///< Of the last answer.

    PNI_ARRAY(pni_task*) programs;
} ed_assets;

// browse.c

bool ed_assets_is_selected(const ed_assets* self, const char* path);
void ed_assets_select_only(ed_assets* self, const char* path);
void ed_assets_enter(ed_assets* self, const char* folder);
void ed_assets_enter_folder_of(ed_assets* self, const char* path);

/// Selects it, and previews a file.
void ed_assets_choose(ed_editor* editor, ed_assets* self, const char* path);

/// Selects it, goes to its folder, and scrolls to it.
void ed_assets_reveal(ed_assets* self, const char* path);

/// Reads the project again if that is due.
void ed_assets_look(const ed_project* project, ed_assets* self);

bool ed_assets_is_searching(const ed_assets* self);

/// Brings `shown` up to date.
void ed_assets_filter(ed_assets* self);

/// Among `shown`, or their count if it is not.
size_t ed_assets_place_of(const ed_assets* self, const char* path);

/// Selects those places, and no other.
void ed_assets_mark_range(ed_assets* self, size_t first, size_t end);

/// With Shift it selects a range, and with Ctrl one more or one fewer.
void ed_assets_click(ed_editor* editor, ed_assets* self, const char* path, const gui_input* input);

/// Goes to its folder too.
void ed_assets_select(ed_editor* editor, ed_assets* self, const char* path);

/// The caller frees them.
pni_names ed_assets_selection(const ed_assets* self);

// programs.c

/// `line` may be 0.
void ed_assets_open_externally(ed_editor* editor, ed_assets* self, const char* path, int line);

/// Reports those that have failed.
void ed_assets_follow_programs(ed_project* project, ed_assets* self);

// questions.c

void ed_assets_ask(ed_editor* editor, ed_assets* self, ed_file_question question);
void ed_assets_draw_question(ed_editor* editor, ed_assets* self);

// thumbnails.c

/// Draws the image in the middle of the box. False if it is none, is broken, or has to wait for its turn.
bool ed_thumbnail_draw(ed_editor* editor, ed_assets* self, const ed_file* file, pn_rect box);
void ed_thumbnails_free(ed_assets* self);
