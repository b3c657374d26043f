#include "options/study_plans.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/values.hpp"
#include "lab/rule_list.hpp"

namespace warlife {
namespace {

constexpr std::size_t most_opponents = 64;

std::pair<Rule, Rule> parse_rule_range(std::string_view text) {
  const std::vector<Rule> rules = lab::sorted(lab::parse_rules(text));
  if (rules.front().has_letters()) throw InputError("a search has no rules with letters");
  if (has_bit(rules.back().birth, 0)) throw InputError("a search has no rules with B0, since they flash");
  return {rules.front(), rules.back()};
}

std::optional<std::pair<int, int>> parse_weight_range(std::string_view text) {
  if (lower_case(trim(text)) == "none") return std::nullopt;
  const auto refusal = [&] {
    return InputError(fmt::format("{} is not none, or a range of halves within -2..2", in_quotes(text)));
  };
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) throw refusal();
  const auto halves_of = [&](std::string_view part) {
    const double halves = 2 * parse_weight(part).value_or(9);
    if (std::abs(halves) > 4 || halves != std::round(halves)) throw refusal();
    return static_cast<int>(halves);
  };
  const std::pair range(halves_of(text.substr(0, dots)), halves_of(text.substr(dots + 2)));
  if (range.first > range.second) throw refusal();
  return range;
}

lab::Search::Plan search_plan_from(const Arguments& arguments) {
  const auto number = [&](const char* option, int least, int most, int usual) {
    return static_cast<int>(
        arguments.get(option, [&](auto text) { return parse_whole(text, least, most); }).value_or(usual));
  };
  const auto goal = arguments.get("--goal", [](auto text) { return parse_word(text, {"lively", "strong"}, "goal"); });
  const bool is_strong = goal ? *goal == 1 : arguments.has("--against");
  if (is_strong != arguments.has("--against"))
    throw InputError("--goal strong needs --against RULE, and only that goal takes it");
  if (!is_strong && arguments.has("RULE"))
    throw InputError("rules are opponents, and go after --goal strong --against");
  for (const char* option : {"--factions", "--weights", "--one-rule", "--keep"}) {
    if (is_strong && arguments.has(option)) throw InputError(fmt::format("{} is for --goal lively", option));
  }

  lab::Search::Plan plan;
  lab::SearchLimits& limits = plan.limits;
  limits.factions = number("--factions", 2, lab::max_searched_factions, limits.factions);
  std::tie(limits.least, limits.most) =
      arguments.get("--within", parse_rule_range).value_or(std::pair(limits.least, limits.most));
  limits.has_one_rule = arguments.has("--one-rule");
  limits.weight_halves = arguments.get("--weights", parse_weight_range).value_or(limits.weight_halves);
  if (arguments.has("--diplomacy")) limits.relations.clear();
  for (const std::string& word : arguments.listed("--diplomacy"))
    limits.relations.push_back(in_context("--diplomacy", [&] { return parse_relation(word); }));
  if (is_strong && arguments.has("--diplomacy") && limits.relations.size() != 1)
    throw InputError("--diplomacy: a strong rule is sought under one relation");
  if (is_strong) plan.opponents = lab::without_repeats(rules_from(arguments, nullptr, {"--against", "RULE"}));
  if (is_strong && (plan.opponents.empty() || plan.opponents.size() > most_opponents))
    throw InputError(fmt::format("--against: give from 1 to {} rules", most_opponents));
  const auto keep = arguments.get("--keep", [](auto text) { return parse_word(text, {"kinds", "best"}, "choice"); });
  plan.has_kinds = !is_strong && keep.value_or(0) == 0;
  plan.seed = arguments.get("--seed", parse_seed).value_or(plan.seed);
  plan.rounds = number("--rounds", 1, lab::max_rounds, plan.rounds);
  plan.population = number("--population", 1, lab::max_population, plan.population);
  return plan;
}

}  // namespace

EngineChoice StudyPlan::engine(const EngineOptions& options) const {
  return {options, workload_of_batches(study->definition())};
}

bool StudyPlan::is_scenario_output(const std::filesystem::path& file) const {
  return scenarios > 0 && lower_case(file.string()).ends_with(".toml");
}

