#include "view/view.h"

struct ed_view {
    int unused;
};

ed_view* ed_view_create(void)
{
    return pni_alloc(sizeof(ed_view));
}

void ed_view_destroy(ed_view* view)
{
    free(view);
}

void ed_view_edit(ed_view* view, ed_editor* editor, ed_scene* scene)
{
    (void)editor;
    ed_view_show(view, scene->world);
}

void ed_view_show(ed_view* view, pn_world* world)
{
    (void)view, (void)world;
    gui_placeholder("Nothing to show");
}

void ed_view_reset(ed_view* view)
{
    (void)view;
}

void ed_view_frame_all(ed_view* view)
{
    (void)view;
}

void ed_view_frame_selection(ed_view* view)
{
    (void)view;
}

void ed_view_frame_actor(ed_view* view, const ed_actor* actor)
{
    (void)view, (void)actor;
}
