// Dropdown, and its list, which lies over everything while it is open.
#include "base/numbers.h"
#include "pinion/window.h"
#include "render/scenery.h"
#include "ui/ui.h"

enum {
    MOST_ROWS = 8,
    MOST_MEASURED = 256, ///< Of its options.
};

#define LIST_PADDING 4.0f

/// The open list, in its Dropdown's own pixels.
typedef struct list {
    pni_control control;
    pni_spot spot;
    int32_t count, rows, first;
    float row_height;
    pni_box box;
} list;

static int32_t count_of(const pni_control* control)
{
    return (int32_t)PNI_MIN(((const pn_dropdown*)control->data)->options.count, (size_t)INT32_MAX);
}

// From 0. NULL if there is none.
static const char* option_at(const pni_control* control, int32_t index)
{
    const pn_dropdown* dropdown = control->data;
    return index >= 0 && index < count_of(control) ? ((char* const*)dropdown->options.items)[index] : NULL;
}

static int32_t selected_of(const pni_control* control)
{
    return PNI_MAX(((const pn_dropdown*)control->data)->selected, 0) - 1;
}

static float measure(const pni_control* control, pni_axis axis)
{
    float widest = 0;
    for (int32_t i = 0; axis == PNI_X && i < PNI_MIN(count_of(control), MOST_MEASURED); i++) {
        widest = fmaxf(widest, pni_control_text_size(control, PNI_TEXT_OF_CONTROL, option_at(control, i)).x);
    }
    return pni_control_height(control) + (axis == PNI_X ? widest + control->style.padding.x : 0);
}

static void paint(const pni_control* control, const pni_brush* brush)
{
    pni_box box = pni_control_box(control);
    pni_control_paint_face(control, brush, box);
    float room = pni_control_height(control);
    float reach = (float)control->style.font_size / 4;
    float down = control->ui->popup.owner == control->widget->entity ? -reach / 2 : reach / 2;
    pn_vec2 tip = {box.max.x - room / 2, box.max.y / 2 + down};
    for (int side = -1; side <= 1; side += 2) {
        pni_brush_line(brush, tip, (pn_vec2){tip.x + (float)side * reach, tip.y - 2 * down}, reach * 0.45f,
                       pni_control_ink(control));
    }
    box = (pni_box){{control->style.padding.x, 0}, {box.max.x - room, box.max.y}};
    pni_control_paint_text(control, brush, PNI_TEXT_OF_CONTROL, option_at(control, selected_of(control)), box,
                           PN_ALIGN_LEFT);
}

// It hangs on the side that has more room, unless all of it fits below.
static list list_of(const pni_control* control, const pni_placer* placer)
{
    const pni_widget* widget = control->widget;
    list self = {*control, pni_spot_of(control->ui, placer, widget), count_of(control),
                 .row_height = pni_control_height(control)};
    self.spot.clip = (pni_box){{0, 0}, pn_canvas_size(control->world)};
    pni_box seen = pni_spot_box(&self.spot, widget);
    float row = self.row_height * (seen.max.y - seen.min.y) / widget->size.y;
    int32_t below = pni_truncate((self.spot.clip.max.y - seen.max.y - 2 * LIST_PADDING) / row);
    int32_t above = pni_truncate((seen.min.y - 2 * LIST_PADDING) / row);
    int32_t wanted = PNI_MIN(self.count, MOST_ROWS);
    bool hangs = below >= wanted || below >= above;
    self.rows = PNI_MIN(wanted, PNI_MAX(hangs ? below : above, 1));
    self.first = PNI_CLAMP(control->ui->popup.first, 0, self.count - self.rows);
    float height = (float)self.rows * self.row_height + 2 * LIST_PADDING;
    float top = hangs ? widget->size.y : -height;
    self.box = (pni_box){{0, top}, {widget->size.x, top + height}};
    return self;
}

