#include "app/workspace.h"

#include "app/browser.h"
#include "assets/document.h"
#include "base/log.h"
#include "base/numbers.h"
#include "base/system.h"
#include "gui/window.h"
#include "model/log.h"

#include <math.h>

static const double seconds_between_looks = 0.5;
static const double seconds_between_keeps = 2;

static void call_panels(ed_editor* editor, size_t member)
{
    for (size_t i = 0; ed_panels[i]; i++) {
        ed_panel_fn* function = *(ed_panel_fn* const*)((const char*)ed_panels[i] + member);
        if (function) {
            function(editor, editor->workspace->states.items[i]);
        }
    }
}

// The one that the game starts in, or else any.
static void open_first_scene(ed_editor* editor)
{
    ed_project* project = editor->project;
    char* config = pni_project_resolve(&project->files, "resources/game.config");
    const pni_value* name =
        config ? pni_value_member(ed_document_value(ed_document_open(project, config)), "initial_scene")
               : NULL;
    char* path = name && name->kind == PNI_STRING
                     ? pni_project_find(&project->files, &pni_scene_reader.shelf, name->string)
                     : NULL;
    pni_names names = pni_project_list(&project->files, &pni_scene_reader.shelf);
    if (!path && names.count > 0) {
        path = pni_project_find(&project->files, &pni_scene_reader.shelf, names.items[0]);
    }
    if (path) {
        ed_editor_set_scene(editor, ed_scene_open(project, path));
    }
    pni_names_free(&names);
    free(path);
    free(config);
}

ed_editor* ed_editor_create(const char* folder, ed_preferences* preferences, bool is_read_only,
                            pn_error* error)
{
    // A project has one name among the recent ones, however it is reached.
    size_t length;
    char* real_folder = pni_path_known_part(folder, &length);
    ed_project* project = ed_project_open(ed_is_project(folder) ? real_folder : folder, error);
    free(real_folder);
    if (!project) {
        return NULL;
    }
    ed_workspace* workspace = pni_alloc(sizeof *workspace);
    ed_editor* editor = pni_alloc(sizeof *editor);
    *editor = (ed_editor){project, .is_read_only = is_read_only, .workspace = workspace};
    workspace->preferences = preferences;
    ed_preferences_remember(preferences, project->folder);

    char* recovery_folder = is_read_only ? NULL : ed_recovery_folder();
    if (recovery_folder) {
        workspace->recovery = ed_recovery_open(project, recovery_folder);
        workspace->has_recovery = true;
    }
    free(recovery_folder);

    for (size_t i = 0; ed_panels[i]; i++) {
        pni_push(workspace->states, pni_alloc(PNI_MAX(ed_panels[i]->state_size, 1)));
    }
    call_panels(editor, offsetof(ed_panel, start));
    open_first_scene(editor);
    return editor;
}

static void keep_unsaved_work(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    double start = pni_now();
    pn_error error;
    bool has_failed = workspace->has_recovery && !ed_recovery_keep(&workspace->recovery, &error);
    if (has_failed && !workspace->has_keeping_failed) {
        ed_log(editor->project, PN_LOG_WARNING, "unsaved work would not survive a crash: %s: %s", error.file,
               error.message);
    }
    workspace->has_keeping_failed = has_failed;
    // A huge scene is kept less often, so that this takes at most a fiftieth of the time.
    workspace->next_keep = start + fmax(seconds_between_keeps, 50 * (pni_now() - start));
}

void ed_editor_destroy(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    ed_editor_end_edit(editor);
    if (workspace->ending == ED_STAYS) {
        keep_unsaved_work(editor);
    } else {
        ed_recovery_drop(&workspace->recovery);
    }
    ed_recovery_free(&workspace->recovery);

    ed_editor_preview(editor, NULL);
    for (size_t i = 0; i < workspace->tabs.count; i++) {
        ed_editor_close_scene(editor, workspace->tabs.items[i]);
    }
    ed_editor_settle(editor);
    call_panels(editor, offsetof(ed_panel, release));
    ed_project_close(editor->project);

    for (size_t i = 0; i < workspace->states.count; i++) {
        free(workspace->states.items[i]);
    }
    free(workspace->states.items);
    free(workspace->tabs.items);
    free(workspace->to_close.items);
    free(workspace->status);
    free(workspace->alert);
    free(workspace->scene_name);
    pni_names_free(&workspace->listed);
    free(workspace);
    free(editor);
}

