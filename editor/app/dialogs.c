// What the window asks and tells. One dialog shows at a time, for as long as its cause lasts.
#include "app/workspace.h"

#include "assets/document.h"

#include <string.h>

#define BUTTONS(...) gui_modal_buttons((const char* const[]){__VA_ARGS__, NULL})

enum {
    UNANSWERED = -1,
    MAX_LISTED = 10,
};

static bool begin(const char* title)
{
    gui_popup_keep_open(title);
    return gui_modal_begin(title, gui_points(480));
}

static int end(int answer)
{
    if (answer != UNANSWERED) {
        gui_popup_close();
    }
    gui_popup_end();
    return answer;
}

static void list_files(const pni_names* paths)
{
    for (size_t i = 0; i < PNI_MIN(paths->count, MAX_LISTED); i++) {
        gui_paragraph(GUI_DIM, "%s %s", ed_file_icon(paths->items[i]), paths->items[i]);
    }
    if (paths->count > MAX_LISTED) {
        gui_paragraph(GUI_DIM, "and %zu more", paths->count - MAX_LISTED);
    }
}

static void tell_alert(ed_workspace* workspace)
{
    if (!begin("Error")) {
        return;
    }
    gui_paragraph(GUI_TEXT, "%s", workspace->alert);
    if (end(BUTTONS("OK")) != UNANSWERED) {
        free(workspace->alert);
        workspace->alert = NULL;
    }
}

static void ask_about_conflict(ed_editor* editor, ed_document* document)
{
    if (!begin("Changed on Disk")) {
        return;
    }
    gui_paragraph(GUI_TEXT, "%s has changed on disk, and has unsaved changes here.", document->path);
    gui_paragraph(GUI_DIM, "Reloading can be undone. If you keep yours, the next save replaces the file.");
    int answer = BUTTONS("Reload", "Keep Mine");
    answer =
        end(gui_key_pressed("Escape") ? UNANSWERED : answer); // or a stray key could cost the other's work
    pn_error error;
    if (answer != UNANSWERED && !ed_document_resolve(document, answer == 0, &error)) {
        ed_editor_alert(editor, &error);
    }
}

static void offer_recovery(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    if (!begin("Recover Unsaved Work")) {
        return;
    }
    if (gui_is_appearing()) {
        pni_names_free(&workspace->listed);
        workspace->listed = ed_recovery_list(&workspace->recovery);
    }
    gui_paragraph(GUI_TEXT, "An editor that was not closed had unsaved changes to these files.");
    list_files(&workspace->listed);
    int answer = end(BUTTONS("Recover", "Discard", "Later"));
    pn_error error;
    if (answer == 0 && !ed_recovery_restore(&workspace->recovery, &error)) {
        ed_editor_alert(editor, &error);
    } else if (answer > 0) {
        (answer == 1 ? ed_recovery_discard : ed_recovery_postpone)(&workspace->recovery);
    }
    for (size_t i = 0; answer == 0 && i < workspace->listed.count; i++) {
        const ed_document* document = ed_document_find(editor->project, workspace->listed.items[i]);
        if (document && document->kind == ED_SCENE) {
            ed_editor_open(editor, document->path, 0);
        }
    }
}

static void ask_before_leaving(ed_editor* editor)
{
    if (!begin("Unsaved Changes")) {
        return;
    }
    pni_names paths = {0};
    for (size_t i = 0; i < editor->project->documents.count; i++) {
        if (ed_document_is_dirty(editor->project->documents.items[i])) {
            pni_push(paths, pni_copy_text(editor->project->documents.items[i]->path));
        }
    }
    gui_paragraph(GUI_TEXT, "Save your changes to these files before closing?");
    list_files(&paths);
    pni_names_free(&paths);
    int answer = end(BUTTONS("Save", "Discard", "Cancel"));
    if (answer == 1 || (answer == 0 && ed_editor_save(editor))) {
        editor->workspace->ending = editor->workspace->asked_ending;
    }
    if (answer != UNANSWERED) {
        editor->workspace->asked_ending = ED_STAYS;
    }
}

static void ask_before_closing(ed_editor* editor, ed_scene* scene)
{
    ed_document* document = scene->document;
    int answer = 0;
    if (ed_document_is_dirty(document)) {
        if (!begin("Unsaved Scene")) {
            return;
        }
        gui_paragraph(GUI_TEXT, "Save your changes to %s before closing it?", document->path);
        answer = end(BUTTONS("Save", "Discard", "Cancel"));
    }
    pn_error error;
    if (answer == 0 && !ed_document_save(document, &error)) {
        ed_editor_alert(editor, &error);
    } else if (answer == 1) {
        ed_document_discard(document);
    }
    if (answer != UNANSWERED) {
        editor->workspace->asked_scene = NULL;
    }
    if (!ed_document_is_dirty(document)) {
        ed_editor_close_scene(editor, scene);
        if (scene == editor->preview) {
            ed_editor_show(editor, &ed_scene_panel);
        }
    }
}

