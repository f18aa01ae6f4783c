#include "app/workspace.h"
#include "base/log.h"
#include "model/listing.h"
#include "model/log.h"

#include <stdio.h>
#include <string.h>

void* ed_editor_state(const ed_editor* editor, const ed_panel* panel)
{
    for (size_t i = 0; ed_panels[i]; i++) {
        if (ed_panels[i] == panel) {
            return editor->workspace->states.items[i];
        }
    }
    return NULL;
}

void ed_editor_ask(ed_editor* editor, ed_request request)
{
    for (size_t i = 0; ed_panels[i]; i++) {
        if (ed_panels[i]->hear) {
            ed_panels[i]->hear(editor, editor->workspace->states.items[i], &request);
        }
    }
    gui_wake();
}

void ed_editor_show(ed_editor* editor, const ed_panel* panel)
{
    editor->workspace->to_show = panel;
    gui_wake();
}

bool ed_editor_is_showing(const ed_editor* editor, const ed_panel* panel)
{
    return ed_dock_is_in_front(editor->workspace->preferences->layout, panel->name);
}

ed_play_def* ed_editor_multiplayer(const ed_editor* editor)
{
    return &editor->workspace->preferences->multiplayer;
}

static void set_subject(ed_editor* editor, ed_scene* scene)
{
    const ed_actors* selection = &editor->project->selection;
    if (selection->count > 0 && selection->items[0]->scene != scene) {
        ed_select_none(editor->project);
    }
    if (editor->subject != scene) {
        editor->subject = scene;
        gui_wake();
    }
}

// It stays open, if it was about to be closed.
static void reprieve(ed_workspace* workspace, const ed_scene* scene)
{
    for (size_t i = 0; i < workspace->to_close.count; i++) {
        if (workspace->to_close.items[i] == scene) {
            workspace->to_close.items[i] = NULL;
        }
    }
}

static size_t tab_of(const ed_workspace* workspace, const ed_scene* scene)
{
    size_t index = 0;
    while (index < workspace->tabs.count && workspace->tabs.items[index] != scene) {
        index++;
    }
    return index;
}

void ed_editor_set_scene(ed_editor* editor, ed_scene* scene)
{
    ed_workspace* workspace = editor->workspace;
    if (tab_of(workspace, scene) == workspace->tabs.count) {
        pni_push(workspace->tabs, scene);
    }
    reprieve(workspace, scene);
    editor->scene = scene;
    set_subject(editor, scene);
}

void ed_editor_close_scene(ed_editor* editor, ed_scene* scene)
{
    reprieve(editor->workspace, scene);
    pni_push(editor->workspace->to_close, scene);
    gui_wake();
}

void ed_editor_preview(ed_editor* editor, const char* path)
{
    ed_scene* before = editor->preview;
    if (before) {
        ed_editor_close_scene(editor, before);
    }
    editor->preview = path ? ed_scene_open(editor->project, path) : NULL;
    reprieve(editor->workspace, editor->preview);
    if (before && editor->subject == before) {
        set_subject(editor, editor->preview ? editor->preview : editor->scene);
    }
}

void ed_editor_open(ed_editor* editor, const char* path, int line)
{
    if (line == 0 && (pni_has_suffix(path, ".scene") || pni_has_suffix(path, ".bscene"))) {
        ed_editor_set_scene(editor, ed_scene_open(editor->project, path));
        ed_editor_show(editor, &ed_scene_panel);
    } else if (line == 0 && ed_file_is_kind(path, PN_ASSET_TEMPLATE)) {
        ed_editor_preview(editor, path);
        set_subject(editor, editor->preview);
        ed_editor_show(editor, &ed_preview_panel);
    } else {
        ed_editor_ask(editor, (ed_request){ED_OPEN_FILE, path, line});
    }
}

void ed_editor_reveal(ed_editor* editor, ed_actor* actor)
{
    if (actor->scene != editor->subject) {
        ed_editor_open(editor, actor->scene->document->path, 0);
    }
    ed_select_only(actor);
    ed_editor_ask(editor, (ed_request){ED_REVEAL_ACTOR, .actor = actor});
}

static void close_scene(ed_editor* editor, ed_scene* scene)
{
    ed_workspace* workspace = editor->workspace;
    ed_editor_ask(editor, (ed_request){ED_CLOSING_SCENE, .scene = scene});
    size_t index = tab_of(workspace, scene);
    if (index < workspace->tabs.count) {
        ed_scene** place = workspace->tabs.items + index;
        memmove(place, place + 1, (--workspace->tabs.count - index) * sizeof *place);
    }
    if (editor->scene == scene) {
        editor->scene =
            workspace->tabs.count ? workspace->tabs.items[PNI_MIN(index, workspace->tabs.count - 1)] : NULL;
    }
    editor->preview = editor->preview == scene ? NULL : editor->preview;
    workspace->asked_scene = workspace->asked_scene == scene ? NULL : workspace->asked_scene;
    set_subject(editor, editor->subject == scene ? editor->scene : editor->subject);
    ed_scene_close(scene);
}

