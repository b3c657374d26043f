#pragma once

#include <imgui.h>

#include <set>
#include <string_view>

#include "warlife/rules.hpp"

namespace warlife::viewer {

namespace colours {
inline constexpr ImU32 outside = IM_COL32(0x07, 0x08, 0x0c, 0xff);
inline constexpr ImU32 panel = IM_COL32(0x17, 0x1a, 0x22, 0xff);
inline constexpr ImU32 well = IM_COL32(0x0e, 0x10, 0x16, 0xff);
inline constexpr ImU32 control = IM_COL32(0x27, 0x2c, 0x39, 0xff);
inline constexpr ImU32 hovered = IM_COL32(0x34, 0x3b, 0x4c, 0xff);
inline constexpr ImU32 line = IM_COL32(0x2b, 0x30, 0x3e, 0xff);
inline constexpr ImU32 grid = IM_COL32(0x3c, 0x42, 0x54, 0xff);
inline constexpr ImU32 text = IM_COL32(0xe2, 0xe5, 0xec, 0xff);
inline constexpr ImU32 quiet = IM_COL32(0x93, 0x9b, 0xae, 0xff);
inline constexpr ImU32 accent = IM_COL32(0x3d, 0x66, 0xc4, 0xff);
inline constexpr ImU32 bright_accent = IM_COL32(0x52, 0x7d, 0xe0, 0xff);
inline constexpr ImU32 advice = IM_COL32(0x9d, 0xbc, 0xff, 0xff);
inline constexpr ImU32 notice = IM_COL32(0x24, 0x35, 0x60, 0xff);
inline constexpr ImU32 warning = IM_COL32(0xf2, 0xc0, 0x5c, 0xff);
inline constexpr ImU32 error = IM_COL32(0xff, 0x8f, 0x80, 0xff);
inline constexpr ImU32 helping = IM_COL32(0x5c, 0xd0, 0x8c, 0xff);
inline constexpr ImU32 fighting = IM_COL32(0xd8, 0x7a, 0x48, 0xff);
inline constexpr ImU32 ally = IM_COL32(0x1f, 0x6f, 0x9c, 0xff);
inline constexpr ImU32 enemy = IM_COL32(0x8f, 0x45, 0x22, 0xff);
}  // namespace colours

constexpr ImU32 with_alpha(ImU32 colour, int alpha) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}
constexpr ImU32 colour_of(Colour colour) { return IM_COL32(colour.red, colour.green, colour.blue, 0xff); }

/// The style and the fonts: Inter if it is installed, and for other scripts whatever the system has.
class Style {
 public:
  /// Call between frames. Rebuilds the fonts if the scale has changed or glyphs are missing.
  void apply(double scale);

  /// Notes characters that will be shown, so that the next apply() loads their glyphs.
  static void need_glyphs(std::string_view text);

  /// Whether the next apply() will add glyphs.
  [[nodiscard]] bool lacks_glyphs() const;

  static ImFont* bold();

 private:
  double scale_ = 0;
  std::size_t known_ = 0;
};

}  // namespace warlife::viewer
