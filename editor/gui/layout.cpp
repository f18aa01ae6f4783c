// Names, places, regions, menus and popups.
#include "gui/adapter.h"

static ImGuiTextBuffer label_text;

static const char* spell(const char* start, const char* text)
{
    label_text.resize(0);
    label_text.append(start);
    for (; *text; text++) {
        label_text.append(text, text + 1);
        if (text[0] == '#' && text[1] == '#') {
            label_text.append("\u200b");
        }
    }
    return label_text.c_str();
}

const char* gui_plain(const char* label)
{
    return spell("", label);
}

const char* gui_hidden(const char* name)
{
    return spell("##", name);
}

void gui_mark(const char* name, pn_rect rect)
{
    ImRect seen = im(rect);
    seen.ClipWithFull(GImGui->CurrentWindow->ClipRect);
    if (seen.GetArea() > 0 && !GImGui->CurrentWindow->Hidden) {
        gui_report_add(name, ours(seen));
    }
}

bool gui_named(const char* name, bool result)
{
    gui_mark(name, gui_item_rect());
    return result;
}

void gui_push_name(const char* name)
{
    ImGui::PushID(gui_plain(name));
    gui_report_push(name);
}

void gui_push_id(uint64_t id)
{
    ImGui::PushID(reinterpret_cast<const void*>(id));
    gui_report_push(nullptr);
}

void gui_pop_name(void)
{
    ImGui::PopID();
    gui_report_pop();
}

void gui_same_line(void)
{
    ImGui::SameLine();
}

void gui_same_line_right(float width)
{
    ImGui::SameLine(0, 0);
    pn_rect room = gui_room();
    gui_move_to({room.position.x + room.size.x - width, room.position.y});
}

void gui_next_width(float width)
{
    ImGui::SetNextItemWidth(width == 0 ? -FLT_MIN : width);
}

void gui_space(pn_vec2 size)
{
    ImGui::Dummy(im(size));
}

void gui_separator(void)
{
    ImGui::Separator();
}

void gui_indent(float length)
{
    if (length != 0) {
        ImGui::Indent(length);
    }
}

pn_rect gui_room(void)
{
    return {ours(ImGui::GetCursorScreenPos()), ours(ImGui::GetContentRegionAvail())};
}

void gui_move_to(pn_vec2 position)
{
    ImGui::SetCursorScreenPos(im(position));
    GImGui->CurrentWindow->DC.IsSetPos = false; // ImGui would insist that a widget follow
}

float gui_row_height(void)
{
    return ImGui::GetFrameHeight();
}

float gui_gap(void)
{
    return ImGui::GetStyle().ItemSpacing.x;
}

pn_vec2 gui_text_size(const char* text)
{
    return ours(ImGui::CalcTextSize(text));
}

void gui_group_begin(void)
{
    ImGui::BeginGroup();
}

void gui_group_end(void)
{
    ImGui::EndGroup();
}

void gui_region_begin(const char* name, pn_vec2 size, unsigned flags)
{
    ImGui::PushStyleColor(ImGuiCol_ChildBg, flags & GUI_SUNKEN ? im(GUI_FIELD) : ImVec4());
    ImGui::BeginChild(
        gui_plain(name), im(size), flags & GUI_PADDED ? ImGuiChildFlags_AlwaysUseWindowPadding : 0,
        (flags & GUI_FIXED ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0) |
            (flags & GUI_SIDEWAYS ? ImGuiWindowFlags_HorizontalScrollbar : 0));
    ImGui::PopStyleColor();
    ImGui::PushItemWidth(-FLT_MIN);
    gui_mark(name, ours(GImGui->CurrentWindow->Rect()));
    gui_report_push(name);
}

void gui_region_end(void)
{
    gui_report_pop();
    ImGui::PopItemWidth();
    ImGui::EndChild();
}

bool gui_has_focus(void)
{
    return ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
}

void gui_take_focus(void)
{
    ImGui::SetWindowFocus();
}