// Why a scene cannot have the name, or NULL.
static const char* fault_of_name(ed_project* project, const char* name)
{
    if (!name[0] || name[0] == '.' || name[0] == ' ' || strpbrk(name, "/\\:*?\"<>|")) {
        return name[0] ? "That cannot be the name of a file." : "";
    }
    char* taken = pni_project_find(&project->files, &pni_scene_reader.shelf, name);
    const char* fault = taken ? "There is a scene of that name." : NULL;
    free(taken);
    return fault;
}

static void create_scene(ed_editor* editor, const char* name)
{
    static const char text[] = "{\n  \"version\": 1,\n  \"actors\": []\n}\n";
    char* folder = pni_project_resolve(&editor->project->files, pni_scene_reader.shelf.folder);
    char* path = pni_format("%s/%s%s", folder ? folder : pni_scene_reader.shelf.folder, name,
                            pni_has_suffix(name, ".scene") ? "" : ".scene");
    pn_error error;
    if (ed_file_create(editor->project, path, text, sizeof text - 1, &error)) {
        ed_editor_open(editor, path, 0);
    } else {
        ed_editor_alert(editor, &error);
    }
    free(path);
    free(folder);
}

static void ask_for_new_scene(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    if (!begin("New Scene")) {
        return;
    }
    if (gui_is_appearing()) {
        free(workspace->scene_name);
        workspace->scene_name = pni_copy_text("");
        gui_focus_next();
    }
    gui_text_field("name", &workspace->scene_name, "Name", 0);
    bool is_entered = gui_item_entered();
    const char* fault = fault_of_name(editor->project, workspace->scene_name);
    gui_paragraph(GUI_WARNING, "%s", fault ? fault : "");
    int answer = BUTTONS("Create", "Cancel");
    answer = is_entered ? 0 : answer;
    workspace->asks_new_scene = end(answer == 0 && fault ? UNANSWERED : answer) == UNANSWERED;
    if (answer == 0 && !fault) {
        create_scene(editor, workspace->scene_name);
    }
}

static void pick_scene(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    if (workspace->asks_open_scene) {
        workspace->asks_open_scene = false;
        pni_names_free(&workspace->listed);
        workspace->listed = pni_project_list(&editor->project->files, &pni_scene_reader.shelf);
        gui_popup_open("Open Scene");
        gui_next_popup_at((pn_vec2){gui_points(8), 2.5F * gui_row_height()});
    }
    if (!gui_picker_begin("Open Scene")) {
        return;
    }
    for (size_t i = 0; i < workspace->listed.count; i++) {
        const char* name = workspace->listed.items[i];
        char* path = gui_picker_choice(GUI_ICON_SCENE, name, NULL)
                         ? pni_project_find(&editor->project->files, &pni_scene_reader.shelf, name)
                         : NULL;
        if (path) {
            ed_editor_open(editor, path, 0);
        }
        free(path);
    }
    gui_picker_end();
}

static void show_shortcuts(ed_workspace* workspace)
{
    if (begin("Shortcuts")) {
        gui_region_begin("list", (pn_vec2){0, 14 * gui_row_height()}, GUI_SUNKEN | GUI_PADDED);
        ed_list_shortcuts();
        gui_region_end();
        workspace->shows_shortcuts = end(BUTTONS("Close")) == UNANSWERED;
    }
}

static ed_document* first_conflict(const ed_project* project)
{
    for (size_t i = 0; i < project->documents.count; i++) {
        if (project->documents.items[i]->is_in_conflict) {
            return project->documents.items[i];
        }
    }
    return NULL;
}

void ed_draw_dialogs(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    ed_document* conflict = first_conflict(editor->project);
    if (workspace->alert) {
        tell_alert(workspace);
    } else if (conflict) {
        ask_about_conflict(editor, conflict);
    } else if (workspace->asked_ending != ED_STAYS) {
        ask_before_leaving(editor);
    } else if (workspace->recovery.found.count > 0) {
        offer_recovery(editor);
    } else if (workspace->asked_scene) {
        ask_before_closing(editor, workspace->asked_scene);
    } else if (workspace->asks_new_scene) {
        ask_for_new_scene(editor);
    } else if (workspace->shows_shortcuts) {
        show_shortcuts(workspace);
    } else {
        pick_scene(editor);
    }
}
