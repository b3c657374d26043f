// An unbounded world, kept on a grid with dead edges.
//
// The living cells fall into islands: rectangles with a margin of empty cells, packed side by side on the grid. The
// space between them is not stored at all.
//
//     the world                          the grid
//     +---+
//     | A |                +-+           +---+-+
//     +---+                |B|           | A |B|
//                          +-+           +---+-+
//
// Life moves at most one cell a generation, so the grid steps just as the world would for as many generations as the
// narrowest margin is wide. Then the engine looks where the cells have got to. If some are near a shore, it finds new
// islands and copies the cells to a new grid.

#include "engine/unbounded/unbounded_engine.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/random/fill.hpp"
#include "engine/engine.hpp"

namespace warlife {
namespace {

/// The fewest generations between two looks. The depth of every pass divides it, so looking shortens none.
constexpr int stride = 240;

/// Adds plots to a list in reading order, joining them to the last if they touch it.
void add_plots(Rect plots, std::vector<Rect>& list) {
  if (list.empty() || list.back().y != plots.y || plots.x > list.back().right() || plots.x < list.back().x)
    return list.push_back(plots);
  list.back() = hull(list.back(), plots);
}

/// The plots in which a patch at this corner has living cells.
std::vector<Rect> living_plots(Point corner, const Patch& cells) {
  std::vector<Rect> plots;
  for (int y = 0; y < cells.size().height;) {
    const int top = y;
    Patch any({cells.size().width, 1}, 1);
    do {
      for (int plane = 0; plane < Planes::count(cells); ++plane) {
        const std::uint64_t* row = Planes::row(cells, y, plane);
        std::transform(row, row + Planes::row_words(cells), Planes::row(any, 0, 0), Planes::row(any, 0, 0),
                       std::bit_or{});
      }
    } while (++y < cells.size().height && (corner.y + y) % plot_side != 0);
    for_each_run(any, 0, [&](int x, int length, int) {
      add_plots(whole_plots({corner.x + x, corner.y + top, length, 1}), plots);
    });
  }
  return plots;
}

/// Cuts a range where the first pixel ends, so that each piece lies within one pixel or starts where one does.
template <class Visitor>
void for_each_aligned_piece(int start, int end, int pixels_start, int scale, Visitor visit) {
  const int cut = std::min(end, pixels_start + round_up(start - pixels_start, scale));
  if (cut > start) visit(start, cut - start);
  if (end > cut) visit(cut, end - cut);
}

class UnboundedEngine final : public Engine {
 public:
  UnboundedEngine(const WorldParams& params, std::unique_ptr<Engine> grid) : Engine(params), grid_(std::move(grid)) {}

  [[nodiscard]] std::string device() const override { return grid_->device(); }
  [[nodiscard]] std::string kernel_shape() const override { return grid_->kernel_shape(); }

  void set_rules(const RuleSet& rules) override {
    grid_->set_rules(rules);
    Engine::set_rules(rules);
  }

  void set_clock(std::int64_t generation, std::uint64_t seed) override {
    grid_->set_clock(generation, seed);
    Engine::set_clock(generation, seed);
    prepared_until_ = 0;
  }

  void prepare(std::int64_t generations) override {
    prepared_until_ = params().generation + generations;
    grid_->prepare(generations);
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    const std::int64_t end = params().generation + generations;
    bool go_on = true;
    const SliceHandler follow = [&](std::span<const std::uint64_t> populations) {
      count_generations(grid_->params().generation - params().generation);
      occupied_.reset();
      return go_on = on_slice(populations) && go_on;
    };
    while (go_on && params().generation < end) {
      if (safe_until_ < std::min(end, params().generation + stride)) make_room();
      const std::int64_t safe = safe_until_ - params().generation;
      grid_->advance(std::min(end - params().generation, safe < stride ? safe : safe - safe % stride), follow);
    }
  }

  void audit() const override { grid_->audit(); }

