// Many small tori at once, for the lab.
//
// A small world would leave most of a vector empty, so several worlds are interleaved word by word, as
// InterleavedWorlds describes, and the ordinary column kernel steps them as if they were one wide world. They fit the
// cache, so there are no blocks and no skipping. If the worlds have different rules, or compiling would take longer
// than running, the kernel takes the birth and survival sets as data, with each world's own in its words of the vector.
// Rules with letters, and those of more than two factions, are always compiled.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "circuit/circuit.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/os/machine.hpp"
#include "engine/comparison.hpp"
#include "engine/cpu/block_buffer.hpp"
#include "engine/cpu/cpu_engine.hpp"
#include "engine/cpu/kernel.hpp"
#include "engine/cpu/store/tile_grid.hpp"
#include "engine/cpu/vector_ops.hpp"

namespace warlife {
namespace cpu {
namespace {

/// One generation of a few tori of one size, interleaved word by word: word `w` of a row of world `k` is at `w * lanes
/// + k`. A vector is thus full however narrow the worlds are, and each of its words can follow a rule of its own.
///
/// A row is its planes, one after another, each between two borders a vector wide. Borders, and rows above and below,
/// repeat the cells across the seams.
class InterleavedWorlds {
 public:
  /// The rows above and below that a kernel may touch: its two first rows, rounded up by its unrolling, and one more.
  static constexpr int spare_rows = 5;

  /// `lanes` is a power of two, and at most `vector_words`.
  InterleavedWorlds(Size size, const RuleSet& rules, int lanes, int vector_words);

  /// The vectors in a plane of a row, without its borders.
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::int64_t plane_words() const { return plane_words_; }
  [[nodiscard]] std::int64_t stride() const { return plane_words_ * planes_; }
  [[nodiscard]] std::uint64_t* row(int y, int plane = 0) const { return origin_ + y * stride() + plane * plane_words_; }

  void fill_with_noise() const { memory_.fill_with_noise(); }
  void write(int lane, const Patch& cells) const;
  void read(int lane, Patch& cells) const;

  /// Renews the borders of these rows; and then, once all have theirs, the rows above and below.
  void wrap_sides(int top, int rows) const;
  void wrap_ends() const;

  /// The populations by lane, then faction, for as many lanes as the list has room for.
  void count(std::span<std::uint64_t> populations) const;

 private:
  template <int Lanes>
  void wrap_lanes(int top, int rows) const;

