// ImGui's context, with its fonts and theme.
#include "gui/adapter.h"

#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>

extern "C" {
#include "base/embedded.h"

extern const pni_embedded gui_text_fonts[], gui_mono_font[], gui_icon_font[], pni_default_font[];
}

static const float text_size = 16;
static ImFont* fonts[GUI_MONO + 1];
static float applied_scale;

static ImFont* add_face(const pni_embedded& file, ImFontConfig config, float size)
{
    config.FontDataOwnedByAtlas = false;
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data), int(file.size),
                                                      size, &config);
}

// With the icons, and the engine's font for the scripts that it lacks.
static ImFont* add_font(const pni_embedded& file)
{
    static const ImWchar private_use[] = {0xe000, 0xf8ff, 0};
    ImFontConfig text;
    text.GlyphExcludeRanges = private_use;
    ImFont* font = add_face(file, text, text_size);
    text.MergeMode = true;
    add_face(*pni_default_font, text, text_size);

    ImFontConfig icons;
    icons.MergeMode = true;
    icons.GlyphOffset.y = 3;
    add_face(*gui_icon_font, icons, text_size);
    return font;
}

static void set_colors(ImVec4* colors)
{
    const struct {
        gui_ink ink;
        ImGuiCol uses[8]; // up to a 0, which is the text's
    } table[] = {
        {GUI_DIM, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive}},
        {GUI_ACCENT, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget, ImGuiCol_NavCursor}},
        {GUI_BACKDROP, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}},
        {GUI_PANEL, {ImGuiCol_PopupBg}},
        {GUI_FIELD, {ImGuiCol_FrameBg, ImGuiCol_FrameBgActive, ImGuiCol_CheckboxSelectedBg}},
        {GUI_RAISED, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_Separator}},
        {GUI_HOVERED,
         {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab,
          ImGuiCol_ScrollbarGrabHovered}},
        {GUI_SELECTED,
         {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab,
          ImGuiCol_SliderGrabActive}},
    };
    for (const auto& row : table) {
        for (const ImGuiCol* use = row.uses; *use; use++) {
            colors[*use] = im(row.ink);
        }
    }
    colors[ImGuiCol_Text] = im(GUI_TEXT);
    colors[ImGuiCol_ScrollbarBg] = {};
    colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
}

static void set_style(float scale)
{
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 4};
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 3;
    style.PopupRounding = style.WindowRounding = 5;
    style.ScrollbarSize = 12;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = text_size;
    style.FontScaleDpi = scale;
    set_colors(style.Colors);
    ImGui::GetIO().MouseDragThreshold = 5 * scale;
    applied_scale = scale;
}

void gui_backend_open(SDL_Window* window)
{
    IMGUI_CHECKVERSION();
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigDebugHighlightIdConflicts = false;
    GImGui->ConfigNavWindowingKeyNext = GImGui->ConfigNavWindowingKeyPrev = 0;
    fonts[GUI_REGULAR] = add_font(gui_text_fonts[0]);
    fonts[GUI_BOLD] = add_font(gui_text_fonts[1]);
    fonts[GUI_MONO] = add_font(*gui_mono_font);
    ImGui_ImplSDL2_InitForOpenGL(window, nullptr);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    applied_scale = 0;
}

void gui_backend_close(void)
{
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void gui_backend_event(const SDL_Event* event)
{
    ImGui_ImplSDL2_ProcessEvent(event);
}

bool gui_backend_has_events(void)
{
    return !GImGui->InputEventsQueue.empty();
}

// Under a test, time is counted in frames, so that what is a double click does not depend on the machine's
// load.
static void steady_the_clock(ImGuiIO& io)
{
    io.DeltaTime = io.MouseDoubleClickTime / 3.5F;
    io.KeyRepeatDelay = FLT_MAX;
}

void gui_backend_begin(float scale)
{
    if (scale != applied_scale) {
        set_style(scale);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    if (gui_report_is_on()) {
        steady_the_clock(ImGui::GetIO());
    }
    ImGui::NewFrame();

    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("window", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(3);
}

void gui_backend_end(void)
{
    ImGui::End();
    ImGui::Render();
}

void gui_backend_draw(void)
{
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float gui_points(float points)
{
    return points * applied_scale;
}

float gui_pixel_density(void)
{
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

void gui_push_font(gui_font font, float size)
{
    ImGui::PushFont(fonts[font], text_size * size);
}

void gui_pop_font(void)
{
    ImGui::PopFont();
}

void gui_push_disabled(bool is_disabled)
{
    ImGui::BeginDisabled(is_disabled);
}

void gui_pop_disabled(void)
{
    ImGui::EndDisabled();
}
