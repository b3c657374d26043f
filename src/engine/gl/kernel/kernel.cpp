#include "engine/gl/kernel/kernel.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/random/spontaneous_rolls.hpp"
#include "engine/comparison.hpp"
#include "engine/engine.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/gl/kernel/shape_memory.hpp"
#include "engine/gl/kernel/strips.hpp"

namespace warlife::gl {
namespace {

using KernelPointer = std::shared_ptr<const Kernel>;

/// Worlds of different sizes, for a driver may get the first right and carry its size over. Between them they take
/// every path of a pass: seams, halos, several dispatches, and a sleeping tile that wakes.
void check(const KernelPointer& kernel, const WorldParams& world, const TrialMaker& make_trial) try {
  const KernelShape& shape = kernel->shape;
  const std::vector passes = {shape.fixed_depth ? shape.depth : 1, shape.depth};
  const int strip = 32 * shape.words;
  Tuning tuning;
  tuning.strip_rows = 16;
  const auto make = [&](const WorldParams& small) { return make_trial(small, kernel, tuning); };
  const Size wide{shape.ragged ? strip + 75 : std::max(2 * strip, 96), 27};
  check_kernel(make, world, wide, Rect::of(wide), passes);

  if (shape.kind == GlShape::gpu) {
    // A whole work group, whose warps must share their counts.
    const Size row{shape.group_size * strip + (shape.ragged ? 5 : 0), 4};
    check_kernel(make, world, row, Rect::of(row), {shape.depth});
  }

  if (kernel->fronts) {
    // The first pass finds the homelands, which the next two step.
    const FactionSet lone = kernel->fronts->lone_factions;
    const Size size{shape.ragged ? parcel_width + 11 : parcel_width, 8 * halo_rows};
    check_kernel(make, world, size, Rect::of(size), {1, 2, shape.depth},
                 {std::countr_zero(lone), static_cast<int>(std::bit_width(lone)) - 1});
  }

  const Size tall{shape.ragged ? 21 : strip, tile_side + 19};
  tuning.slab_bytes = 4 * SlabLayout(tall, world.rules.size(), 1 << 30).offset(tile_side + halo_rows);
  tuning.strips_per_dispatch = 7;
  check_kernel(make, world, tall, {0, tile_side - 20, tall.width, 20}, passes);
} catch (const RunError& error) {
  throw EngineUnfit(error.what());  // whatever went wrong, it was not in the real world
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
Seconds time_per_generation(Engine& engine, int depth) {
  engine.fill({0.4}, 1);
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

KernelPointer compile_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, Effort effort,
                             const Tuning& tuning, const TrialMaker& make_trial, std::atomic<bool>& is_timing) {
  const Context::Current current(gpu->context());
  const Circuit circuit = tuning.circuit(world.rules, effort);
  const auto source = [&](const KernelShape& shape) { return step_shader(world.rules, circuit, shape, world.edges); };
  const auto build = [&](const KernelShape& shape) {
    auto kernel =
        std::make_shared<const Kernel>(Kernel{gpu, shape, operations_per_word(shape, circuit),
                                              circuit.births_from_empty, Program(as_tuned(source(shape), tuning))});
    check(kernel, world, make_trial);
    return kernel;
  };

  std::vector<KernelShape> shapes = candidate_shapes(circuit, world, tuning.shape.value(), effort, tuning);
  if (tuning.candidate) return build(shapes[*tuning.candidate % shapes.size()]);
  const WorldParams trial = trial_world(world);
  const auto is_unsuited = [&](const KernelShape& shape) {
    return !suits_rolls(shape, trial.size, hits_per_cell(world.rules));
  };
  if (!std::ranges::all_of(shapes, is_unsuited)) std::erase_if(shapes, is_unsuited);
  if (shapes.size() == 1 || is_unsuited(shapes.front()) || !tuning.time_shapes.value()) return build(shapes.front());

  std::string sources;
  for (const KernelShape& shape : shapes) sources += source(shape).text;
  const ShapeMemory memory(gpu->context().device(), sources, trial.size);
  const std::string remembered = memory.recall();
  for (const KernelShape& shape : shapes) {
    if (to_string(shape) == remembered) return build(shape);
  }

  // A shape that the driver gets wrong drops out. If none is left, or there is no room for a trial, the first is tried
  // once more, and throws its own error.
  KernelPointer fastest;
  Seconds least_time{};
  bool all_timed = true;
  Tuning awake;
  awake.without = {Shortcut::empty_tiles};
  for (const KernelShape& shape : shapes) {
    try {
      const KernelPointer kernel = build(shape);
      const Raised raised(is_timing);
      const Seconds time = time_per_generation(*make_trial(trial, kernel, awake), shape.depth);
      if (fastest && time >= least_time) continue;
      fastest = kernel;
      least_time = time;
    } catch (const EngineUnfit&) {
      all_timed = false;
    } catch (const InputError&) {
      all_timed = false;
    }
  }
  if (!fastest) return build(shapes.front());
  if (all_timed) memory.remember(to_string(fastest->shape));
  return fastest;
}

std::string shape_name(const Kernel& kernel) {
  return to_string(kernel.shape) + (kernel.fronts ? "+" + to_string(kernel.fronts->shape) : "");
}

FactionSet homeland_factions(const RuleSet& rules) {
  std::map<std::optional<Rule>, FactionSet> by_kernel;
  for_each_faction(lone_factions(rules), [&](int, int faction) {
    const Rule rule = rules.faction(faction).rule;
    by_kernel[rule.has_letters() ? std::optional(rule) : std::nullopt] |= 1U << faction;
  });
  FactionSet most = 0;
  for (const auto& [rule, factions] : by_kernel) most = std::popcount(factions) > std::popcount(most) ? factions : most;
  return most;
}

Circuit homeland_circuit(const RuleSet& rules, const Tuning& tuning) {
  const FactionSet lone = homeland_factions(rules);
  const RuleSet first = restricted(rules, 1U << std::countr_zero(lone));
  bool share_a_rule = true;
  for_each_faction(lone,
                   [&](int, int faction) { share_a_rule &= rules.faction(faction).rule == first.faction(1).rule; });
  return tuning.circuit(first, share_a_rule ? std::optional(Effort::thorough) : std::nullopt);
}

KernelPointer compile_sorted_kernel(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, const Tuning& tuning,
                                    const TrialMaker& make_trial) {
  const Context::Current current(gpu->context());
  const Circuit homeland = homeland_circuit(world.rules, tuning);
  const Circuit front = tuning.circuit(world.rules, Effort::thorough);
  const SortedShapes shapes = sorted_shapes(homeland, front, world, tuning.shape.value(), tuning);
  const auto compile = [&](ShaderSource source) { return Program(as_tuned(std::move(source), tuning)); };
  auto kernel =
      std::make_shared<const Kernel>(Kernel{gpu, shapes.homeland, operations_per_word(shapes.front, front), false,
                                            compile(homeland_shader(world.rules, homeland, shapes, world.edges)),
                                            Fronts{shapes.front, homeland_factions(world.rules), compile(sort_shader()),
                                                   compile(front_shader(world.rules, front, shapes, world.edges))}});
  check(kernel, world, make_trial);
  return kernel;
}

}  // namespace warlife::gl
