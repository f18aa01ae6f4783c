// Drawing, and the mouse and keys: what a view or a widget of one's own is made from.
#include "gui/adapter.h"

static bool is_on_top;

static ImDrawList* canvas()
{
    return is_on_top ? ImGui::GetForegroundDrawList() : ImGui::GetWindowDrawList();
}

static const ImVec2* im(const pn_vec2* points)
{
    return reinterpret_cast<const ImVec2*>(points);
}

void gui_draw_on_top(bool is_on)
{
    is_on_top = is_on;
}

void gui_draw_line(pn_vec2 from, pn_vec2 to, pn_color color, float thickness)
{
    canvas()->AddLine(im(from), im(to), im(color), thickness);
}

void gui_draw_path(const pn_vec2* points, size_t count, pn_color color, float thickness)
{
    canvas()->AddPolyline(im(points), int(count), im(color), thickness);
}

void gui_draw_polygon(const pn_vec2* points, size_t count, pn_color color, float thickness)
{
    if (thickness > 0) {
        canvas()->AddPolyline(im(points), int(count), im(color), thickness, ImDrawFlags_Closed);
        return;
    }
    // ImGui fills only what goes clockwise.
    float area = 0;
    for (size_t i = 0; i < count; i++) {
        area += points[i].x * points[(i + 1) % count].y - points[i].y * points[(i + 1) % count].x;
    }
    for (size_t i = 0; i < count; i++) {
        canvas()->PathLineTo(im(points[area > 0 ? i : count - 1 - i]));
    }
    canvas()->PathFillConcave(im(color));
}

void gui_draw_rect(pn_rect rect, pn_color color, float rounding, float thickness)
{
    if (thickness > 0) {
        canvas()->AddRect(im(rect).Min, im(rect).Max, im(color), rounding, thickness);
    } else {
        canvas()->AddRectFilled(im(rect).Min, im(rect).Max, im(color), rounding);
    }
}

void gui_draw_circle(pn_vec2 center, float radius, pn_color color, float thickness)
{
    if (thickness > 0) {
        canvas()->AddCircle(im(center), radius, im(color), 0, thickness);
    } else {
        canvas()->AddCircleFilled(im(center), radius, im(color));
    }
}

void gui_draw_text(pn_vec2 position, pn_color color, const char* text)
{
    canvas()->AddText(im(position), im(color), text);
}

void gui_draw_label(pn_rect box, float across, pn_color color, const char* text)
{
    const char* end = text + strcspn(text, "\n");
    ImVec2 size = ImGui::CalcTextSize(text, end);
    ImVec2 spare = im(box.size) - size;
    ImVec2 start = ImFloor(im(box.position) + ImVec2(ImMax(spare.x, 0.0F) * across, spare.y / 2));
    ImVec2 limit = {im(box).Max.x + 1, start.y + size.y + gui_points(2)};
    if (box.size.x > 0) {
        ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(color.r, color.g, color.b, color.a));
        ImGui::RenderTextEllipsis(canvas(), start, limit, limit.x, text, end, &size);
        ImGui::PopStyleColor();
    }
}

void gui_draw_picture(gui_picture picture, pn_rect rect, pn_color tint)
{
    const ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    float top = picture.is_flipped ? 1 : 0;
    if (picture.is_pixelated) {
        canvas()->AddCallback(platform.DrawCallback_SetSamplerNearest, nullptr);
    }
    if (picture.texture) {
        canvas()->AddImage(ImTextureID(picture.texture), im(rect).Min, im(rect).Max, {0, top}, {1, 1 - top},
                           im(tint));
    }
    if (picture.is_pixelated) {
        canvas()->AddCallback(platform.DrawCallback_SetSamplerLinear, nullptr);
    }
}

void gui_push_clip(pn_rect rect)
{
    ImGui::PushClipRect(im(rect).Min, im(rect).Max, true);
}

void gui_pop_clip(void)
{
    ImGui::PopClipRect();
}

static gui_button_state read_button(ImGuiMouseButton button)
{
    const ImGuiIO& io = ImGui::GetIO();
    gui_button_state state = {io.MouseDown[button], io.MouseClicked[button], io.MouseReleased[button],
                              io.MouseDoubleClicked[button]};
    state.has_dragged = (state.is_down || state.released) && ImGui::IsMouseDragPastThreshold(button);
    state.start = ours(io.MouseClickedPos[button]);
    return state;
}

