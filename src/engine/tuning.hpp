#pragma once

// Every choice that an engine makes for speed, as a switch for tests and benchmarks.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "circuit/circuit.hpp"
#include "engine/engine.hpp"

namespace warlife {

// Noise for scratch memory. Fresh memory is zero, and used memory mostly so, which hides code that reads what it has
// not written. With Tuning::noise, an engine overwrites each scratch buffer before each use.

/// Whether the environment has WARLIFE_NOISE=1.
bool is_noise_asked_for();

/// Other noise at each call.
void fill_with_noise(std::span<std::uint64_t> words);

/// The two kinds of GL device, which want opposite kernels.
enum class GlShape { gpu, software };

/// What the cpu engine's kernels are made of.
enum class InstructionSet {
  portable,
  avx2,
  avx512,
  avx512_bits,  ///< With VBMI2 and VPOPCNTDQ, as from Ice Lake and Zen 4: shifts across words, and counts of bits.
  wasm_simd,
};

constexpr std::string_view to_string(InstructionSet instructions) {
  if (instructions == InstructionSet::portable) return "portable vectors";
  if (instructions == InstructionSet::avx2) return "AVX2";
  if (instructions == InstructionSet::wasm_simd) return "WebAssembly SIMD";
  return instructions == InstructionSet::avx512 ? "AVX-512" : "AVX-512 VBMI2";
}

/// Work that an engine leaves out. docs/kernels.md says when each is exact, and so does its code.
enum class Shortcut {
  empty_tiles,      ///< A tile among empty ones is not computed.
  repeating_tiles,  ///< On cpu, nor is one among tiles that the last pass left as they were.
  changed_sides,    ///< On cpu, a change wakes only the neighbours on its own side of a tile.
  empty_rows,       ///< On cpu, the rows of a block that no life can reach are not stepped,
  empty_sides,      ///< nor are its side halos, if no life is near them.
  palette_sides,    ///< A neighbour adds to a palette only the factions on its near side.
  estimated_gaps,   ///< On cpu, the gap to the next hit is taken from a logarithm, unless that is too close to call.
};

inline constexpr std::array all_shortcuts = {
    Shortcut::empty_tiles, Shortcut::repeating_tiles, Shortcut::changed_sides, Shortcut::empty_rows,
    Shortcut::empty_sides, Shortcut::palette_sides,   Shortcut::estimated_gaps};

/// Choices that an engine otherwise makes for itself, so that tests and benchmarks can force each path.
/// None of them changes a result. Zero leaves the choice to the engine.
struct Tuning {
  /// Use only the quick kernel, or have the tuned one from the start.
  std::optional<Effort> effort;
  Seconds warm_up{0.5};  ///< How long the quick kernel works before the tuned one is compiled in the background.
  Seconds slice{0.02};
  std::vector<Shortcut> without;

  /// Whether scratch memory is filled with noise before each use.
  bool noise = is_noise_asked_for();

  /// The generations in one pass over the world; on gl, of the tuned kernel; on hash, the most in one step.
  int depth = 0;

  std::optional<GlShape> shape;
  std::optional<int> candidate;     ///< Which of the tuned kernel's candidate shapes to take, counted round and round.
  std::optional<bool> time_shapes;  ///< Whether to time the candidates otherwise; a GPU does.
  std::optional<bool> cellwise;
  int lap_depth = 0;  ///< Of the programs for several factions in a sorted kernel.
  int strip_words = 0;
  int strip_rows = 0;
  int strips_per_dispatch = 0;
  std::int64_t slab_bytes = 0;

  std::optional<InstructionSet> instructions;
  int tile_height = 0;  ///< On cpu: a multiple of 4, up to 64. No pass is deeper.
  Size block_tiles;
  std::optional<bool> palettes;   ///< Whether every palette has its own kernel from the start, or none ever has.
  std::optional<bool> rare_hits;  ///< Whether hits are foreseen, so that they widen and wake only their own tiles.

  std::int64_t tree_bytes = 0;  ///< On hash: the bound on its memory.

  std::optional<bool> rules_as_data;  ///< Of a batch on cpu.
  int batch_worlds = 0;

  /// Sees each circuit before it becomes a kernel, and may alter it to stand in for a faulty driver.
  std::function<void(Circuit&)> on_circuit;

  /// The same for the text of each shader, which is named by its main file.
  std::function<void(std::string_view name, std::string& text)> on_shader;

  /// On cpu, sees each block that has been stepped, and may name a cell of it to spoil, to stand in for a bug.
  std::function<std::optional<Point>(Rect block)> on_block;

  /// The share of the stepping time that goes to holding the real world against the reference.
  double audit_share = 0.005;

  [[nodiscard]] bool takes(Shortcut shortcut) const { return std::ranges::count(without, shortcut) == 0; }

  /// The circuit after on_circuit has seen it.
  [[nodiscard]] Circuit seen(Circuit circuit) const {
    if (on_circuit) on_circuit(circuit);
    return circuit;
  }

  /// With no effort, the rules are data.
  [[nodiscard]] Circuit circuit(const RuleSet& rules, std::optional<Effort> with_effort) const {
    return seen(with_effort ? compile_circuit(rules, *with_effort) : compile_data_circuit(rules));
  }
};

}  // namespace warlife
