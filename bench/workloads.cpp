// Each workload on each fast engine, from a fresh soup, with the history on.

#include <benchmark/benchmark.h>

#include "warlife/files.hpp"
#include "world/engines.hpp"

namespace warlife {
namespace {

void step(benchmark::State& state, const std::string& workload, EngineKind kind) {
  const Scenario scenario = load_scenario(std::filesystem::path(WARLIFE_WORKLOADS) / (workload + ".toml"));
  EngineOptions options;
  options.kind = kind;
  World world(scenario, options);
  world.prepare(max_generation);
  constexpr int generations = 240;
  while (state.KeepRunning()) {
    state.PauseTiming();
    world.fill(scenario.fill.value_or(Fill{}), scenario.seed);
    state.ResumeTiming();
    world.advance(generations);
  }
  state.SetLabel(world.device());
  state.counters["cells"] = {static_cast<double>(scenario.size.area() * generations),
                             benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace
}  // namespace warlife

int main(int count, char** words) {
  using namespace warlife;
  for (const std::string workload : {"life", "fronts", "intrigue", "sparks"}) {
    for (const EngineKind kind : engine_kinds()) {
      if (kind == EngineKind::reference) continue;
      const std::string name = workload + "/" + std::string(to_string(kind));
      benchmark::RegisterBenchmark(name.c_str(), step, workload, kind)->UseRealTime()->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::Initialize(&count, words);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