void StudyPlan::save(const lab::Findings& findings, const std::filesystem::path& file, std::size_t rank) const {
  if (!is_scenario_output(file)) return save_findings(findings, file);
  OutputFile output(file);
  output.write(findings.scenario_text(rank));
  output.commit();
}

std::vector<Rule> rules_from(const Arguments& arguments, lab::RuleNames* names,
                             const std::vector<std::string>& options) {
  std::vector<std::string> words;
  for (const std::string& option : options) std::ranges::copy(arguments.all(option), std::back_inserter(words));
  std::vector<Rule> rules;
  const auto add = [&](const std::vector<Rule>& more) { rules.insert(rules.end(), more.begin(), more.end()); };
  for (const std::string& word : words) {
    try {
      add(lab::parse_rules(word, names));
    } catch (const InputError&) {
      std::error_code ignored;
      const bool is_named_as_file = word.find('.') != std::string::npos && word.find("..") == std::string::npos;
      if (is_named_as_file || word == "-" || std::filesystem::exists(word, ignored)) {
        add(lab::parse_rule_list(read_text(word), names));
      } else {
        for (const std::string_view part : split(word, ',')) add(lab::parse_rules(part, names));
      }
    }
  }
  return rules;
}

lab::Seeds seeds_from(const Arguments& arguments, lab::Seeds usual) {
  const auto trials =
      arguments.get("--trials", [](auto text) { return static_cast<int>(parse_whole(text, 1, 100'000)); });
  return {arguments.get("--seed", parse_seed).value_or(usual.first), trials.value_or(usual.trials)};
}

std::int64_t parse_run_length(std::string_view text) {
  return static_cast<std::int64_t>(parse_whole(text, 1, lab::max_run_generations));
}

StudyPlan survey_plan(const Arguments& arguments) {
  const std::vector<Rule> given = rules_from(arguments);
  if (arguments.has("--all") != given.empty())
    throw InputError("give either rules, such as B3/S23 or B3/S23..B38/S238, or --all");
  const std::vector<Rule> rules = given.empty() ? lab::all_rules() : lab::without_repeats(given);
  if (rules.size() < given.size()) arguments.tell("Note: a rule that is given more than once is surveyed once");
  const lab::Setting setting{arguments.get("--size", parse_size).value_or(Size{64, 64}),
                             Fill{arguments.get("--fill", parse_density).value_or(0.5)}, std::nullopt,
                             arguments.get("--generations", parse_run_length).value_or(1000)};
  const auto study = std::make_shared<const lab::Survey>(rules, setting, seeds_from(arguments, {1, 4}));
  return {study, "soups", [=](const lab::RunResults& results) { return findings_of(*study, results); }};
}

StudyPlan invasion_plan(const Arguments& arguments) {
  lab::RuleNames names;
  const std::vector<Rule> rules = rules_from(arguments, &names);
  if (rules.size() < 2)
    throw InputError("give the invader's rule and the host's, such as B34/S234 and B34/S23, or more rules");
  const lab::Setting setting{arguments.get("--size", parse_size).value_or(Size{1024, 128}),
                             Fill{arguments.get("--fill", parse_density).value_or(0.4), Layout::stripes},
                             arguments.get("--diplomacy", parse_relation).value_or(Relation::enemy),
                             arguments.get("--generations", parse_run_length).value_or(1000)};
  const auto study = std::make_shared<const lab::Invasion>(rules, setting, seeds_from(arguments, {1, 16}));
  return {study, "runs", [=](const lab::RunResults& results) { return findings_of(*study, results, names); }};
}

StudyPlan search_plan(const Arguments& arguments) { return search_plan_scored_by(arguments, {}); }

StudyPlan search_plan_scored_by(const Arguments& arguments, const OwnScore& score) {
  lab::Search::Plan plan = search_plan_from(arguments);
  if (score) {
    plan.own_score = [score, opponents = plan.opponents](const RuleSet& rules, const lab::Merit& merit) {
      return score(rules, describe(rules, merit, opponents));
    };
  }
  const auto search = std::make_shared<const lab::Search>(std::move(plan));
  return {search, "candidates", [=](const lab::RunResults& results) { return findings_of(*search, results); },
          search->plan().finalists};
}

}  // namespace warlife
