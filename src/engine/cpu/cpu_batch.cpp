// Many small tori at once, for the lab.
//
// A small world would leave most of a vector empty, so several worlds are interleaved word by word, as
// InterleavedWorlds describes, and the ordinary column kernel steps them as if they were one wide world. They fit the
// cache, so there are no blocks and no skipping. If the worlds have different rules, or compiling would take longer
// than running, the kernel takes the birth and survival sets as data, with each world's own in its words of the vector.
// Rules with letters, and those of more than two factions, are always compiled.

#include "engine/cpu/cpu_batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/os/machine.hpp"
#include "engine/comparison.hpp"
#include "engine/cpu/interleaved_worlds.hpp"
#include "engine/cpu/kernel.hpp"
#include "engine/cpu/store/tile_grid.hpp"
#include "engine/cpu/vector_ops.hpp"

namespace warlife {
namespace cpu {
namespace {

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
  const std::int64_t bytes = Planes::bytes(plan.size, plan.rules.size());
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
        now_(plan.size, plan.rules.size(), lanes_, vector_),
        next_(plan.size, plan.rules.size(), lanes_, vector_) {}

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
    check_batch(trial, small, effort ? std::vector(1, rules) : rules_to_check(plan_.rules.size()));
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