  void check_room_for(const Fill& fill, Size part, int factions) const override {
    grid_->check_room_for(fill, part, factions);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    const Rect frame = Rect::of(params().size);
    const FillPlan plan(fill, seed, frame.size(), factions);
    move_to(fill.density == 0 ? std::vector<Rect>{} : std::vector{whole_plots(frame)},
            [&](Engine& grid, const std::vector<Island>& islands) {
              if (islands.empty()) return;
              grid.check_room_for(fill, frame.size(), factions);
              for_each_row_range(frame, [&](Rect row_range) {
                Patch cells(row_range.size(), factions);
                for (int y = 0; y < row_range.height; ++y) fill_row(plan, row_range.y + y, cells, y);
                grid.write(islands[0].on_grid(row_range).corner(), cells);
              });
            });
  }

  void write(Point corner, const Patch& cells) override {
    find_islands_for(living_plots(corner, cells));
    occupied_.reset();
    safe_until_ = 0;
    const Rect rect{corner.x, corner.y, cells.size().width, cells.size().height};
    for_each_island_part(rect, [&](const Island& island, Rect part) {
      const Point place = island.on_grid(part).corner();
      if (part == rect) return grid_->write(place, cells);
      grid_->write(place, crop(cells, moved(part, {-rect.x, -rect.y})));
    });
  }

  void lay(Point corner, const SparsePatch& cells, Placement::Mode mode) override {
    if (mode != Placement::Mode::erase) {
      check_room_for_plots(Sparse::of(cells).spread.plots);
      std::vector<Rect> needed = occupied_plots(cells);
      for (Rect& plots : needed) plots = whole_plots(moved(plots, corner));
      find_islands_for(needed);
    }
    Engine::lay(corner, cells, mode);
  }

  void copy_cells_of(const Engine& other) override {
    if (const std::optional<Spread> spread = other.tree_spread()) check_room_for_plots(spread->plots);
    std::vector<Rect> needed = other.occupied_regions(params().range());
    std::ranges::transform(needed, needed.begin(), whole_plots);
    find_islands_for(needed);
    Engine::copy_cells_of(other);
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    if (const Island* island = island_of(rect, islands_)) return grid_->read(island->on_grid(rect));
    Patch cells(rect.size(), params().rules.highest_state());
    for_each_island_part(rect, [&](const Island& island, Rect part) {
      copy_cells(grid_->read(island.on_grid(part)), Rect::of(part.size()), cells, {part.x - rect.x, part.y - rect.y});
    });
    return cells;
  }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    Summary summary = blank_summary(rect, scale, states);
    for_each_island_part(rect, [&](const Island& island, Rect part) {
      for_each_aligned_piece(part.y, part.bottom(), rect.y, scale, [&](int top, int height) {
        for_each_aligned_piece(part.x, part.right(), rect.x, scale, [&](int left, int width) {
          Summary piece = grid_->count_states(island.on_grid({left, top, width, height}), scale, states);
          for (int y = 0; y < piece.size().height; ++y) {
            const std::uint32_t* values = Access::pixel(piece, 0, y);
            std::uint32_t* sums = Access::pixel(summary, (left - rect.x) / scale, (top - rect.y) / scale + y);
            std::transform(values, values + piece.size().width * (states + 1), sums, sums, std::plus{});
          }
        });
      });
    });
    return summary;
  }

  [[nodiscard]] std::vector<Shade> shade(Rect rect, int scale, int levels) const override {
    const Island* island = island_of(rect, islands_);
    return island != nullptr ? grid_->shade(island->on_grid(rect), scale, levels) : Engine::shade(rect, scale, levels);
  }

  [[nodiscard]] std::vector<Rect> occupied_regions(Rect /*within*/) const override {
    std::vector<Rect> regions = occupied();
    for (Rect& region : regions) region = intersection(region, params().range());
    return regions;
  }

  [[nodiscard]] std::vector<std::uint64_t> count_in(Rect rect) const override {
    if (rect == params().range()) return grid_->count();
    std::vector<std::uint64_t> populations(params().rules.size());
    for_each_island_part(rect, [&](const Island& island, Rect part) {
      std::ranges::transform(populations, grid_->count_in(island.on_grid(part)), populations.begin(), std::plus{});
    });
    return populations;
  }