void ed_editor_leave(ed_editor* editor, ed_ending ending)
{
    gui_deactivate();
    ed_editor_end_edit(editor);
    if (ed_project_is_dirty(editor->project)) {
        editor->workspace->asked_ending = ending;
    } else {
        editor->workspace->ending = ending;
    }
    gui_wake();
}

// Changes with all that a look at the files can change.
static uint64_t state_of_documents(const ed_project* project)
{
    uint64_t state = 0;
    for (size_t i = 0; i < project->documents.count; i++) {
        const ed_document* document = project->documents.items[i];
        uint64_t facts[] = {document->version, document->is_in_conflict, (uint8_t)document->error.message[0],
                            (uint64_t)document->error.line};
        state = pni_hash(state, facts, sizeof facts);
    }
    return state;
}

static void follow_log(ed_editor* editor)
{
    const ed_project* project = editor->project;
    if (ed_log_total(project) != editor->workspace->lines_seen && project->log.count > 0) {
        const ed_line* line = &project->log.items[project->log.count - 1];
        ed_editor_say(editor, "%s", line->text);
        editor->workspace->status_ink = line->level > PN_LOG_FAULT   ? GUI_ERROR
                                        : line->level == PN_LOG_NOTE ? GUI_DIM
                                                                     : GUI_WARNING;
    }
    editor->workspace->lines_seen = ed_log_total(project);
}

void ed_editor_update(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    if (pni_now() >= workspace->next_look) {
        uint64_t before = state_of_documents(editor->project);
        ed_project_notice_files(editor->project);
        if (state_of_documents(editor->project) != before) {
            gui_wake();
        }
        workspace->next_look = pni_now() + seconds_between_looks;
    }
    if (pni_now() >= workspace->next_keep && !gui_read_input().left.is_down) {
        keep_unsaved_work(editor);
    }
    call_panels(editor, offsetof(ed_panel, update));
    follow_log(editor);
}

static void set_title(const ed_editor* editor)
{
    const char* scene = editor->subject ? pni_path_name(editor->subject->document->path) : "";
    char* title = pni_format("%s%s%s%s - Pinion", ed_project_is_dirty(editor->project) ? "* " : "", scene,
                             scene[0] ? " - " : "", pni_path_name(editor->project->folder));
    gui_set_title(title);
    free(title);
}

static void draw_error(ed_editor* editor, pn_rect* room)
{
    const ed_document* document = editor->subject->document;
    gui_move_to(room->position);
    gui_region_begin("error", (pn_vec2){room->size.x, gui_row_height() * 2 + gui_points(16)},
                     GUI_PADDED | GUI_SUNKEN);
    if (gui_button(GUI_ICON_EXTERNAL " Open as Text")) {
        ed_editor_ask(editor, (ed_request){ED_OPEN_EXTERNALLY, document->path, document->error.line});
    }
    gui_same_line();
    gui_group_begin();
    char* place = pni_place(document->path, document->error.line);
    gui_paragraph(GUI_ERROR, "%s%s", place, document->error.message);
    free(place);
    gui_paragraph(GUI_DIM, document->root
                               ? "This is what the file last held."
                               : "The file is left as it is, and opens here once it has been mended.");
    gui_group_end();
    gui_region_end();
    gui_cut_top(room, gui_item_rect().size.y + gui_gap());
}

void ed_editor_frame(ed_editor* editor)
{
    // Only a release changes the selection, and by then a field must have handed its text over.
    gui_input input = gui_read_input();
    if (input.is_typing && (input.right.pressed || input.middle.pressed)) {
        gui_deactivate();
    }
    ed_read_shortcuts(editor);
    ed_draw_menus(editor);

    pn_rect room = gui_room();
    float margin = floorf(gui_points(5));
    gui_cut_left(&room, margin);
    gui_cut_right(&room, margin);
    ed_draw_toolbar(editor, gui_cut_top(&room, gui_row_height() + 2 * margin));
    pn_rect status = gui_cut_bottom(&room, gui_row_height());
    if (editor->subject && editor->subject->document->error.message[0]) {
        draw_error(editor, &room);
    }
    ed_draw_panels(editor, room);
    ed_draw_status(editor, status);
    ed_draw_dialogs(editor);

    ed_run_action(editor);
    ed_editor_settle(editor);
    set_title(editor);
}
