#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/load.hpp"
#include "io/overrides.hpp"
#include "io/snapshot.hpp"
#include "io/values.hpp"
#include "options/study_plans.hpp"
#include "options/world_options.hpp"
#include "warlife/files.hpp"

namespace warlife {
namespace {

constexpr std::size_t most_settings = 1000;

/// An option's values. Names before an `=` go with each of the values after it, as in `Red,Blue=-1,0`.
std::vector<std::string> swept_texts(const Arguments& arguments, const std::string& option) {
  if (option != "--spontaneous" && option != "--weight") return arguments.listed(option);
  std::vector<std::string> texts;
  for (const std::string& text : arguments.all(option)) {
    const auto [names, values] = split_names(text);
    for (const std::string_view value : split(values, ',')) {
      if (value.size() > 1 && value[0] == '0' && is_digit(value[1]))
        throw InputError(
            fmt::format("{}: in {}, a comma parts the values; write numbers as 1000", option, in_quotes(text)));
      texts.push_back(fmt::format("{}={}", names, value));
    }
  }
  return texts;
}

lab::Named<std::uint64_t> parse_named_odds(std::string_view text) {
  return {std::string(split_names(text).first), parse_odds(split_names(text).second)};
}

lab::Named<double> parse_named_weight(std::string_view text) {
  const std::optional<double> weight = parse_weight(split_names(text).second);
  if (!weight) throw InputError("a sweep takes numbers here; --diplomacy sweeps the relations");
  return {std::string(split_names(text).first), *weight};
}

Edges parse_bounded_edges(std::string_view text) {
  return static_cast<Edges>(parse_word(text, {"wrap", "dead"}, "edges"));
}

/// Replaces each setting with one copy for each of the option's values.
template <class Parser, class Setter>
void sweep(std::vector<lab::Setting>& settings, const Arguments& arguments, const std::string& option, Parser parse,
           Setter set) {
  std::vector<decltype(parse(option))> values;
  for (const std::string& text : swept_texts(arguments, option)) {
    const auto value = in_context(option, [&] { return parse(text); });
    if (std::ranges::count(values, value) == 0) values.push_back(value);
  }
  if (values.empty()) return;
  if (settings.size() * values.size() > most_settings)
    throw InputError(fmt::format("a sweep has at most {} settings", most_settings));
  std::vector<lab::Setting> swept;
  for (const lab::Setting& setting : settings) {
    for (const auto& value : values) set(swept.emplace_back(setting), value);
  }
  settings = std::move(swept);
}

lab::Schedule schedule_from(const Arguments& arguments, const lab::Setting& usual, std::uint64_t seed) {
  using lab::Setting;
  lab::Schedule schedule{
      {usual}, seeds_from(arguments, {seed, 16}), arguments.get("--score-last", parse_run_length).value_or(0)};
  if (!usual.fill && !arguments.has("--fill") && arguments.has("--layout")) throw layout_without_fill();
  const auto fill_of = [](Setting& setting) -> Fill& { return setting.fill ? *setting.fill : setting.fill.emplace(); };
  std::vector<Setting>& settings = schedule.settings;
  sweep(settings, arguments, "--diplomacy", parse_relation,
        [](Setting& own, Relation value) { own.diplomacy = value; });
  sweep(settings, arguments, "--layout", parse_layout,
        [&](Setting& own, Layout value) { fill_of(own).layout = value; });
  sweep(settings, arguments, "--fill", parse_density,
        [&](Setting& own, double value) { fill_of(own).density = value; });
  sweep(settings, arguments, "--size", parse_size, [](Setting& own, Size value) { own.size = value; });
  sweep(settings, arguments, "--generations", parse_run_length,
        [](Setting& own, std::int64_t value) { own.generations = value; });
  sweep(settings, arguments, "--ties", parse_ties, [](Setting& own, Ties value) { own.ties = value; });
  sweep(settings, arguments, "--edges", parse_bounded_edges, [](Setting& own, Edges value) { own.edges = value; });
  sweep(settings, arguments, "--spontaneous", parse_named_odds,
        [](Setting& own, const auto& value) { own.spontaneous = value; });
  sweep(settings, arguments, "--weight", parse_named_weight,
        [](Setting& own, const auto& value) { own.weight = value; });
  sweep(settings, arguments, "--mature", parse_maturity, [](Setting& own, std::int64_t value) { own.mature = value; });
  schedule.play_on = arguments.get("--play-on", parse_run_length).value_or(0);
  if (schedule.play_on != 0 && schedule.play_on <= std::ranges::min(settings, {}, &Setting::generations).generations)
    throw InputError("--play-on: give the most generations in all, which must be more than --generations");
  if (const auto shortest = std::ranges::min(settings, {}, &Setting::generations).generations;
      schedule.score_last > shortest)
    throw InputError(fmt::format("--score-last: a game has only {} generations", shortest));
  return schedule;
}

lab::Score parse_score(std::string_view text) {
  return static_cast<lab::Score>(parse_word(text, {"cells", "ground", "conquest"}, "score"));
}

double parse_margin(std::string_view text) {
  try {
    if (const double margin = parse_density(text); margin < 0.5) return margin;
  } catch (const InputError&) {
    // parse_density's message is about a fill, so the one below replaces it.
  }
  throw InputError(fmt::format("{} is not a share below 0.5, such as 0.05", in_quotes(text)));
}

/// Whether the arguments are one scenario rather than rules. `life` is both, but alone it cannot be a round robin, so
/// it is then the scenario.
bool names_scenario(const Arguments& arguments) {
  if (arguments.all("RULE").size() != 1) return false;
  const std::string& word = arguments.all("RULE").front();
  std::error_code ignored;
  if (word != "-" && !std::filesystem::is_regular_file(word, ignored)) return is_builtin_scenario(word);
  return is_snapshot(word) || is_scenario_file(word, read_input(word));
}

/// The options that tune a share ask for one, if no score is named.
lab::Scoring scoring_from(const Arguments& arguments, lab::Score usual) {
  const bool tunes_share = arguments.has("--margin") || arguments.has("--score-last") || arguments.has("--omit-frozen");
  const lab::Score score = arguments.get("--score", parse_score).value_or(tunes_share ? lab::Score::cells : usual);
  for (const char* option : {"--margin", "--omit-frozen"}) {
    if (score == lab::Score::conquest && arguments.has(option))
      throw InputError(fmt::format("{} is for a share of the cells or the ground, and not for a conquest", option));
  }
  return {arguments.get("--margin", parse_margin).value_or(lab::Scoring{}.margin), arguments.has("--omit-frozen"),
          score};
}

template <class Kind>
StudyPlan plan_of(const std::shared_ptr<const Kind>& study, std::string unit, lab::Scoring scoring,
                  const lab::RuleNames& names) {
  return {study, std::move(unit),
          [=](const lab::RunResults& results) { return findings_of(*study, results, scoring, names); }, 0,
          [=](const lab::RunResult& result) { return scoring.can_score(result.as<lab::GameResult>()); }};
}

/// A conquest starts from matured soups, along fronts that favour nobody. A share starts from the soup itself.
lab::Setting usual_setting(lab::Score score, bool is_melee) {
  lab::Setting setting{{256, 256}, Fill{0.4, Layout::territories}, Relation::enemy, 1000};
  if (score != lab::Score::conquest) return setting;
  setting.fill = Fill{0.4, is_melee ? Layout::fair : Layout::stripes};
  setting.mature = 1000;
  return setting;
}

}  // namespace

StudyPlan tournament_plan(const Arguments& arguments) {
  const bool is_scenario = names_scenario(arguments);
  if ((is_scenario || arguments.has("--melee")) && arguments.has("--margin"))
    throw InputError("--margin is for a round robin; in a whole war the greatest share wins");
  const lab::Scoring scoring = scoring_from(arguments, is_scenario ? lab::Score::cells : lab::Score::conquest);
  if (is_scenario) {
    const std::string& file = arguments.all("RULE").front();
    if (arguments.has("--melee"))
      throw InputError("--melee is for rules; a scenario has its factions in one world already");
    const Scenario scenario = load_scenario(file);
    scenario.validate();
    arguments.tell_notes(scenario.notes());
    if (fighter_count(scenario.rules) == 1 && scenario.events.empty())
      throw InputError(file + " has one faction, and so no contest; give two or more rules");
    std::optional<Fill> fill = scenario.fill;
    if (fill && fill->layout == Layout::territories && !arguments.has("--layout")) {
      if (!arguments.has("--checkpoint"))  // which may have its own
        arguments.tell(
            "Note: the layout is `fair`, since the scenario's `territories` gives earlier factions more room");
      fill->layout = Layout::fair;
    }
    const auto study = std::make_shared<const lab::RepeatedWar>(
        scenario, file, schedule_from(arguments, {scenario.size, fill, std::nullopt, 1000}, scenario.seed));
    if (!study->depends_on_seed(0))
      arguments.tell("Warning: this scenario has no fill and no spontaneous births, so every seed gives the same game");
    return plan_of(study, "games", scoring, {});
  }
  for (const std::string& word : arguments.all("RULE")) {
    if (is_builtin_scenario(word) && lower_case(word) != "life" && !std::filesystem::exists(word))
      throw InputError(
          fmt::format("{} is a scenario; a tournament takes either one scenario or rules", in_quotes(word)));
  }
  lab::RuleNames names;
  const std::vector<Rule> rules = rules_from(arguments, &names);
  if (rules.size() < 2)
    throw InputError("give two or more rules, such as B3/S23 B36/S23, a file of them, or one scenario");
  const bool is_melee = arguments.has("--melee");
  const lab::Schedule schedule = schedule_from(arguments, usual_setting(scoring.score, is_melee), 1);
  if (is_melee) return plan_of(std::make_shared<const lab::RepeatedWar>(rules, schedule), "games", scoring, names);
  return plan_of(std::make_shared<const lab::RoundRobin>(rules, schedule), "runs", scoring, names);
}

}  // namespace warlife
