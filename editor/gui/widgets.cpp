// Text, buttons and fields.
#include "gui/adapter.h"

#include <stdlib.h>

static void show_text(gui_ink ink, bool wraps, const char* format, va_list arguments)
{
    char* text = pni_format_list(format, arguments);
    if (!wraps) {
        ImGui::AlignTextToFramePadding();
    }
    ImGui::PushStyleColor(ImGuiCol_Text, ink == GUI_TEXT ? ImGui::GetStyleColorVec4(ImGuiCol_Text) : im(ink));
    ImGui::PushTextWrapPos(wraps ? 0 : -1);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    gui_named(text, false);
    free(text);
}

void gui_text(const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show_text(GUI_TEXT, false, format, arguments);
    va_end(arguments);
}

void gui_text_in(gui_ink ink, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show_text(ink, false, format, arguments);
    va_end(arguments);
}

void gui_paragraph(gui_ink ink, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    show_text(ink, true, format, arguments);
    va_end(arguments);
}

bool gui_button_sized(const char* label, float width, bool is_primary)
{
    ImGui::PushStyleColor(ImGuiCol_Button, im(is_primary ? GUI_SELECTED : GUI_RAISED));
    bool clicked = ImGui::Button(gui_plain(label), {width == 0 ? -FLT_MIN : width, 0});
    ImGui::PopStyleColor();
    return gui_named(label, clicked);
}

bool gui_button(const char* label)
{
    return gui_button_sized(label, gui_text_size(label).x + gui_points(20), false);
}

bool gui_checkbox(const char* label, bool* value)
{
    return gui_named(label, ImGui::Checkbox(gui_plain(label), value));
}

bool gui_check_field(const char* name, bool* value, bool is_mixed)
{
    ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, is_mixed);
    bool changed = ImGui::Checkbox(gui_hidden(name), value);
    ImGui::PopItemFlag();
    *value = *value || (changed && is_mixed);
    return gui_named(name, changed);
}

bool gui_area(const char* name, pn_vec2 size)
{
    ImVec2 full =
        ImGui::CalcItemSize({size.x == 0 ? -FLT_MIN : size.x, size.y == 0 ? -FLT_MIN : size.y}, 1, 1);
    bool clicked = ImGui::InvisibleButton(gui_plain(name), full, ImGuiButtonFlags_MouseButtonMask_);
    return gui_named(name, clicked && ImGui::IsMouseReleased(ImGuiMouseButton_Left));
}

void gui_next_is_below(void)
{
    ImGui::SetNextItemAllowOverlap();
}

static double speed_of(const gui_number_def& def)
{
    double span = def.max - def.min;
    if (def.speed > 0) {
        return def.speed;
    }
    return def.is_integer ? 0.2 : span > 0 && span < 4 ? span / 400 : 0.02;
}

// A field that is too narrow would cut off the sign, so it shows fewer decimals. Typing starts from them all.
static int digits_to_show(ImGuiID id, double number)
{
    int digits = 7;
    if (GImGui->ActiveId == id || GImGui->NavActivateId == id ||
        (GImGui->HoveredIdPreviousFrame == id && ImGui::IsMouseClicked(ImGuiMouseButton_Left))) {
        return digits;
    }
    float room = ImGui::CalcItemWidth() - gui_points(6);
    for (char text[32]; digits > 1 && fabs(number) < pow(10, digits - 1) - 0.5; digits--) {
        ImFormatString(text, sizeof text, "%.*g", digits, number);
        if (gui_text_size(text).x <= room) {
            break;
        }
    }
    return digits;
}

// ImGui takes the unit as part of a format.
static void write_format(ImGuiTextBuffer& format, const gui_number_def& def, int digits)
{
    format.appendf(def.mixed & 1 ? "\u2014" : def.is_integer ? "%%.0f" : "%%.%dg", digits);
    if (def.unit && def.unit[0] && !(def.mixed & 1)) {
        format.append(" ");
        for (const char* at = def.unit; *at; at++) {
            format.appendf(*at == '%' ? "%%%c" : "%c", *at);
        }
    }
}

