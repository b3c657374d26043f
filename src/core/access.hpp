#pragma once

#include <algorithm>
#include <vector>

#include "warlife/history.hpp"
#include "warlife/summary.hpp"

namespace warlife {

/// What the library does with the public types that its users cannot.
struct Access {
  static FactionId next_id(const RuleSet& rules) { return rules.next_id_; }
  static void set_ids(RuleSet& rules, std::vector<FactionId> ids) { rules.ids_ = std::move(ids); }

  /// No id below this will be given out.
  static void retire_ids(RuleSet& rules, FactionId next_id) { rules.next_id_ = std::max(rules.next_id_, next_id); }

  /// One generation, of no cells.
  static History new_history(std::int64_t generation, const RuleSet& rules);
  static History history(std::vector<History::Era> eras, HistoryStore store, std::int64_t last_generation);
  static const HistoryStore& store(const History& history) { return *history.store_; }
  static void append(History& history, std::span<const std::uint64_t> rows) { history.append(rows); }
  static void amend(History& history, const RuleSet& rules, History::Row populations) {
    history.amend(rules, populations);
  }

  static Summary new_summary(Size pixels, int factions) { return {pixels, factions}; }

  /// A pixel's activity, then its counts. The pixels follow one another row by row.
  static std::uint32_t* pixel(Summary& summary, int x, int y) { return &summary.values_[summary.index(x, y)]; }
};

}  // namespace warlife
