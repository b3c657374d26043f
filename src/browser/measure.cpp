// "Measure my GPU": each engine is held against the reference on a small world, and then timed on a large one.

#include <fmt/format.h>

#include <algorithm>

#include "browser/session.hpp"
#include "core/text.hpp"
#include "io/run_result.hpp"
#include "warlife/version.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::browser {
namespace {

constexpr Size verified_size{256, 128};
constexpr int verified_generations = 24;
constexpr Seconds timed_seconds{1.5};

std::string measured(Scenario scenario, EngineKind kind, int side) {
  const EngineOptions options{kind, "", 1};
  scenario.size = verified_size;
  if (const auto difference = verify(scenario, options, verified_generations))
    return "WRONG: " + to_string(*difference);

  scenario.size = {side, side};
  World world(scenario, options);
  const EngineTraits& traits = traits_of(kind);
  world.prepare(traits.most_trial_generations);
  world.advance(traits.least_trial_generations);  // for the browser to finish compiling, and a GPU to wake
  const auto start = Clock::now();
  world.advance(traits.most_trial_generations, [&] {
    let_others_work();
    return Clock::now() - start < timed_seconds;
  });
  const double rate =
      cells_per_second(world, world.generation() - traits.least_trial_generations, Clock::now() - start);
  WorldAccess::audit(world);
  return fmt::format("exact, {}cells/s at {}", with_prefix(rate), to_string(scenario.size));
}

}  // namespace

std::vector<std::string> measure_engines(const std::function<void(const std::string&)>& on_progress) {
  std::vector<std::string> lines = {fmt::format("warlife {}", version)};
  for (const EngineKind kind : {EngineKind::webgpu, EngineKind::cpu}) {
    try {
      lines.push_back(fmt::format("{}: {}", to_string(kind), device_of({kind, "", 1})));
      const int side = kind == EngineKind::webgpu && !find_gpu().name.empty() ? 8192 : 2048;
      for (const char* name : {"life", "war"}) {
        on_progress(fmt::format("Measuring {} on {}", name, to_string(kind)));
        lines.push_back(fmt::format("  {}: {}", name, measured(builtin_scenario(name), kind, side)));
      }
    } catch (const std::runtime_error& error) {
      lines.emplace_back(error.what());
    }
  }
  return lines;
}

}  // namespace warlife::browser
