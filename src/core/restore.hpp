#pragma once

#include <vector>

#include "warlife/history.hpp"

namespace warlife {

/// What a snapshot needs of the public types beyond their interfaces.
struct Restore {
  static FactionId next_id(const RuleSet& rules) { return rules.next_id_; }

  static void set_ids(RuleSet& rules, std::vector<FactionId> ids, FactionId next_id) {
    rules.ids_ = std::move(ids);
    rules.next_id_ = next_id;
  }

  static const HistoryStore& store(const History& history) { return *history.store_; }
  static History history(std::vector<History::Era> eras, HistoryStore store, std::int64_t last_generation);
};

}  // namespace warlife
