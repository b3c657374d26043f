// The cpu engine: two copies of the world, and passes from one into the other.
//
// Each copy is a TileStore, in which a tile has only the planes that its own factions need. A pass makes up to 24
// generations, in four steps:
//
// 1. Tiles says which tiles can change.
// 2. plan_blocks() groups those into blocks, each with the palette of the factions that can matter in it.
// 3. PaletteKernels finds a kernel for each palette.
// 4. The threads take blocks from a queue, and a BlockStepper takes each through all the generations in its own cache.
//
// The source copy is never written, so a pass can be given up between any two blocks and the world is still whole.
// Now and then, and before the world is saved, windows of a pass are audited against the reference.

#include "engine/cpu/cpu_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/access.hpp"
#include "core/cells/squares.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "core/os/thread_pool.hpp"
#include "core/random/fill.hpp"
#include "engine/audit.hpp"
#include "engine/comparison.hpp"
#include "engine/cpu/audit_places.hpp"
#include "engine/cpu/block_planner.hpp"
#include "engine/cpu/block_stepper.hpp"
#include "engine/cpu/palette_kernels.hpp"
#include "engine/cpu/pixel_sums.hpp"
#include "engine/cpu/store/tile_store.hpp"
#include "engine/cpu/vector_ops.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace cpu {
namespace {

// Deep passes save trips to memory, which is what limits one faction. Shallow ones waste less on halos.
constexpr int single_depth = 24;
constexpr int mixed_depth = 12;

/// From here on, rolling takes longer than stepping.
constexpr double dense_hits_per_cell = 0.005;

constexpr int most_audits_of_a_pass = 4 * window_kinds;

/// The cells are left out: their memory is taken as they come.
void check_room(Size size, const BlockFormats& formats, int threads) {
  const TileGrid grid(size, formats.mixed.tile);
  constexpr std::int64_t stack_bytes = 8 << 20;
  constexpr std::int64_t compiler_bytes = 16 << 20;
  check_world_memory(2 * TileStore::bytes(grid) + Tiles::bytes(grid) + threads * BlockStepper::bytes(formats) +
                         (threads - 1) * stack_bytes + compiler_bytes,
                     size);
}

class CpuEngine final : public Engine {
 public:
  CpuEngine(const WorldParams& params, const BlockFormats& formats, int threads, Tuning tuning,
            std::shared_ptr<PaletteKernels> kernels)
      : Engine(params),
        formats_(formats),
        tuning_(std::move(tuning)),
        depth_(params.rules.highest_state() == 1 ? single_depth : mixed_depth),
        grid_(params.size, formats.mixed.tile),
        planes_(formats.mixed.words * grid_.tile.height, 2 * grid_.size.area() * planes_for(params.rules), params.size,
                tuning_.noise),
        now_(grid_, planes_),
        other_(grid_, planes_),
        tiles_(grid_),
        kernels_(std::move(kernels)),
        auditor_(tuning_.audit_share),
        pool_(threads) {
    steppers_.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) steppers_.emplace_back(formats);
    follow_rules();
  }

  [[nodiscard]] std::string device() const override {
    return fmt::format("{}, {}, {} thread{}", processor_name(), cpu::describe(formats_.mixed.instructions),
                       pool_.threads(), pool_.threads() == 1 ? "" : "s");
  }

  void set_rules(const RuleSet& rules) override {
    auditor_.before_change_of(params().rules);
    Engine::set_rules(rules);
    follow_rules();
  }

  [[nodiscard]] std::unique_ptr<Engine> make_sibling(Size size) const override {
    check_room(size, formats_, pool_.threads());
    return std::make_unique<CpuEngine>(params_with(size), formats_, pool_.threads(), tuning_, kernels_);
  }

