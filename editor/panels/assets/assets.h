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

// assets.c

/// Goes to its folder too.
void ed_assets_select(ed_editor* editor, ed_assets* self, const char* path);

/// The caller frees them.
pni_names ed_assets_selection(const ed_assets* self);

// questions.c

void ed_assets_ask(ed_editor* editor, ed_assets* self, ed_file_question question);
void ed_assets_draw_question(ed_editor* editor, ed_assets* self);

// thumbnails.c

/// Draws the image in the middle of the box. False if it is none, is broken, or has to wait for its turn.
bool ed_thumbnail_draw(ed_editor* editor, ed_assets* self, const ed_file* file, pn_rect box);
void ed_thumbnails_free(ed_assets* self);
