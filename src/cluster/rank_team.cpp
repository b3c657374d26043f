// A study on many ranks. Each rank has a team of its own threads, and the first rank hands out the chunks:
//
// 1. The first rank sends Order::study with the study's definition. Each other rank replies with its number of workers.
// 2. It sends each chunk, on Channel::chunks, to the rank with the fewest unfinished chunks for each worker.
// 3. A rank answers each chunk on Channel::results. After an error it sends that instead, and ignores further chunks.
// 4. The first rank ends the study with an empty chunk, and discards results until an empty message confirms the end.

#include "cluster/rank_team.hpp"

#include <algorithm>
#include <numeric>

#include "cluster/link.hpp"
#include "cluster/message.hpp"

namespace warlife::cluster {
namespace {

/// How long a rank waits on its own threads before it polls for messages again.
constexpr Seconds poll_interval{0.002};

class RankTeam final : public lab::Team {
 public:
  RankTeam(Link& link, const lab::Study& study) : link_(link), study_(study), ranks_(link.rank_info().ranks) {}

  ~RankTeam() override {
    for (int rank = 1; rank < started_ranks_; ++rank)
      link_.send(rank, Channel::chunks, Message::of(lab::Chunk{}).bytes());
    for (int rank = 1; rank < started_ranks_; ++rank) {
      while (!link_.receive(rank, Channel::results).empty()) continue;
    }
  }

  /// This is not in the constructor, so that the destructor ends the study on the other ranks if one cannot start.
  void start(const EngineOptions& options) {
    local_team_ = lab::make_thread_team(study_, own_share(options, link_.rank_info()));
    ranks_[0].workers = local_team_->workers();
    const Message order = Message::of(Order::study, study_.definition(), options);
    for (; started_ranks_ < std::ssize(ranks_); ++started_ranks_)
      link_.send(started_ranks_, Channel::order, order.bytes());
    for (int rank = 1; rank < started_ranks_; ++rank)
      ranks_[rank].workers = unpack_reply(link_.receive(rank, Channel::results), rank).take<int>();
  }

  [[nodiscard]] int workers() const override {
    return std::accumulate(ranks_.begin(), ranks_.end(), 0,
                           [](int sum, const Rank& rank) { return sum + rank.workers; });
  }

  [[nodiscard]] bool has_room() const override {
    return std::ranges::min(ranks_, {}, &Rank::load).load() < lab::chunks_per_worker;
  }

  void submit(lab::Chunk runs) override {
    const auto idlest = std::ranges::min_element(ranks_, {}, &Rank::load);
    ++idlest->chunks;
    if (idlest == ranks_.begin()) return local_team_->submit(runs);
    link_.send(static_cast<int>(idlest - ranks_.begin()), Channel::chunks, Message::of(runs).bytes());
  }

  std::vector<lab::Finished> collect(Seconds timeout) override {
    std::vector<lab::Finished> finished_chunks;
    for (const auto start = Clock::now(); finished_chunks.empty() && Clock::now() - start < timeout;) {
      finished_chunks = local_team_->collect(poll_interval);
      ranks_[0].chunks -= static_cast<int>(finished_chunks.size());
      for (int rank = 1; rank < started_ranks_; ++rank) {
        if (ranks_[rank].chunks == 0) continue;
        while (std::optional<std::string> reply = link_.poll(rank, Channel::results)) {
          finished_chunks.push_back(lab::finished_from(unpack_reply(std::move(*reply), rank).bytes(), study_));
          --ranks_[rank].chunks;
        }
      }
    }
    return finished_chunks;
  }

 private:
  struct Rank {
    int workers = 1;
    int chunks = 0;  ///< Submitted and not yet collected.

    [[nodiscard]] double load() const { return static_cast<double>(chunks) / workers; }
  };

  Link& link_;
  const lab::Study& study_;
  std::vector<Rank> ranks_;
  int started_ranks_ = 1;  ///< The ranks below this number have been told of the study.
  std::unique_ptr<lab::Team> local_team_;
};

}  // namespace

std::unique_ptr<lab::Team> make_rank_team(Link& link, const lab::Study& study, const EngineOptions& options) {
  auto team = std::make_unique<RankTeam>(link, study);
  team->start(options);
  return team;
}

void work_on_study(Link& link, Message arguments) {
  const auto answer = [&](const std::function<Message()>& action) {
    link.send(0, Channel::results, pack_reply(action));
  };
  const auto chunk_in = [](std::string bytes) { return Message(std::move(bytes)).take<lab::Chunk>(); };
  try {
    const std::unique_ptr<lab::Study> study = lab::study_from(arguments.take<std::string>());
    const auto team = lab::make_thread_team(*study, own_share(arguments.take<EngineOptions>(), link.rank_info()));
    answer([&] { return Message::of(team->workers()); });
    while (true) {
      while (std::optional<std::string> bytes = link.poll(0, Channel::chunks)) {
        const lab::Chunk runs = chunk_in(std::move(*bytes));
        if (runs.count == 0) return link.send(0, Channel::results, "");
        team->submit(runs);
      }
      for (const lab::Finished& finished : team->collect(poll_interval))
        answer([&] { return Message(to_bytes(finished)); });
    }
  } catch (const std::exception&) {
    answer([]() -> Message { throw; });
  }
  while (chunk_in(link.receive(0, Channel::chunks)).count != 0) continue;
  link.send(0, Channel::results, "");
}

}  // namespace warlife::cluster