  void prepare(std::int64_t generations) override {
    if (generations == 0) return;
    const double cells = static_cast<double>(generations) * static_cast<double>(params().size.area());
    kernels_->stay_quick_until(cells > 1e10 ? 0 : params().generation + generations);
    // As if every tile stayed awake with the factions that it has now.
    PaletteKernels::Work work =
        work_of(blocks_for(std::vector<std::uint8_t>(grid_.size.area(), 1), usual_depth()), generations);
    if (work.size() == 1) work.begin()->second = cells;  // a lone faction may spread
    kernels_->prepare(work.empty() ? PaletteKernels::Work{{all_states(params().rules), cells}} : work, pool_);
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    const std::int64_t end = params().generation + generations;
    const auto slice = std::chrono::duration_cast<Clock::duration>(tuning_.slice);
    auto deadline = Clock::now() + slice;
    std::vector<std::uint64_t> populations;
    while (params().generation < end) {
      const auto depth = static_cast<int>(std::min<std::int64_t>(usual_depth(), end - params().generation));
      const Pass pass{params(), tuning_, hits_, depth, kernels_->closed(0) != 0, now_, other_, tiles_};
      try {
        begin(pass);
        auto kernels = kernels_->choose(work_of(blocks_, depth), params().generation + depth);
        kernels[0] = {};
        const ThreadPool::Task task = [&](std::size_t block, int thread) {
          step_block(pass, blocks_[block].tiles, kernels.at(blocks_[block].palette), thread);
        };
        for (bool is_finished = false; !is_finished;) {
          const auto start = Clock::now();
          blocks_made_ = pool_.run(blocks_made_, blocks_.size(), task, deadline);
          auditor_.worked(Clock::now() - start);
          is_finished = blocks_made_ == blocks_.size();
          if (is_finished) finish(pass, populations);
          if (Clock::now() < deadline) continue;
          if (!on_slice(std::exchange(populations, {}))) {
            if (!is_finished) give_up(blocks_made_);
            return;
          }
          deadline = Clock::now() + slice;
        }
      } catch (...) {
        give_up(blocks_.size());
        on_slice(populations);
        throw;
      }
    }
    on_slice(populations);
  }

  void audit() const override { audit_windows(window_kinds); }

  void check_room_for(const Fill& fill, Size part, int factions) const override {
    if (fill.density == 0) return;
    // Territories are large, so only a few of their tiles have more than one faction.
    const double planes = fill.layout == Layout::mixed ? planes_for(factions) : std::min(1.1, 1.0 * factions);
    const auto tiles = static_cast<double>(TileGrid(part, grid_.tile).size.area());
    const double bytes = 2 * planes * tiles * static_cast<double>(grid_.tile.area()) / 8;
    check_world_memory(static_cast<std::int64_t>(bytes) - planes_.bytes(), part);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    check_room_for(fill, params().size, factions);
    const FillPlan plan(fill, seed, params().world_size(), factions);
    auditor_.forget();
    tiles_.touch(Rect::of(params().size));
    pool_.run(0, grid_.size.height, [&](std::size_t tile_row, int) {
      const Rect rows = grid_.cells({0, static_cast<int>(tile_row), grid_.size.width, 1});
      Patch cells(fill.density == 0 ? Size{} : rows.size(), factions);
      for (int y = 0; y < cells.size().height; ++y) fill_row(plan, params().world_row(rows.y + y), cells, y);
      const PlaneView view = PlaneView::of(cells, fill.density == 0 ? 0 : all_factions(factions));
      grid_.for_each_tile(rows,
                          [&](int column, int row, Rect part) { now_.write(column, row, view.moved(part.x / 64, 0)); });
    });
  }

  void write(Point corner, const Patch& cells) override {
    const Rect rect{corner.x, corner.y, cells.size().width, cells.size().height};
    auditor_.before_edit(rect);
    tiles_.touch(rect);
    // Each tile can grow by no more planes than the rules have. Small edits then cannot fail halfway.
    const std::int64_t touched =
        std::int64_t{rect.width / grid_.tile.width + 2} * (rect.height / grid_.tile.height + 2);
    planes_.reserve(std::min<std::int64_t>(touched * planes_for(params().rules), 1024));
    grid_.for_each_tile(rect, [&](int column, int row, Rect part) {
      const Rect whole = grid_.cells({column, row, 1, 1});
      Patch tile = part == whole ? Patch(whole.size(), params().rules.highest_state()) : read(whole);
      copy_cells(cells, {part.x - rect.x, part.y - rect.y, part.width, part.height}, tile,
                 {part.x - whole.x, part.y - whole.y});
      now_.write(column, row, PlaneView::of(tile, all_states(params().rules)));
    });
  }

