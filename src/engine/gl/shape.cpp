#include "engine/gl/shape.hpp"

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/machine.hpp"

namespace warlife::gl {
namespace {

/// More would spill from a GPU's registers.
constexpr int most_carried_on_gpu = 100;

/// A GPU wants this many invocations to hide the latency of its memory.
constexpr int enough_on_gpu = 50'000;

/// llvmpipe silently ends an invocation's loops after 65,535 turns in all, and each hit is a turn.
constexpr double most_hits_per_strip = 4000;

/// Keeps a dispatch's lists of hits well within the 16 MiB that GL promises a buffer.
constexpr double most_hits_per_dispatch = 500'000;
constexpr int most_lists_per_dispatch = 1 << 22;

int or_chosen(int forced, int chosen) { return forced != 0 ? forced : chosen; }

}  // namespace

int KernelShape::carried_words(const Circuit& circuit, bool chance) const {
  const int ring_words = depth * (words + 1) - 1;  // the last stage has no use for the word that closes the ring
  return ring_words * (2 * circuit.sums() + (chance ? circuit.planes + 2 : 0)) + depth * circuit.factions;
}

KernelShape choose_shape(const Circuit& circuit, bool chance, GlShape kind, Effort effort, const Tuning& tuning) {
  KernelShape shape{kind, 1, 1, kind == GlShape::gpu ? 128 : 16};
  if (effort == Effort::quick) return shape;

  const int gates = circuit.gate_count();
  if (kind == GlShape::gpu) {
    // Fusing computes two words to keep one, which pays only where the memory is the limit: in the lightest circuits.
    while (gates <= 48 && KernelShape{kind, 1, shape.depth + 1}.carried_words(circuit, chance) <= most_carried_on_gpu)
      ++shape.depth;
  } else {
    // Loads and stores cost far more than gates, so fuse as much as compiles in a few seconds.
    const int word_stages = 5000 / (gates + 40);
    shape.words = word_stages >= 10 ? 4 : 1 + static_cast<int>(word_stages >= 6);
    shape.depth = std::clamp(word_stages / (shape.words + 1), 1, halo_rows);
    // In a light circuit, much of the time goes to handing the carried words from one turn of the loop to the next.
    if (gates <= 40 && !chance) {
      shape.unroll = 2;
      shape.depth = shape.depth * 3 / 4;
    }
  }

  shape.words = or_chosen(tuning.strip_words, shape.words);
  shape.depth = or_chosen(tuning.depth, shape.depth);
  return shape;
}

Uniforms Strips::uniforms(int first, int count) const {
  return {{"u_depth", depth},
          {"u_first_strip", first},
          {"u_strips", count},
          {"u_strip_columns", columns},
          {"u_strip_rows", rows}};
}

double hits_per_strip(const KernelShape& shape, int rows, double hits_per_cell) {
  const int margins = 2 * (shape.depth - 1);
  return hits_per_cell * shape.depth * (32 * shape.words + margins) * (rows + margins);
}

bool suits_chances(const KernelShape& shape, Size world, double hits_per_cell) {
  return hits_per_cell == 0 || (std::min(world.width, world.height) >= shape.depth &&
                                hits_per_strip(shape, shape.depth, hits_per_cell) <= most_hits_per_strip);
}

Strips cut_strips(const KernelShape& shape, int gates, const BandLayout& layout, double hits_per_cell,
                  const Tuning& tuning) {
  const bool gpu = shape.kind == GlShape::gpu;
  const int enough = gpu ? enough_on_gpu : 2 * shape.group_size * available_processors();
  Strips strips;
  strips.depth = shape.depth;
  strips.columns = ceil_div(layout.size.width, 32 * shape.words);

  // Tall strips waste the least on their margins, but there must be enough of them.
  const auto count = [&](int rows) { return std::int64_t{strips.columns} * ceil_div(layout.rows(0), rows); };
  strips.rows = gpu ? 64 : tile_side;
  while (strips.rows > 4 * shape.depth && count(strips.rows) < enough) strips.rows /= 2;

  // A dispatch takes some 10 ms on a small GPU, or on this machine's processors. Heavy circuits get short strips.
  const double operations = gpu ? 2e9 : 1e8 * available_processors();
  const double per_turn = (shape.words + 1) * ((gates + 20.0) * shape.depth + (gpu ? 0 : 400 * layout.planes));
  while (gpu && strips.rows > 4 * shape.depth && per_turn * strips.rows * enough > 4 * operations) strips.rows /= 2;
  strips.rows = std::min(or_chosen(tuning.strip_rows, strips.rows), layout.band_rows);
  while (strips.rows > 1 && hits_per_strip(shape, strips.rows, hits_per_cell) > most_hits_per_strip) strips.rows /= 2;

  const int turns = strips.rows + 2 * shape.depth;
  strips.operations = per_turn * turns;
  double most = std::clamp<double>(operations / strips.operations, 0.5 * enough, max_invocations);
  if (hits_per_cell > 0) {
    const double by_hits = most_hits_per_dispatch / hits_per_strip(shape, strips.rows, hits_per_cell);
    most = std::min({most, by_hits, static_cast<double>(most_lists_per_dispatch) / turns});
  }
  const int grain = gpu ? shape.group_size : enough / 2;  // so that all threads finish together
  const int whole = static_cast<int>(most);
  strips.per_dispatch = or_chosen(tuning.strips_per_dispatch, whole >= grain ? whole / grain * grain : whole);
  return strips;
}

}  // namespace warlife::gl
