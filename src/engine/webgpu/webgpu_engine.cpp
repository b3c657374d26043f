// The webgpu engine: two dense copies of the world on the device, and passes from one into the other.
//
// A slice is some passes, which are sent off together with a read of their tallies. The next slice is sent before that
// read is waited for, so the device is never idle, and the populations come a slice late. Each new kernel is checked on
// small worlds, and now and then a pass is audited.

#include "engine/webgpu/webgpu_engine.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <set>

#include "core/cells/planes.hpp"
#include "core/random/fill.hpp"
#include "engine/audit.hpp"
#include "engine/tiered_kernel.hpp"
#include "engine/webgpu/births.hpp"
#include "engine/webgpu/kernel.hpp"

namespace warlife {
namespace webgpu {
namespace {

constexpr int most_generations_in_a_slice = 1024;
constexpr std::size_t most_kept_kernels = 16;

/// From so many cell updates on, a run repays the tuned kernel.
constexpr double cells_worth_tuning = 2e9;

using Kernels = TieredKernel<Kernel>;

std::shared_ptr<Kernels> kernels_for(const WorldParams& world, const Tuning& tuning);

class WebGpuEngine final : public Engine {
 public:
  /// With `kernels` of its own, its rules cannot change.
  WebGpuEngine(const WorldParams& params, Tuning tuning, std::shared_ptr<Kernels> kernels = nullptr)
      : Engine(params),
        tuning_(std::move(tuning)),
        cells_(params.size, Coding(params.rules)),
        counts_(most_generations_in_a_slice * max_factions),
        kernels_(std::move(kernels)),
        auditor_(tuning_.audit_share) {
    // What only reads the cells must not fail later, when they would have to be moved by it.
    for (const char* name : {"insert", "extract", "summary"}) program(name, Coding(params.rules));
  }

  [[nodiscard]] std::string device() const override { return find_adapter().name; }

  void set_rules(const RuleSet& rules) override {
    for (const char* name : {"insert", "extract", "summary"}) program(name, Coding(rules));
    auditor_.before_change_of(params().rules);
    Engine::set_rules(rules);
    cells_.set_coding(Coding(rules));
    kernels_.reset();
    births_.reset();
    slice_generations_ = 1;
  }

  [[nodiscard]] std::unique_ptr<Engine> make_sibling(Size size) const override {
    return std::make_unique<WebGpuEngine>(params_with(size), tuning_);
  }

  void prepare(std::int64_t generations) override {
    if (generations == 0) return;
    if (static_cast<double>(generations) * static_cast<double>(params().size.area()) > cells_worth_tuning)
      kernels().tune();
    const Kernel* tuned = kernels().tuned();
    if (tuned == nullptr || generations % tuned->shape().depth != 0) kernels().quick();
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    const std::int64_t end = params().generation + generations;
    std::optional<Slice> under_way;
    try {
      for (bool go_on = true; go_on && params().generation < end;) {
        std::optional<Slice> earlier = queue_slice(end - params().generation);
        std::swap(earlier, under_way);
        if (!earlier) continue;
        go_on = on_slice(populations_of(*earlier));
        if (auditor_.is_due()) audit();
      }
    } catch (const EngineUnfit&) {
      if (under_way) on_slice(populations_of(*under_way));
      throw;
    }
    if (under_way) on_slice(populations_of(*under_way));
    if (auditor_.is_due()) audit();
  }

  void audit() const override {
    const auto difference = auditor_.audit_pass(
        params(), [&](Rect rect) { return read(rect); }, [&](Rect rect) { return cells_.read(cells_.other(), rect); },
        [&](std::minstd_rand& random) { return windows_on_seams(params().size, params().size.height, random); });
    if (difference) give_up(faulty_device("the world failed its audit", device(), to_string(*difference)));
  }

  /// The host makes the cells.
  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    auditor_.forget();
    if (fill.density == 0) return cells_.clear();
    const FillPlan plan(fill, seed, params().size, factions);
    for_each_row_range(Rect::of(params().size), [&](Rect rows) {
      Patch part(rows.size(), factions);
      for (int y = 0; y < rows.height; ++y) fill_row(plan, rows.y + y, part, y);
      cells_.write(rows.corner(), part);
    });
  }

  void write(Point corner, const Patch& cells) override {
    auditor_.before_edit(moved(Rect::of(cells.size()), corner));
    cells_.write(corner, cells);
  }

  [[nodiscard]] Patch read(Rect rect) const override { return cells_.read(cells_.now(), rect); }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    Summary summary = blank_summary(rect, scale, states);
    cells_.summarise(rect, scale, summary);
    return summary;
  }

  [[nodiscard]] std::vector<Shade> shade(Rect rect, int scale, int levels) const override {
    if (rect.empty() || !Cells::can_shade(scale)) return Engine::shade(rect, scale, levels);
    std::vector<Shade> shades(pixels_of(rect, scale).area());
    Reading(cells_.shade(rect, scale, levels), std::ssize(shades)).finish(shades.data());
    return shades;
  }

  [[nodiscard]] std::shared_ptr<const DevicePicture> draw(Rect rect, int scale, int levels,
                                                          std::span<const Colour> palette) const override {
    if (rect.empty() || !Cells::can_shade(scale)) return nullptr;
    return draw_shades(cells_.shade(rect, scale, levels), pixels_of(rect, scale), levels, palette);
  }

