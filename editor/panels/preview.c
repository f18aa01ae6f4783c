// The file that was last chosen; or a template, to be edited by itself.
#include "assets/document.h"
#include "model/listing.h"
#include "panels/preview/viewer.h"
#include "view/view.h"

typedef struct preview {
    char* path; ///< May be NULL.
    pni_stamp stamp;
    const ed_viewer* viewer; ///< NULL until the file is drawn.
    void* viewer_state;
    bool is_sound;
    pn_error error;

    ed_view* view; ///< Of `viewed`.
    const ed_scene* viewed;
} preview;

static const ed_viewer* viewer_for(const char* path)
{
    static const struct {
        pn_asset_kind kind;
        const ed_viewer* viewer;
    } viewers[] = {
        {PN_ASSET_IMAGE, &ed_image_viewer}, {PN_ASSET_FONT, &ed_font_viewer},
        {PN_ASSET_SOUND, &ed_sound_viewer}, {PN_ASSET_MODEL, &ed_world_viewer},
        {PN_ASSET_MAP, &ed_world_viewer},
    };
    for (size_t i = 0; i < PNI_COUNT(viewers); i++) {
        if (ed_file_is_kind(path, viewers[i].kind)) {
            return viewers[i].viewer;
        }
    }
    return &ed_text_viewer;
}

static void unload(preview* self)
{
    if (self->viewer) {
        self->viewer->release(self->viewer_state);
        free(self->viewer_state);
    }
    self->viewer = NULL;
}

static void load(ed_project* project, preview* self)
{
    self->stamp = pni_project_stamp(&project->files, self->path);
    self->viewer = viewer_for(self->path);
    self->viewer_state = pni_alloc(self->viewer->state_size);
    self->error = (pn_error){0};
    self->is_sound = self->viewer->open(project, self->path, self->viewer_state, &self->error);
}

static void set_path(preview* self, const char* path)
{
    char* copy = path ? pni_copy_text(path) : NULL;
    unload(self);
    free(self->path);
    self->path = copy;
}

static void drop_view(preview* self)
{
    ed_view_destroy(self->view);
    self->view = NULL;
    self->viewed = NULL;
}

static void draw_title(ed_editor* editor, const char* path, bool is_dirty)
{
    gui_region_begin("title", (pn_vec2){0, gui_row_height() + gui_points(12)}, GUI_PADDED | GUI_FIXED);
    if (gui_icon_button(GUI_ICON_FOLDER_OPEN, "Show in Assets")) {
        ed_editor_ask(editor, (ed_request){ED_REVEAL_FILE, path});
    }
    gui_same_line();
    if (gui_icon_button(GUI_ICON_EXTERNAL, "Open in Another Program")) {
        ed_editor_ask(editor, (ed_request){ED_OPEN_EXTERNALLY, path});
    }
    gui_same_line();
    gui_text("%s%s", path, is_dirty ? " *" : "");
    gui_region_end();
}

static void draw_template(ed_editor* editor, preview* self)
{
    if (self->viewed != editor->preview) {
        drop_view(self);
        set_path(self, NULL);
        self->view = ed_view_create();
        self->viewed = editor->preview;
    }
    const ed_document* document = editor->preview->document;
    draw_title(editor, document->path, ed_document_is_dirty(document));
    ed_view_edit(self->view, editor, editor->preview);
}

static void draw_file(ed_editor* editor, preview* self)
{
    if (!self->viewer) {
        load(editor->project, self);
    }
    draw_title(editor, self->path, false);
    bool is_bare = self->is_sound && self->viewer == &ed_world_viewer;
    gui_push_name(pni_path_name(self->path));
    gui_region_begin("file", (pn_vec2){0, 0}, GUI_FIXED | (is_bare ? 0 : GUI_PADDED));
    if (self->is_sound) {
        self->viewer->draw(self->viewer_state);
    } else if (self->error.line > 0) {
        gui_paragraph(GUI_ERROR, "%s:%d: %s", self->error.file[0] ? self->error.file : self->path,
                      self->error.line, self->error.message);
    } else {
        gui_paragraph(GUI_ERROR, "%s: %s", self->path, self->error.message);
    }
    gui_region_end();
    gui_pop_name();
}

static void draw(ed_editor* editor, void* state)
{
    preview* self = state;
    if (!editor->preview && self->path && pni_shelf_takes(&pni_template_reader.shelf, self->path)) {
        ed_editor_preview(editor, self->path);
        gui_wake();
    }
    if (editor->preview) {
        draw_template(editor, self);
    } else if (self->path) {
        draw_file(editor, self);
    } else {
        gui_placeholder("Choose a file in Assets");
    }
}

static void update(ed_editor* editor, void* state)
{
    preview* self = state;
    if (!self->path) {
        return;
    }
    pni_stamp stamp = pni_project_stamp(&editor->project->files, self->path);
    bool is_unheard = self->viewer == &ed_sound_viewer && !ed_editor_is_showing(editor, &ed_preview_panel);
    if (stamp.kind == PNI_FILE_ABSENT) {
        set_path(self, NULL);
        gui_wake();
    } else if (self->viewer && (is_unheard || !pni_stamp_equal(stamp, self->stamp))) {
        unload(self);
        gui_wake();
    }
}

static void choose(ed_editor* editor, preview* self, const char* path)
{
    const char* shown = editor->preview ? editor->preview->document->path : self->path;
    if (!shown || strcmp(shown, path) != 0) {
        set_path(self, path);
        ed_editor_preview(editor, NULL);
    }
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    preview* self = state;
    if (request->kind == ED_CLOSING_SCENE && request->scene == self->viewed) {
        drop_view(self);
    } else if (request->kind == ED_FOCUS_ACTOR && request->actor->scene == self->viewed) {
        ed_view_frame_selection(self->view);
    } else if (request->kind == ED_PREVIEW_FILE) {
        choose(editor, self, request->path);
    } else if (request->kind == ED_OPEN_FILE &&
               (request->line > 0 || viewer_for(request->path) == &ed_text_viewer)) {
        ed_editor_ask(editor, (ed_request){ED_OPEN_EXTERNALLY, request->path, request->line});
    } else if (request->kind == ED_OPEN_FILE) {
        choose(editor, self, request->path);
        ed_editor_show(editor, &ed_preview_panel);
    }
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    drop_view(state);
    set_path(state, NULL);
}

const ed_panel ed_preview_panel = {
    .name = "Preview",
    .icon = GUI_ICON_PREVIEW,
    .state_size = sizeof(preview),
    .is_bare = true,
    .release = release,
    .update = update,
    .draw = draw,
    .hear = hear,
};
