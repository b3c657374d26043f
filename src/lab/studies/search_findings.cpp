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

/// A strong rule; or a war's one rule, or else each faction's.
std::string rules_text(const RuleSet& rules, bool is_war) {
  std::vector<Rule> own = rules_of_factions(rules);
  if (!is_war) own.resize(1);
  return fmt::to_string(fmt::join(spellings(without_repeats(own).size() == 1 ? without_repeats(own) : own), ","));
}

/// Such as "Red > Blue > Green > Red": each hunts the next.
std::string hunts_text(const RuleSet& rules, const Manner& manner) {
  std::vector<std::pair<int, int>> hunts = hunts_in(manner, rules.size());
  std::vector<std::string> chains;
  while (!hunts.empty()) {
    std::string& chain = chains.emplace_back(rules.factions()[hunts.front().first].name);
    for (auto hunt = hunts.begin(); hunt != hunts.end();) {
      const int prey = hunt->second;
      chain += " > " + rules.factions()[prey].name;
      hunts.erase(hunt);
      hunt = std::ranges::find(hunts, prey, &std::pair<int, int>::first);
    }
  }
  return chains.empty() ? "nobody" : fmt::to_string(fmt::join(chains, "; "));
}

/// Such as "sparse fine fast hunting".
std::string kind_text(const Kind& kind) {
  std::vector<std::string_view> bands;
  for (std::size_t measure = 0; measure < kind.size(); ++measure)
    bands.push_back(measures_of_kind().at(measure).bands[kind.at(measure)]);
  return fmt::to_string(fmt::join(bands, " "));
}

class SearchFindings final : public Findings {
 public:
  SearchFindings(const Search& search, const RunResults& results)
      : plan_(search.plan()),
        final_(search.round_at(plan_.rounds, results)),
        finalists_(search.ranking(results)),
        kinds_(search.best_of_kinds(results)) {
    for (std::int64_t run = 0; run < search.first_final_run(); ++run) scores_.push_back(search.score_of(run, results));
  }

  [[nodiscard]] Json json() const override {
    Json rows = Json::array();
    list_results([&](const Json& row) { rows.push_back(row); });
    Json best_by_round = Json::array();
    for (int round = 0; round < plan_.rounds; ++round) {
      best_by_round.push_back(
          std::ranges::max(std::span(scores_).subspan(std::size_t{1} * round * plan_.population, plan_.population)));
    }
    Json kinds = Json::array();
    for (const Search::Finalist& best : kinds_) kinds.push_back(row_for(best));
    const Json search = {{"goal", is_war() ? "lively" : "strong"},
                         {"seed", plan_.seed},
                         {"rounds", plan_.rounds},
                         {"population", plan_.population},
                         {"against", spellings(plan_.opponents)},
                         {"final", merged(describe(final_->terms().setting), describe(final_->terms().seeds))},
                         {"best_by_round", best_by_round},
                         {"own_score", plan_.own_score != nullptr},
                         {"kinds", kinds},
                         {"finalists", rows}};
    return merged(rows.front(), search);
  }

  void list_results(const RowSink& sink) const override {
    for (int rank = 1; const Search::Finalist& finalist : finalists_)
      sink(merged({{"rank", rank++}}, row_for(finalist)));
  }

  void list_runs(const RowSink& sink) const override {
    for (std::int64_t run = 0; run < std::int64_t{plan_.rounds} * plan_.population; ++run)
      sink({{"round", run / plan_.population + 1}, {"score", scores_[run]}});
  }

  [[nodiscard]] Json page_data() const override {
    RunResults ranked;
    Json colours = Json::array();
    for (const Search::Finalist& finalist : finalists_) ranked.push_back(finalist.result);
    for (const Faction& faction : finalists_.front().scenario.rules.factions())
      colours.push_back(to_string(faction.colour));
    Json measures;
    for (const Measure& measure : measures_of_kind()) measures[std::string(measure.name)] = measure.bands;
    return merged(
        merged(json(), describe_runs(final_->terms().setting, final_->thumbnail_format(), ranked)),
        {{"kind", "finalists"}, {"trials", 1}, {"colours", colours}, {"measures", measures}, {"command", command()}});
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

  [[nodiscard]] Json row_for(const Search::Finalist& finalist) const {
    Json row = describe(finalist.scenario.rules, finalist.result.as<Merit>(), plan_.opponents);
    row["view"] = finalist.view_command;
    return row;
  }

  [[nodiscard]] std::string command() const {
    const SearchLimits& limits = plan_.limits;
    const SearchLimits usual;
    std::string text =
        is_war() ? fmt::format("warlife evolve --goal lively --factions {}", limits.factions)
                 : fmt::format("warlife evolve --goal strong --against {}", fmt::join(spellings(plan_.opponents), ","));
    if (limits.least != usual.least || limits.most != usual.most)
      text += fmt::format(" --within {}..{}", to_string(limits.least), to_string(limits.most));
    if (is_war() && !plan_.has_kinds) text += " --keep best";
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
  std::shared_ptr<const Round> final_;
  std::vector<Search::Finalist> finalists_;
  std::vector<Search::Finalist> kinds_;
  std::vector<double> scores_;  ///< Of the runs before the final.
};

}  // namespace

Json describe(const RuleSet& rules, const Merit& merit, const std::vector<Rule>& opponents) {
  const auto& [speeds, war, score, manner] = merit;
  Json row = {{"rule", rules_text(rules, opponents.empty())}, {"score", score}};
  if (opponents.empty())
    row.update({{"contest", war.contest}, {"order", war.order}, {"motion", war.motion}, {"calm", war.calm}});
  for (std::size_t opponent = 0; opponent < speeds.size(); ++opponent)
    row["speed against " + to_string(opponents[opponent])] = speeds[opponent];
  if (manner.takings.empty()) return row;
  for (const Measure& measure : measures_of_kind()) row[std::string(measure.name)] = manner.*measure.value;
  row["kind"] = kind_text(kind_of(manner));
  row["hunts"] = hunts_text(rules, manner);
  return row;
}

std::unique_ptr<Findings> findings_of(const Search& search, const RunResults& results) {
  return std::make_unique<SearchFindings>(search, results);
}

}  // namespace warlife::lab
