#include "engine/webgpu/births.hpp"

#include <algorithm>
#include <bit>

namespace warlife::webgpu {
namespace {

constexpr int most_hits_in_a_list = 1 << 17;

/// Rows that expect about a list of hits. They hold whole squares of rolls, where that allows.
int rows_for_a_list(const WorldParams& params) {
  const double rows = most_hits_in_a_list / (hits_per_cell(params.rules) * params.size.width);
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp<double>(rows, 1, max_side))));
}

}  // namespace

Births::Births(const WorldParams& params)
    : rolls_(rolls_of(params.rules)),
      rows_at_once_(rows_for_a_list(params)),
      program_(&program("births", Coding(params.rules))),
      lists_(2 * most_hits_in_a_list) {}

void Births::add(const WorldParams& params, std::int64_t generation, const Cells& cells, const Buffer& counts,
                 int first_count) {
  // As births.wgsl takes them: the row in the low word.
  constexpr std::uint64_t faction_bits = std::uint64_t{31} << 32;
  std::vector<std::uint64_t> hits;
  std::vector<std::uint64_t> lone;
  for (int top = 0; top < params.size.height; top += rows_at_once_) {
    const Rect rows = intersection(Rect::of(params.size), {0, top, params.size.width, rows_at_once_});
    hits.clear();
    for (const SpontaneousRolls& rolls : rolls_) {
      rolls.for_each_hit(params.seed, generation, rows, [&](int x, int y) {
        hits.push_back(static_cast<std::uint64_t>(32 * x + rolls.faction()) << 32 | static_cast<std::uint32_t>(y));
      });
    }
    // Two hits on one cell cancel.
    const auto cell_of = [](std::uint64_t hit) { return hit & ~faction_bits; };
    if (rolls_.size() > 1) std::ranges::sort(hits, {}, cell_of);
    lone.clear();
    for (std::size_t index = 0; index < hits.size(); ++index) {
      const auto shares = [&](std::size_t other) {
        return other < hits.size() && cell_of(hits[other]) == cell_of(hits[index]);
      };
      if (!shares(index - 1) && !shares(index + 1)) lone.push_back(hits[index]);
    }

    for (std::size_t first = 0; first < lone.size(); first += most_hits_in_a_list) {
      Settings settings = cells.settings();
      settings.invocations = static_cast<int>(std::min<std::size_t>(most_hits_in_a_list, lone.size() - first));
      if (used_words_ + 2 * settings.invocations > lists_.words()) {
        send_commands();
        used_words_ = 0;
      }
      settings.first = static_cast<int>(used_words_);
      settings.first_count = first_count;
      lists_.write(used_words_, &lone[first], 2 * settings.invocations);
      used_words_ += 2 * settings.invocations;
      program_->dispatch({&cells.now(), &lists_, &cells.other(), &counts}, settings);
    }
  }
}

}  // namespace warlife::webgpu
