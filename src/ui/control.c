// The kinds of widget, and the signals that they raise.
#include "ecs/field.h"
#include "pinion/audio.h"
#include "pinion/events.h"
#include "ui/ui.h"

const pni_widget_kind* const pni_widget_kinds[] = {
    &pni_panel_kind,
    &pni_picture_kind,
    &pni_button_kind,
    &pni_checkbox_kind,
    &pni_slider_kind,
    &pni_dropdown_kind,
    &pni_text_edit_kind,
    &pni_scrollbar_kind,
    &pni_progressbar_kind,
    &pni_caption_kind,
    NULL,
};

const pn_type pn_ui_event_type = {
    PN_TYPE(pn_ui_event, "WidgetSignal"),
    .doc = "Each signal of a widget is this event too.",
    PN_FIELDS({PN_FIELD(pn_ui_event, widget, PN_ENTITY), .doc = "The one that emits it."},
              {PN_FIELD(pn_ui_event, signal, PN_TEXT), .doc = "Such as \"OnClick\"."}),
};

bool pni_widget_has(const pni_widget* widget, const pni_widget_kind* kind)
{
    size_t i = 0;
    while (pni_widget_kinds[i] != kind) {
        i++;
    }
    return widget->kinds >> i & 1;
}

const pni_widget_kind* pni_widget_handler(const pni_widget* widget)
{
    const pni_widget_kind* found = NULL;
    for (size_t i = 0; widget->kinds >> i && !(found && found->focusable); i++) {
        found = widget->kinds >> i & 1 && pni_widget_kinds[i]->point ? pni_widget_kinds[i] : found;
    }
    return found;
}

bool pni_kind_is_disabled(const pni_ui* ui, const pni_widget* widget, const pni_widget_kind* kind)
{
    const char* data = pn_get(ui->world, widget->entity, kind->type);
    return !data || data[kind->type->disabled_offset];
}

bool pni_widget_is_disabled(const pni_ui* ui, const pni_widget* widget, const pni_widget_kind* kind)
{
    bool disabled = kind && pni_kind_is_disabled(ui, widget, kind);
    for (; widget && !disabled; widget = pni_widget_parent(ui, widget)) {
        disabled = widget->layout.internal.disabled;
    }
    return disabled;
}

static bool is_pressed(const pni_ui* ui, const pni_control* control, const pni_widget_kind* kind)
{
    for (size_t i = 0; i < PNI_COUNT(ui->pointers); i++) {
        const pni_pointer* pointer = &ui->pointers[i];
        if (pointer->hold == PNI_HOLDS_CONTROL && pointer->captive == control->widget->entity) {
            return pointer->is_over || kind->drags;
        }
    }
    return ui->key_pressed == control->widget->entity;
}

bool pni_control_of(pni_ui* ui, pni_widget* widget, const pni_widget_kind* kind, pni_control* control)
{
    void* data =
        widget && kind && pni_widget_has(widget, kind) ? pn_get(ui->world, widget->entity, kind->type) : NULL;
    if (!data) {
        return false;
    }
    *control = (pni_control){ui->world, ui, widget, data, pni_style_of(ui, widget, kind->type)};
    control->disabled = pni_widget_is_disabled(ui, widget, kind);
    control->focused = ui->focus == widget->entity;
    control->hovered = !control->disabled && ui->hovered_control == widget->entity;
    control->pressed = !control->disabled && is_pressed(ui, control, kind);
    return true;
}

void pni_ui_raise(pni_ui* ui, pn_entity widget, const char* signal)
{
    pni_push(ui->signals, ((pni_ui_signal){widget, signal}));
}

void pni_control_raise(const pni_control* control, const char* signal)
{
    pni_ui_raise(control->ui, control->widget->entity, signal);
}

void pni_control_click(const pni_control* control, const char* signal)
{
    if (control->style.click_sound) {
        pn_audio_play_once(control->world, control->style.click_sound, 1, 1, 0);
    }
    pni_control_raise(control, signal);
}

// What these raise in turn, as by moving the focus, waits for the next time.
void pni_ui_send_signals(pni_ui* ui)
{
    size_t count = ui->signals.count;
    for (size_t i = 0; i < count && !pn_world_stopped(ui->world); i++) {
        pni_ui_signal signal = ui->signals.items[i];
        if (pn_entity_alive(ui->world, signal.widget)) {
            pn_event_send(ui->world, &pn_ui_event_type, &(pn_ui_event){signal.widget, (char*)signal.name});
            pni_signal_raise(ui->world, signal.widget, signal.name, 0);
        }
    }
    while (ui->closed.count > 0) {
        pn_actor_set_enabled(ui->world, ui->closed.items[--ui->closed.count], false);
    }
    ui->signals.count -= count;
    if (ui->signals.count > 0) {
        memmove(ui->signals.items, ui->signals.items + count, ui->signals.count * sizeof(pni_ui_signal));
    }
}