  void copy_cells_of(const Engine& other) override {
    const auto* twin = dynamic_cast<const CpuEngine*>(&other);
    if (twin == nullptr || twin->grid_.tile != grid_.tile) return Engine::copy_cells_of(other);
    tiles_.touch(Rect::of(params().size));
    now_.copy_tiles_of(twin->now_);
  }

  [[nodiscard]] Patch read(Rect rect) const override { return now_.read(rect, params().rules.highest_state()); }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    return summarise_rows(rect, scale, states, scale, 0);
  }

  [[nodiscard]] std::vector<std::uint8_t> holders(Rect rect) const override {
    const std::int64_t columns = ceil_div(rect.width, ground_side);
    std::vector<std::uint8_t> found(columns * ceil_div(rect.height, ground_side));
    pool_.run(0, rect.empty() ? 0 : ceil_div(rect.height, most_tile_rows), [&](std::size_t item, int) {
      const int above = static_cast<int>(item) * most_tile_rows;
      find_holders(now_, fighters_of(params().rules),
                   {rect.x, rect.y + above, rect.width, std::min(most_tile_rows, rect.height - above)},
                   &found[above / ground_side * columns], columns);
    });
    return found;
  }

  [[nodiscard]] std::vector<Shade> preview(Rect rect, int scale, int levels) const override {
    constexpr int sampled_rows = 4;
    if (scale < least_preview_scale) return shade(rect, scale, levels);
    std::vector<Shade> shades;
    append_shades(summarise_rows(rect, scale, params().rules.size(), sampled_rows, rows_ahead()), rect.size(), scale,
                  levels, shades);
    return shades;
  }

  [[nodiscard]] int rows_ahead() const override {
    if (!is_under_way_ || blocks_made_ == blocks_.size()) return 0;
    return round_down(blocks_[blocks_made_].tiles.y, formats_.single.largest.height) * grid_.tile.height;
  }

 private:
  /// Counts only so many of the rows under each pixel, and takes the others to be like them. The world's first
  /// `rows_ahead` are taken from the other copy.
  [[nodiscard]] Summary summarise_rows(Rect rect, int scale, int states, int most_rows, int rows_ahead) const {
    Summary summary = blank_summary(rect, scale, states);
    if (rect.empty()) return summary;
    pool_.run(0, summary.size().height, [&](std::size_t item, int) {
      const int row = static_cast<int>(item);
      const PixelRow pixels{Access::pixel(summary, 0, row), rect.x, scale, states};
      const int top = rect.y + row * scale;
      const int rows = std::min(scale, rect.bottom() - top);
      const bool is_ahead = top + rows <= rows_ahead;
      tiles_.for_each_used_part({rect.x, top, rect.width, std::min(rows, most_rows)}, [&](Rect part) {
        summarise_part(is_ahead ? other_ : now_, is_ahead ? now_ : other_, part, pixels);
      });
      if (rows <= most_rows) return;
      for (std::uint32_t& value : std::span(pixels.values, summary.size().width * (pixels.factions + 1)))
        value = value * rows / most_rows;
    });
    return summary;
  }

  [[nodiscard]] int usual_depth() const {
    return std::min(tuning_.depth != 0 ? tuning_.depth : depth_, grid_.tile.height);
  }

  /// Nothing is compiled yet: the next pass does that, in PaletteKernels::choose().
  void follow_rules() {
    tiles_.forget();
    kernels_->set_rules(params().rules);
    hits_ = PassHits(params().rules, grid_, tuning_);
  }

  /// Before a pass, so that they are computed, and after it, since the next pass will not repeat it there.
  void touch_rare_hits() {
    for (const Point hit : hits_.rare_hits()) tiles_.touch({hit.x, hit.y, 1, 1});
  }

  std::vector<PlannedBlock> blocks_for(std::span<const std::uint8_t> awake, int depth) {
    const FactionSet all = all_states(params().rules);
    const bool has_palettes = tuning_.palettes.value_or(true) && kernels_->closed(hits_.everywhere()) != all;
    const BlockLimits limits{
        grid_.size,
        {std::min(formats_.mixed.largest.width, formats_.single.largest.width), formats_.single.largest.height},
        formats_.mixed.largest.height,
        depth};
    const bool by_sides = tuning_.takes(Shortcut::palette_sides);
    std::vector<PlannedBlock> blocks = plan_blocks(limits, awake, [&](int column, int row) {
      if (!has_palettes) return all;
      return kernels_->closed(now_.factions_around(column, row, by_sides, depth) |
                              hits_.near(grid_.index(column, row)));
    });
    for (PlannedBlock& block : blocks) block.palette = kernels_->closed(block.palette);
    return blocks;
  }

  [[nodiscard]] PaletteKernels::Work work_of(const std::vector<PlannedBlock>& blocks, std::int64_t generations) const {
    PaletteKernels::Work work;
    for (const PlannedBlock& block : blocks) {
      if (block.palette != 0)
        work[block.palette] +=
            static_cast<double>(grid_.cells(block.tiles).size().area()) * static_cast<double>(generations);
    }
    return work;
  }

  void begin(const Pass& pass) {
    blocks_.clear();
    blocks_made_ = 0;
    is_under_way_ = true;
    auditor_.begin_pass(params().generation, pass.depth);
    for (BlockStepper& stepper : steppers_) stepper.begin_pass(pass.depth, params().rules.size());
    hits_.begin_pass(params(), grid_, pass.depth, pool_);
    touch_rare_hits();
    const bool may_sleep = tuning_.takes(Shortcut::empty_tiles) && hits_.everywhere() == 0;
    const Tiles::PassRules rules{.depth = pass.depth,
                                 .factions = params().rules.size(),
                                 .may_repeat = may_sleep && tuning_.takes(Shortcut::repeating_tiles),
                                 .empty_stays_empty = may_sleep && !pass.has_births_from_nothing,
                                 .wakes_by_sides = tuning_.takes(Shortcut::changed_sides)};
    blocks_ = blocks_for(tiles_.plan(rules), pass.depth);
    choose_next_depth(blocks_);
  }

  /// A change of depth wakes every tile with life, so there is a margin between the two thresholds.
  void choose_next_depth(const std::vector<PlannedBlock>& blocks) {
    double in_single = 0;
    double in_all = 0;
    for (const PlannedBlock& block : blocks) {
      const double cost = static_cast<double>(block.tiles.size().area()) * relative_cost(block.palette);
      in_all += cost;
      in_single += std::popcount(block.palette) == 1 ? cost : 0;
    }
    if (in_all < 0.25 * static_cast<double>(grid_.size.area())) return;  // most of the world sleeps
    if (in_single > 0.3 * in_all) depth_ = single_depth;
    if (in_single < 0.1 * in_all) depth_ = mixed_depth;
  }

  void step_block(const Pass& pass, Rect tiles, PaletteKernel kernel, int thread) {
    // A single faction's block is too tall for the kernel of all factions, which may have to stand in for its own.
    const int most_rows = kernel.kernel != nullptr ? kernel.kernel->format.largest.height : tiles.height;
    for (int top = tiles.y; top < tiles.bottom(); top += most_rows)
      steppers_[thread].step(pass, intersection(tiles, {tiles.x, top, tiles.width, most_rows}), kernel);
  }

  /// Drops the pass, which may have written the first so many blocks into the other copy.
  void give_up(std::size_t begun) {
    is_under_way_ = false;
    tiles_.forget();
    for (const PlannedBlock& block : std::span(blocks_).first(begun)) tiles_.abandon(block.tiles);
  }

  /// Each window is of the next kind.
  void audit_windows(int count) const {
    const int highest_state = params().rules.highest_state();
    const bool has_ended = auditor_.has_pass_ended();
    const LatestPass pass{has_ended ? other_ : now_, has_ended ? now_ : other_, std::span(blocks_).first(blocks_made_),
                          has_ended || (is_under_way_ && blocks_made_ == blocks_.size()), highest_state};
    const auto choose = [&](std::minstd_rand& random) {
      std::vector<Rect> windows(count);
      for (Rect& window : windows) {
        windows_audited_ = (windows_audited_ + 1) % window_kinds;
        window = draw_window(pass, windows_audited_, random);
      }
      return windows;
    };
    const auto difference = auditor_.audit_pass(
        params(), [&](Rect rect) { return now_.read(rect, highest_state); },
        [&](Rect rect) { return other_.read(rect, highest_state); }, choose);
    if (difference) {
      throw RunError(
          fmt::format("the world failed its audit on {}: {}. warlife or the machine is faulty; choose another engine",
                      device(), to_string(*difference)));
    }
  }

  /// Audits come first, so that a pass which fails one is never part of the world.
  void finish(const Pass& pass, std::vector<std::uint64_t>& populations) {
    for (int audits = 0; audits < most_audits_of_a_pass && auditor_.is_due(); ++audits) audit_windows(1);
    std::vector<const PassCounts*> counts;
    counts.reserve(steppers_.size());
    for (const BlockStepper& stepper : steppers_) counts.push_back(&stepper.pass_counts());
    const std::vector<std::uint64_t> rows = tiles_.finish(counts);
    populations.insert(populations.end(), rows.begin(), rows.end());
    touch_rare_hits();
    std::swap(now_, other_);
    auditor_.end_pass();
    is_under_way_ = false;
    count_generations(pass.depth);
  }

  BlockFormats formats_;
  Tuning tuning_;
  int depth_;
  TileGrid grid_;
  PlanePool planes_;
  TileStore now_;
  TileStore other_;  ///< The generation that the last pass started from, until the next pass writes over it.
  Tiles tiles_;
  PassHits hits_;
  std::vector<BlockStepper> steppers_;
  std::shared_ptr<PaletteKernels> kernels_;
  std::vector<PlannedBlock> blocks_;  ///< Of the latest pass,
  std::size_t blocks_made_ = 0;       ///< and how many of them it has stepped.
  bool is_under_way_ = false;
  mutable Auditor auditor_;
  mutable int windows_audited_ = 0;
  mutable ThreadPool pool_;
};

