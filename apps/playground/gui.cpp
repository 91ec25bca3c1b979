// The shim round Dear ImGui.
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <SDL.h>

#include <cfloat>

extern "C" {
#include "gui.h"
}

namespace {

// As the events have told it. Older backends poll the mouse, and so misplace a click when frames are slow.
SDL_FPoint mouse_place;
bool mouse_down;

ImU32 colour_of(uint32_t colour) {
    return SDL_Swap32(colour);
}

} // namespace

void gui_open(SDL_Window *window, SDL_GLContext context) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigDragClickToInputText = true;
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = style.Colors[ImGuiCol_MenuBarBg] = ImVec4(0.08F, 0.1F, 0.14F, 0.95F);
    style.Colors[ImGuiCol_Header] = ImVec4(0.24F, 0.28F, 0.36F, 0.9F);
    style.Colors[ImGuiCol_PlotLines] = ImVec4(1, 0.78F, 0.34F, 1);
    ImGui_ImplSDL2_InitForOpenGL(window, context);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void gui_close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void gui_hear(const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        mouse_place = {static_cast<float>(event->motion.x), static_cast<float>(event->motion.y)};
    } else if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
               event->button.button == SDL_BUTTON_LEFT) {
        mouse_down = event->type == SDL_MOUSEBUTTONDOWN;
    }
    ImGui_ImplSDL2_ProcessEvent(event);
}

void gui_begin_frame(bool with_mouse) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::GetIO().MousePos = with_mouse ? ImVec2(mouse_place.x, mouse_place.y) : ImVec2(-FLT_MAX, -FLT_MAX);
    ImGui::GetIO().MouseDown[0] = with_mouse && mouse_down;
    ImGui::NewFrame();
}

void gui_draw() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool gui_has_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool gui_has_keyboard() {
    return ImGui::GetIO().WantTextInput;
}

bool gui_points_at_scene(SDL_FPoint *pointer) {
    *pointer = mouse_place;
    return SDL_GetMouseFocus() != nullptr && ImGui::IsMousePosValid() && !gui_has_mouse();
}

bool gui_begin_menu_bar() {
    return ImGui::BeginMainMenuBar();
}

void gui_end_menu_bar() {
    ImGui::EndMainMenuBar();
}

bool gui_begin_menu(const char *label) {
    return ImGui::BeginMenu(label);
}

void gui_end_menu() {
    ImGui::EndMenu();
}

bool gui_menu_item(const char *label, const char *shortcut, bool checked) {
    return ImGui::MenuItem(label, shortcut, checked);
}

void gui_begin_panel(const char *name, float x, float y, float width, float height) {
    ImGui::SetNextWindowPos(ImVec2(x, y));
    ImGui::SetNextWindowSize(ImVec2(width, height));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
}

float gui_end_panel() {
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

void gui_begin_scrolling(const char *name) {
    ImGui::BeginChild(name);
}

void gui_end_scrolling() {
    ImGui::EndChild();
}

void gui_push_id(const char *name) {
    ImGui::PushID(name);
}

void gui_pop_id() {
    ImGui::PopID();
}

void gui_same_line(float x) {
    ImGui::SameLine(x);
}

void gui_item_width(float width) {
    ImGui::SetNextItemWidth(width);
}

void gui_align_with_frames() {
    ImGui::AlignTextToFramePadding();
}

bool gui_heading(const char *label, uint32_t colour, bool open_at_first) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(colour));
    const bool open = ImGui::CollapsingHeader(label, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

void gui_separator() {
    ImGui::Separator();
}

void gui_text(uint32_t colour, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour_of(colour));
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void gui_paragraph(uint32_t colour, const char *text) {
    ImGui::PushTextWrapPos();
    gui_text(colour, text);
    ImGui::PopTextWrapPos();
}

void gui_swatch(uint32_t colour, const char *text) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float size = ImGui::GetTextLineHeight();
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(at.x, at.y + 1), ImVec2(at.x + size - 2, at.y + size - 1),
                                              colour_of(colour), 2);
    ImGui::Dummy(ImVec2(size - 2, size));
    ImGui::SameLine();
    gui_text(GUI_FAINT, text);
}

void gui_tooltip(const char *text) {
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", text);
    }
}

void gui_mark(float from, float to, uint32_t colour) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float grab = ImGui::GetStyle().GrabMinSize;
    const float travel = high.x - low.x - grab - 4;
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(low.x + 2 + from * travel, high.y - 5),
                                              ImVec2(low.x + 2 + to * travel + grab, high.y), colour_of(colour), 2);
}

void gui_plot(const char *caption, const float *values, int count, float width, float height) {
    ImGui::PlotLines("", values, count, 0, caption, FLT_MAX, FLT_MAX, ImVec2(width, height));
}

bool gui_button(const char *label, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return pressed;
}

bool gui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

bool gui_numbers(float *values, int count, float step, const char *format) {
    return ImGui::DragScalarN("", ImGuiDataType_Float, values, count, step, nullptr, nullptr, format);
}

bool gui_slider(const char *label, float *value, float min, float max, const char *format) {
    return ImGui::SliderFloat(label, value, min, max, format, ImGuiSliderFlags_AlwaysClamp);
}

bool gui_choice(int *index, const char *const *words, const char *shown) {
    bool chosen = false;
    if (ImGui::BeginCombo("", shown)) {
        for (int i = 0; words[i] != nullptr; i++) {
            if (ImGui::Selectable(words[i], i == *index)) {
                *index = i;
                chosen = true;
            }
        }
        ImGui::EndCombo();
    }
    return chosen;
}

bool gui_input(const char *label, const char *hint, char *text, size_t capacity) {
    return ImGui::InputTextWithHint(label, hint, text, capacity);
}

bool gui_edit_ended() {
    return ImGui::IsItemDeactivatedAfterEdit();
}

void gui_line(SDL_FPoint from, SDL_FPoint to, uint32_t colour, float width) {
    ImGui::GetBackgroundDrawList()->AddLine(ImVec2(from.x, from.y), ImVec2(to.x, to.y), colour_of(colour), width);
}

void gui_dot(SDL_FPoint at, uint32_t colour, float radius) {
    ImGui::GetBackgroundDrawList()->AddCircleFilled(ImVec2(at.x, at.y), radius, colour_of(colour));
}

void gui_label(SDL_FPoint at, uint32_t colour, const char *text) {
    const ImVec2 size = ImGui::CalcTextSize(text);
    const ImVec2 corner(SDL_floorf(at.x - size.x / 2), SDL_floorf(at.y - size.y - 6));
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled(ImVec2(corner.x - 4, corner.y - 2), ImVec2(corner.x + size.x + 4, corner.y + size.y + 2),
                        IM_COL32(20, 26, 36, 200), 3);
    list->AddText(corner, colour_of(colour), text);
}
