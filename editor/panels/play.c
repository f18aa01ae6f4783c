// Play, Build and Export, which have the toolbar and no tab.
#include "app/browser.h"
#include "app/editor.h"
#include "base/process.h"
#include "base/system_names.h"
#include "model/runner.h"

typedef struct player {
    ed_runner* runner;

    bool is_choosing_folder;
    bool is_for_server;
    char* folders[2]; // of the export for players, and for a server
} player;

static void start(ed_editor* editor, void* state)
{
    player* self = state;
    pn_error error;
    char* home = pni_process_home(&error);
    if (!home) {
        ed_log_error(editor->project, &error);
    }
    char* program = pni_format("%s/pinion" PNI_PROGRAM_SUFFIX, home ? home : "");
    self->runner = ed_runner_create(editor->project, program);
    free(program);
    free(home);
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    player* self = state;
    ed_runner_destroy(self->runner);
    free(self->folders[0]);
    free(self->folders[1]);
}

static void update(ed_editor* editor, void* state)
{
    (void)editor;
    if (ed_runner_update(((player*)state)->runner)) {
        gui_wake();
    }
}

// Actions

static bool can_play(ed_editor* editor, void* state)
{
    (void)state;
    return !editor->is_read_only;
}

static bool can_play_scene(ed_editor* editor, void* state)
{
    return can_play(editor, state) && editor->scene;
}

static bool can_stop(ed_editor* editor, void* state)
{
    (void)editor;
    const player* self = state;
    return ed_runner_is_playing(self->runner) || ed_runner_is_building(self->runner) ||
           ed_runner_is_exporting(self->runner);
}

static void save_and_play(ed_editor* editor, player* self, ed_play_def def)
{
    if (ed_editor_save(editor)) {
        ed_runner_play(self->runner, def);
        ed_editor_show(editor, &ed_console_panel);
    }
}

static void play(ed_editor* editor, void* state)
{
    save_and_play(editor, state, (ed_play_def){0});
}

static void play_scene(ed_editor* editor, void* state)
{
    save_and_play(editor, state, (ed_play_def){editor->scene->document->path});
}

static void play_together(ed_editor* editor, void* state)
{
    save_and_play(editor, state, *ed_editor_multiplayer(editor));
}

static void stop(ed_editor* editor, void* state)
{
    (void)editor;
    ed_runner_stop(((player*)state)->runner);
}

static void build(ed_editor* editor, void* state)
{
    ed_runner_build(((player*)state)->runner);
    ed_editor_show(editor, &ed_console_panel);
}

static bool can_export(ed_editor* editor, void* state)
{
    return PNI_CAN_EXPORT && can_play(editor, state) && !ed_runner_is_exporting(((player*)state)->runner);
}

static void choose_folder(ed_editor* editor, void* state)
{
    (void)editor;
    ((player*)state)->is_choosing_folder = true;
}

static void export_to(ed_editor* editor, player* self, const char* folder)
{
    // A relative path starts at the project.
    bool stands_alone = folder[0] == '~' || pni_path_is_absolute(folder);
    ed_browser place = {.folder = stands_alone ? pni_copy_text(folder)
                                               : pni_format("%s/%s", editor->project->folder, folder)};
    char* path = ed_browser_path(&place, "");
    if (ed_editor_save(editor)) {
        ed_runner_export(self->runner, path, self->is_for_server);
        ed_editor_show(editor, &ed_console_panel);
    }
    free(path);
    ed_browser_free(&place);
}

