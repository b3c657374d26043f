#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "warlife/event.hpp"
#include "warlife/history.hpp"

namespace warlife::viewer {

/// An event or a turning point of a war.
struct Milestone {
  std::int64_t generation = 0;
  std::string label;      ///< A few words, for the chart.
  std::string detail;     ///< Anything else that happened with it.
  bool is_event = false;  ///< Whether it was done to the world, rather than having come about.

  [[nodiscard]] std::string text() const { return detail.empty() ? label : label + ". " + detail; }
};

/// What the events will do, starting from these rules.
std::vector<Milestone> coming_milestones(RuleSet rules, std::span<const Event> events);

/// Finds the milestones in a growing history: edits of the rules, new leaders, extinctions and settling.
class MilestoneFinder {
 public:
  /// Call when the history has been rewritten from this generation on.
  void forget_from(std::int64_t generation);

  /// Reads the generations that are new, up to `last`.
  void catch_up(const History& history, std::int64_t last);

  /// In the order in which they were noticed.
  [[nodiscard]] const std::vector<Milestone>& milestones() const { return milestones_; }

 private:
  /// All that is known after reading the generations before `next`.
  struct Reading {
    std::int64_t next = 0;
    std::size_t milestones = 0;
    std::size_t era = 0;
    std::uint32_t have_lived = 0;  ///< A bit for each faction of the era.
    std::uint32_t have_died = 0;
    std::optional<FactionId> leader;
    std::optional<FactionId> challenger;
    std::int64_t challenged_at = 0;
    std::int64_t contest_from = 0;  ///< Before this generation nobody challenges.
    std::uint64_t hash = 0;         ///< Of the populations in this block of generations, and in the last.
    std::uint64_t last_hash = 0;
    bool is_settled = false;
  };

  void begin_era(const History& history);
  void look_for_extinction(std::int64_t generation, const RuleSet& rules, History::Row row);
  void look_for_leader(std::int64_t generation, const RuleSet& rules, History::Row row);
  void end_block(const RuleSet& rules, History::Row row);

  std::vector<Milestone> milestones_;
  std::int64_t first_ = 0;
  Reading now_;
  std::vector<Reading> saved_;  ///< Earlier readings to go back to, sparser the later they are.
};

}  // namespace warlife::viewer
