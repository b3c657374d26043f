// The findings of a search.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/rules/factions.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/values.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

class SearchFindings final : public Findings {
 public:
  SearchFindings(const Search& search, const RunResults& results)
      : plan_(search.plan()),
        results_(results),
        final_(search.round_at(plan_.rounds, results)),
        finalists_(search.ranking(results)) {}

  [[nodiscard]] Json json() const override {
    Json rows = Json::array();
    list_results([&](const Json& row) { rows.push_back(row); });
    Json best_by_round = Json::array();
    for (int round = 0; round < plan_.rounds; ++round) {
      const auto candidates = std::span(results_).subspan(std::size_t{1} * round * plan_.population, plan_.population);
      const auto score_of = [](const RunResult& result) { return result.as<Merit>().score; };
      best_by_round.push_back(score_of(*std::ranges::max_element(candidates, {}, score_of)));
    }
    const Json search = {{"goal", is_war() ? "lively" : "strong"},
                         {"seed", plan_.seed},
                         {"rounds", plan_.rounds},
                         {"population", plan_.population},
                         {"against", spellings(plan_.opponents)},
                         {"final", merged(describe(final_->terms().setting), describe(final_->terms().seeds))},
                         {"best_by_round", best_by_round},
                         {"finalists", rows}};
    return merged(rows.front(), search);
  }

  void list_results(const RowSink& sink) const override {
    for (int rank = 1; const auto& [scenario, view, result] : finalists_) {
      const auto& [speeds, war, score] = result.as<Merit>();
      Json row = {{"rank", rank++}, {"rule", rules_text(scenario.rules)}, {"score", score}};
      if (is_war())
        row.update({{"contest", war.contest}, {"order", war.order}, {"motion", war.motion}, {"calm", war.calm}});
      for (std::size_t opponent = 0; opponent < speeds.size(); ++opponent)
        row["speed against " + to_string(plan_.opponents[opponent])] = speeds[opponent];
      sink(merged(row, {{"view", view}}));
    }
  }

  void list_runs(const RowSink& sink) const override {
    for (std::int64_t run = 0; run < std::int64_t{plan_.rounds} * plan_.population; ++run)
      sink({{"round", run / plan_.population + 1}, {"score", results_[run].as<Merit>().score}});
  }

  [[nodiscard]] Json page_data() const override {
    RunResults ranked;
    Json colours = Json::array();
    for (const Search::Finalist& finalist : finalists_) ranked.push_back(finalist.result);
    for (const Faction& faction : finalists_.front().scenario.rules.factions())
      colours.push_back(to_string(faction.colour));
    return merged(merged(json(), describe_runs(final_->terms().setting, final_->thumbnail_format(), ranked)),
                  {{"kind", "finalists"}, {"trials", 1}, {"colours", colours}, {"command", command()}});
  }

  [[nodiscard]] std::string scenario_text(std::size_t rank) const override {
    if (rank >= finalists_.size())
      throw InputError(fmt::format("the search has only {} different finalists", finalists_.size()));
    const Scenario& scenario = finalists_[rank].scenario;
    return fmt::format("# Number {} of: {}\n{}{}", rank + 1, command(), warlife::scenario_text(scenario),
                       presentation_text(scenario.presentation));
  }

 private:
  [[nodiscard]] bool is_war() const { return plan_.opponents.empty(); }

  /// A strong rule; or a war's one rule, or else each faction's.
  [[nodiscard]] std::string rules_text(const RuleSet& rules) const {
    std::vector<Rule> own = rules_of_factions(rules);
    if (!is_war()) own.resize(1);
    return fmt::to_string(fmt::join(spellings(without_repeats(own).size() == 1 ? without_repeats(own) : own), ","));
  }

  [[nodiscard]] std::string command() const {
    const SearchLimits& limits = plan_.limits;
    const SearchLimits usual;
    std::string text =
        is_war() ? fmt::format("warlife evolve --goal lively --factions {}", limits.factions)
                 : fmt::format("warlife evolve --goal strong --against {}", fmt::join(spellings(plan_.opponents), ","));
    if (limits.least != usual.least || limits.most != usual.most)
      text += fmt::format(" --within {}..{}", to_string(limits.least), to_string(limits.most));
    if (limits.has_one_rule) text += " --one-rule";
    for (const Relation relation : limits.relations)
      text += limits.relations == usual.relations ? "" : fmt::format(" --diplomacy {}", to_string(relation));
    if (limits.weight_halves != usual.weight_halves)
      text += limits.weight_halves ? fmt::format(" --weights={}..{}", limits.weight_halves->first / 2.0,
                                                 limits.weight_halves->second / 2.0)
                                   : " --weights none";
    return text + fmt::format(" --seed {} --rounds {} --population {}", plan_.seed, plan_.rounds, plan_.population);
  }

  const Search::Plan& plan_;
  const RunResults& results_;
  std::shared_ptr<const Round> final_;
  std::vector<Search::Finalist> finalists_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const Search& search, const RunResults& results) {
  return std::make_unique<SearchFindings>(search, results);
}

}  // namespace warlife::lab