std::shared_ptr<const Kernel> compile_kernel(WorldParams world, const BlockFormat& format, const Tuning& tuning,
                                             Effort effort) {
  auto kernel = std::make_shared<const Kernel>(tuning.circuit(world.rules, effort), format);
  const auto make = [&](const WorldParams& small) {
    Tuning only_this;
    only_this.palettes = false;
    only_this.effort = Effort::quick;
    only_this.audit_share = 0;
    return std::make_unique<CpuEngine>(
        small, BlockFormats{format, format}, 1, only_this,
        std::make_shared<PaletteKernels>([&](const RuleSet&, Effort) { return kernel; }, only_this));
  };
  // The kernel knows nothing of chances, and large tables of rolls would only slow its check.
  for (int number = 1; number <= world.rules.size(); ++number) world.rules.faction(number).spontaneous = 0;
  const Size size{format.tile.width + 21, 24};  // a whole column and a ragged one
  check_kernel(make, world, size, Rect::of(size), {1, 2});
  return kernel;
}

}  // namespace
}  // namespace cpu

std::unique_ptr<Engine> make_cpu_engine(const WorldParams& params, int threads, const Tuning& tuning) {
  using namespace cpu;
  if (threads == 0) threads = available_processors();
  const InstructionSet instructions = tuning.instructions.value_or(supported_instruction_sets().front());
  const BlockFormats formats{{instructions, params.size, 1, threads, tuning},
                             {instructions, params.size, planes_for(params.rules), threads, tuning,
                              hits_per_cell(params.rules) > dense_hits_per_cell}};
  check_room(params.size, formats, threads);
  const auto compile = [=](const RuleSet& rules, Effort effort) {
    WorldParams world = params;
    world.rules = rules;
    const BlockFormat& format = rules.highest_state() == 1 ? formats.single : formats.mixed;
    const auto anew = [&] { return compile_kernel(world, format, tuning, effort); };
    return tuning.on_circuit ? anew() : cached_kernel(rules, format, effort, anew);
  };
  return std::make_unique<CpuEngine>(params, formats, threads, tuning,
                                     std::make_shared<PaletteKernels>(compile, tuning));
}

}  // namespace warlife