 private:
  struct Slice {
    Reading tallies;
    int generations;
    Clock::time_point queued;
  };

  static Size pixels_of(Rect rect, int scale) { return {ceil_div(rect.width, scale), ceil_div(rect.height, scale)}; }

  Kernels& kernels() {
    if (!kernels_) kernels_ = kernels_for(params(), tuning_);
    return *kernels_;
  }

  /// All that can fail with the world still sound comes first.
  Slice queue_slice(std::int64_t generations_left) {
    const Kernel* tuned = kernels().tuned();
    const Kernel& kernel = tuned != nullptr && tuned->shape().depth <= generations_left ? *tuned : kernels().quick();
    if (params().rules.has_chance() && !births_) births_.emplace(params());
    const auto start = Clock::now();
    const int depth = kernel.shape().depth;
    const int generations =
        depth * std::max(1, static_cast<int>(std::min<std::int64_t>(slice_generations_, generations_left)) / depth);
    const int factions = params().rules.size();
    counts_.clear(generations * factions);
    for (int made = 0; made < generations; made += depth) {
      auditor_.begin_pass(params().generation, depth);
      kernel.queue_pass(cells_, counts_, made * factions);
      if (births_) births_->add(params(), params().generation + 1, cells_, counts_, made * factions);
      cells_.swap();
      auditor_.end_pass();
      count_generations(depth);
    }
    return {Reading(counts_, generations * factions), generations, start};
  }

  /// Waits for the slice, and sizes the next ones by how long it took.
  std::vector<std::uint64_t> populations_of(const Slice& slice) {
    std::vector<std::uint32_t> tallies(slice.generations * params().rules.size());
    slice.tallies.finish(tallies.data());
    const Seconds time = Clock::now() - std::max(slice.queued, std::exchange(last_finished_, Clock::now()));
    const double growth = std::min(2.0, std::max(tuning_.slice, 3 * round_trip()) / std::max(time, Seconds(1e-6)));
    if (growth < 1 || 2 * slice.generations > slice_generations_)
      slice_generations_ =
          std::clamp(static_cast<int>(std::lround(growth * slice.generations)), 1, most_generations_in_a_slice);
    auditor_.worked(time);
    kernels().worked(time);
    std::vector<std::uint64_t> populations(tallies.begin(), tallies.end());
    tallies_to_populations(populations, params().rules.size());
    return populations;
  }

  Tuning tuning_;
  Cells cells_;
  Buffer counts_;
  std::shared_ptr<Kernels> kernels_;
  std::optional<Births> births_;
  int slice_generations_ = 1;
  Clock::time_point last_finished_;
  mutable Auditor auditor_;
};

Tuning for_checks() {
  Tuning tuning;
  tuning.audit_share = 0;  // every cell is compared
  return tuning;
}

/// Worlds of two sizes, for a driver may get the first right and carry its size over. Each has several strips.
std::shared_ptr<const Kernel> checked_kernel(const WorldParams& world, Effort effort, const Tuning& tuning) {
  auto kernel = std::make_shared<const Kernel>(world, effort, tuning);
  const auto pinned = std::make_shared<Kernels>(tuning);
  pinned->pin(kernel);
  const auto make = [&](const WorldParams& small) {
    return std::make_unique<WebGpuEngine>(small, for_checks(), pinned);
  };
  const int depth = kernel->shape().depth;
  const int strip = 32 * most_strip_words;
  const bool is_ragged = kernel->shape().is_ragged;
  for (const Size size : {Size{is_ragged ? strip + 75 : 2 * strip, 11}, {is_ragged ? 21 : strip, 8 * depth + 5}})
    check_kernel(make, world, size, Rect::of(size), {2 * depth});
  return kernel;
}

/// Those of the last few rule sets are kept, for an undo or an unbounded world's islands.
std::shared_ptr<Kernels> kernels_for(const WorldParams& world, const Tuning& tuning) {
  static std::list<std::pair<std::string, std::shared_ptr<Kernels>>> kept;
  const std::string key =
      key_of_kernels(world) + (tuning.effort ? std::to_string(static_cast<int>(*tuning.effort)) : "");
  const auto found = std::ranges::find_if(kept, [&](const auto& entry) { return entry.first == key; });
  if (found != kept.end()) {
    kept.splice(kept.begin(), kept, found);
  } else {
    kept.emplace_front(key, std::make_shared<Kernels>(tuning));
    kept.front().second->set_compiler([=](Effort effort, bool) { return checked_kernel(world, effort, tuning); });
    if (kept.size() > most_kept_kernels) kept.pop_back();
  }
  return kept.front().second;
}

}  // namespace
}  // namespace webgpu

std::unique_ptr<Engine> make_webgpu_engine(const WorldParams& params, const Tuning& tuning) {
  using namespace webgpu;
  if (!find_adapter().problem.empty()) throw RunError("the webgpu engine cannot run: " + find_adapter().problem);
  static std::set<Coding> checked;
  if (!checked.contains(Coding(params.rules))) {
    check_fills_and_summaries(
        [](const WorldParams& small) { return std::make_unique<WebGpuEngine>(small, for_checks()); }, params);
    checked.emplace(params.rules);
  }
  return std::make_unique<WebGpuEngine>(params, tuning);
}

}  // namespace warlife
