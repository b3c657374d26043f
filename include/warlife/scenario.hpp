#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "warlife/event.hpp"
#include "warlife/history.hpp"

namespace warlife {

/// A saved world to go on from.
struct Resumption {
  using Sink = std::function<void(Point corner, const Patch& cells)>;

  Size size;
  History history;

  /// Hands over the cells a strip at a time, so that there is never a second copy of them.
  std::function<void(const Sink& sink)> read_cells;
};

/// All that decides how a war starts and goes.
struct Scenario {
  std::string description;
  Size size{1024, 1024};
  Edges edges = Edges::wrap;
  std::uint64_t seed = 1;
  std::int64_t generation = 0;  ///< The number of the first generation.
  RuleSet rules;
  std::optional<Fill> fill;
  std::optional<Resumption> resumed;  ///< From a snapshot, in place of a fill.
  std::vector<Placement> patterns;    ///< Laid over either, in order.
  std::vector<Event> events;          ///< In the order of their generations.

  /// Throws InputError unless a world can start from this and make every event.
  void validate() const;

  /// The rules in force once a generation's events have happened.
  [[nodiscard]] RuleSet rules_at(std::int64_t when) const;
};

}  // namespace warlife
