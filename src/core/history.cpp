#include "warlife/history.hpp"

#include <algorithm>
#include <cassert>

namespace warlife {

History::History(std::int64_t generation, const RuleSet& rules, Row populations)
    : eras_{{generation, rules}}, rows_(populations.begin(), populations.end()), last_generation_(generation) {
  assert(populations.size() == rules.factions().size());
}

std::vector<History::Member> History::members() const {
  std::vector<Member> all;
  for (const Era& era : eras_) {
    for (int number = 1; number <= era.rules.size(); ++number) {
      const Member member{era.rules.id(number), era.rules.faction(number)};
      const auto known = std::ranges::find(all, member.id, &Member::id);
      (known == all.end() ? all.emplace_back() : *known) = member;
    }
  }
  return all;
}

History::Row History::latest() const { return Row(rows_).last(eras_.back().rules.size()); }

void History::visit(std::int64_t first, std::int64_t last, const Visitor& visitor) const {
  std::size_t start = 0;
  for (std::size_t index = 0; index < eras_.size(); ++index) {
    const Era& era = eras_[index];
    const std::int64_t end = index + 1 < eras_.size() ? eras_[index + 1].first_generation : last_generation_ + 1;
    const std::size_t width = era.rules.size();
    for (auto generation = std::max(first, era.first_generation); generation < end && generation <= last;
         ++generation) {
      visitor(generation, era, Row(rows_).subspan(start + (generation - era.first_generation) * width, width));
    }
    start += (end - era.first_generation) * width;
  }
}

void History::append(std::span<const std::uint64_t> rows) {
  assert(rows.size() % eras_.back().rules.size() == 0);
  rows_.insert(rows_.end(), rows.begin(), rows.end());
  last_generation_ += std::ssize(rows) / eras_.back().rules.size();
}

void History::amend(const RuleSet& rules, Row populations) {
  assert(populations.size() == rules.factions().size());
  const std::vector<std::uint64_t> row(populations.begin(), populations.end());
  Era era{last_generation_, rules};  // copied first: both arguments may be views of this history
  rows_.resize(rows_.size() - eras_.back().rules.size());
  rows_.insert(rows_.end(), row.begin(), row.end());
  if (eras_.back().first_generation == last_generation_) eras_.pop_back();
  if (eras_.empty() || eras_.back().rules != era.rules) eras_.push_back(std::move(era));
}

}  // namespace warlife
