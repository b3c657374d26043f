#pragma once

#include <array>

#include "circuit/small_palettes.hpp"
#include "engine/gl/kernel/kernel.hpp"
#include "engine/gl/kernel/strips.hpp"
#include "engine/gl/slabs.hpp"

namespace warlife::gl {

/// The notes of a world's parcels, and the lists and scratch memory of a sorted pass. See shaders/notes.glsl.
class Parcels {
 public:
  /// The buffers that every kernel has.
  struct World {
    const Buffer& source;
    const Buffer& target;
    const Buffer& populations;
    const Buffer& stamps;
  };

  /// Before every pass, sorted or not. The strips of a sorted one are the parcels.
  void begin_pass(const Kernel& kernel, const Strips& strips, const Slabs& slabs);

  /// Queues the parcels that the settings name, and a barrier.
  void step(const Kernel& kernel, const Strips& strips, World world, Settings settings);

  void end_pass() { std::swap(source_notes_, target_notes_); }

  /// After an edit.
  void touch(Rect rect);

 private:
  /// What the notes describe. Without a margin they are stale, since a dense pass keeps none.
  struct Format {
    int columns = 0;
    int rows = 0;  ///< Of one parcel.
    int margin = 0;

    bool operator==(const Format&) const = default;
  };

  void reformat(Format format, Size world);

  Format format_;
  bool lacks_notes_ = false;
  Buffer source_notes_;
  Buffer target_notes_;
  Buffer lists_;
  Buffer empty_heads_;
  std::array<Buffer, most_in_small_palette + 1> scratch_;  ///< By program, since those run side by side.
};

}  // namespace warlife::gl