  Size size_;
  int factions_;
  int states_;
  int planes_;
  int lanes_;
  int words_;  ///< Of one world's row.
  int columns_;
  std::int64_t plane_words_;
  AlignedWords memory_;
  std::uint64_t* origin_;
};

InterleavedWorlds::InterleavedWorlds(Size size, const RuleSet& rules, int lanes, int vector_words)
    : size_(size),
      factions_(rules.size()),
      states_(rules.highest_state()),
      planes_(planes_for(rules)),
      lanes_(lanes),
      words_(ceil_div(size.width, 64)),
      columns_(ceil_div(words_ * lanes, vector_words)),
      plane_words_(std::int64_t{columns_ + 2} * vector_words),
      memory_((size.height + 2 * spare_rows) * stride()),
      origin_(memory_.data() + spare_rows * stride() + vector_words) {}

void InterleavedWorlds::write(int lane, const Patch& cells) const {
  for (int y = 0; y < size_.height; ++y) {
    for (int plane = 0; plane < planes_; ++plane) {
      const std::uint64_t* from = Planes::row(cells, y, plane);
      for (int word = 0; word < words_; ++word) row(y, plane)[word * lanes_ + lane] = from[word];
    }
  }
}

void InterleavedWorlds::read(int lane, Patch& cells) const {
  const int lines = size_.height * planes_;
  const int words = words_;
  const std::int64_t apart = plane_words_;
  for (int word = 0; word < words; ++word) {
    const std::uint64_t inside = low_bits(size_.width - 64 * word);
    const std::uint64_t* from = origin_ + word * lanes_ + lane;
    std::uint64_t* to = Planes::row(cells, 0, 0) + word;
    for (int line = 0; line < lines; ++line) to[line * words] = from[line * apart] & inside;
  }
}

template <int Lanes>
void InterleavedWorlds::wrap_lanes(int top, int rows) const {
  const int last = (words_ - 1) * Lanes;
  const int spare = size_.width % 64;
  const std::int64_t apart = plane_words_;
  std::uint64_t* cells = row(top);
  const std::uint64_t* end = row(top + rows);
  for (; spare == 0 && cells != end; cells += apart) {
    std::memcpy(cells - Lanes, cells + last, 8 * Lanes);
    std::memcpy(cells + last + Lanes, cells, 8 * Lanes);
  }
  for (const std::uint64_t inside = low_bits(spare); cells != end; cells += apart) {
    for (int lane = 0; lane < Lanes; ++lane) {
      cells[lane - Lanes] = cells[last + lane] << (64 - spare);
      cells[last + lane] = (cells[last + lane] & inside) | cells[lane] << spare;
    }
  }
}

void InterleavedWorlds::wrap_sides(int top, int rows) const {
  switch (lanes_) {
    case 1: return wrap_lanes<1>(top, rows);
    case 2: return wrap_lanes<2>(top, rows);
    case 4: return wrap_lanes<4>(top, rows);
    default: return wrap_lanes<8>(top, rows);
  }
}

void InterleavedWorlds::wrap_ends() const {
  std::copy_n(row(size_.height - 1) - lanes_, stride(), row(-1) - lanes_);
  std::copy_n(row(0) - lanes_, stride(), row(size_.height) - lanes_);
}

void InterleavedWorlds::count(std::span<std::uint64_t> populations) const {
  const int whole = size_.width / 64;
  const std::uint64_t inside = low_bits(size_.width % 64);
  const int lanes = static_cast<int>(populations.size()) / factions_;
  std::vector<std::uint64_t> sums;
  std::vector<std::uint64_t> by_state(static_cast<std::size_t>(lanes) * states_);
  for (int number = 1; number <= states_; ++number) {
    sums.assign(round_up(whole * lanes_, 4), 0);
    count_columns(row(0), stride(), size_.height, static_cast<int>(sums.size()), {number, plane_words_}, sums.data());
    for (int lane = 0; lane < lanes; ++lane) {
      std::uint64_t total = 0;
      for (int word = 0; word < whole; ++word) total += sums[word * lanes_ + lane];
      for (int y = 0; y < size_.height && inside != 0; ++y) {
        std::uint64_t bits = inside;
        for (int plane = 0; plane < planes_; ++plane)
          bits &= has_bit(number, plane) ? row(y, plane)[whole * lanes_ + lane] : bits;
        total += std::popcount(bits);
      }
      by_state[lane * states_ + number - 1] = total;
    }
  }
  tallies_to_populations(by_state, states_);
  for (int lane = 0; lane < lanes; ++lane)
    std::copy_n(&by_state[lane * states_], factions_, &populations[lane * factions_]);
}

/// How much to compile for each rule set. With nothing, the rules are data, and one kernel serves them all.
std::optional<Effort> effort_for(const BatchPlan& plan, const Tuning& tuning) {
  const double cells =
      static_cast<double>(plan.size.area()) * static_cast<double>(plan.generations) * plan.worlds_alike;
  if (plan.rules.size() <= 2 && tuning.rules_as_data.value_or(cells < 7e7 * plan.rules.size() ||
                                                              (plan.worlds_alike == 1 && plan.size.width < 512)))
    return std::nullopt;
  return tuning.effort.value_or(cells < 2e10 ? Effort::quick : Effort::thorough);
}

/// As many as stay in a second-level cache together, but enough to fill a vector.
int lanes_for(const BatchPlan& plan, int vector, bool compiled) {
  int lanes = compiled ? std::min(vector, 1 << std::countr_zero(static_cast<unsigned>(plan.worlds_alike))) : vector;
  const std::int64_t bytes = Planes::bytes(plan.size, plan.rules.highest_state());
  while (lanes > 1 && lanes * bytes > 1 << 17 && lanes / 2 * plan.size.width >= 64 * vector) lanes /= 2;
  return lanes;
}

struct Code {
  std::vector<Rule> rules;  ///< Empty if they are data.
  int unroll;
  std::int64_t column_state_words;
  std::unique_ptr<ColumnKernel> kernel;
};

class CpuBatch final : public Batch {
 public:
  CpuBatch(const BatchPlan& plan, const Tuning& tuning)
      : plan_(plan),
        tuning_(tuning),
        instructions_(tuning.instructions.value_or(supported_instruction_sets().front())),
        vector_(vector_words(instructions_)),
        effort_(effort_for(plan, tuning)),
        lanes_(tuning.batch_worlds != 0 ? std::min(tuning.batch_worlds, vector_)
                                        : lanes_for(plan, vector_, effort_.has_value())),
        now_(plan.size, plan.rules, lanes_, vector_),
        next_(plan.size, plan.rules, lanes_, vector_) {}

  [[nodiscard]] std::string device() const override {
    return fmt::format("{}, {}", processor_name(), cpu::describe(instructions_));
  }
  [[nodiscard]] int capacity() const override { return lanes_; }

