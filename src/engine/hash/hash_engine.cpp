// The hash engine: an unbounded world as one node of a quadtree, which Futures steps by a power of two generations.
//
// A step only adds nodes, so it can be given up at any time, and the world is still as it was. That is how a run stops
// at once, and how the memory is bounded: a step that reaches the bound is given up, the nodes that the world does not
// need are dropped, and a shorter step is tried.
//
// A jump starts with short steps and doubles them. That costs hardly more than one long step, since it works out the
// same futures, and it gives progress to show and generations to stop at.

#include "engine/hash/hash_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "core/access.hpp"
#include "core/cells/sparse.hpp"
#include "core/cells/squares.hpp"
#include "core/cells/tree_edits.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "core/random/fill.hpp"
#include "core/text.hpp"
#include "engine/comparison.hpp"
#include "engine/cpu/vector_ops.hpp"
#include "engine/hash/futures.hpp"
#include "engine/tiered_kernel.hpp"

namespace warlife {
namespace hash {
namespace {

/// The world's node reaches 2^30 cells each way from (0, 0), which takes in the range around any frame.
constexpr int root_level = 31;

constexpr int first_power = 4;
constexpr int most_power = 49;

/// A longer step is doubled only while that pays.
constexpr Seconds long_step{1};

/// The tree's arrays double as they grow, so at its bound it may hold up to three times as much for a moment.
constexpr int share_of_memory = 4;
constexpr std::int64_t most_bytes = std::int64_t{4} << 30;

/// Single generations are seldom met again, so a world that takes them is kept this small if it can be.
constexpr std::int64_t least_collected_bytes = 48 << 20;

Quad centred(NodeId id, int level) {
  return {id, level, {-(std::int64_t{1} << (level - 1)), -(std::int64_t{1} << (level - 1))}};
}

/// What ends a step early.
struct Stopped {};
struct Full {};

class HashEngine final : public Engine {
 public:
  using Kernels = TieredKernel<LeafKernel>;

  HashEngine(const WorldParams& params, Tuning tuning)
      : Engine(params),
        tuning_(std::move(tuning)),
        instructions_(leaf_instructions(tuning_.instructions.value_or(cpu::supported_instruction_sets().front()))),
        tree_(planes_for(params.rules)),
        census_(tree_, params.rules.size()),
        futures_(tree_, [this] { pulse(); }),
        most_bytes_(tuning_.tree_bytes != 0 ? tuning_.tree_bytes
                                            : std::min(most_bytes, available_memory() / share_of_memory)) {
    renew_kernels();
  }

  [[nodiscard]] std::string device() const override {
    return fmt::format("{}, {}", processor_name(), cpu::describe(instructions_));
  }

  void set_rules(const RuleSet& rules) override {
    const bool keeps_futures = same_kernel(rules, params().rules);
    Engine::set_rules(rules);
    if (keeps_futures) return;
    renew_kernels();
    tree_.forget_answers();
    futures_.forget_near_futures();
    census_ = Census(tree_, rules.size());
    power_ = first_power;
  }

  void prepare(std::int64_t generations) override {
    if (generations > 0) leaves();
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override { run(generations, false, on_slice); }
  void jump(std::int64_t generations, const SliceHandler& on_slice) override { run(generations, true, on_slice); }

  [[nodiscard]] std::optional<Spread> tree_spread() const override { return census_.spread(root()); }

  void check_room_for(const Fill& fill, Size part, int factions) const override {
    if (fill.density > 0)
      check_world_memory(SparseBuilder::least_bytes(2.0 * static_cast<double>(part.area()), factions), part);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    check_room_for(fill, params().size, factions);
    const FillPlan plan(fill, seed, params().size, factions);
    SparseBuilder builder(factions);
    for_each_row_range(fill.density > 0 ? Rect::of(params().size) : Rect{}, [&](Rect rows) {
      Patch cells(rows.size(), factions);
      for (int y = 0; y < rows.height; ++y) fill_row(plan, rows.y + y, cells, y);
      builder.add(rows.corner(), cells);
    });
    root_ = placed({}, std::move(builder).finish(params().size));
    power_ = first_power;
  }

  void write(Point corner, const Patch& cells) override { lay(corner, cells, Placement::Mode::replace); }

  void lay(Point corner, const SparsePatch& cells, Placement::Mode mode) override {
    const NodeId laid = placed(corner, cells);
    NodeId kept = root_;
    if (mode == Placement::Mode::replace)
      kept = combined(tree_, root_, cropped(tree_, root(), moved(Rect::of(cells.size()), corner), tree_).id,
                      Combination::erase);
    root_ = combined(tree_, kept, laid, mode == Placement::Mode::erase ? Combination::erase : Combination::overlay);
  }

  void copy_cells_of(const Engine& other) override {
    const Placement living = living_cells_of(other);
    root_ = before_ = placed(living.corner, living.cells);
    std::ignore = census_.populations(root());  // if there is no room for that, the other engine is still there
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    return read_cells(tree_, root(), rect, params().rules.highest_state());
  }
  [[nodiscard]] SparsePatch read_sparse(Rect rect) const override { return Sparse::copy(tree_, root(), rect); }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    Summary summary = blank_summary(rect, scale, states);
    if (rect.empty()) return summary;
    Quadtree seen(tree_.planes());
    Quad now = cropped(tree_, root(), rect, seen);
    const Quad earlier = cropped(tree_, centred(before_, root_level), rect, seen);
    Quad changed = centred(combined(seen, now.id, earlier.id, Combination::difference), root_level);
    // Pixels that are nodes cost nothing but their number, however many cells lie along their sides.
    for (Quad* quad : {&now, &changed}) {
      if (scale >= leaf_side && std::has_single_bit<unsigned>(scale))
        *quad = realigned(seen, *quad, level_for(rect.size()), {rect.x, rect.y});
    }
    std::vector<std::uint64_t> sums(summary.size().area() * (states + 1));
    Census census(seen, states);
    census.add_to_pixels(changed, rect, scale, sums.data(), states + 1);
    census.add_to_pixels(now, rect, scale, sums.data() + 1, states + 1);
    std::ranges::transform(sums, Access::pixel(summary, 0, 0),
                           [](auto sum) { return static_cast<std::uint32_t>(sum); });
    return summary;
  }