// Where the Scene and the Preview both show, or neither, it is the one that last had the focus.
static void choose_subject(ed_editor* editor)
{
    bool shows_scene = ed_editor_is_showing(editor, &ed_scene_panel);
    bool shows_template = editor->preview && ed_editor_is_showing(editor, &ed_preview_panel);
    if (shows_template && (!shows_scene || editor->focused == &ed_preview_panel)) {
        set_subject(editor, editor->preview);
    } else if (shows_scene && (!shows_template || editor->focused == &ed_scene_panel)) {
        set_subject(editor, editor->scene);
    }
}

void ed_editor_settle(ed_editor* editor)
{
    ed_workspace* workspace = editor->workspace;
    if (workspace->edited == 0 || workspace->edited != gui_active_id()) {
        ed_editor_end_edit(editor);
    }
    // The making of its file has been undone.
    for (size_t i = 0; i < editor->project->scenes.count; i++) {
        ed_scene* scene = editor->project->scenes.items[i];
        if (scene->document->is_withdrawn &&
            (scene == editor->preview || tab_of(workspace, scene) < workspace->tabs.count)) {
            ed_editor_close_scene(editor, scene);
        }
    }
    for (size_t i = 0; i < workspace->to_close.count; i++) {
        if (workspace->to_close.items[i]) {
            close_scene(editor, workspace->to_close.items[i]);
        }
    }
    workspace->to_close.count = 0;
    if (workspace->to_show) {
        ed_dock_show(workspace->preferences->layout, workspace->to_show->name);
        editor->focused = workspace->to_focus = workspace->to_show;
        workspace->to_show = NULL;
        gui_wake();
    }
    if (editor->focused && !ed_editor_is_showing(editor, editor->focused)) {
        editor->focused = NULL;
    }
    choose_subject(editor);
}

void ed_editor_edit(ed_editor* editor, const char* label)
{
    ed_workspace* workspace = editor->workspace;
    uint32_t active = gui_active_id();
    if (active != 0 && active != workspace->edited) {
        ed_editor_end_edit(editor);
    }
    if (!workspace->is_editing) {
        ed_begin(editor->project, label);
        workspace->is_editing = true;
        workspace->edited = active;
    }
}

void ed_editor_end_edit(ed_editor* editor)
{
    if (editor->workspace->is_editing) {
        ed_end(editor->project);
    }
    editor->workspace->is_editing = false;
}

bool ed_editor_save_some(ed_editor* editor, bool is_all)
{
    ed_editor_end_edit(editor);
    const ed_project* project = editor->project;
    bool is_saved = true;
    for (size_t i = 0; i < project->documents.count; i++) {
        ed_document* document = project->documents.items[i];
        bool is_behind =
            document->kind == ED_SCENE && !(editor->scene && editor->scene->document == document);
        pn_error error;
        if ((is_all || !is_behind) && !ed_document_save(document, &error)) {
            size_t length = strlen(error.message);
            snprintf(error.message + length, sizeof error.message - length,
                     ". It was not saved, and your changes are still here.");
            ed_editor_alert(editor, &error);
            is_saved = false;
        }
    }
    if (is_saved) {
        ed_editor_say(editor, "Saved");
    }
    editor->workspace->next_keep = 0;
    return is_saved;
}

bool ed_editor_save(ed_editor* editor)
{
    return ed_editor_save_some(editor, true);
}

void ed_editor_alert(ed_editor* editor, const pn_error* error)
{
    ed_log_error(editor->project, error);
    char* before = editor->workspace->alert;
    char* place = pni_place(error->file, error->line);
    editor->workspace->alert =
        pni_format("%s%s%s%s", before ? before : "", before ? "\n\n" : "", place, error->message);
    free(place);
    free(before);
    gui_wake();
}

void ed_editor_say(ed_editor* editor, const char* format, ...)
{
    ed_workspace* workspace = editor->workspace;
    free(workspace->status);
    va_list arguments;
    va_start(arguments, format);
    workspace->status = pni_format_list(format, arguments);
    va_end(arguments);
    workspace->status_ink = GUI_DIM;
    workspace->lines_seen = ed_log_total(editor->project);
    gui_wake();
}

const char* ed_file_icon(const char* path)
{
    static const struct {
        const char* icon;
        const char* extensions[6];
    } kinds[] = {
        {GUI_ICON_SCENE, {".scene", ".bscene"}},
        {GUI_ICON_TEMPLATE, {".template", ".prefab", ".btemplate"}},
        {GUI_ICON_SCRIPT, {".lua", ".c", ".h"}},
        {GUI_ICON_IMAGE, {".png", ".jpg", ".jpeg"}},
        {GUI_ICON_SOUND, {".wav", ".ogg", ".mp3", ".flac"}},
        {GUI_ICON_FONT, {".ttf", ".otf"}},
        {GUI_ICON_MODEL, {".glb", ".gltf", ".obj"}},
        {GUI_ICON_MAP, {".tmx", ".tmj", ".tsx", ".tsj"}},
        {GUI_ICON_DRAWING, {".svg"}},
        {GUI_ICON_SHADER, {".glsl", ".frag", ".vert"}},
        {GUI_ICON_DATA, {".json", ".config"}},
    };
    for (size_t i = 0; i < PNI_COUNT(kinds); i++) {
        for (const char* const* extension = kinds[i].extensions; *extension; extension++) {
            if (pni_has_suffix(path, *extension)) {
                return kinds[i].icon;
            }
        }
    }
    return GUI_ICON_FILE;
}
