#pragma once

// The text of each shader: a file from shaders/, with the constants, tables and circuits that it takes.

#include "circuit/small_palettes.hpp"
#include "engine/gl/device/objects.hpp"
#include "engine/gl/kernel/shape.hpp"

namespace warlife::gl {

/// The most cells of a summary's pixel that one invocation counts.
inline constexpr Size summary_piece{256, 32};

/// The most words that an invocation of clear_shader() sets.
inline constexpr int cleared_words = 32;

/// The words that an invocation of copy_shader() copies.
inline constexpr int copied_words = 64;

ShaderSource clear_shader();
ShaderSource copy_shader();
ShaderSource fill_shader();
ShaderSource seam_shader();
ShaderSource rolls_shader();
ShaderSource summary_shader(int factions, int planes);
ShaderSource shade_shader();

/// The circuit is that of the world's rules.
ShaderSource step_shader(const WorldParams& world, const Circuit& circuit, const KernelShape& shape);

/// The shaders of a sorted pass. There is a shape, a circuit and a list for each family, and last for all factions.
ShaderSource note_shader(int factions, int pass_depth);
ShaderSource sort_shader(const SmallPalettes& palettes, const std::vector<KernelShape>& shapes);
ShaderSource step_list_shader(const WorldParams& world, const SmallPalettes& palettes, const Circuit& circuit,
                              const std::vector<KernelShape>& shapes, int list);

/// The rows that an invocation of batch_shader() walks.
inline constexpr int batch_strip_rows = 16;

ShaderSource batch_shader(const Circuit& circuit);

/// The shader after Tuning::on_shader has seen it.
ShaderSource as_tuned(ShaderSource source, const Tuning& tuning);

}  // namespace warlife::gl
