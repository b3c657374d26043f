#include "viewer/widgets.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "core/text.hpp"
#include "io/output_file.hpp"

namespace warlife::viewer {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoFocusOnAppearing;

/// By field: the text being typed, and the text that reopen_field() is to put back.
std::map<ImGuiID, std::string> drafts;
std::map<ImGuiID, std::string> reopened;

const char* const controls_file = std::getenv("WARLIFE_CONTROLS");
std::string named_controls;  ///< In this frame.

void draw_icon(Icon icon, ImVec2 middle) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
  const float unit = em(0.33);
  const auto at = [&](float x, float y) { return middle + ImVec2{x, y} * unit; };
  const auto bar = [&](float left, float right) { list.AddRectFilled(at(left, -1), at(right, 1), colour); };
  const auto arrow = [&](float base, float tip) {
    list.AddTriangleFilled(at(base, tip > base ? -1 : 1), at(tip, 0), at(base, tip > base ? 1 : -1), colour);
  };
  switch (icon) {
    case Icon::play: return arrow(-0.7F, 1);
    case Icon::pause: bar(-0.8F, -0.2F); return bar(0.2F, 0.8F);
    case Icon::step: bar(-1, -0.6F); return arrow(-0.2F, 1.2F);
    case Icon::step_back: bar(0.6F, 1); return arrow(0.2F, -1.2F);
    case Icon::reset:
      bar(-1.4F, -1);
      arrow(0.2F, -1);
      return arrow(1.4F, 0.2F);
  }
}

/// The bytes of as many whole characters as fit the width, and at least of one.
std::size_t fitting_length(std::string_view text, float width) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::size_t next = std::max<std::size_t>(1, first_character(text.substr(length)).length);
    width -=
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, &text[length], text.data() + length + next).x;
    if (width < 0 && length > 0) break;
    length += next;
  }
  return length;
}

}  // namespace

float em(double count) { return std::round(static_cast<float>(count) * ImGui::GetFontSize()); }

std::string elided(std::string_view text, float width) {
  if (text_width(text) <= width + 1) return std::string(text);
  return std::string(text.substr(0, fitting_length(text, width - text_width("…")))) + "…";
}

std::string wrapped(std::string_view text, float width, int most_lines) {
  std::string lines;
  for (int count = 1; !text.empty(); ++count) {
    if (count > 1) lines += '\n';
    if (count == most_lines) return lines + elided(text, width);
    const std::string_view rest = text.substr(0, text.find('\n'));
    std::size_t length = fitting_length(rest, width);
    if (const std::size_t space = rest.rfind(' ', length);
        length < rest.size() && space != std::string_view::npos && space > 0)
      length = space;
    lines += text.substr(0, length);
    text.remove_prefix(length);
    if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

void label(std::string_view text, ImU32 colour) {
  Style::need_glyphs(text);
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
  ImGui::PopStyleColor();
}

void fitted_label(std::string_view text, ImU32 colour) {
  const std::string shown = elided(text, ImGui::GetContentRegionAvail().x);
  label(shown, colour);
  if (shown != text) tooltip(text);
}

void paragraph(std::string_view text, ImU32 colour) {
  label(wrapped(text, std::max(em(4), ImGui::GetContentRegionAvail().x)), colour);
}

float text_width(std::string_view text) {
  return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void right_aligned(std::string_view text, ImU32 colour) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - text_width(text)));
  label(text, colour);
}

void heading(std::string_view text) {
  ImGui::PushFont(Style::bold());
  label(text);
  ImGui::PopFont();
}

void draw_text(ImDrawList& list, ImVec2 place, std::string_view text, ImU32 colour) {
  Style::need_glyphs(text);
  if (!text.empty()) list.AddText(place, colour, text.data(), text.data() + text.size());
}

void caption(std::string_view text, double indent) {
  const float left = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  label(text, colours::quiet);
  ImGui::SameLine(left + em(indent));
  ImGui::SetNextItemWidth(-1);
}

void tooltip(std::string_view text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6), em(0.4)});
  ImGui::BeginTooltip();
  label(wrapped(text, em(22)));
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void swatch(Colour colour) {
  label(" ");
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{0, em(0.15)};
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2{em(0.75), em(0.75)}, colour_of(colour), em(0.15));
  ImGui::SameLine(0, em(0.9));
}

bool toggle(const char* name, bool on, ImVec2 size) {
  ImGui::PushStyleColor(ImGuiCol_Button, on ? colours::accent : colours::control);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? colours::bright_accent : colours::hovered);
  const bool pressed = ImGui::Button(name, size);
  name_control(name);
  ImGui::PopStyleColor(2);
  return pressed;
}