bool gui_number(const char* name, double* value, const gui_number_def* given)
{
    const gui_number_def def = given ? *given : gui_number_def{};
    double low = def.min < def.max ? ImMax(def.min, -double(FLT_MAX)) : -FLT_MAX;
    double high = def.min < def.max ? ImMin(def.max, double(FLT_MAX)) : FLT_MAX;
    double speed = speed_of(def);
    double number = *value;
    const char* label = gui_hidden(name);
    ImGuiTextBuffer format;
    write_format(format, def, digits_to_show(ImGui::GetID(label), number));

    bool was_typed = ImGui::TempInputIsActive(ImGui::GetID(label));
    const ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat;
    bool changed =
        def.is_slider
            ? ImGui::SliderScalar(label, ImGuiDataType_Double, &number, &low, &high, format.c_str(), flags)
            : ImGui::DragScalar(label, ImGuiDataType_Double, &number, float(speed) / gui_points(1), &low,
                                &high, format.c_str(), flags);
    if (changed && !was_typed && ImGui::IsItemActive()) {
        // A drag gives numbers that read well in a file. An integer's keeps its fraction between frames.
        static double fraction;
        double steps = def.is_integer ? 1 : pow(10, ceil(-log10(speed)) + ImGui::GetIO().KeyAlt * 2);
        double exact = number + (def.is_slider || ImGui::IsItemActivated() ? 0 : fraction);
        number = round(exact * steps) / steps;
        fraction = exact - number;
    }
    number = ImClamp(def.is_integer ? round(number) : number, low, high);
    changed = (changed && number != *value) || (def.mixed & 1 && gui_item_entered());
    if (changed && !isnan(number)) {
        *value = number;
    }
    return gui_named(name, changed && !isnan(number));
}

float gui_take_width(void)
{
    float width = ImGui::CalcItemWidth();
    GImGui->NextItemData.ClearFlags();
    return width;
}

bool gui_color(const char* name, pn_color* color, bool is_mixed)
{
    ImVec4 shade = ImColor(color->r, color->g, color->b, color->a);
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop;
    ImVec2 size = {gui_take_width(), gui_row_height()};
    if (gui_named(name,
                  ImGui::ColorButton(gui_hidden(name), is_mixed ? im(GUI_FIELD) : shade, flags, size))) {
        gui_popup_open(name);
    }
    if (is_mixed) {
        gui_draw_label(gui_item_rect(), 0.5F, gui_ink_color(GUI_TEXT), "\u2014");
    }
    bool changed = false;
    if (gui_popup_begin(name, gui_points(280))) {
        changed = gui_named(
            "picker",
            ImGui::ColorPicker4("##picker", &shade.x,
                                flags | ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                    ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayRGB |
                                    ImGuiColorEditFlags_DisplayHex));
        gui_popup_end();
    }
    auto byte = [](float part) { return uint8_t(lroundf(ImSaturate(part) * 255)); };
    *color = {byte(shade.x), byte(shade.y), byte(shade.z), byte(shade.w)};
    return changed;
}

static ImVector<char> field_text;

static int grow_text(ImGuiInputTextCallbackData* data)
{
    field_text.resize(data->BufSize);
    data->Buf = field_text.Data;
    return 0;
}

static void set_text(ImVector<char>& to, const char* text)
{
    to.resize(int(strlen(text)) + 1);
    memcpy(to.Data, text, size_t(to.Size));
}

const char* gui_text_value(const char* name, const char* text, const char* hint, unsigned flags)
{
    static ImVector<char> pending;
    static ImGuiID pending_id;

    text = text ? text : "";
    const char* label = gui_hidden(name);
    ImGuiID id = ImGui::GetID(label);
    set_text(field_text, text);
    const ImGuiInputTextFlags grows = ImGuiInputTextFlags_CallbackResize;
    bool changed = flags & GUI_MULTILINE
                       ? ImGui::InputTextMultiline(label, field_text.Data, size_t(field_text.Size),
                                                   {0, 3 * gui_row_height()}, grows, grow_text)
                       : ImGui::InputTextWithHint(label, hint, field_text.Data, size_t(field_text.Size),
                                                  grows, grow_text);
    gui_named(name, false);
    if (!(flags & GUI_WHEN_DONE)) {
        return changed ? field_text.Data : nullptr;
    }
    if (changed) {
        set_text(pending, field_text.Data);
        pending_id = id;
    }
    if (pending_id != id || !ImGui::IsItemDeactivated()) {
        return nullptr;
    }
    pending_id = 0;
    return strcmp(pending.Data, text) != 0 && !ImGui::IsKeyPressed(ImGuiKey_Escape) ? pending.Data : nullptr;
}

void gui_focus_next(void)
{
    ImGui::SetKeyboardFocusHere();
    gui_settle();
}

bool* gui_stored_flag(const char* name, bool initial)
{
    return ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(gui_hidden(name)), initial);
}

pn_rect gui_item_rect(void)
{
    return ours(GImGui->LastItemData.Rect);
}

bool gui_item_is_hovered(void)
{
    return ImGui::IsItemHovered();
}

bool gui_item_is_active(void)
{
    return ImGui::IsItemActive();
}

bool gui_item_began(void)
{
    return ImGui::IsItemActivated();
}

bool gui_item_ended(void)
{
    return ImGui::IsItemDeactivated();
}

bool gui_item_entered(void)
{
    return ImGui::IsItemDeactivated() &&
           (ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false));
}

uint32_t gui_active_id(void)
{
    return GImGui->ActiveId;
}

void gui_deactivate(void)
{
    ImGui::ClearActiveID();
}