// Beside the project, so that it stays out of the project's repository.
static void draw_export(ed_editor* editor, player* self)
{
    gui_popup_keep_open("Export");
    if (!gui_modal_begin("Export", gui_points(560))) {
        return;
    }
    char** folder = &self->folders[self->is_for_server];
    char* usual = pni_format("%s_%s", editor->project->folder, self->is_for_server ? "server" : "linux");
    gui_paragraph(GUI_DIM, "Saves and checks the game, and writes a folder that plays it without Pinion.");
    gui_property("Folder", "It is new, empty or an earlier export.", false);
    gui_text_field("folder", folder, usual, 0);
    gui_property("For a server", "It has no window, OpenGL or sound.", false);
    gui_check_field("server", &self->is_for_server, false);
    int answer = gui_modal_buttons((const char* const[]){"Export", "Cancel", NULL});
    if (answer >= 0) {
        self->is_choosing_folder = false;
        gui_popup_close();
    }
    gui_popup_end();
    if (answer == 0) {
        export_to(editor, self, *folder && **folder ? *folder : usual);
    }
    free(usual);
}

// The toolbar

static void draw_multiplayer(ed_editor* editor, player* self)
{
    ed_play_def* def = ed_editor_multiplayer(editor);
    gui_property("Clients", "How many join the server, each in a window of its own.", false);
    gui_int("clients", &def->clients, &(gui_number_def){1, ED_MOST_CLIENTS, .speed = 0.05});
    gui_property("Headless server", "It has no window, and no player of its own.", false);
    gui_check_field("headless", &def->is_server_headless, false);
    gui_property("Lag", "The latency of each client's network, as with --net-sim.", false);
    gui_int("lag", &def->latency, &(gui_number_def){0, ED_MOST_LATENCY, .speed = 1, .unit = "ms"});
    if (gui_button_sized(GUI_ICON_PLAY " Start", gui_room().size.x, true)) {
        gui_popup_close();
        play_together(editor, self);
    }
}

static bool tool(const char* icon, const char* tip, bool is_on, bool is_enabled)
{
    gui_push_disabled(!is_enabled);
    bool is_clicked = gui_tool_button(icon, tip, is_on);
    gui_pop_disabled();
    gui_same_line();
    return is_clicked;
}

static void toolbar(ed_editor* editor, void* state)
{
    player* self = state;
    bool is_playing = ed_runner_is_playing(self->runner);
    if (tool(GUI_ICON_BUILD, "Build (Ctrl+B)", ed_runner_is_building(self->runner), can_play(editor, self))) {
        build(editor, self);
    }
    if (tool(is_playing ? GUI_ICON_REFRESH : GUI_ICON_PLAY, is_playing ? "Restart (F5)" : "Play (F5)",
             is_playing, can_play(editor, self))) {
        play(editor, self);
    }
    if (tool(GUI_ICON_SCENE, "Play This Scene (F6)", false, can_play_scene(editor, self))) {
        play_scene(editor, self);
    }
    if (tool(GUI_ICON_PLAYERS, "Play Multiplayer (F7)", false, can_play(editor, self))) {
        gui_popup_open("multiplayer");
    }
    if (tool(GUI_ICON_STOP, "Stop (F8)", false, can_stop(editor, self))) {
        stop(editor, self);
    }
    pn_rect last = gui_item_rect();
    float width = gui_points(300);
    gui_next_popup_at(
        (pn_vec2){last.position.x + last.size.x - width, last.position.y + last.size.y + gui_gap()});
    if (gui_popup_begin("multiplayer", width)) {
        draw_multiplayer(editor, self);
        gui_popup_end();
    }
    if (self->is_choosing_folder) {
        draw_export(editor, self);
    }
}

const ed_panel ed_play_panel = {
    .name = "Play",
    .state_size = sizeof(player),
    .start = start,
    .release = release,
    .update = update,
    .toolbar = toolbar,
    .shortcuts =
        (const ed_shortcut[]){
            {"Play", "F5", play, "Game", can_play},
            {"Play This Scene", "F6", play_scene, "Game", can_play_scene},
            {"Play Multiplayer", "F7", play_together, "Game", can_play},
            {"Stop", "F8", stop, "Game", can_stop},
            {"Stop", "Shift+F5", stop, "", can_stop},
            {"Build", "Ctrl+B", build, "Game", can_play},
            {"Export\u2026", "Ctrl+E", choose_folder, "Game", can_export},
            {0},
        },
};
