// The UI's systems.
#include "pinion/audio.h"
#include "pinion/events.h"
#include "render/drawing.h"
#include "ui/ui.h"

static void free_ui(pn_world* world, pn_entity entity, void* data)
{
    (void)world, (void)entity;
    pni_ui* ui = data;
    pni_ui_free_widgets(ui);
    pni_theme_free(&ui->theme);
    free(ui->former_focus.items);
    free(ui->trail.items);
    free(ui->signals.items);
    free(ui->closed.items);
}

static const pn_type ui_type = {PN_TYPE(pni_ui, "UI"), .on_remove = free_ui};

pni_ui* pni_ui_of(const pn_world* world)
{
    return pni_plugin_resource(world, &ui_type, "pn_ui_plugin");
}

pni_ui* pni_ui_refreshed(pn_world* world, pn_entity changed)
{
    pni_ui* ui = pni_ui_of(world);
    if (pni_world_phase(world) != PN_PHASE_RENDER) {
        pn_ui_changed(world, changed);
        pni_ui_refresh(ui);
    }
    return ui;
}

void pni_widget_added(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    if (pn_actor_of(world, entity) != entity) {
        pn_log(world, PN_LOG_WARNING,
               "actor \"%.64s\" has two widgets of one type; put the second on a child",
               pn_actor_name(world, pn_actor_of(world, entity)));
        return;
    }
    pni_actor_promote(world, entity);
    pn_add(world, entity, &pn_layout_type);
    pni_widget_enrol(pni_ui_of(world), entity);
}

void pni_widget_removed(pn_world* world, pn_entity entity, void* data)
{
    (void)data;
    pni_note_edit(world, entity);
}

void pn_ui_changed(pn_world* world, pn_entity widget)
{
    pni_note_edit(world, widget);
}

pn_entity pn_ui_hovered(const pn_world* world)
{
    return pni_ui_of(world)->hovered;
}

bool pn_ui_took_pointer(const pn_world* world)
{
    return pni_ui_of(world)->took_pointer;
}

bool pn_ui_took_keys(const pn_world* world)
{
    return pni_ui_of(world)->took_keys;
}

void pn_ui_set_blocked(pn_world* world, bool blocked)
{
    pni_ui_of(world)->blocked = blocked;
}

static void take_input(pn_world* world, void* context)
{
    (void)world;
    pni_ui* ui = context;
    ui->took_pointer = ui->took_keys = false;
    if (ui->count == 0) {
        return;
    }
    pni_ui_refresh(ui);
    pni_focus_settle(ui);
    ui->took_pointer = ui->took_keys = ui->modal != 0;
    ui->blocked ? pni_ui_abandon_pointers(ui) : pni_ui_point(ui);
    pni_ui_press_keys(ui);
    pni_ui_send_signals(ui);
}

static void settle(pn_world* world, void* context)
{
    pni_ui* ui = context;
    if (ui->count == 0) {
        return;
    }
    if (pn_world_ticks(world) % PNI_POLL_TICKS == PNI_POLL_TICKS - 1) {
        pni_theme_follow(world, &ui->theme);
    }
    pni_ui_poll(ui);
    pni_ui_refresh(ui);
    pni_focus_settle(ui);
    pni_bars_update(ui);
    pni_ui_send_signals(ui);
    pni_text_edits_update(ui);
}

static void lay_out(pn_world* world, void* ui)
{
    (void)world;
    pni_ui_refresh(ui);
}

static void unblock_for_new_scene(pn_world* world, void* context)
{
    ((pni_ui*)context)->blocked &= !pni_stage_of(world)->next_scene;
}

static void build(pn_world* world)
{
    static const pn_system systems[] = {
        {"ui_unblock", PN_PHASE_LOAD, unblock_for_new_scene, .before = {"load_scene"}},
        {"ui_input", PN_PHASE_UPDATE, take_input, .before = {"update"}},
        {"ui_settle", PN_PHASE_TRANSFORM, settle, .before = {"transforms"}},
        {"ui_layout", PN_PHASE_SEND, lay_out, .before = {"collect_assets"}},
    };
    pn_plugin_add(world, &pn_input_plugin);
    pn_plugin_add(world, &pn_audio_plugin);
    pn_plugin_add(world, &pn_sprite_plugin);
    pn_register(world, &pn_layout_type);
    pn_register(world, &pn_container_type);
    pn_register(world, &pn_style_type);
    for (const pni_widget_kind* const* kind = pni_widget_kinds; *kind; kind++) {
        pn_register(world, (*kind)->type);
    }
    pn_event_register(world, &pn_ui_event_type);
    pni_drawing_of(world)->widgets = &pni_ui_host;
    pni_ui* ui = pn_resource_add(world, &ui_type);
    ui->world = world;
    for (size_t i = 0; i < PNI_COUNT(systems); i++) {
        pn_system system = systems[i];
        system.context = ui;
        pn_system_add(world, &system);
    }
}

const pn_plugin pn_ui_plugin = {"ui", build};