 private:
  /// A grid has two copies of at least a quarter of each plot.
  static void check_room_for_plots(std::int64_t plots) try {
    check_memory(plots * (plot_side * plot_side / 16), "the pattern, on an engine other than hash,");
  } catch (const InputError& error) {
    throw OutOfMemory(error.what());
  }

  void find_islands_for(const std::vector<Rect>& needed) {
    if (!std::ranges::all_of(needed, [&](Rect plots) { return island_of(plots, islands_) != nullptr; })) repack(needed);
  }

  static const Island* island_of(Rect rect, const std::vector<Island>& islands) {
    const auto found = std::ranges::find_if(islands, [&](const Island& island) { return island.cells.contains(rect); });
    return found == islands.end() ? nullptr : &*found;
  }

  template <class Visitor>
  void for_each_island_part(Rect rect, Visitor visit) const {
    for (const Island& island : islands_) {
      if (const Rect part = intersection(rect, island.cells); !part.empty()) visit(island, part);
    }
  }

  /// The plots that have living cells, in runs along their rows. No run passes from one island to another.
  const std::vector<Rect>& occupied() const {
    if (occupied_) return *occupied_;
    std::vector<Rect> all;
    const Summary summary =
        grid_->count_states(Rect::of(grid_->params().size), plot_side, params().rules.highest_state());
    for (const auto& [cells, place] : islands_) {
      std::vector<Rect> own;
      for (int y = 0; y < cells.height; y += plot_side) {
        for (int x = 0; x < cells.width; x += plot_side) {
          const auto counts = summary.counts((place.x + x) / plot_side, (place.y + y) / plot_side);
          if (std::ranges::any_of(counts, std::identity{}))
            add_plots({cells.x + x, cells.y + y, plot_side, plot_side}, own);
        }
      }
      all.insert(all.end(), own.begin(), own.end());
    }
    return occupied_.emplace(std::move(all));
  }

  /// The fewest empty cells between an occupied plot and the side of its island.
  [[nodiscard]] int narrowest_margin() const {
    int least = max_range;
    for (const Rect plots : occupied()) least = std::min(least, clearance(plots, island_of(plots, islands_)->cells));
    return least;
  }

  /// Makes the next generation safe, and as many more as can be.
  void make_room() {
    if (narrowest_margin() < stride) {
      repack({});
      if (prepared_until_ > params().generation) grid_->prepare(prepared_until_ - params().generation);
    }
    int in_range = max_range;
    for (const Rect plots : occupied()) in_range = std::min(in_range, clearance(plots, params().range()));
    if (in_range < stride) in_range = checked_clearance(living_box({}), params().size);
    safe_until_ = params().generation + std::min(in_range, narrowest_margin());
  }

  /// Moves the cells to new islands, which also hold the `needed` plots.
  void repack(std::vector<Rect> needed) {
    std::vector<Rect> kept = occupied();
    needed.insert(needed.end(), kept.begin(), kept.end());
    move_to(std::move(needed), [&](Engine& grid, const std::vector<Island>& islands) {
      for (const Rect plots : kept) {
        const Island& island = *island_of(plots, islands);
        for_each_row_range(plots,
                           [&](Rect row_range) { grid.write(island.on_grid(row_range).corner(), read(row_range)); });
      }
    });
    occupied_ = std::move(kept);
  }

  /// Replaces the grid by one with islands for these plots, once `populate` has given it its cells.
  void move_to(std::vector<Rect> plots, const std::function<void(Engine&, const std::vector<Island>&)>& populate) {
    Packing packing = pack_islands(std::move(plots));
    try {
      std::unique_ptr<Engine> grid = grid_->make_sibling(checked_size(packing.grid.x, packing.grid.y));
      populate(*grid, packing.islands);
      grid_ = std::move(grid);
    } catch (const InputError& error) {
      throw OutOfMemory(
          std::string("the unbounded world has outgrown its grid, and only the hash engine may hold it: ") +
          error.what());
    } catch (const std::bad_alloc&) {
      throw OutOfMemory("the unbounded world has outgrown the memory");
    }
    islands_ = std::move(packing.islands);
    occupied_.reset();
    safe_until_ = 0;
  }

