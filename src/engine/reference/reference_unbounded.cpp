// The reference for an unbounded world: a list of the living cells, of which each step asks the rules about every
// neighbour.

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "engine/reference/reference_engine.hpp"
#include "engine/reference/reference_rules.hpp"

namespace warlife {
namespace {

struct LivingCell {
  int x;
  int state;
};

using LivingRow = std::vector<LivingCell>;    ///< From left to right.
using LivingRows = std::map<int, LivingRow>;  ///< By their numbers. None is empty.

/// Calls `visit(x, y, state)` for each living cell in the rectangle.
template <class Visitor>
void for_each_living(const LivingRows& rows, Rect rect, Visitor visit) {
  for (auto row = rows.lower_bound(rect.y); row != rows.end() && row->first < rect.bottom(); ++row) {
    auto cell = std::ranges::lower_bound(row->second, rect.x, {}, &LivingCell::x);
    for (; cell != row->second.end() && cell->x < rect.right(); ++cell) visit(cell->x, row->first, cell->state);
  }
}

int state_at(const LivingRows& rows, int x, int y) {
  int found = 0;
  for_each_living(rows, {x, y, 1, 1}, [&](int, int, int state) { found = state; });
  return found;
}

class UnboundedReference final : public Engine {
 public:
  UnboundedReference(const WorldParams& params, Seconds slice) : Engine(params), slice_(slice) {}

  [[nodiscard]] std::string device() const override { return processor_name(); }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    std::vector<std::uint64_t> finished;
    auto slice_start = Clock::now();
    for (std::int64_t done = 0; done < generations; ++done) {
      try {
        check_room_to_grow();
      } catch (const InputError&) {
        on_slice(finished);
        throw;
      }
      std::set<int> near_life;
      for (const auto& [y, row] : now_) near_life.insert({y - 1, y, y + 1});
      std::vector<std::uint64_t> by_state(max_factions + 1);
      LivingRows next;
      for (const int y : near_life) {
        if (LivingRow row = next_row(y, by_state); !row.empty()) next[y] = std::move(row);
        if (Clock::now() - slice_start < slice_) continue;
        if (!on_slice(std::exchange(finished, {}))) return;
        slice_start = Clock::now();
      }
      before_ = std::exchange(now_, std::move(next));
      count_generations(1);
      finished.insert(finished.end(), by_state.begin() + 1, by_state.begin() + 1 + params().rules.size());
    }
    on_slice(finished);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    const Size size = params().size;
    check_world_memory(static_cast<std::int64_t>(bytes_per_cell * fill.density * static_cast<double>(size.area())),
                       size);
    const FillPlan plan(fill, seed, size, factions);
    now_.clear();
    for (int y = 0; y < size.height && fill.density > 0; ++y) {
      for (int x = 0; x < size.width; ++x) {
        if (const int state = reference::filled_cell(plan, x, y); state != 0) now_[y].push_back({x, state});
      }
    }
  }

  void lay(Point corner, const SparsePatch& cells, Placement::Mode mode) override {
    const std::vector<std::uint64_t>& populations = Sparse::of(cells).populations;
    const auto living = std::min<std::uint64_t>(std::reduce(populations.begin(), populations.end()), 1ULL << 50);
    if (mode != Placement::Mode::erase)
      check_memory(bytes_per_cell * static_cast<std::int64_t>(living), "the pattern, on the reference engine,");
    Engine::lay(corner, cells, mode);
  }

  void write(Point corner, const Patch& cells) override {
    for (int y = 0; y < cells.size().height; ++y) {
      LivingRow& row = now_[corner.y + y];
      std::erase_if(row, [&](LivingCell cell) { return cell.x >= corner.x && cell.x < corner.x + cells.size().width; });
      for_each_run(cells, y, [&](int first, int length, int state) {
        for (int x = first; x < first + length; ++x) row.push_back({corner.x + x, state});
      });
      std::ranges::sort(row, {}, &LivingCell::x);
      if (row.empty()) now_.erase(corner.y + y);
    }
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    Patch cells(rect.size(), params().rules.highest_state());
    for_each_living(now_, rect, [&](int x, int y, int state) { cells.set(x - rect.x, y - rect.y, state); });
    return cells;
  }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    Summary summary = blank_summary(rect, scale, states);
    const auto pixel = [&](int x, int y) { return Access::pixel(summary, (x - rect.x) / scale, (y - rect.y) / scale); };
    for_each_living(now_, rect, [&](int x, int y, int state) {
      if (state <= states) ++pixel(x, y)[state];
      if (state_at(before_, x, y) != state) ++pixel(x, y)[0];
    });
    for_each_living(before_, rect, [&](int x, int y, int) {
      if (state_at(now_, x, y) == 0) ++pixel(x, y)[0];
    });
    return summary;
  }

  [[nodiscard]] std::vector<Rect> occupied_regions(Rect within) const override {
    std::set<std::pair<int, int>> corners;
    for_each_living(now_, within,
                    [&](int x, int y, int) { corners.emplace(round_down(y, plot_side), round_down(x, plot_side)); });
    std::vector<Rect> regions;
    regions.reserve(corners.size());
    for (const auto& [y, x] : corners) regions.push_back(intersection({x, y, plot_side, plot_side}, params().range()));
    return regions;
  }

  [[nodiscard]] std::vector<std::uint64_t> count_in(Rect rect) const override {
    std::vector<std::uint64_t> populations(params().rules.highest_state());
    for_each_living(now_, rect, [&](int, int, int state) { ++populations[state - 1]; });
    populations.resize(params().rules.size());
    return populations;
  }

 private:
  /// For three generations, in vectors with room to spare.
  static constexpr int bytes_per_cell = 6 * sizeof(LivingCell);

  void check_room_to_grow() const {
    Rect box;
    std::int64_t cells = 0;
    for (const auto& [y, row] : now_) {
      box = hull(box, {row.front().x, y, row.back().x + 1 - row.front().x, 1});
      cells += std::ssize(row);
    }
    checked_clearance(box, params().size);
    check_memory(bytes_per_cell * cells, "the unbounded world");
  }

  LivingRow next_row(int y, std::vector<std::uint64_t>& by_state) const {
    std::vector<int> near_life;
    for_each_living(now_, {params().range().x, y - 1, max_range, 3}, [&](int x, int, int) {
      near_life.insert(near_life.end(), {x - 1, x, x + 1});
    });
    std::ranges::sort(near_life);
    near_life.erase(std::unique(near_life.begin(), near_life.end()), near_life.end());

    LivingRow row;
    for (const int x : near_life) {
      std::array<int, 9> at{};
      for_each_living(now_, {x - 1, y - 1, 3, 3},
                      [&](int cell_x, int cell_y, int state) { at.at(3 * (cell_y - y + 1) + cell_x - x + 1) = state; });
      const int next =
          reference::normal_step(params().rules, at[4], {at[0], at[1], at[2], at[3], at[5], at[6], at[7], at[8]});
      if (next != 0) row.push_back({x, next});
      ++by_state[next];
    }
    return row;
  }

  Seconds slice_;
  LivingRows now_;
  LivingRows before_;
};

}  // namespace

std::unique_ptr<Engine> make_unbounded_reference(const WorldParams& params, Seconds slice) {
  return std::make_unique<UnboundedReference>(params, slice);
}

}  // namespace warlife