static bool find_list(pni_ui* ui, const pni_placer* placer, list* found)
{
    pni_control control;
    bool is_open = pni_control_of(ui, pni_widget_at(ui, ui->popup.owner), &pni_dropdown_kind, &control) &&
                   count_of(&control) > 0;
    if (is_open) {
        *found = list_of(&control, placer);
    }
    return is_open;
}

static pni_box row_box(const list* self, int32_t row)
{
    pni_box box = pni_box_grow(self->box, -LIST_PADDING);
    box.min.y += (float)row * self->row_height;
    box.max.y = box.min.y + self->row_height;
    return box;
}

void pni_popup_paint(pni_ui* ui, pni_scenery* scenery)
{
    list self;
    if (!find_list(ui, &scenery->placer, &self)) {
        return;
    }
    const pn_style* style = &self.control.style;
    pni_brush brush = {scenery, self.spot.frame, self.spot.clip, self.spot.opacity};
    pni_brush_fill(&brush, self.box, style->radius, style->title_color);
    pni_brush_outline(&brush, self.box, style->radius, style->border, style->border_color);
    for (int32_t row = 0; row < self.rows; row++) {
        int32_t index = self.first + row;
        pni_box box = row_box(&self, row);
        pni_control look = self.control;
        if (index == ui->popup.highlighted || index == selected_of(&self.control)) {
            bool is_lit = index == ui->popup.highlighted;
            pni_brush_fill(&brush, box, style->radius - 2, is_lit ? style->accent_color : style->color);
            look.style.text_color = is_lit ? pni_control_ink_on_accent(&look) : style->text_color;
        }
        box.min.x = style->padding.x;
        pni_control_paint_text(&look, &brush, PNI_TEXT_OF_CONTROL + 1 + (size_t)(index % MOST_ROWS),
                               option_at(&look, index), box, PN_ALIGN_LEFT);
    }
    if (self.rows < self.count) {
        pni_box track = pni_box_grow(self.box, -LIST_PADDING);
        track.min.x = track.max.x - LIST_PADDING;
        pni_thumb thumb = {track, PNI_Y, (float)self.rows / (float)self.count,
                           (float)self.first / (float)(self.count - self.rows)};
        pni_brush_fill(&brush, pni_thumb_box(thumb), LIST_PADDING, style->faint_text_color);
    }
}

static void highlight(const pni_control* control, int32_t index)
{
    list self = list_of(control, NULL);
    pni_popup* popup = &control->ui->popup;
    popup->highlighted = PNI_CLAMP(index, 0, self.count - 1);
    popup->first = PNI_CLAMP(self.first, popup->highlighted - self.rows + 1, popup->highlighted);
}

static void open_list(const pni_control* control)
{
    if (count_of(control) > 0) {
        control->ui->popup = (pni_popup){control->widget->entity};
        highlight(control, selected_of(control));
    }
}

static void choose(const pni_control* control, int32_t index)
{
    control->ui->popup.owner = 0;
    if (index != selected_of(control) && index < count_of(control)) {
        ((pn_dropdown*)control->data)->selected = index + 1;
        pni_control_click(control, "OnChange");
    }
}

void pni_popup_settle(pni_ui* ui)
{
    list self;
    const pni_widget* owner = pni_widget_at(ui, ui->popup.owner);
    if (!pni_widget_is_showing(ui, owner) || (ui->modal && !pni_widget_is_within(ui, owner, ui->modal)) ||
        !find_list(ui, NULL, &self) || self.control.disabled) {
        ui->popup.owner = 0;
    }
}

// Whether the press that the pointer holds was on the list's bar, which then follows it.
static bool drag_bar(list* self, const pni_pointer* pointer, pn_vec2 point)
{
    bool is_on_bar = self->rows < self->count && !pointer->is_touch &&
                     pointer->grip.x >= self->box.max.x - PNI_OWN_BAR_WIDTH;
    if (is_on_bar) {
        float share = (point.y - self->box.min.y) / (self->box.max.y - self->box.min.y);
        self->first = pni_truncate(roundf(share * (float)self->count - (float)self->rows / 2));
    }
    return is_on_bar;
}

