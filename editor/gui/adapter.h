// What the C++ files share.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui_internal.h>

extern "C" {
#include "base/memory.h"
#include "gui/private.h"
}

inline ImVec2 im(pn_vec2 vector)
{
    return {vector.x, vector.y};
}

inline ImU32 im(pn_color color)
{
    return ImGui::GetColorU32(IM_COL32(color.r, color.g, color.b, color.a));
}

inline ImVec4 im(gui_ink ink)
{
    pn_color color = gui_ink_color(ink);
    return ImColor(color.r, color.g, color.b, color.a);
}

inline ImRect im(pn_rect rect)
{
    return {im(rect.position), im(rect.position) + im(rect.size)};
}

inline pn_vec2 ours(ImVec2 vector)
{
    return {vector.x, vector.y};
}

inline pn_rect ours(const ImRect& rect)
{
    return {ours(rect.Min), ours(rect.GetSize())};
}

/// A label that shows as it is, though ImGui reads "##" as markup. It lasts until the next of either.
const char* gui_plain(const char* label);
const char* gui_hidden(const char* name);

/// Shows the last widget to tests, and passes the result on.
bool gui_named(const char* name, bool result);