gui_input gui_read_input(void)
{
    const ImGuiIO& io = ImGui::GetIO();
    return {ours(io.MousePos),
            ours(io.MouseDelta),
            io.MouseWheel,
            read_button(ImGuiMouseButton_Left),
            read_button(ImGuiMouseButton_Middle),
            read_button(ImGuiMouseButton_Right),
            io.KeyCtrl,
            io.KeyShift,
            io.KeyAlt,
            io.WantTextInput,
            ImMin(io.DeltaTime, 0.1F)};
}

static ImGuiKey key_named(const char* name)
{
    int key = ImGuiKey_NamedKey_BEGIN;
    while (key < ImGuiKey_NamedKey_END && strcmp(ImGui::GetKeyName(ImGuiKey(key)), name) != 0) {
        key++;
    }
    IM_ASSERT(key < ImGuiKey_NamedKey_END);
    return key < ImGuiKey_NamedKey_END ? ImGuiKey(key) : ImGuiKey_None;
}

static bool is_for_typing(ImGuiKey key, bool has_ctrl)
{
    if (key >= ImGuiKey_F1 && key <= ImGuiKey_F24) {
        return false;
    }
    return !has_ctrl || key < ImGuiKey_A || key > ImGuiKey_Z || strchr("ACVXYZ", 'A' + key - ImGuiKey_A);
}

static bool is_pressed(const char* keys, bool repeats)
{
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl != bool(strstr(keys, "Ctrl+")) || io.KeyShift != bool(strstr(keys, "Shift+")) ||
        io.KeyAlt != bool(strstr(keys, "Alt+")) ||
        GImGui->OpenPopupStack.Size > GImGui->BeginPopupStack.Size) {
        return false;
    }
    const char* plus = strrchr(keys, '+');
    ImGuiKey key = key_named(plus ? plus + 1 : keys);
    return key != ImGuiKey_None && ImGui::IsKeyPressed(key, repeats) &&
           !(io.WantTextInput && is_for_typing(key, io.KeyCtrl));
}

bool gui_shortcut(const char* keys)
{
    return is_pressed(keys, false);
}

bool gui_shortcut_repeats(const char* keys)
{
    return is_pressed(keys, true);
}

bool gui_key_pressed(const char* name)
{
    return ImGui::IsKeyPressed(key_named(name));
}

bool gui_drag(const char* type, const void* data, size_t size, const char* label)
{
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) ||
        !ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceAllowNullID |
                                    ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
        return false;
    }
    ImGui::SetDragDropPayload(type, data, size);
    ImGui::TextUnformatted(label);
    ImGui::EndDragDropSource();
    return true;
}

// ImGui frees the data of a drop as its target ends.
static const void* keep(const ImGuiPayload& payload)
{
    static ImVector<char> data;
    data.resize(payload.DataSize);
    return memcpy(data.Data, payload.Data, size_t(payload.DataSize));
}

const void* gui_dragged(const char* type)
{
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    return payload && payload->IsDataType(type) ? keep(*payload) : nullptr;
}

static const ImGuiPayload* accept(const char* type, ImGuiDragDropFlags flags)
{
    if (!ImGui::BeginDragDropTarget()) {
        return nullptr;
    }
    const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(type, flags);
    ImGui::EndDragDropTarget();
    return payload;
}

const void* gui_drop(const char* type)
{
    const void* data = gui_dragged(type);
    return accept(type, 0) ? data : nullptr;
}

const void* gui_drop_hover(const char* type, bool* is_dropped)
{
    const void* data = gui_dragged(type);
    bool is_over = accept(type, ImGuiDragDropFlags_AcceptPeekOnly);
    *is_dropped = is_over && !GImGui->DragDropActive;
    return is_over ? data : nullptr;
}

const char* gui_clipboard(void)
{
    const char* text = ImGui::GetClipboardText();
    return text ? text : "";
}

void gui_set_clipboard(const char* text)
{
    ImGui::SetClipboardText(text);
}

void gui_set_cursor(gui_cursor cursor)
{
    static const ImGuiMouseCursor shapes[] = {ImGuiMouseCursor_Hand, ImGuiMouseCursor_ResizeEW,
                                              ImGuiMouseCursor_ResizeNS, ImGuiMouseCursor_NotAllowed};
    ImGui::SetMouseCursor(shapes[cursor]);
}