  std::unique_ptr<Engine> grid_;
  std::vector<Island> islands_;
  mutable std::optional<std::vector<Rect>> occupied_;  ///< Known until the cells change.
  std::int64_t safe_until_ = 0;                        ///< No cell can leave its island before this generation.
  std::int64_t prepared_until_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_unbounded_engine(
    const WorldParams& params, const std::function<std::unique_ptr<Engine>(const WorldParams&)>& make_grid) {
  // Kernels are shaped for the first grid's size, so it has one that suits both small and large grids.
  WorldParams grid = params;
  grid.size = {4096, 4096};
  grid.edges = Edges::dead;
  return std::make_unique<UnboundedEngine>(params, make_grid(grid));
}

// Islands are found by cutting along every band of empty columns or rows that is two margins wide, again and again.
// They are then put on shelves, the tallest first.

namespace {

/// Sorts the rectangles along one axis, and returns the groups that gaps along it part them into.
std::vector<std::span<Rect>> cut_at_gaps(std::span<Rect> rects, int Rect::*start, int Rect::*length, int gap) {
  std::ranges::sort(rects, {}, start);
  std::vector<std::span<Rect>> groups;
  std::size_t first = 0;
  int end = rects[0].*start;
  for (std::size_t index = 0; index < rects.size(); ++index) {
    if (rects[index].*start >= end + gap) {
      groups.push_back(rects.subspan(first, index - first));
      first = index;
    }
    end = std::max(end, rects[index].*start + rects[index].*length);
  }
  groups.push_back(rects.subspan(first));
  return groups;
}

std::vector<Island> find_islands(std::span<Rect> occupied, int margin) {
  std::vector<Island> islands;
  for (std::vector<std::span<Rect>> open = {occupied}; !open.empty();) {
    const std::span<Rect> group = open.back();
    open.pop_back();
    auto parts = cut_at_gaps(group, &Rect::x, &Rect::width, 2 * margin);
    if (parts.size() == 1) parts = cut_at_gaps(group, &Rect::y, &Rect::height, 2 * margin);
    if (parts.size() > 1) {
      open.insert(open.end(), parts.begin(), parts.end());
      continue;
    }
    Rect box;
    for (const Rect rect : group) box = hull(box, rect);
    islands.push_back({{box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin}, {}});
  }
  return islands;
}

}  // namespace

Packing pack_islands(std::vector<Rect> occupied) {
  // A large world takes long to copy, so it gets a wider margin and is copied less often.
  double plots_area = 0;
  for (const Rect rect : occupied) plots_area += static_cast<double>(rect.size().area());
  const int margin = plot_side * std::max(3, static_cast<int>(std::sqrt(plots_area) / 8 / plot_side));
  if (occupied.empty()) return {{margin, margin}, {}};
  Packing packing{{}, find_islands(occupied, margin)};
  std::ranges::stable_sort(packing.islands, std::greater{}, [](const Island& island) { return island.cells.height; });
  double area = 0;
  int shelf_width = 0;
  for (const Island& island : packing.islands) {
    area += static_cast<double>(island.cells.size().area());
    shelf_width = std::max(shelf_width, island.cells.width);
  }
  shelf_width = std::max(shelf_width, static_cast<int>(std::sqrt(area)));
  FarPoint next;
  for (Island& island : packing.islands) {
    if (next.x + island.cells.width > shelf_width) next = {0, packing.grid.y};
    island.place = {static_cast<int>(next.x), static_cast<int>(next.y)};
    next.x += island.cells.width;
    packing.grid = {std::max(packing.grid.x, next.x), std::max(packing.grid.y, next.y + island.cells.height)};
  }
  return packing;
}

}  // namespace warlife