  int load(std::span<const BatchStart> starts) override {
    const std::vector<Rule>& rules = starts.front().rules;
    const bool as_data = !effort_ && can_be_data(rules);
    if (!code_ || code_->rules != (as_data ? std::vector<Rule>{} : rules))
      compile(rules, as_data ? std::nullopt : std::optional(effort_.value_or(Effort::quick)));
    for (worlds_ = 0; worlds_ < std::min<std::int64_t>(lanes_, std::ssize(starts)); ++worlds_) {
      const BatchStart& start = starts[worlds_];
      if (as_data ? !can_be_data(start.rules) : start.rules != rules) break;
      now_.write(worlds_, *start.cells);
      if (as_data) set_parameters(worlds_, start.rules);
    }
    now_.wrap_sides(0, plan_.size.height);
    now_.wrap_ends();
    return worlds_;
  }

  std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) override {
    const int each = worlds_ * plan_.rules.size();
    std::vector<std::uint64_t> populations(counted ? generations * each : 0);
    for (std::int64_t done = 0; done < generations; ++done) {
      plan_.on_generation();
      step();
      if (counted) now_.count(std::span(populations).subspan(done * each, each));
    }
    return populations;
  }

  void read(int world, Patch& cells) override { now_.read(world, cells); }

 private:
  void compile(const std::vector<Rule>& rules, std::optional<Effort> effort) {
    Circuit circuit = tuning_.circuit(with_rules(plan_.rules, rules), effort);
    // A kernel's tallies would add the worlds together.
    circuit.factions = 0;
    circuit.tally.set_outputs({});
    circuit.tally = circuit.tally.pruned();
    const int unroll = unroll_for(circuit);
    const auto code = std::make_shared<const Code>(
        Code{effort ? rules : std::vector<Rule>{}, unroll, state_words(circuit.sums(), vector_),
             make_column_kernel(circuit, {instructions_, now_.plane_words(), unroll, false, lanes_})});

    // The layout of a row is compiled in, so the check keeps the width.
    const BatchPlan small{{plan_.size.width, std::clamp(2048 / plan_.size.width, 3, 24)}, plan_.rules};
    Tuning same = tuning_;
    same.rules_as_data = !effort;
    same.batch_worlds = lanes_;
    CpuBatch trial(small, same);
    trial.use(code);
    check_batch(trial, small, effort ? std::vector(1, rules) : rules_to_check(plan_.rules));
    use(code);
  }

  void use(std::shared_ptr<const Code> code) {
    code_ = std::move(code);
    state_ = AlignedWords(now_.columns() * code_->column_state_words);
    work_ = AlignedWords(code_->kernel->work_words());
    std::fill_n(work_.data() + ones_vector * vector_, vector_, ~std::uint64_t{0});
  }

  void set_parameters(int lane, const std::vector<Rule>& rules) {
    for (int index = 0; index < rule_bits * std::ssize(rules); ++index) {
      const bool set = has_bit(bits_of(rules[index / rule_bits]), index % rule_bits);
      for (int word = lane; word < vector_; word += lanes_)
        work_.data()[(fixed_vectors + index) * vector_ + word] = set ? ~std::uint64_t{0} : 0;
    }
  }

  /// Goes a few rows at a time, so that neighbouring columns and the borders find them in the nearest cache.
  void step() {
    const int height = plan_.size.height;
    const int band = now_.columns() == 1 ? most_tile_rows : most_tile_rows / 2;
    std::uint32_t no_tallies = 0;
    if (tuning_.noise) {
      next_.fill_with_noise();
      state_.fill_with_noise();
    }
    for (int top = 0; top < height; top += band) {
      const int rows = std::min(band, height - top);
      const int lead = top == 0 ? round_up(2, code_->unroll) : 0;  // two rows start the kernel
      code_->kernel->run({now_.row(top - lead + 1), next_.row(top - lead), 8 * now_.stride(),
                          lead + round_up(rows, code_->unroll), now_.columns(), &no_tallies, state_.data(),
                          work_.data()});
      next_.wrap_sides(top, rows);
    }
    next_.wrap_ends();
    std::swap(now_, next_);
  }

  BatchPlan plan_;
  Tuning tuning_;
  InstructionSet instructions_;
  int vector_;
  std::optional<Effort> effort_;
  int lanes_;
  int worlds_ = 0;
  InterleavedWorlds now_;
  InterleavedWorlds next_;
  std::shared_ptr<const Code> code_;
  AlignedWords state_;
  AlignedWords work_;
};

}  // namespace
}  // namespace cpu

std::unique_ptr<Batch> make_cpu_batch(const BatchPlan& plan, const Tuning& tuning) {
  return std::make_unique<cpu::CpuBatch>(plan, tuning);
}

}  // namespace warlife
