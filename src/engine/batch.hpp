#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "warlife/patch.hpp"
#include "warlife/rules.hpp"

namespace warlife {

/// The most cells along a side of a batch's worlds.
inline constexpr int max_batch_side = 8192;

/// Throws InputError past the limit.
void check_batch_size(Size size);

/// What the worlds of a batch have in common. They are tori, without spontaneous births.
struct BatchPlan {
  Size size;
  RuleSet rules;  ///< For the factions, their diplomacy and their numbers of states, and which are walls.

  /// How many worlds in a row will have the same birth and survival sets, and how far each will be advanced.
  /// These only tell whether compiling for a rule set pays.
  int worlds_alike = 1;
  std::int64_t generations = 0;

  /// Called before each generation. It may throw, to give the worlds up.
  std::function<void()> on_generation = [] {};
};

struct BatchStart {
  const Patch* cells = nullptr;
  std::vector<Rule> rules;  ///< One for each faction.
};

/// Many small worlds that are stepped together, since one alone fills neither a vector unit nor a GPU.
/// It works on the caller's thread.
class Batch {
 public:
  virtual ~Batch() = default;

  [[nodiscard]] virtual std::string device() const = 0;

  /// The most worlds that load() takes.
  [[nodiscard]] virtual int capacity() const = 0;

  /// Replaces the worlds by the first of these, at least one, and returns how many it took.
  virtual int load(std::span<const BatchStart> starts) = 0;

  /// If `counted`, returns the populations by generation, then world, then faction.
  virtual std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) = 0;

  /// `cells` has the worlds' size and states.
  virtual void read(int world, Patch& cells) = 0;
};

/// Whether a kernel that takes its rules as data can step these. Letters, and more than two factions, must be compiled.
bool can_be_data(const std::vector<Rule>& rules);

/// The plan's rule set with these birth and survival sets.
RuleSet with_rules(RuleSet set, const std::vector<Rule>& rules);

}  // namespace warlife
