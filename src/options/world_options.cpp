#include "options/world_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/os/files.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/load.hpp"
#include "io/overrides.hpp"
#include "io/values.hpp"
#include "lab/nursery.hpp"
#include "warlife/files.hpp"
#include "world/engines.hpp"

namespace warlife {

std::optional<Rule> common_rule(const Arguments& arguments) {
  std::optional<Rule> rule;
  for (const std::string& text : arguments.all("--rule")) {
    if (text.find('=') == std::string::npos) rule = in_context("--rule", [&] { return parse_rule(text); });
  }
  return rule;
}

namespace {

bool is_only_a_rule(const std::string& word) {
  std::error_code ignored;
  if (std::filesystem::exists(word, ignored) || is_builtin_scenario(word)) return false;
  try {
    parse_rule(word);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> engine_words() {
  std::vector<std::string> words = {std::string(to_string(EngineKind::automatic))};
  for (const EngineTraits& engine : all_engines()) words.emplace_back(to_string(engine.kind));
  return words;
}

RuleSet parse_factions(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  std::vector<Rule> rules(parts.size());
  std::ranges::transform(parts, rules.begin(), [](auto part) { return parse_rule(split_names(part).second); });
  RuleSet set = numbered_factions(rules, Relation::enemy);
  for (int number = 1; number <= set.size(); ++number) {
    if (const std::string_view name = trim(split_names(parts[number - 1]).first); !name.empty())
      set.faction(number).name = name;
  }
  return set;
}

/// The terrain stays, unless the new factions bring walls for it.
void replace_factions(RuleSet given, RuleSet& rules) {
  const bool brings_walls = walls_of(given) != 0;
  for (const Faction& old : rules.factions()) {
    if (old.rule.is_wall && !brings_walls && !given.find(old.name)) given.faction(given.add(old.name)) = old;
  }
  given.validate();
  rules = std::move(given);
}

void set_named_rule(std::string_view text, bool may_add, RuleSet& rules, const Arguments& arguments) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos) return;
  const std::string_view name = trim(text.substr(0, equals));
  const Rule rule = parse_rule(text.substr(equals + 1));
  const bool known = std::ranges::any_of(
      rules.factions(), [&](const Faction& faction) { return lower_case(faction.name) == lower_case(name); });
  if (may_add && !known) {
    arguments.tell(fmt::format("Note: {} is a new faction", in_quotes(name)));
    rules.add(std::string(name));
  }
  set_rule(rules.faction(parse_faction(name, rules)), rule);
}

/// Tells if a pair whose relation has been overridden still sees each other by a one-way weight.
void note_outlasting_weights(const RuleSet& before, const RuleSet& after, const Arguments& arguments) {
  for (int from = 1; from <= after.size(); ++from) {
    for (int to = 1; to <= after.size(); ++to) {
      if (before.relation(from, to) == after.relation(from, to) || !before.one_way_weight(from, to)) continue;
      if (before.one_way_weight(from, to) != after.one_way_weight(from, to)) continue;
      return arguments.tell(
          "Note: one-way weights outlast a change of diplomacy; --weight A,B=diplomacy takes one away");
    }
  }
}

void override_diplomacy(const Arguments& arguments, RuleSet& rules) {
  const RuleSet before = rules;
  Event edit;
  if (const auto relation = arguments.get("--diplomacy", parse_relation)) {
    edit.treaties = treaties_among_all(rules, *relation);
    edit.apply(rules);
  }
  std::map<std::pair<std::string, std::string>, Relation> named;
  for (const Relation relation : {Relation::ally, Relation::enemy, Relation::neutral}) {
    const std::string option = fmt::format("--{}", to_string(relation));
    for (const std::string& text : arguments.all(option)) {
      in_context(option, [&] {
        const auto pair = parse_pair(text, rules);
        if (const Relation earlier = named.emplace(std::minmax(pair.first, pair.second), relation).first->second;
            earlier != relation) {
          throw InputError(
              fmt::format("{} is given to --{} too; a pair cannot be both", in_quotes(text), to_string(earlier)));
        }
        if (rules.faction(*rules.find(pair.first)).rule.is_wall || rules.faction(*rules.find(pair.second)).rule.is_wall)
          arguments.tell(fmt::format("Note: {} does nothing with a wall; --weight makes a faction see one", option));
        edit.treaties = {{pair.first, pair.second, relation}};
        edit.apply(rules);
      });
    }
  }
  for (const std::string& text : arguments.all("--weight"))
    in_context("--weight", [&] { override_weight(text, rules); });
  note_outlasting_weights(before, rules, arguments);
}

void apply_overrides(const Arguments& arguments, bool may_add_factions, Scenario& scenario) {
  const std::optional<Rule> rule = common_rule(arguments);
  scenario.size = arguments.get("--size", parse_size).value_or(scenario.size);
  scenario.seed = arguments.get("--seed", parse_seed).value_or(scenario.seed);
  scenario.edges = arguments.get("--edges", parse_edges).value_or(scenario.edges);
  if (!scenario.fill && !arguments.has("--fill") && arguments.has("--layout")) throw layout_without_fill();
  if (arguments.has("--fill") || arguments.has("--layout")) {
    const Fill fill = scenario.fill.value_or(Fill{});
    scenario.fill = {arguments.get("--fill", parse_density).value_or(fill.density),
                     arguments.get("--layout", parse_layout).value_or(fill.layout)};
  }

  RuleSet& rules = scenario.rules;
  if (arguments.has("--factions") && scenario.resumed)
    throw InputError("--factions: a snapshot keeps its factions; change them with --rule");
  if (const std::optional<RuleSet> given = arguments.get("--factions", parse_factions))
    in_context("--factions", [&] { replace_factions(*given, rules); });
  rules.set_ties(arguments.get("--ties", parse_ties).value_or(rules.ties()));
  if (rule) set_every_rule(rules, *rule);
  in_context("--rule", [&] {
    for (const std::string& text : arguments.all("--rule")) set_named_rule(text, may_add_factions, rules, arguments);
    if (arguments.has("--rule")) rules.validate();  // only now, since a later rule may make room for an earlier one
  });
  override_diplomacy(arguments, rules);
  for (const bool is_named : {false, true}) {
    for (const std::string& text : arguments.all("--spontaneous")) {
      if (is_named == (text.find('=') != std::string::npos))
        in_context("--spontaneous", [&] { override_chance(text, rules); });
    }
  }
}

Scenario matured_if_asked(Scenario scenario, const Arguments& arguments) {
  const std::int64_t generations = arguments.get("--mature", parse_maturity).value_or(0);
  if (generations == 0) return scenario;
  const int threads = engine_options_from(arguments).threads;
  return in_context("--mature", [&] { return lab::matured(std::move(scenario), generations, threads); });
}

}  // namespace

OptionGroup override_options() {
  return {
      "Overrides of the file",
      {{"--size", "WxH", "The world's width and height, such as 8192x8192"},
       {"--seed", "S", "The seed of the fill and of spontaneous births"},
       {"--fill", "P", "Each cell's chance to start alive, such as 0.5"},
       {"--layout",
        "L",
        "How the fill is shared out: mixed, territories, fair, stripes or droplet",
        false,
        {layout_words.begin(), layout_words.end()}},
       {"--mature", "N", "First run each rule alone on the fill for N generations"},
       {"--edges", "E", "wrap (a torus), dead or unbounded", false, {"wrap", "dead", "unbounded"}},
       {"--ties", "T", "What a tied birth gives: none or majority", false, {"none", "majority"}},
       {"--factions", "R,R,...",
        "New factions Red, Blue ..., one for each rule, all enemies;\nNAME=R gives one another name"},
       {"--rule", "[NAME=]R",
        "The rule of every faction, or of one, such as Red=B36/S23,\nB2/S345/C4 or wall; with no FILE, a new NAME adds "
        "a faction",
        true},
       {"--diplomacy",
        "D",
        "The relation of every two factions: enemy, neutral or ally",
        false,
        {"enemy", "neutral", "ally"}},
       {"--ally", "A,B", "Make two factions allies", true},
       {"--enemy", "A,B", "Make two factions enemies", true},
       {"--neutral", "A,B", "Make two factions neutral", true},
       {"--weight", "[A,B=]W",
        "Let A count each cell of B as W, from -2 to 2 in halves,\nwhatever B makes of A; with no names, for every two",
        true},
       {"--spontaneous", "[NAME=]X", "A chance of 1 in X for a birth in each empty cell; 0 is none", true}}};
}

Option file_option() {
  return {"FILE", "FILE", "A scenario, pattern, snapshot, link, apgcode or built-in name (war);\n- is standard input",
          false, builtin_scenarios()};
}

Option engine_option() {
  return {"--engine", "E", fmt::format("One of {}; a named one never falls back", fmt::join(engine_words(), ", ")),
          false, engine_words()};
}

Option device_option() { return {"--device", "D", "Of gl: a number or part of a name from `warlife devices`"}; }

Option threads_option() { return {"--threads", "T", "Of cpu: how many threads (all processors)"}; }

Scenario scenario_from(const std::optional<std::string>& file, const Arguments& arguments, Edges usual_edges) {
  if (!file) return overridden(builtin_scenario(builtin_scenarios().front()), arguments, true);
  if (is_only_a_rule(*file))
    throw InputError(fmt::format("{} is a rule, not a file; for a soup of it, give: life --rule {}", in_quotes(*file),
                                 shell_word(*file)));
  const LoadOptions options{common_rule(arguments), arguments.get("--size", parse_size),
                            arguments.get("--edges", parse_edges)};
  const auto edit = [&](Scenario& opened) { apply_overrides(arguments, false, opened); };
  Scenario scenario = load_with(*file, {options, edit, usual_edges});
  scenario.validate();
  arguments.tell_notes(scenario.notes());
  return matured_if_asked(std::move(scenario), arguments);
}

Scenario overridden(Scenario scenario, const Arguments& arguments, bool may_add_factions) {
  const Scenario written = scenario;
  apply_overrides(arguments, may_add_factions, scenario);
  restage_patterns(written, scenario);
  scenario.validate();
  return matured_if_asked(std::move(scenario), arguments);
}

InputError layout_without_fill() {
  return InputError{"--layout shares out a fill, and this world has none; give --fill too"};
}

std::optional<std::string> file_argument(const Arguments& arguments) {
  return arguments.has("FILE") ? std::optional(arguments.all("FILE").front()) : std::nullopt;
}

std::int64_t opening_generation(const Scenario& scenario) {
  const std::int64_t generation = scenario.presentation.generation.value_or(scenario.generation);
  if (!is_far(scenario)) return generation;
  throw InputError(fmt::format(
      "the link is to generation {0}, which is a long way; to go there all the same, give --until {0}", generation));
}

std::optional<std::int64_t> generations_from(const Arguments& arguments, std::int64_t first) {
  const auto until = arguments.get("--until", parse_generation);
  if (!until) {
    const auto generations = arguments.get("--generations", parse_generation);
    if (generations > max_generation - first)
      throw InputError(fmt::format("--generations: the world is at generation {}, and the last is 10^15", first));
    return generations;
  }
  if (arguments.has("--generations")) throw InputError("give --generations or --until, not both");
  if (*until < first) throw InputError(fmt::format("--until: the world is at generation {} already", first));
  return *until - first;
}

std::int64_t parse_maturity(std::string_view text) { return static_cast<std::int64_t>(parse_whole(text, 0, 100'000)); }

EngineKind parse_engine(std::string_view text) {
  const std::vector<std::string> words = engine_words();
  const std::size_t index = parse_word(text, {words.begin(), words.end()}, "engine");
  return index == 0 ? EngineKind::automatic : all_engines()[index - 1].kind;
}

EngineOptions engine_options_from(const Arguments& arguments) {
  EngineOptions options;
  if (arguments.has("--device")) options.device = arguments.all("--device").back();
  options.threads = static_cast<int>(
      arguments.get("--threads", [](auto text) { return parse_whole(text, 1, max_threads); }).value_or(0));
  return options;
}

EngineOptions one_engine_from(const Arguments& arguments) {
  EngineOptions options = engine_options_from(arguments);
  options.kind = arguments.get("--engine", parse_engine).value_or(EngineKind::automatic);
  if (options.kind == EngineKind::automatic) return options;
  for (const auto& [option, takes] :
       {std::pair{"--device", &EngineTraits::takes_device}, {"--threads", &EngineTraits::takes_threads}}) {
    if (!arguments.has(option) || traits_of(options.kind).*takes) continue;
    const std::string_view user = to_string(std::ranges::find(all_engines(), true, takes)->kind);
    arguments.tell(fmt::format("Note: {} is for the {} engine, and does nothing here", option, user));
  }
  return options;
}

std::string builtin_help() {
  std::string help = "Built-in scenarios:\n";
  for (const std::string& name : builtin_scenarios())
    help += fmt::format("  {:<13} {}\n", name, builtin_scenario(name).description);
  return help;
}

}  // namespace warlife
