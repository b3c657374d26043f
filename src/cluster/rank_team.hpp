#pragma once

#include "cluster/link.hpp"
#include "cluster/message.hpp"
#include "lab/runner.hpp"

namespace warlife::cluster {

/// For the first rank: a team made of the threads of every rank, including its own.
std::unique_ptr<lab::Team> make_rank_team(Link& link, const lab::Study& study, const EngineOptions& options);

/// For every other rank: carries out Order::study, and returns when the first rank's team is destroyed.
void work_on_study(Link& link, Message arguments);

}  // namespace warlife::cluster
