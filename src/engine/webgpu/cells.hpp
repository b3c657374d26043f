#pragma once

// A world's two copies on the device, and all that is done with them but stepping.

#include <string_view>

#include "engine/webgpu/device.hpp"
#include "engine/webgpu/wgsl.hpp"

namespace warlife::webgpu {

/// No strip is wider.
inline constexpr int most_strip_words = 4;

/// The program of a file in `shaders`. It is compiled once for each coding.
const Program& program(std::string_view name, Coding coding);

class Cells {
 public:
  Cells(Size size, Coding coding);

  /// The same number of planes must do.
  void set_coding(Coding coding) { coding_ = coding; }

  /// With the world's size and layout.
  [[nodiscard]] Settings settings() const { return {.world = size_, .stride = stride_}; }

  [[nodiscard]] const Buffer& now() const { return now_; }
  [[nodiscard]] const Buffer& other() const { return other_; }
  void swap() { std::swap(now_, other_); }

  void clear() const { now_.clear(now_.words()); }
  void write(Point corner, const Patch& cells) const;
  [[nodiscard]] Patch read(const Buffer& copy, Rect rect) const;

  /// Fills a blank summary.
  void summarise(Rect rect, int scale, Summary& summary) const;

  /// Whether shade() takes this scale.
  static bool can_shade(int scale) { return scale <= 128; }

  /// A buffer that starts with the shades, until the next call.
  [[nodiscard]] const Buffer& shade(Rect rect, int scale, int levels) const;

 private:
  [[nodiscard]] Settings for_pixels(Rect rect, int scale) const;

  Size size_;
  Coding coding_;
  int stride_;
  Buffer now_;
  Buffer other_;
};

}  // namespace warlife::webgpu
