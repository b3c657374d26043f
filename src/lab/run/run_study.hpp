#pragma once

#include "lab/run/team.hpp"

namespace warlife::lab {

/// Is called several times a second with the chunks finished since the last call, if any. Returns whether to go on.
using Listener = std::function<bool(const std::vector<Finished>& finished_chunks)>;

using TeamMaker = std::function<std::unique_ptr<Team>(const Study& stage)>;

/// Does the runs whose results are empty, with a team for each stage, and returns whether all are done. `results` has
/// an entry for each run. The engine only decides how many runs go in a chunk.
bool run_study(const StagedStudy& study, const TeamMaker& make_team, EngineKind engine, RunResults& results,
               const Listener& listener);

}  // namespace warlife::lab
