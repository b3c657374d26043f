#include "engine/reference/reference_engine.hpp"

#include "core/access.hpp"
#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "engine/reference/reference_rules.hpp"

namespace warlife {
namespace {

class ReferenceEngine final : public Engine {
 public:
  ReferenceEngine(const WorldParams& params, Seconds slice)
      : Engine(params), slice_(slice), now_(params.size, params.rules.highest_state()), other_(now_) {}

  [[nodiscard]] std::string device() const override { return processor_name(); }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    std::vector<std::uint64_t> finished;
    auto slice_start = Clock::now();
    reference::NormalSteps normal_step(params().rules);
    for (std::int64_t done = 0; done < generations; ++done) {
      const std::vector<SpontaneousRolls> rolls = rolls_of(params().rules);
      std::vector<std::uint64_t> by_state(max_factions + 1);
      for (int y = 0; y < params().size.height; ++y) {
        step_row(y, normal_step, rolls, by_state);
        if (Clock::now() - slice_start < slice_) continue;
        if (!on_slice(finished)) return;
        finished.clear();
        slice_start = Clock::now();
      }
      std::swap(now_, other_);
      count_generations(1);
      finished.insert(finished.end(), by_state.begin() + 1, by_state.begin() + 1 + params().rules.size());
    }
    on_slice(finished);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    const FillPlan plan(fill, seed, params().world_size(), factions);
    for (int y = 0; y < params().size.height; ++y) {
      for (int x = 0; x < params().size.width; ++x)
        now_.set(x, y, reference::filled_cell(plan, x, params().world_row(y)));
    }
  }

  void write(Point corner, const Patch& cells) override { copy_cells(cells, Rect::of(cells.size()), now_, corner); }

  [[nodiscard]] Patch read(Rect rect) const override { return crop(now_, rect); }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    Summary summary = blank_summary(rect, scale, states);
    for (int y = rect.y; y < rect.bottom(); ++y) {
      for (int x = rect.x; x < rect.right(); ++x) {
        std::uint32_t* pixel = Access::pixel(summary, (x - rect.x) / scale, (y - rect.y) / scale);
        const int cell = now_.get(x, y);
        if (cell != other_.get(x, y)) ++pixel[0];
        if (cell != 0 && cell <= states) ++pixel[cell];
      }
    }
    return summary;
  }

 private:
  /// A row's states, from column -1 to the column after the last.
  [[nodiscard]] std::vector<int> padded_row(int y) const {
    const auto [width, height] = params().size;
    std::vector<int> row;
    for (int x = -1; x <= width; ++x) {
      const bool inside = x >= 0 && x < width && y >= 0 && y < height;
      if (inside) {
        row.push_back(now_.get(x, y));
      } else {
        row.push_back(params().edges == Edges::dead ? 0 : now_.get(wrap(x, width), wrap(y, height)));
      }
    }
    return row;
  }

  void step_row(int y, reference::NormalSteps& normal_step, const std::vector<SpontaneousRolls>& by_faction,
                std::vector<std::uint64_t>& by_state) {
    const int width = params().size.width;
    std::vector<reference::Rolls> rolls(width);
    for (const SpontaneousRolls& chance : by_faction) {
      chance.for_each_hit(params().seed, params().generation + 1, {0, params().world_row(y), width, 1},
                          [&](int x, int) { rolls[x].add(chance.faction()); });
    }

    const bool is_counted = y >= params().rows().first_counted && y < params().rows().end_counted;
    const std::vector<int> above = padded_row(y - 1);
    const std::vector<int> row = padded_row(y);
    const std::vector<int> below = padded_row(y + 1);
    for (int x = 0; x < width; ++x) {
      const int cell = row[x + 1];
      const int normal = normal_step(
          cell, {above[x], above[x + 1], above[x + 2], row[x], row[x + 2], below[x], below[x + 1], below[x + 2]});
      const int next = reference::with_rolls(cell, normal, rolls[x]);
      other_.set(x, y, next);
      if (is_counted) ++by_state[next];
    }
  }

  Seconds slice_;
  Patch now_;
  Patch other_;  ///< The generation before, until the next one is written over it.
};

}  // namespace

std::unique_ptr<Engine> make_reference_engine(const WorldParams& params, Seconds slice) {
  if (params.edges == Edges::unbounded) return make_unbounded_reference(params, slice);
  check_world_memory(2 * Planes::bytes(params.size, params.rules.highest_state()), params.size);
  return std::make_unique<ReferenceEngine>(params, slice);
}

namespace {

class ReferenceBatch final : public Batch {
 public:
  explicit ReferenceBatch(const BatchPlan& plan)
      : plan_(plan), engine_(make_reference_engine({plan.size, Edges::wrap, 1, 0, plan.rules})) {}

  [[nodiscard]] std::string device() const override { return engine_->device(); }
  [[nodiscard]] int capacity() const override { return 1; }

  int load(std::span<const BatchStart> starts) override {
    engine_->set_rules(with_rules(plan_.rules, starts.front().rules));
    engine_->write({}, *starts.front().cells);
    return 1;
  }

  std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) override {
    std::vector<std::uint64_t> populations;
    for (std::int64_t done = 0; done < generations; ++done) {
      plan_.on_generation();
      const std::vector<std::uint64_t> row = engine_->step(1);
      if (counted) populations.insert(populations.end(), row.begin(), row.end());
    }
    return populations;
  }

  void read(int /*world*/, Patch& cells) override { cells = engine_->read(Rect::of(plan_.size)); }

 private:
  BatchPlan plan_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

std::unique_ptr<Batch> make_reference_batch(const BatchPlan& plan) { return std::make_unique<ReferenceBatch>(plan); }

}  // namespace warlife
