#include "viewer/model/sim/surprise.hpp"

#include <fmt/format.h>

#include "lab/runner.hpp"
#include "lab/studies/search.hpp"

namespace warlife::viewer {

std::optional<Opening> surprise(std::uint64_t seed, const Timeline::ProgressCallback& on_progress) {
  lab::SearchLimits limits;
  limits.factions = 3 + static_cast<int>(seed % 2);
  const lab::Search search({limits, {}, seed, 5, 64, 3});
  lab::RunResults results(search.runs());
  const auto report = [&](std::int64_t done) {
    return on_progress(static_cast<double>(done) / static_cast<double>(search.runs()));
  };
  if (!lab::run_study(search, {{EngineKind::cpu, "", 0}}, results, {report})) return std::nullopt;
  Scenario scenario = search.ranking(results).front().scenario;
  scenario.description = "A war that a search has just found. Save it if you like it";
  return Opening{fmt::format("surprise-{}", seed), std::move(scenario), {}};
}

}  // namespace warlife::viewer