bool checkbox(const char* name, bool& on) {
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, with_alpha(colours::quiet, 150));
  const bool changed = ImGui::Checkbox(name, &on);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  return changed;
}

std::optional<int> choice(std::initializer_list<const char*> names, int chosen) {
  std::optional<int> pressed;
  ImGui::BeginGroup();
  for (int index = 0; const char* name : names) {
    if (index > 0) ImGui::SameLine(0, em(0.15));
    if (toggle(name, index == chosen)) pressed = index;
    ++index;
  }
  ImGui::EndGroup();
  return pressed;
}

bool selectable_text(std::string_view text, bool selected, ImGuiSelectableFlags flags) {
  const ImVec2 place = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(text)));
  const bool pressed =
      ImGui::Selectable("##text", selected, flags, {std::max(text_width(text), ImGui::GetContentRegionAvail().x), 0});
  ImGui::PopID();
  draw_text(*ImGui::GetWindowDrawList(), place, text);
  return pressed;
}

bool icon_button(Icon icon, const char* name, std::string_view text, bool on, float width) {
  const float height = ImGui::GetFrameHeight();
  const bool pressed = toggle(name, on, {std::max(width, height + em(0.3)), height});
  const ImVec2 corner = ImGui::GetItemRectMin();
  draw_icon(icon, corner + ImVec2{std::round((height + em(0.3)) / 2), std::round(height / 2)});
  draw_text(*ImGui::GetWindowDrawList(), corner + ImVec2{height + em(0.1), ImGui::GetStyle().FramePadding.y}, text,
            ImGui::GetColorU32(ImGuiCol_Text));
  return pressed;
}

bool text_input(const char* name, std::string& text, const char* hint) {
  // With ImGuiInputTextFlags_EnterReturnsTrue, ImGui would not update `text` until Enter. So Enter is detected below.
  ImGui::InputTextWithHint(name, hint, &text, ImGuiInputTextFlags_AutoSelectAll);
  Style::need_glyphs(text);
  return ImGui::IsItemDeactivated() && is_enter_down();
}

std::optional<std::string> text_field(const char* name, const std::string& value, const char* hint) {
  const ImGuiID id = ImGui::GetID(name);
  std::string text = drafts.contains(id) ? drafts[id] : value;
  if (reopened.contains(id)) {
    text = reopened[id];
    focus_next_field();
  }
  text_input(name, text, hint);
  if (ImGui::IsItemActive()) {
    reopened.erase(id);
    drafts[id] = text;
    return std::nullopt;
  }
  return drafts.erase(id) != 0 && ImGui::IsItemDeactivatedAfterEdit() && text != value ? std::optional(text)
                                                                                       : std::nullopt;
}

void reopen_field(const char* name, const std::string& text) { reopened[ImGui::GetID(name)] = text; }

void begin_panel(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(name, nullptr, fixed | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground | flags);
  ImGui::PopStyleVar();
}

void begin_card(const char* name, ImVec2 foot, float width, float least, float most, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(foot, ImGuiCond_Always, {0, 1});
  ImGui::SetNextWindowSizeConstraints({width, least}, {width, most});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::Begin(name, nullptr, fixed | ImGuiWindowFlags_AlwaysAutoResize | flags);
  ImGui::PopStyleVar();
}

float button_width(std::string_view text) { return text_width(text) + 2 * ImGui::GetStyle().FramePadding.x; }

bool fit_at_right(float width) {
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - width;
  if (spare >= 0) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
  return spare >= 0;
}

void name_control(std::string_view name) {
  if (ImGui::IsItemVisible()) name_area(name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize());
}

void name_area(std::string_view name, ImVec2 corner, ImVec2 size) {
  if (controls_file == nullptr) return;
  named_controls += fmt::format("{:.0f} {:.0f} {:.0f} {:.0f} {}\n", corner.x, corner.y, size.x, size.y, name);
}

bool list_controls() {
  static std::string previous;
  static std::string listed;
  // A new popup is in its place only from its second frame on, so the list must first hold still.
  const bool is_still = named_controls == previous;
  previous = std::exchange(named_controls, "");
  if (!is_still || previous == listed) return is_still;
  listed = previous;
  OutputFile file(controls_file);
  file.write(listed);
  file.commit();
  return true;
}

std::string short_number(double number) {
  if (number < 9.95 && number != std::floor(number)) return fmt::format("{:.1f}", number);
  return number < 1e5 ? with_commas(std::llround(number)) : with_prefix(number);
}

}  // namespace warlife::viewer
