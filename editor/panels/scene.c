// The Scene panel. Each open scene has a view of its own, and so keeps its camera.
#include "view/view.h"

typedef struct sight {
    const ed_scene* scene;
    ed_view* view;
} sight;

typedef PNI_ARRAY(sight) sights;

static sight* find(const sights* self, const ed_scene* scene)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->items[i].scene == scene) {
            return &self->items[i];
        }
    }
    return NULL;
}

static ed_view* view_of(sights* self, const ed_scene* scene)
{
    if (!find(self, scene)) {
        pni_push(*self, ((sight){scene, ed_view_create()}));
    }
    return find(self, scene)->view;
}

static void release(ed_editor* editor, void* state)
{
    (void)editor;
    sights* self = state;
    for (size_t i = 0; i < self->count; i++) {
        ed_view_destroy(self->items[i].view);
    }
    free(self->items);
}

static void update(ed_editor* editor, void* state)
{
    if (editor->scene && ed_editor_is_showing(editor, &ed_scene_panel)) {
        ed_view_poll(view_of(state, editor->scene), editor->scene->world);
    }
}

static void draw(ed_editor* editor, void* state)
{
    if (editor->scene) {
        ed_view_edit(view_of(state, editor->scene), editor, editor->scene);
    } else {
        gui_placeholder("No scene is open");
    }
}

static void hear(ed_editor* editor, void* state, const ed_request* request)
{
    sights* self = state;
    sight* closing = request->kind == ED_CLOSING_SCENE ? find(self, request->scene) : NULL;
    if (closing) {
        ed_view_destroy(closing->view);
        *closing = self->items[--self->count];
    } else if (request->kind == ED_FOCUS_ACTOR && request->actor->scene == editor->scene) {
        ed_view_frame_selection(view_of(self, editor->scene));
        gui_wake();
    }
}

const ed_panel ed_scene_panel = {
    .name = "Scene",
    .icon = GUI_ICON_SCENE,
    .state_size = sizeof(sights),
    .is_bare = true,
    .release = release,
    .update = update,
    .draw = draw,
    .hear = hear,
};
