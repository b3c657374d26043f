#include "engine/gl/kernel/kernel.hpp"

#include <algorithm>
#include <bit>

#include "circuit/palette.hpp"
#include "circuit/small_palettes.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "core/text.hpp"
#include "engine/comparison.hpp"
#include "engine/engine.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/gl/kernel/strips.hpp"

namespace warlife::gl {
namespace {

using KernelPointer = std::shared_ptr<const Kernel>;

std::vector<FactionSet> first_and_last_palettes(const RuleSet& rules, int size) {
  const std::vector<FactionSet> all = SmallPalettes(rules).of_size(size);
  return all.empty() ? std::vector<FactionSet>{0} : std::vector{*all.begin(), *all.rbegin()};
}

/// Worlds of different sizes, for a driver may get the first right and carry its size over. Between them they take
/// every path of a pass: seams, halos, several dispatches, and a sleeping tile that wakes.
void check(const KernelPointer& kernel, const WorldParams& world, const TrialMaker& make_trial) try {
  const KernelShape& shape = kernel->plan.shape();
  const std::vector passes = {shape.fixed_depth ? shape.depth : 1, shape.depth};
  const int strip = 32 * shape.words;
  Tuning tuning;
  tuning.strip_rows = 16;
  tuning.audit_share = 0;  // every cell is compared
  const auto make = [&](const WorldParams& small) { return make_trial(small, kernel, tuning); };
  const Size wide{shape.ragged ? strip + 75 : std::max(2 * strip, 96), 27};
  check_kernel(make, world, wide, Rect::of(wide), passes);

  if (shape.kind == GlShape::gpu) {
    // A whole work group, whose warps must share their counts.
    const Size row{shape.group_size * strip + (shape.ragged ? 5 : 0), 4};
    check_kernel(make, world, row, Rect::of(row), {shape.depth});
  }

  for (const ProgramPlan& program : kernel->plan.programs) {
    if (program.factions == world.rules.size()) continue;
    const Size size{shape.ragged ? parcel_width + 11 : parcel_width, 8 * halo_rows};
    check_kernel(make, world, size, Rect::of(size), {2, shape.depth},
                 first_and_last_palettes(world.rules, program.factions));
  }

  const Size tall{shape.ragged ? 21 : strip, tile_side + 19};
  tuning.slab_bytes = 4 * SlabLayout(tall, world.rules.highest_state(), 1 << 30).offset(tile_side + halo_rows);
  tuning.strips_per_dispatch = 7;
  check_kernel(make, world, tall, {0, tile_side - 20, tall.width, 20}, passes);
} catch (const RunError& error) {
  // Whatever went wrong, it was not in the real world.
  if (!is_wrong_result(error)) throw EngineUnfit(error.what());
  kernel->strike_out();
  throw Wrong<EngineUnfit>(error.what());
}

/// Like the world, but small enough to fit beside it. It keeps the width if it can, since work groups are cut to that.
WorldParams trial_world(WorldParams world) {
  constexpr int largest = 16'384;  // far beyond any cache
  world.size = {std::min(world.size.width, largest),
                static_cast<int>(std::bit_floor<unsigned>(std::min(world.size.height, largest)))};
  world.subdomain.reset();
  return world;
}

/// The best of a few runs with every strip awake, after some that let the device's clock and the dispatches grow.
Seconds time_per_generation(Engine& engine, const KernelPlan& plan) {
  const int depth = plan.shape().depth;
  engine.fill({0.4, plan.sorting ? Layout::territories : Layout::mixed}, 1);
  const auto time = [&](std::int64_t generations) {
    const auto start = Clock::now();
    engine.step(generations);
    return Seconds(Clock::now() - start);
  };
  for (Seconds warm{}; warm < Seconds(0.05);) warm += time(depth);
  std::int64_t generations = depth;
  while (time(generations) < Seconds(0.01)) generations *= 2;
  return std::min({time(generations), time(generations), time(generations)}) / generations;
}

/// The question has the text of every plan, so that a change to any of them is a new one.
Remembered timings_of(const std::vector<KernelPlan>& plans, const DeviceInfo& device, Size world) {
  std::string question = device.name + device.version + to_string(world);
  for (const KernelPlan& plan : plans) {
    for (const ProgramPlan& program : plan.programs) question += program.source.text;
  }
  return {"shapes", question};
}

std::vector<std::string> failures_in(const Remembered& timings) {
  std::vector<std::string> words = timings.recall();
  std::erase_if(words, [](const std::string& word) { return !word.starts_with('!'); });
  return words;
}

/// Keeps a flag set while it lives, and then wakes those who wait for that.
class Raised {
 public:
  explicit Raised(std::atomic<bool>& flag) : flag_(flag) { flag_ = true; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;
  ~Raised() {
    flag_ = false;
    flag_.notify_all();
  }

 private:
  std::atomic<bool>& flag_;
};

}  // namespace

void Kernel::strike_out() const {
  if (!timings) return;
  std::vector<std::string> words = failures_in(*timings);
  words.push_back("!" + plan.name());
  timings->remember(words);
}

KernelPointer compile_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, std::vector<KernelPlan> plans,
                             const Tuning& tuning, const TrialMaker& make_trial, std::atomic<bool>& is_timing) {
  const Context::Current current(gpu->context());
  std::optional<Remembered> timings;
  const auto build = [&](const KernelPlan& plan) -> KernelPointer {
    const auto kernel = std::make_shared<Kernel>();
    kernel->gpu = gpu;
    kernel->plan = plan;
    kernel->timings = timings;
    for (const ProgramPlan& program : plan.programs) kernel->programs.emplace_back(as_tuned(program.source, tuning));
    if (plan.sorting) {
      kernel->sorting.emplace(Sorting<Program>{Program(as_tuned(plan.sorting->note, tuning)),
                                               Program(as_tuned(plan.sorting->sort, tuning))});
    }
    check(kernel, world, make_trial);
    return kernel;
  };
  const auto leave_out = [&](const auto& is_unwanted) {
    if (!std::ranges::all_of(plans, is_unwanted)) std::erase_if(plans, is_unwanted);
  };

  if (tuning.candidate) return build(plans[*tuning.candidate % plans.size()]);
  const WorldParams trial = trial_world(world);
  const auto is_unsuited = [&](const KernelPlan& plan) {
    return !suits_rolls(plan.shape(), trial.size, hits_per_cell(world.rules));
  };
  leave_out(is_unsuited);
  if (plans.size() == 1 || is_unsuited(plans.front()) || !tuning.time_shapes.value()) return build(plans.front());

  timings = timings_of(plans, gpu->context().device(), trial.size);
  const std::vector<std::string> known = timings->recall();
  leave_out([&](const KernelPlan& plan) { return std::ranges::count(known, "!" + plan.name()) != 0; });
  for (const KernelPlan& plan : plans) {
    try {
      if (!known.empty() && known.front() == plan.name()) return build(plan);
    } catch (const EngineUnfit&) {
      break;  // to find another
    }
  }

  // A shape that the driver gets wrong drops out. If none is left, or there is no room for a trial, the first is tried
  // once more, and throws its own error.
  KernelPointer fastest;
  Seconds least_time{};
  bool all_judged = true;
  Tuning awake;
  awake.without = {Shortcut::empty_tiles};
  for (const KernelPlan& plan : plans) {
    try {
      const KernelPointer kernel = build(plan);
      const Raised raised(is_timing);
      const Seconds time = time_per_generation(*make_trial(trial, kernel, awake), plan);
      if (fastest && time >= least_time) continue;
      fastest = kernel;
      least_time = time;
    } catch (const RunError& error) {
      all_judged = all_judged && is_wrong_result(error);
    } catch (const InputError&) {
      all_judged = false;
    }
  }
  if (!fastest) return build(plans.front());
  std::vector<std::string> words = failures_in(*timings);
  words.insert(words.begin(), fastest->plan.name());
  if (all_judged) timings->remember(words);
  return fastest;
}

}  // namespace warlife::gl
