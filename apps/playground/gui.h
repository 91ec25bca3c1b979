// The little of Dear ImGui that the panels need, for C.
#ifndef AMB_PLAYGROUND_GUI_H
#define AMB_PLAYGROUND_GUI_H

#include <SDL.h>

#include <stdbool.h>

// Colours are 0xRRGGBBAA.
#define GUI_PLAIN 0xE8ECF2FFu
#define GUI_FAINT 0x97A1B0FFu
#define GUI_NOTICE 0xFFC857FFu
#define GUI_GOOD 0x3DF5A7FFu
#define GUI_BAD 0xFF7B6BFFu

void gui_open(SDL_Window *window, SDL_GLContext context);
void gui_close(void);
void gui_hear(const SDL_Event *event);
void gui_begin_frame(bool with_mouse);
void gui_draw(void);
bool gui_has_mouse(void);
bool gui_has_keyboard(void);
bool gui_points_at_scene(SDL_FPoint *pointer); // False if there is no pointer, or it is over a panel.

// What a `begin` that returned true began is to be ended, and a panel always.
bool gui_begin_menu_bar(void);
void gui_end_menu_bar(void);
bool gui_begin_menu(const char *label);
void gui_end_menu(void);
bool gui_menu_item(const char *label, const char *shortcut, bool checked);
void gui_begin_panel(const char *name, float x, float y, float width, float height); // A height of 0 fits.
float gui_end_panel(void);                                                           // Returns its bottom.
void gui_begin_scrolling(const char *name);
void gui_end_scrolling(void);

void gui_push_id(const char *name);
void gui_pop_id(void);
void gui_same_line(float x);      // 0 follows the last item.
void gui_item_width(float width); // Negative leaves that much of the line.
void gui_align_with_frames(void); // For text at the start of a line of widgets.
void gui_separator(void);
bool gui_heading(const char *label, uint32_t colour, bool open_at_first); // Whether it is open.

// Text is shown as it is, and is never a format.
void gui_text(uint32_t colour, const char *text);
void gui_paragraph(uint32_t colour, const char *text);
void gui_swatch(uint32_t colour, const char *text);   // A line of a legend.
void gui_tooltip(const char *text);                   // For the last item.
void gui_mark(float from, float to, uint32_t colour); // Over the last item, between two shares of its width.
void gui_plot(const char *caption, const float *values, int count, float width, float height);

// Each returns whether the user changed or chose it.
bool gui_button(const char *label, bool enabled);
bool gui_checkbox(const char *label, bool *value);
bool gui_numbers(float *values, int count, float step, const char *format);
bool gui_slider(const char *label, float *value, float min, float max, const char *format);
bool gui_choice(int *index, const char *const *words, const char *shown); // `words` ends with NULL.
bool gui_input(const char *label, const char *hint, char *text, size_t capacity);
bool gui_edit_ended(void); // The user has just let go of the last item, having changed it.

// Over the scene and under the panels, in the window's points.
void gui_line(SDL_FPoint from, SDL_FPoint to, uint32_t colour, float width);
void gui_dot(SDL_FPoint at, uint32_t colour, float radius);
void gui_label(SDL_FPoint at, uint32_t colour, const char *text);

#endif
