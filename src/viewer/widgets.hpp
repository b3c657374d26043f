#pragma once

// Small things that the panels share. Those that take a string_view show any text as it is, where ImGui would read
// a % as a format or a ## as an identifier.

#include <imgui.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "viewer/model/camera.hpp"
#include "viewer/style.hpp"
#include "viewer/window/imgui_versions.hpp"

namespace warlife::viewer {

inline ImVec2 operator+(ImVec2 first, ImVec2 second) { return {first.x + second.x, first.y + second.y}; }
inline ImVec2 operator-(ImVec2 first, ImVec2 second) { return {first.x - second.x, first.y - second.y}; }
inline ImVec2 operator*(ImVec2 vector, float factor) { return {vector.x * factor, vector.y * factor}; }
inline ImVec2 vector_of(Place place) { return {static_cast<float>(place.x), static_cast<float>(place.y)}; }
inline ImVec2 vector_of(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline ImVec2 vector_of(Size size) { return vector_of(Point{size.width, size.height}); }

/// That many heights of the font, in whole pixels.
float em(double count = 1);

/// The text, or as much of its start as fits the width together with an ellipsis.
std::string elided(std::string_view text, float width);

/// The text in lines that fit the width. They break only at spaces, unless a word is too long: ImGui's own wrapping
/// would break a number at its commas. The last of `most_lines` is elided.
std::string wrapped(std::string_view text, float width, int most_lines = INT32_MAX);

void label(std::string_view text, ImU32 colour = colours::text);

/// A label that is elided to the room that is left, and then has the whole text as its tooltip.
void fitted_label(std::string_view text, ImU32 colour = colours::text);

void paragraph(std::string_view text, ImU32 colour = colours::text);
void right_aligned(std::string_view text, ImU32 colour = colours::text);
void heading(std::string_view text);
void draw_text(ImDrawList& list, ImVec2 place, std::string_view text, ImU32 colour = colours::text);
float text_width(std::string_view text);

/// Draws a caption, and sets the position and the width of the next control, which goes beside it.
void caption(std::string_view text, double indent = 5.5);

/// Gives the last item a tooltip, even if it is disabled.
void tooltip(std::string_view text);

/// A faction's colour, in line with text.
void swatch(Colour colour);

/// A button that stands out while it is `on`.
bool toggle(const char* name, bool on, ImVec2 size = {});

bool checkbox(const char* name, bool& on);

/// A row of toggles, of which number `chosen` is on. Returns the number of the one that was pressed.
std::optional<int> choice(std::initializer_list<const char*> names, int chosen);

bool selectable_text(std::string_view text, bool selected = false, ImGuiSelectableFlags flags = 0);

enum class Icon { play, pause, step, step_back, reset };
bool icon_button(Icon icon, const char* name, std::string_view text = {}, bool on = false, float width = 0);

/// Edits the text in place. Returns whether Enter was pressed.
bool text_input(const char* name, std::string& text, const char* hint = "");

/// A field that shows a value. Returns the new text once the user has finished editing it.
std::optional<std::string> text_field(const char* name, const std::string& value, const char* hint = "");

/// Gives a text_field() the keyboard again, with this text in it.
void reopen_field(const char* name, const std::string& text);

/// A fixed part of the window; End() must follow.
void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0);

/// An opaque part of the window that is as tall as its content, from `least` to `most`. It stands on its bottom left
/// corner, and so grows upwards, over other panels. End() must follow.
void begin_card(const char* name, ImVec2 foot, float width, float least, float most, ImGuiWindowFlags flags = 0);

/// The width of a button with this text.
float button_width(std::string_view text);

/// Puts what follows at the right end of this line, if that has room for this width. Returns whether it has.
bool fit_at_right(float width);

/// Names the last item, or an area, so that a script can find it on the screen. A toggle() names itself.
void name_control(std::string_view name);
void name_area(std::string_view name, ImVec2 corner, ImVec2 size);

/// Call after each frame. If WARLIFE_CONTROLS names a file, that gets a line "x y width height name" for each control.
/// Returns false if the list has just changed, and another frame is needed before it is written.
[[nodiscard]] bool list_controls();

/// A number for the status line: with one decimal if it is small, and with a prefix such as M if it is large.
std::string short_number(double number);

}  // namespace warlife::viewer