// The memo holds the first row when the list was pressed, and whether the pointer has scrolled it since.
bool pni_popup_point(pni_ui* ui, pni_pointer* pointer, pn_button_state button, float notches)
{
    list self;
    if (!find_list(ui, NULL, &self)) {
        return false;
    }
    pn_vec2 point = pni_spot_point(&self.spot, pointer->last);
    bool is_on = pni_box_holds(self.box, point);
    if (button.pressed) {
        pointer->hold = is_on ? PNI_HOLDS_POPUP : PNI_HOLDS_NOTHING;
        pointer->grip = point;
        pointer->memo = (pn_vec2){(float)self.first, 0};
        ui->popup.owner = is_on ? ui->popup.owner : 0;
    }
    bool is_held = pointer->hold == PNI_HOLDS_POPUP;
    int32_t dragged = is_held && pointer->is_touch
                          ? pni_truncate(roundf((pointer->grip.y - point.y) / self.row_height))
                          : 0;
    if (is_held && drag_bar(&self, pointer, point)) {
        pointer->memo.y = 1;
    } else if (dragged != 0 || (is_held && pointer->memo.y != 0)) {
        pointer->memo.y = 1;
        self.first = pni_truncate(pointer->memo.x + (float)dragged);
    }
    self.first = pni_truncate((float)self.first - (notches > 0 ? ceilf(notches) : floorf(notches)));
    ui->popup.first = PNI_CLAMP(self.first, 0, self.count - self.rows);
    int32_t row = pni_truncate((point.y - row_box(&self, 0).min.y) / self.row_height);
    if (is_on && (pointer->has_moved || button.pressed || notches != 0)) {
        ui->popup.highlighted = ui->popup.first + PNI_CLAMP(row, 0, self.rows - 1);
    }
    if (is_held && !button.held) {
        pointer->hold = PNI_HOLDS_NOTHING;
        if (is_on && pointer->memo.y == 0) {
            choose(&self.control, ui->popup.highlighted);
        }
    }
    return true;
}

static void point(const pni_control* control, const pni_pointing* pointing)
{
    if (pointing->phase == PNI_RELEASE && pointing->is_over) {
        open_list(control);
    }
}

static bool command(const pni_control* control, pni_ui_command given)
{
    static const int32_t steps[PNI_VERB_COUNT] = {
        [PNI_GO_UP] = -1,           [PNI_GO_DOWN] = 1,
        [PNI_PAGE_UP] = -MOST_ROWS, [PNI_PAGE_DOWN] = MOST_ROWS,
        [PNI_GO_FIRST] = INT32_MIN, [PNI_GO_LAST] = INT32_MAX,
    };
    pni_popup* popup = &control->ui->popup;
    if (popup->owner != control->widget->entity) {
        if (given.verb == PNI_ACCEPT) {
            open_list(control);
        }
        return given.verb == PNI_ACCEPT;
    }
    if (given.verb == PNI_ACCEPT) {
        choose(control, popup->highlighted);
    } else if (given.verb == PNI_CANCEL || given.verb == PNI_GO_NEXT) {
        popup->owner = 0;
    } else {
        highlight(control, pni_truncate((double)popup->highlighted + steps[given.verb]));
    }
    return given.verb != PNI_GO_NEXT;
}

const pn_type pn_dropdown_type = {
    PNI_WIDGET_TYPE(pn_dropdown, "Dropdown"),
    .doc = "A control that opens a list. It raises OnChange when the player chooses another option.",
    PN_FIELDS({PN_FIELD(pn_dropdown, options, PN_LIST), .element = &pn_text_item, .doc = "Their texts."},
              {PN_FIELD(pn_dropdown, selected, PN_INT), .initial = 1, .max = INT32_MAX,
               .doc = "Counts from 1; 0 is none."}),
};

const pni_widget_kind pni_dropdown_kind = {
    &pn_dropdown_type,  .measured_fields = 1, .focusable = true, .stops_pointer = true,
    .measure = measure, .paint = paint,       .point = point,    .command = command,
};
