#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "warlife/history.hpp"
#include "warlife/scenario.hpp"
#include "warlife/summary.hpp"

namespace warlife {

/// The private parts of the public types, for the library's own use.
struct Access {
  static std::uint32_t next_id(const RuleSet& rules) { return rules.next_id_; }
  static void set_ids(RuleSet& rules, std::vector<FactionId> ids) { rules.ids_ = std::move(ids); }

  /// Makes sure that no id below `next_id` is given out from now on.
  static void retire_ids(RuleSet& rules, std::uint32_t next_id) { rules.next_id_ = std::max(rules.next_id_, next_id); }

  /// A history of one generation, in which every population is 0.
  static History new_history(std::int64_t generation, const RuleSet& rules);
  static History history(std::vector<History::Era> eras, HistoryStore store, std::int64_t last_generation);
  static const HistoryStore& store(const History& history) { return *history.store_; }

  /// Adds generations under the last era's rules: whole rows, one after another.
  static void append(History& history, std::span<const std::uint64_t> rows);

  /// Adds one generation, and leaves out any between the last and it.
  static void land(History& history, std::int64_t generation, History::Row populations);

  /// Replaces the last generation's populations after an edit. Changed rules start an era.
  static void amend(History& history, const RuleSet& rules, History::Row populations);

  static Summary new_summary(Size pixels, int factions) { return {pixels, factions}; }

  /// A pixel's activity, then its counts. The pixels follow one another row by row.
  static std::uint32_t* pixel(Summary& summary, int x, int y) { return &summary.values_[summary.index(x, y)]; }
};

/// A saved world to go on from.
struct Resumption {
  using Sink = std::function<void(Point corner, const Patch& cells)>;

  Size size;
  History history;

  /// Passes the cells to the sink a few rows at a time, so that there is never a second copy of them all.
  std::function<void(const Sink& sink)> read_cells;

  /// The same in the states of these rules, whose factions may have other numbers of stages.
  void read_cells_as(const RuleSet& rules, const Sink& sink) const;
};

}  // namespace warlife