  [[nodiscard]] std::vector<std::uint8_t> holders(Rect rect) const override {
    return SquareCounts(read(rect), ground_side, params().rules.size()).holders(fighters_of(params().rules));
  }

  [[nodiscard]] std::vector<Rect> occupied_regions(Rect within) const override {
    return occupied_plots(tree_, root(), intersection(whole_plots(within), params().range()));
  }

  [[nodiscard]] Rect living_box(Rect least) const override { return hull(least, census_.living_box(root())); }

  [[nodiscard]] std::vector<std::uint64_t> count_in(Rect rect) const override {
    if (census_.is_within(root(), rect)) {
      const std::span<const std::uint64_t> populations = census_.populations(root());
      return {populations.begin(), populations.end()};
    }
    std::vector<std::uint64_t> populations = Sparse::of(read_sparse(rect)).populations;
    populations.resize(params().rules.size());
    return populations;
  }

 private:
  [[nodiscard]] Quad root() const { return centred(root_, root_level); }
  [[nodiscard]] std::int64_t bytes() const { return tree_.bytes() + census_.bytes() + futures_.bytes(); }

  /// A root that has only these cells. It may collect, so any other id is taken afterwards.
  NodeId placed(Point corner, const SparsePatch& cells) {
    collect_if_cheap();
    Quad quad = cropped(Sparse::of(cells).tree, Sparse::of(cells).root, Rect::of(cells.size()), tree_);
    quad.corner = {corner.x, corner.y};
    return realigned(tree_, quad, root_level, root().corner).id;
  }

  void renew_kernels() {
    leaves_.reset();
    kernels_ = std::make_unique<Kernels>(tuning_);
    kernels_->set_compiler([world = params(), tuning = tuning_, instructions = instructions_](Effort effort, bool) {
      auto kernel = std::make_shared<const LeafKernel>(tuning.circuit(world.rules, effort), instructions);
      const auto make = [&](const WorldParams& small) {
        Tuning plain;
        plain.instructions = instructions;
        plain.tree_bytes = most_bytes;
        auto engine = std::make_unique<HashEngine>(small, plain);
        engine->kernels_->pin(kernel);
        return engine;
      };
      check_kernel(make, world, {64, 64}, {5, 21, 54, 24}, {1, 1});
      return kernel;
    });
  }

  LeafStepper& leaves() {
    const LeafKernel* const tuned = kernels_->tuned();
    const LeafKernel& kernel = tuned != nullptr ? *tuned : kernels_->quick();
    if (!leaves_ || &leaves_->kernel() != &kernel) leaves_.emplace(kernel, tree_.planes(), tuning_.noise);
    return *leaves_;
  }

  void collect(bool keeps_futures) {
    std::array roots = {root_, before_};
    futures_.forget_near_futures();
    census_ = Census(tree_, params().rules.size());
    tree_.collect(roots, keeps_futures);
    root_ = roots[0];
    before_ = roots[1];
    kept_bytes_ = tree_.bytes();
  }