bool gui_is_under_mouse(void)
{
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_NoPopupHierarchy |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool gui_is_appearing(void)
{
    return ImGui::IsWindowAppearing();
}

bool gui_is_scrolled_to_end(void)
{
    return ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1;
}

void gui_scroll_to(pn_rect rect)
{
    ImGui::ScrollToRect(GImGui->CurrentWindow, im(rect),
                        ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
    gui_wake();
}

// Lists do not nest.
static struct {
    pn_vec2 start;
    size_t count;
    float height;
} list;

static pn_vec2 place_of_row(size_t index)
{
    return {list.start.x, float(list.start.y + double(index) * list.height)};
}

gui_range gui_list_begin(size_t count, float height)
{
    list = {gui_room().position, count, height};
    const ImRect& seen = GImGui->CurrentWindow->ClipRect;
    auto row_at = [](float y) { return size_t(ImMax((y - list.start.y) / list.height, 0.0F)); };
    gui_range range = {ImMin(row_at(seen.Min.y), count), ImMin(row_at(seen.Max.y) + 1, count)};
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    gui_move_to(place_of_row(range.first));
    return range;
}

void gui_list_reveal(size_t index)
{
    gui_scroll_to({place_of_row(index), {1, list.height}});
}

void gui_list_end(void)
{
    gui_move_to(place_of_row(list.count));
    ImGui::Dummy({0, 0});
    ImGui::PopStyleVar();
}

// A popup has the usual spacing, even if it is opened from a list.
static bool enter(const char* name, bool is_open)
{
    if (is_open) {
        gui_report_push(name);
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, gui_points(7));
        ImGui::PushItemWidth(-FLT_MIN);
    }
    return is_open;
}

// Escape closes the innermost, unless a field has used it. A modal's buttons decide for themselves.
static void leave()
{
    const ImGuiContext& context = *GImGui;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !context.IO.WantTextInput &&
        context.BeginPopupStack.Size == context.OpenPopupStack.Size &&
        !(context.CurrentWindow->Flags & ImGuiWindowFlags_Modal)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::PopItemWidth();
    ImGui::PopStyleVar();
    gui_report_pop();
}

bool gui_menu_bar_begin(void)
{
    ImGui::PushStyleVarX(ImGuiStyleVar_ItemSpacing, gui_points(14));
    if (!ImGui::BeginMenuBar()) {
        ImGui::PopStyleVar();
        return false;
    }
    return true;
}

void gui_menu_bar_end(void)
{
    ImGui::EndMenuBar();
    ImGui::PopStyleVar();
}

bool gui_menu_begin(const char* label)
{
    bool is_open = ImGui::BeginMenu(gui_plain(label));
    if (is_open) {
        gui_report_add(label, gui_item_rect());
    }
    return is_open ? enter(label, true) : gui_named(label, false);
}

void gui_menu_end(void)
{
    leave();
    ImGui::EndMenu();
}

bool gui_menu_item(const char* label, const char* keys, bool is_enabled)
{
    return gui_named(label, ImGui::MenuItem(gui_plain(label), keys, false, is_enabled));
}

bool gui_menu_check(const char* label, const char* keys, bool is_checked)
{
    return gui_named(label, ImGui::MenuItem(gui_plain(label), keys, is_checked));
}

bool gui_combo_begin(const char* name, const char* shown)
{
    pn_rect rest = {gui_room().position, {ImGui::CalcItemWidth(), gui_row_height()}};
    gui_mark(name, rest);
    const ImGuiComboFlags flags = ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge;
    bool is_open = ImGui::BeginCombo(gui_hidden(name), nullptr, flags);
    // While it is open, the current window is its list.
    ImGuiWindow* current = GImGui->CurrentWindow;
    GImGui->CurrentWindow = is_open ? current->ParentWindow : current;
    gui_draw_choice(rest, nullptr, shown);
    GImGui->CurrentWindow = current;
    return enter(name, is_open);
}

void gui_combo_end(void)
{
    leave();
    ImGui::EndCombo();
}

void gui_popup_open(const char* name)
{
    ImGui::OpenPopup(gui_plain(name));
    gui_settle();
}

void gui_popup_keep_open(const char* name)
{
    if (!ImGui::IsPopupOpen(gui_plain(name))) {
        gui_popup_open(name);
    }
}

void gui_next_popup_at(pn_vec2 position)
{
    ImGui::SetNextWindowPos(im(position));
}

bool gui_popup_begin(const char* name, float width)
{
    ImGui::SetNextWindowSize({width, 0});
    return enter(name, ImGui::BeginPopup(gui_plain(name), ImGuiWindowFlags_NoMove));
}

bool gui_context_menu_begin(const char* name)
{
    return enter(name, ImGui::BeginPopupContextItem(gui_plain(name)));
}

bool gui_region_menu_begin(const char* name)
{
    return enter(name, ImGui::BeginPopupContextWindow(gui_plain(name), ImGuiPopupFlags_MouseButtonRight |
                                                                           ImGuiPopupFlags_NoOpenOverItems));
}

bool gui_modal_begin(const char* title, float width)
{
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui_points(16), gui_points(14)});
    bool is_open = ImGui::BeginPopupModal(gui_plain(title), nullptr,
                                          ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                              ImGuiWindowFlags_NoTitleBar);
    ImGui::PopStyleVar();
    if (is_open) {
        GImGui->DimBgRatio = 1; // a fade would stop halfway, when frames do
        gui_push_font(GUI_BOLD, 1.1F);
        gui_text("%s", title);
        gui_pop_font();
    }
    return enter(title, is_open);
}

void gui_popup_close(void)
{
    ImGui::CloseCurrentPopup();
}

void gui_popup_end(void)
{
    leave();
    ImGui::EndPopup();
}

bool gui_any_popup_is_open(void)
{
    return !GImGui->OpenPopupStack.empty();
}

bool gui_tooltip_begin(void)
{
    return ImGui::BeginItemTooltip();
}

void gui_tooltip_end(void)
{
    ImGui::EndTooltip();
}

void gui_tooltip(const char* text)
{
    if (text && text[0] && ImGui::BeginItemTooltip()) {
        ImGui::PushTextWrapPos(gui_points(420));
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}
