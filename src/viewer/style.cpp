#include "viewer/style.hpp"

#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_freetype.h>)
#include <imgui_freetype.h>
#endif

#include <cmath>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "io/media/fonts.hpp"

namespace warlife::viewer {
namespace {

/// The characters to have glyphs for. ImGui's fonts are global, and so is this.
std::set<ImWchar>& characters() {
  static std::set<ImWchar> all = [] {
    std::set<ImWchar> first = {0x2013, 0x2026, 0x2190, 0x2191, 0x2192, 0x2193,
                               0x2194, 0x2195, 0x21ba, 0x21bb, 0x2212, 0x2713};
    for (ImWchar letter = ' '; letter <= 0xff; ++letter) {
      if (letter < 0x7f || letter >= 0xa0) first.insert(letter);
    }
    return first;
  }();
  return all;
}

/// Each character comes from the best font that has it.
void add_font(FontWeight weight, float size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  static std::vector<std::vector<ImWchar>> ranges;  // ImGui reads them later
  if (atlas.Fonts.empty()) ranges.clear();
  ImFontConfig config;
  std::set<ImWchar> missing = characters();
  for_each_font(weight, [&](const Font& font) {
    std::vector<ImWchar> own;
    std::erase_if(missing, [&](ImWchar letter) {
      if (!font.has(letter)) return false;
      own.insert(own.end(), {letter, letter});
      return true;
    });
    if (own.empty()) return true;
    own.push_back(0);
    const ImWchar* range = ranges.emplace_back(std::move(own)).data();
    config.FontNo = font.face;
    if (font.bytes.empty()) {
      atlas.AddFontFromFileTTF(font.file.string().c_str(), size, &config, range);
    } else {  // the atlas frees the copy
      void* copy = std::memcpy(ImGui::MemAlloc(font.bytes.size()), font.bytes.data(), font.bytes.size());
      atlas.AddFontFromMemoryTTF(copy, static_cast<int>(font.bytes.size()), size, &config, range);
    }
    config.MergeMode = true;
    return !missing.empty();
  });
  config.SizePixels = size;
  if (!config.MergeMode) atlas.AddFontDefault(&config);
}

/// Empties the font atlas, and selects FreeType's hinting if ImGui was built with it.
void clear_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM >= 19200
  atlas.ClearFonts();
#if __has_include(<imgui_freetype.h>)
  atlas.SetFontLoader(ImGuiFreeType::GetFontLoader());
  atlas.FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
#endif
#else
  atlas.Clear();
#if __has_include(<imgui_freetype.h>)
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
#endif
}

ImGuiStyle style_at(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {12, 10};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {7, 7};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {5, 2};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 12;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = style.ChildRounding = 4;
  style.ScaleAllSizes(scale);
  style.DisabledAlpha = 0.4F;
  style.AntiAliasedLinesUseTex = false;

  using namespace colours;
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(text, {ImGuiCol_Text, ImGuiCol_CheckMark});
  paint(quiet, {ImGuiCol_TextDisabled});
  paint(panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  paint(well, {ImGuiCol_FrameBg, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  paint(control, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
  paint(hovered, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_TabHovered,
                  ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
  paint(line, {ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(accent,
        {ImGuiCol_ButtonActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg, ImGuiCol_ScrollbarGrabHovered});
  paint(with_alpha(accent, 170), {ImGuiCol_SliderGrab});  // the value shows through
  paint(accent, {ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabActive});
  paint(0, {ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg, ImGuiCol_NavHighlight});
  paint(with_alpha(outside, 150), {ImGuiCol_ModalWindowDimBg});
  return style;
}

}  // namespace

void Style::need_glyphs(std::string_view text) {
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    if (code >= 0x80 && code <= 0xffff) characters().insert(static_cast<ImWchar>(code));  // ImGui's have 16 bits
    text.remove_prefix(std::max<std::size_t>(1, length));
  }
}

bool Style::lacks_glyphs() const { return known_ != characters().size(); }

ImFont* Style::bold() { return ImGui::GetIO().Fonts->Fonts.back(); }

void Style::apply(double scale) {
  if (scale == scale_ && !lacks_glyphs()) return;
  [[maybe_unused]] const bool is_first = std::exchange(scale_, scale) == 0;
  known_ = characters().size();
  ImGui::GetStyle() = style_at(static_cast<float>(scale));
  clear_fonts();
  const auto size = static_cast<float>(std::round(16 * scale));
  add_font(FontWeight::regular, size);
  add_font(FontWeight::bold, size);
#if IMGUI_VERSION_NUM < 19200
  if (is_first) return;  // the first frame makes the texture
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

}  // namespace warlife::viewer
