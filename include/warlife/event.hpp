#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warlife/fill.hpp"
#include "warlife/rules.hpp"
#include "warlife/sparse_patch.hpp"

namespace warlife {

/// A pattern to lay on a world.
struct Placement {
  enum class Mode {
    overlay,  ///< Only the pattern's living cells are written.
    replace,  ///< All of the pattern's cells are written, the empty ones too.
    erase,    ///< The world's cells under the pattern's living cells are emptied.
  };

  SparsePatch cells;
  Point corner = {};  ///< Where its top left cell goes.
  Mode mode = Mode::overlay;
  bool from_centre = false;             ///< Whether the corner counts from cell (width / 2, height / 2), as in Golly.
  std::string origin = {};              ///< Where it was asked for, such as a file and line, for messages.
  std::vector<std::string> notes = {};  ///< What the reader of its file has left out, or had to guess.
};

/// An edit that is made when a world reaches a generation, before the next step. Its parts happen in the order below.
struct Event {
  /// What happens to `faction`: it is edited, added or removed.
  enum class Change { edit, add, remove };

  /// Sets the relation between two factions, given by name.
  struct Treaty {
    std::string first;
    std::string second;
    Relation relation = Relation::neutral;
  };

  /// Sets a one-way weight, or with no value takes it away.
  struct Weight {
    std::string from;
    std::string to;
    std::optional<double> value = {};
  };

  std::int64_t generation = 0;

  /// The faction that `change`, `rule`, `colour` and `spontaneous` apply to. If it is empty, the last three apply to
  /// every faction, except that walls keep their rule and have no chance.
  std::string faction;

  Change change = Change::edit;
  std::optional<Rule> rule;
  std::optional<Colour> colour;
  std::optional<std::uint64_t> spontaneous;
  std::vector<Treaty> treaties;  ///< No two may contradict each other.
  std::optional<Ties> ties;
  std::optional<std::string> name;  ///< A new name for `faction`.

  std::optional<Fill> fill;
  std::optional<std::uint64_t> seed;  ///< The fill's seed, by default the world's. Allowed only with a fill.
  std::vector<Placement> patterns;    ///< In the states of the rules after the changes above, whatever `faction` is.

  std::string origin;  ///< Where it was asked for, such as a file and line, for messages.

  std::vector<Weight> weights = {};  ///< These are set together with the treaties.

  [[nodiscard]] bool edits_rules() const {
    return change != Change::edit || rule || colour || spontaneous || !treaties.empty() || !weights.empty() || ties ||
           name;
  }

  /// Makes the event's changes to the rules, or throws InputError and makes none.
  void apply(RuleSet& rules) const;
};

}  // namespace warlife
