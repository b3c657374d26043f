#pragma once

#include <atomic>
#include <span>
#include <string>
#include <vector>

#include "warlife/patch.hpp"
#include "warlife/rules.hpp"

namespace warlife::viewer {

struct LibraryPattern {
  std::string name;
  std::string remark;
  Patch cells;  ///< In state 1.
};

/// Patterns to stamp that do as they say when they are this faction's, under these rules and away from other cells: the
/// classics that still work, and what a search of small seeds finds. It ends early once `stop` is set.
std::vector<LibraryPattern> pattern_library(const RuleSet& rules, int faction, const std::atomic<bool>& stop);

}  // namespace warlife::viewer
