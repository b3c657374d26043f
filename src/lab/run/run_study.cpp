#include "lab/run/run_study.hpp"

#include <algorithm>
#include <span>

#include "core/arithmetic.hpp"
#include "world/engines.hpp"

namespace warlife::lab {
namespace {

bool is_done(const RunResult& result) { return !result.values.empty(); }

/// How many runs to put in the chunk that starts at run `first`, when `left` are still to be handed out. It is enough
/// to keep the engine busy for a fraction of a second, and fewer towards the end so that the workers finish together.
std::int64_t chunk_length(const Study& study, EngineKind engine, std::int64_t first, std::int64_t left, int workers) {
  const double cells_per_chunk = traits_of(engine).cells_per_chunk;
  if (cells_per_chunk == 0 || study.shares_worlds()) return 1;
  constexpr std::int64_t vector_worlds = 8;  // the most worlds that a batch steps in one vector
  const double fitting = std::clamp(cells_per_chunk / std::max(1.0, study.cells(first)), 1.0, 4096.0);
  const std::int64_t even = ceil_div(left, std::int64_t{workers});
  const std::int64_t share = workers == 1 ? left : ceil_div(even, 2);
  const std::int64_t length =
      std::min(round_up(std::min(static_cast<std::int64_t>(fitting), share), vector_worlds), even);
  // If it can, the chunk ends where a group of runs that share a kernel ends.
  const std::int64_t beyond = (first + length) % study.runs_per_kernel();
  return beyond < length ? length - beyond : length;
}

/// `results` are the stage's own, and start at run `offset` of the staged study.
bool run_stage(const Study& study, Team& team, EngineKind engine, std::span<RunResult> results, std::int64_t offset,
               const Listener& listener) {
  std::int64_t unassigned = std::ssize(results) - std::ranges::count_if(results, is_done);
  std::int64_t unfinished = unassigned;
  auto next = results.begin();
  while (unfinished > 0) {
    while (unassigned > 0 && team.has_room()) {
      const auto first = std::find_if_not(next, results.end(), is_done);
      const std::int64_t length = chunk_length(study, engine, first - results.begin(), unassigned, team.workers());
      next = std::find_if(first, first + length, is_done);
      team.submit({first - results.begin(), next - first});
      unassigned -= next - first;
    }
    std::vector<Finished> finished_chunks = team.collect(Seconds(0.05));
    for (Finished& finished : finished_chunks) finished.first += offset;
    const bool go_on = listener(finished_chunks);
    for (Finished& finished : finished_chunks) {
      std::ranges::move(finished.results, results.begin() + (finished.first - offset));
      unfinished -= std::ssize(finished.results);
    }
    if (!go_on) return false;
  }
  return true;
}

}  // namespace

bool run_study(const StagedStudy& study, const TeamMaker& make_team, EngineKind engine, RunResults& results,
               const Listener& listener) {
  for (std::int64_t first = 0; first < study.runs();) {
    const std::shared_ptr<const Study> stage = study.stage(first, results);
    const std::span<RunResult> own = std::span(results).subspan(first, stage->runs());
    if (!std::ranges::all_of(own, is_done) && !run_stage(*stage, *make_team(*stage), engine, own, first, listener))
      break;
    first += stage->runs();
  }
  return std::ranges::all_of(results, is_done);
}

}  // namespace warlife::lab
