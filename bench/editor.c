// The editor with a large scene open. Each result is where the actor that is moved ends up.
#include "app/workspace.h"
#include "bench.h"
#include "gui/window.h"
#include "model/commands.h"
#include "model/gizmo.h"

#include <stdlib.h>

enum {
    COLUMNS = 300,
    CROWD = 5000,
    UNTIMED = 10,
    TIMED = 100,
};

// Returns its folder.
static char* make_project(int size)
{
    pn_error error;
    pni_buffer scene = {0};
    pni_buffer_print(&scene, "{\"actors\": [\n");
    for (int i = 0; i < size; i++) {
        pni_buffer_print(
            &scene,
            "  {\"id\": \"a%d\", \"name\": \"tile %d\", \"transform\": {\"position\": [%d, %d]}, "
            "\"components\": {\"Sprite\": {}}},\n",
            i, i, i % COLUMNS, i / COLUMNS);
    }
    pni_buffer_print(&scene, "]}\n");
    const char config[] = "{\"initial_scene\": \"main\"}";
    char* folder = pni_folder_make_temporary(&error);
    char* scene_path = pni_format("%s/resources/scenes/main.scene", folder ? folder : "");
    char* config_path = pni_format("%s/resources/game.config", folder ? folder : "");
    if (!folder || !pni_file_write(scene_path, scene.items, scene.count, &error) ||
        !pni_file_write(config_path, config, sizeof config - 1, &error)) {
        give_up(error.message);
    }
    free(config_path);
    free(scene_path);
    free(scene.items);
    return folder;
}

static void remove_project(char* folder)
{
    pni_folder_remove(folder);
    free(folder);
}

static void move_to(ed_actor* actor, int x)
{
    ed_actor_set_pose(actor, (pn_pose){{(float)x, 0, 0}, .scale = {1, 1, 1}});
}

static double x_of(const ed_actor* actor)
{
    return pn_transform_world_position(actor->scene->world, actor->entity).x;
}

measurement editor_frames(int size)
{
    setenv("GALLIUM_NOOP", "1", 1);
    char* folder = make_project(size);
    pn_error error;
    ed_preferences preferences = ed_preferences_load();
    ed_editor* editor =
        gui_open((pni_size){1600, 900}, &error) ? ed_editor_create(folder, &preferences, true, &error) : NULL;
    if (!editor) {
        give_up(error.message);
    }
    ed_actor* actor = ed_actor_with_id(editor->scene, "a0");
    ed_select_only(actor);
    double start = 0;
    for (int frame = -UNTIMED; frame <= TIMED; frame++) {
        start = frame == 1 ? milliseconds_now() : start;
        move_to(actor, frame);
        ed_editor_update(editor);
        gui_frame_begin();
        ed_editor_frame(editor);
        gui_frame_end();
    }
    measurement result = {(milliseconds_now() - start) / TIMED, x_of(actor)};
    ed_editor_destroy(editor);
    gui_close();
    ed_preferences_free(&preferences);
    remove_project(folder);
    return result;
}

// Five edits and four undos.
static void edit(ed_actor* actor, ed_actor* other, int x)
{
    move_to(actor, x);
    free(ed_component_add(actor, "Shape", NULL));
    ed_actors_duplicate(&actor, 1);
    ed_actors_move(&actor, 1, (ed_spot){other});
    ed_actors_delete(&other, 1);
    for (int i = 0; i < 4; i++) {
        ed_undo(actor->scene->project);
    }
}

measurement editor_edits(int size)
{
    char* folder = make_project(size);
    ed_project* project = ed_project_open(folder, &(pn_error){0});
    ed_scene* scene = ed_scene_open(project, "resources/scenes/main.scene");
    ed_actor* actor = ed_actor_with_id(scene, "a500");
    double start = 0;
    for (int turn = -UNTIMED; turn <= TIMED; turn++) {
        start = turn == 1 ? milliseconds_now() : start;
        edit(actor, ed_actor_with_id(scene, "a900"), turn);
    }
    measurement result = {1000 * (milliseconds_now() - start) / TIMED / 9, x_of(actor)};
    ed_project_close(project);
    remove_project(folder);
    return result;
}

typedef struct desk {
    ed_scene* scene;
    ed_eye eye; ///< The origin is at the pixel (0, 0).
    ed_drag drag;
} desk;

// A turn gives an actor that lies at an x of its number.
static measurement time_turns(int size, const ed_actor* (*turn)(desk* self, int number))
{
    char* folder = make_project(size);
    ed_project* project = ed_project_open(folder, &(pn_error){0});
    desk self = {ed_scene_open(project, "resources/scenes/main.scene"), ED_DEFAULT_EYE};
    const ed_actor* actor = NULL;
    double start = 0;
    for (int number = -UNTIMED; number <= TIMED; number++) {
        start = number == 1 ? milliseconds_now() : start;
        actor = turn(&self, number);
    }
    measurement result = {(milliseconds_now() - start) / TIMED, actor ? x_of(actor) : 0};
    ed_drag_end(&self.drag, false);
    ed_project_close(project);
    remove_project(folder);
    return result;
}

static const ed_actor* click(desk* self, int number)
{
    return ed_pick(self->scene, &self->eye, (pn_vec2){self->eye.scale * (float)number, 0}, 0);
}

static const ed_actor* drag_crowd(desk* self, int number)
{
    ed_scene* scene = self->scene;
    for (size_t i = 0; scene->project->selection.count < CROWD; i++) {
        if (scene->by_entity.items[i]) {
            ed_select(scene->by_entity.items[i], true);
        }
    }
    if (!self->drag.scene) {
        ed_gizmo gizmo = ed_gizmo_of(scene, &self->eye, ED_MOVE_TOOL, false, 100);
        ed_drag_begin(&self->drag, scene, &gizmo, ED_CENTER, (pn_vec2){0});
    }
    ed_drag_to(&self->drag, (pn_vec2){self->eye.scale * (float)number, 0}, 0);
    return ed_actor_with_id(scene, "a3000");
}

measurement editor_clicks(int size)
{
    return time_turns(size, click);
}

measurement editor_drags(int size)
{
    return time_turns(size, drag_crowd);
}

measurement small_editor_edits(int size)
{
    (void)size;
    return editor_edits(1000);
}

measurement editor_budget(int size)
{
    (void)size;
    return (measurement){8, TIMED};
}
