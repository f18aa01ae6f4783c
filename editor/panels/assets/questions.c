// The dialogs that make, rename and delete a file.
#include "assets/document.h"
#include "base/log.h"
#include "cli/create.h"
#include "model/filing.h"
#include "model/references.h"
#include "panels/assets/assets.h"
#include "scene/stage.h"

enum {
    MAX_LISTED_USERS = 8
};

static const struct {
    const char *title, *button;
    const pni_shelf* shelf;
} questions[] = {
    [ED_NEW_SCRIPT] = {"New Script", "Create", &pni_script_shelf},
    [ED_NEW_TEMPLATE] = {"New Template", "Create", &pni_template_reader.shelf},
    [ED_NEW_SCENE] = {"New Scene", "Create", &pni_scene_reader.shelf},
    [ED_NEW_FOLDER] = {"New Folder", "Create"},
    [ED_RENAME] = {"Rename File", "Rename"},
    [ED_DELETE] = {"Delete File", "Delete"},
};

static char* list_users(ed_project* project, const pni_names* paths)
{
    ed_references references = ed_references_find(project, paths, NULL);
    const ed_documents* users = &references.documents;
    const char* opening = paths->count == 1 ? "It is used by " : "Some are used by ";
    pni_buffer text = {0};
    for (size_t i = 0; i < PNI_MIN(users->count, MAX_LISTED_USERS); i++) {
        pni_buffer_print(&text, "%s%s", i > 0 ? ", " : opening, pni_path_name(users->items[i]->path));
    }
    if (users->count > MAX_LISTED_USERS) {
        pni_buffer_print(&text, " and %zu more", users->count - MAX_LISTED_USERS);
    }
    ed_references_free(&references);
    return pni_buffer_finish(&text).data;
}

// What renaming leaves as it is.
static const char* ending_of(const ed_project* project, const char* path)
{
    return pni_project_stamp(&project->files, path).kind == PNI_FILE_FOLDER ? "" : ed_extension_of(path);
}

void ed_assets_ask(ed_editor* editor, ed_assets* self, ed_file_question question)
{
    pni_names_free(&self->doomed);
    self->doomed = ed_assets_selection(self);
    const char* first = self->doomed.count > 0 ? self->doomed.items[0] : NULL;
    const char* subject = question == ED_DELETE   ? first
                          : question == ED_RENAME ? self->selected
                                                  : self->folder;
    if (!subject || editor->is_read_only) {
        return;
    }
    self->question = question;
    self->fault = (pn_error){0};
    free(self->subject);
    self->subject = pni_copy_text(subject);
    free(self->answer);
    const char* name = question == ED_RENAME ? pni_path_name(subject) : "";
    self->answer =
        question == ED_DELETE
            ? list_users(editor->project, &self->doomed)
            : pni_copy_span(name, name[0] ? strlen(name) - strlen(ending_of(editor->project, subject)) : 0);
    gui_wake();
}

// The one that is open, unless games would not look there.
static char* folder_for(ed_project* project, const ed_assets* self)
{
    const pni_shelf* shelf = questions[self->question].shelf;
    if (self->question == ED_RENAME) {
        return ed_folder_of(self->subject);
    }
    if (!shelf || (pni_path_on_shelf(shelf, self->subject) && shelf != &pni_script_shelf)) {
        return pni_copy_text(self->subject);
    }
    char* spelling = pni_project_resolve(&project->files, shelf->folder);
    return spelling ? spelling : pni_copy_text(shelf->folder);
}

static char* starter_text(ed_file_question question, const char* name)
{
    if (question == ED_NEW_SCRIPT) {
        return pni_script_starter(name);
    }
    if (question == ED_NEW_SCENE) {
        return pni_copy_text("{\n  \"version\": 1,\n  \"actors\": []\n}\n");
    }
    pni_value value = pni_value_text(name);
    char* quoted = pni_json_write(&value);
    char* text = pni_format("{\n  \"version\": 1,\n  \"name\": %s,\n  \"transform\": {}\n}\n", quoted);
    free(quoted);
    return text;
}

