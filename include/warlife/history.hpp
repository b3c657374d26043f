#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "warlife/rules.hpp"

namespace warlife {

/// The last generation that a world can reach.
inline constexpr std::int64_t max_generation = 1'000'000'000'000'000;

class HistoryStore;

/// Every faction's population in every generation, and the rules that were in force.
/// A generation is recorded as it stood when the next step was taken, after any edits.
/// Only World::jump() leaves generations out. A long history is compressed, and kept in a temporary file.
class History {
 public:
  /// Consecutive generations under one rule set. An era lasts until the next one starts.
  struct Era {
    std::int64_t first_generation = 0;
    RuleSet rules;
  };

  /// A faction that took part at some time, with the name, rule and colour that it had last.
  struct Member {
    FactionId id{};
    Faction faction;
  };

  /// One generation's populations, in the order of its era's factions.
  using Row = std::span<const std::uint64_t>;
  using Visitor = std::function<void(std::int64_t generation, const Era& era, Row populations)>;

  History(const History& other);
  History(History&& other) noexcept;
  History& operator=(History other) noexcept;
  ~History();

  [[nodiscard]] std::int64_t first_generation() const { return eras_.front().first_generation; }
  [[nodiscard]] std::int64_t last_generation() const { return last_generation_; }
  [[nodiscard]] std::span<const Era> eras() const { return eras_; }

  /// Every faction that ever took part, in the order in which they joined.
  [[nodiscard]] std::vector<Member> members() const;

  /// The last generation's populations; valid until the history changes.
  [[nodiscard]] Row latest() const;

  /// How many generations from `first` to `last`, both included, are recorded.
  [[nodiscard]] std::int64_t count(std::int64_t first, std::int64_t last) const;

  /// Calls the visitor for each recorded generation from `first` to `last`, both included.
  void visit(std::int64_t first, std::int64_t last, const Visitor& visitor) const;

 private:
  friend struct Access;

  History();

  std::vector<Era> eras_;
  std::unique_ptr<HistoryStore> store_;
  std::int64_t last_generation_ = 0;
};

}  // namespace warlife