  void collect_if_cheap() {
    if (bytes() > std::max(least_collected_bytes, 6 * kept_bytes_)) collect(true);
  }

  /// After a step has reached the bound. It began with `bytes_before`.
  void make_room(int power, std::int64_t bytes_before) {
    const bool had_room = std::exchange(has_made_room_, true) || bytes_before <= most_bytes_ / 2;
    collect(true);
    if (tree_.bytes() > most_bytes_ / 4) collect(false);
    if (had_room) power_ = std::max(0, power - 1);
    if ((had_room && power == 0) || tree_.bytes() > most_bytes_ / 2) {
      throw OutOfMemory(
          fmt::format("the unbounded world has outgrown the memory: its tree may take {}", bytes_text(most_bytes_)));
    }
  }

  /// Gives the handler the rows so far.
  void end_slice() {
    if (!(*on_slice_)(std::exchange(rows_, {}))) throw Stopped();
    slice_start_ = Clock::now();
  }

  void pulse() {
    if (Clock::now() - slice_start_ >= tuning_.slice) end_slice();
    if (bytes() > most_bytes_) throw Full();
  }

  /// The root after 2^power generations. Nothing if some cell is by then at the end of the range, or past it, unless
  /// that is the next generation.
  std::optional<NodeId> stepped(int power) {
    // So large that no cell can leave the middle half.
    const int level = std::max(root_level - 1, power) + 3;
    const Quad future = futures_.of(realigned(tree_, root(), level, centred(0, level).corner), power, leaves());
    if (power > 0 && !census_.is_within(future, grown(params().range(), -1))) return std::nullopt;
    return realigned(tree_, future, root_level, root().corner).id;
  }

  /// Takes one step of up to `most` generations, or finds that it must be shorter.
  void try_step(std::int64_t most, bool jumps) {
    checked_clearance(living_box({}), params().size);
    if (!jumps) collect_if_cheap();
    // A step divides what is left, so the short ones come first, while the world is still small.
    const int most_of_tuning = tuning_.depth != 0 ? std::bit_width<unsigned>(tuning_.depth) - 1 : most_power;
    const int power = jumps ? std::min({power_, std::countr_zero<std::uint64_t>(most), most_of_tuning}) : 0;
    const std::int64_t bytes_before = bytes();
    const auto start = Clock::now();
    std::optional<NodeId> next;
    std::span<const std::uint64_t> populations;
    try {
      pulse();
      next = stepped(power);
      if (next) populations = census_.populations(centred(*next, root_level));
    } catch (const Full&) {
      return make_room(power, bytes_before);
    } catch (const InputError& error) {  // a table could not grow
      throw OutOfMemory(error.what());
    }
    if (!next) {
      power_ = power - 1;
      return;
    }
    rows_.insert(rows_.end(), populations.begin(), populations.end());
    before_ = std::exchange(root_, *next);
    has_made_room_ = false;
    count_generations(std::int64_t{1} << power);

    const Seconds time = Clock::now() - start;
    kernels_->worked(time);
    const bool pays = time < std::max(long_step, 1.6 * std::exchange(last_step_, time));
    if (jumps && power == power_ && pays && bytes() - bytes_before < most_bytes_ / 6) ++power_;
    if (jumps) end_slice();
  }

  void run(std::int64_t generations, bool jumps, const SliceHandler& on_slice) {
    const std::int64_t end = params().generation + generations;
    on_slice_ = &on_slice;
    slice_start_ = Clock::now();
    try {
      while (params().generation < end) try_step(end - params().generation, jumps);
    } catch (const Stopped&) {
      return;
    } catch (...) {
      on_slice(std::exchange(rows_, {}));
      throw;
    }
    on_slice(std::exchange(rows_, {}));
  }

  Tuning tuning_;
  InstructionSet instructions_;
  Quadtree tree_;
  NodeId root_ = 0;
  NodeId before_ = 0;  ///< The root before the last step.
  mutable Census census_;
  Futures futures_;
  std::unique_ptr<Kernels> kernels_;
  std::optional<LeafStepper> leaves_;

  std::int64_t most_bytes_;
  std::int64_t kept_bytes_ = 0;  ///< By the last collection.
  int power_ = first_power;      ///< Of the next step of a jump.
  bool has_made_room_ = false;   ///< Since the last step.
  Seconds last_step_{};

  // Of the run under way.
  const SliceHandler* on_slice_ = nullptr;
  Clock::time_point slice_start_;
  std::vector<std::uint64_t> rows_;
};

}  // namespace
}  // namespace hash

std::unique_ptr<Engine> make_hash_engine(const WorldParams& params, const Tuning& tuning) {
  return std::make_unique<hash::HashEngine>(params, tuning);
}

}  // namespace warlife