static bool create(ed_editor* editor, ed_assets* self, const char* name, const char* path)
{
    const char* objection = self->question == ED_NEW_SCRIPT ? pni_script_name_objection(name) : NULL;
    if (objection) {
        return pni_fail(&self->fault, "%s", objection);
    }
    char* text = starter_text(self->question, name);
    bool done = ed_path_is_vacant(editor->project, path, NULL, &self->fault) &&
                ed_file_create(editor->project, path, text, strlen(text), &self->fault);
    free(text);
    if (done && self->question != ED_NEW_SCRIPT) {
        ed_editor_open(editor, path, 0);
    }
    return done;
}

static bool take_name(ed_editor* editor, ed_assets* self)
{
    ed_project* project = editor->project;
    const pni_shelf* shelf = questions[self->question].shelf;
    const char* ending = shelf ? shelf->extensions[0] : ending_of(project, self->subject);
    size_t typed = pni_has_suffix(self->answer, ending) ? strlen(ending) : 0;
    char* name = pni_copy_span(self->answer, strlen(self->answer) - typed);
    char* folder = folder_for(project, self);
    char* path = pni_format("%s%s%s%s", folder, folder[0] ? "/" : "", name, ending);
    bool done = ed_file_name_check(name, &self->fault) &&
                (shelf                         ? create(editor, self, name, path)
                 : self->question == ED_RENAME ? ed_file_move(project, self->subject, path, &self->fault)
                                               : ed_folder_create(project, path, &self->fault));
    if (done) {
        ed_assets_select(editor, self, path);
    }
    free(path);
    free(folder);
    free(name);
    return done;
}

// True on Enter.
static bool draw_body(ed_editor* editor, ed_assets* self)
{
    if (self->question == ED_DELETE) {
        char* others = pni_format(" and %zu more", self->doomed.count - 1);
        gui_paragraph(GUI_TEXT, "Move %s%s to the project's " ED_TRASH " folder?", self->subject,
                      self->doomed.count > 1 ? others : "");
        free(others);
        gui_paragraph(GUI_WARNING, "%s", self->answer);
        return false;
    }
    if (gui_is_appearing()) {
        gui_focus_next();
    }
    if (gui_text_field("name", &self->answer, "Name", 0)) {
        self->fault = (pn_error){0};
    }
    bool is_entered = gui_item_entered();
    char* folder = folder_for(editor->project, self);
    if (self->question == ED_RENAME) {
        gui_paragraph(GUI_DIM, "The scenes, templates and settings that use it are updated and saved.");
    } else {
        gui_paragraph(GUI_DIM, "In %s/", folder[0] ? folder : pni_path_name(editor->project->folder));
    }
    free(folder);
    return is_entered;
}

void ed_assets_draw_question(ed_editor* editor, ed_assets* self)
{
    if (self->question == ED_NO_QUESTION) {
        return;
    }
    gui_popup_keep_open(questions[self->question].title);
    if (!gui_modal_begin(questions[self->question].title, gui_points(440))) {
        return;
    }
    bool is_entered = draw_body(editor, self);
    if (self->fault.message[0]) {
        gui_paragraph(GUI_ERROR, "%s%s%s", self->fault.file, self->fault.file[0] ? ": " : "",
                      self->fault.message);
    }
    int choice = gui_modal_buttons((const char* const[]){questions[self->question].button, "Cancel", NULL});
    bool is_over = choice == 1;
    if (!is_over && (choice == 0 || is_entered)) {
        is_over = self->question == ED_DELETE ? ed_files_delete(editor->project, &self->doomed, &self->fault)
                                              : take_name(editor, self);
        gui_wake();
    }
    if (is_over) {
        self->question = ED_NO_QUESTION;
        gui_popup_close();
    }
    gui_popup_end();
}
