#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/rules/stances.hpp"

namespace warlife::viewer {

/// Who hunts, fights, helps or ignores whom, in a few lines.
struct WarInWords {
  /// A pair of factions. If their stances differ, `from` is the one that hunts or helps.
  struct Link {
    int from = 0;
    int to = 0;
    Stance stance = Stance::fights;
    bool is_mutual = true;
  };

  struct Line {
    std::optional<Link> link;  ///< One of those that it tells of.
    std::string text;
  };

  /// There are at most `most_lines`, which is at least 3. If that leaves some out, the `chosen` faction's come first.
  WarInWords(const RuleSet& rules, int chosen, int most_lines);

  std::vector<Link> links;      ///< Every pair.
  std::optional<Stance> usual;  ///< The commonest mutual stance, if several pairs have it. One line tells of them all.
  std::vector<Line> lines;

  [[nodiscard]] bool is_usual(const Link& link) const { return link.is_mutual && link.stance == usual; }
};

}  // namespace warlife::viewer
