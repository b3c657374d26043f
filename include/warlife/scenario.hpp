#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "warlife/event.hpp"
#include "warlife/history.hpp"
#include "warlife/presentation.hpp"

namespace warlife {

/// The cells and the history of a snapshot. Only load_scenario() makes one, and it keeps the file open.
struct Resumption;

/// All that decides how a war starts and goes.
struct Scenario {
  std::string description;  ///< A caption. That of a pattern is its name, and its comments on further lines.
  Size size{1024, 1024};
  Edges edges = Edges::wrap;
  std::uint64_t seed = 1;
  std::int64_t generation = 0;  ///< The number of the first generation.
  RuleSet rules;
  std::optional<Fill> fill;
  std::shared_ptr<const Resumption> resumed;  ///< Stands in place of a fill; null unless this is a snapshot.
  std::vector<Placement> patterns;            ///< Laid in order over the fill or the snapshot.
  std::vector<Event> events;                  ///< In the order of their generations.

  /// Of an unbounded world: the coordinates that pattern files give to cell (width / 2, height / 2).
  FarPoint centre = {};

  Presentation presentation = {};

  /// Throws InputError unless a world can start from this scenario and apply every event.
  void validate() const;

  /// Remarks to show the user: what was left out of the patterns, and which events change nothing. The scenario must be
  /// valid.
  [[nodiscard]] std::vector<std::string> notes() const;

  /// The rules in force once a generation's events have happened.
  [[nodiscard]] RuleSet rules_at(std::int64_t when) const;
};

}  // namespace warlife
