// Study::definition() and study_from(): a study as JSON, and back. The text is sent to other ranks, and its hash
// identifies a checkpoint, so any change to it makes existing checkpoints unusable.

#include <nlohmann/json.hpp>

#include "io/scenario/scenario_reader.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/values.hpp"
#include "lab/findings.hpp"
#include "lab/rule_list.hpp"

namespace warlife::lab {
namespace {

std::string text_of(std::string_view kind, const Json& subject, const Schedule& schedule) {
  Json study =
      merged(describe(schedule.seeds), {{"kind", kind}, {"subject", subject}, {"score_last", schedule.score_last}});
  if (schedule.play_on != 0) study["play_on"] = schedule.play_on;
  for (const Setting& setting : schedule.settings) study["settings"].push_back(describe(setting));
  return study.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Setting setting_from(const Json& own) {
  Setting setting{{own["width"], own["height"]}, {}, {}, own["generations"]};
  if (!own["fill"].is_null()) setting.fill = {own["fill"], parse_layout(own["layout"].get<std::string>())};
  if (!own["diplomacy"].is_null()) setting.diplomacy = parse_relation(own["diplomacy"].get<std::string>());
  if (own.contains("ties")) setting.ties = parse_ties(own["ties"].get<std::string>());
  if (own.contains("edges")) setting.edges = parse_edges(own["edges"].get<std::string>());
  if (own.contains("spontaneous")) setting.spontaneous = {own["spontaneous_of"], own["spontaneous"]};
  if (own.contains("weight")) setting.weight = {own["weight_of"], own["weight"]};
  if (own.contains("mature")) setting.mature = own["mature"].get<std::int64_t>();
  return setting;
}

std::vector<Rule> rules_in_list(const Json& spelled) {
  std::vector<Rule> rules;
  for (const Json& rule : spelled) rules.push_back(parse_rule(rule.get<std::string>()));
  return rules;
}

std::unique_ptr<Study> round_from(const Json& subject, const Schedule& schedule) {
  std::vector<RuleSet> candidates;
  for (const Json& text : subject["candidates"])
    candidates.push_back(parse_scenario(text.get<std::string>(), {"a candidate", std::nullopt}).rules);
  return std::make_unique<Round>(std::move(candidates),
                                 Round::Terms{rules_in_list(subject["opponents"]), schedule.settings.front(),
                                              schedule.seeds, subject["thumbnails"], subject.value("kinds", false)});
}

}  // namespace

std::string RoundRobin::definition() const { return text_of("round robin", spellings(entrants_), schedule_); }
std::string Survey::definition() const { return text_of("survey", spellings(rules_), {{setting_}, seeds_}); }

std::string Invasion::definition() const { return text_of("invasion", spellings(rules_), {{setting_}, seeds_}); }

std::string Round::definition() const {
  Json subject = {{"opponents", spellings(terms_.opponents)}, {"thumbnails", terms_.has_thumbnails}};
  if (terms_.has_kinds) subject["kinds"] = true;
  for (const RuleSet& rules : candidates_) {
    Scenario scenario;
    scenario.rules = rules;
    subject["candidates"].push_back(scenario_text(scenario));
  }
  return text_of("heat", subject, {{terms_.setting}, terms_.seeds});
}

/// The results are those of the candidates that the plan breeds, so `breeding` must change whenever that does.
std::string Search::definition() const {
  const auto& [limits, opponents, seed, rounds, population, finalists, has_kinds, own_score] = plan_;
  return Json{{"kind", "search"},
              {"breeding", has_kinds ? 2 : 1},
              {"numbers", {seed, rounds, population, finalists, limits.factions}},
              {"rules", spellings({limits.least, limits.most})},
              {"one_rule", limits.has_one_rule},
              {"relations", limits.relations},
              {"weights", limits.weight_halves ? Json(*limits.weight_halves) : Json()},
              {"opponents", spellings(opponents)}}
      .dump();
}

std::string RepeatedWar::definition() const {
  Json subject;
  if (is_melee()) {
    for (const Faction& faction : factions(0).factions()) subject.push_back(to_string(faction.rule));
  } else {
    for (const Scenario& scenario : scenarios_) subject.push_back(scenario_text(scenario));
  }
  return text_of(is_melee() ? "melee" : "war", subject, schedule_);
}

std::unique_ptr<Study> study_from(std::string_view definition) {
  const Json study = Json::parse(definition);
  Schedule schedule{{}, {study["seed"], study["trials"]}, study["score_last"], study.value("play_on", std::int64_t{0})};
  for (const Json& setting : study["settings"]) schedule.settings.push_back(setting_from(setting));
  const Json& subject = study["subject"];
  if (study["kind"] == "war") {
    const std::string name = "the scenario";
    std::vector<Scenario> scenarios;
    for (const Json& text : subject) scenarios.push_back(parse_scenario(text.get<std::string>(), {name, std::nullopt}));
    return std::make_unique<RepeatedWar>(std::move(scenarios), name, schedule);
  }
  if (study["kind"] == "heat") return round_from(subject, schedule);
  const std::vector<Rule> rules = rules_in_list(subject);
  if (study["kind"] == "invasion") return std::make_unique<Invasion>(rules, schedule.settings.front(), schedule.seeds);
  if (study["kind"] == "melee") return std::make_unique<RepeatedWar>(rules, schedule);
  if (study["kind"] == "survey") return std::make_unique<Survey>(rules, schedule.settings.front(), schedule.seeds);
  return std::make_unique<RoundRobin>(rules, schedule);
}

}  // namespace warlife::lab
