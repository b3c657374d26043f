#include "lab/studies/repeated_war.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/cells/planes.hpp"
#include "core/os/files.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "lab/rule_list.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

Scenario melee_of(const std::vector<Rule>& rules) {
  if (rules.size() < 2 || rules.size() > max_factions)
    throw InputError(fmt::format("a melee takes from 2 to {} rules, not {}", max_factions, with_commas(rules.size())));
  Scenario scenario;
  scenario.rules = numbered_factions(sorted(rules), Relation::neutral);
  return scenario;
}

}  // namespace

RepeatedWar::RepeatedWar(std::vector<Scenario> scenarios, std::string file, Schedule schedule)
    : scenarios_(std::move(scenarios)), file_(std::move(file)), schedule_(std::move(schedule)) {
  check_runs(static_cast<double>(RepeatedWar::runs()));
  for (int number = 0; const Setting& setting : schedule_.settings) {
    Scenario& scenario = scenarios_[number++];
    if (scenario.resumed) throw InputError(file_ + ": a snapshot has only one start; a tournament takes a scenario");
    scenario.edges = setting.edges.value_or(scenario.edges);
    if (scenario.edges == Edges::unbounded) throw InputError(file_ + ": a tournament needs a world with edges");
    setting.apply(scenario);
    scenario.validate();
    const int factions = factions_.emplace_back(scenario.rules_at(scenario.generation + setting.generations)).size();
    if (schedule_.play_on != 0 && !scenario.events.empty() &&
        scenario.events.back().generation > scenario.generation + setting.generations)
      throw InputError(file_ + ": a game can be played on only if all its events fall within --generations");
    formats_.emplace_back(setting, factions, std::ssize(schedule_.settings), schedule_.seeds.trials, false);
  }
}

RepeatedWar::RepeatedWar(const Scenario& scenario, std::string file, const Schedule& schedule)
    : RepeatedWar(std::vector(schedule.settings.size(), scenario), std::move(file), schedule) {}

RepeatedWar::RepeatedWar(const std::vector<Rule>& rules, const Schedule& schedule)
    : RepeatedWar(melee_of(rules), "", schedule) {
  given_ = rules;
}

Fixture RepeatedWar::fixture(int setting, int trial) const {
  Scenario scenario = scenarios_[setting];
  scenario.seed = schedule_.seeds.of(trial);
  return {{std::move(scenario), is_melee() ? trial : 0},
          setting,
          static_cast<int>(std::bit_floor(static_cast<unsigned>(schedule_.seeds.trials))),
          trial < formats_[setting].trials ? &formats_[setting] : nullptr};
}

bool RepeatedWar::depends_on_seed(int setting) const {
  const auto is_random = [](const std::optional<Fill>& fill) {
    const bool is_drawn = fill && (fill->layout == Layout::stripes || fill->layout == Layout::droplet);
    return fill && fill->density > 0 && (fill->density < 1 || !is_drawn);
  };
  const Scenario& scenario = scenarios_[setting];
  const std::int64_t end = scenario.generation + schedule_.settings[setting].generations;
  return is_melee() || is_random(scenario.fill) || scenario.rules.has_chance() ||
         std::ranges::any_of(scenario.events, [&](const Event& event) {
           return event.generation <= end &&
                  ((is_random(event.fill) && !event.seed) || event.spontaneous.value_or(0) != 0);
         });
}

std::string RepeatedWar::view_command(int setting, int trial) const {
  const Setting& own = schedule_.settings[setting];
  if (is_melee()) {
    std::vector<Rule> rules(factions_[setting].size());
    for (std::size_t place = 0; place < rules.size(); ++place)
      rules[place] = factions_[setting].factions()[(place + trial) % rules.size()].rule;
    return lab::view_command(rules, own, schedule_.seeds.of(trial));
  }
  return fmt::format("warlife view {} {} --seed {}", shell_word(file_.starts_with('-') ? "./" + file_ : file_),
                     own.options(), schedule_.seeds.of(trial));
}

std::int64_t RepeatedWar::worker_bytes() const {
  std::int64_t most = 0;
  for (int number = 0; const Setting& setting : schedule_.settings)
    most = std::max(most, Planes::bytes(setting.size, factions(number++).size()));
  // The engine has two copies of the world, the test for a frozen game up to three, and the threads their blocks.
  return 5 * most + (16 << 20);
}

bool RepeatedWar::shares_worlds() const {
  return std::ranges::any_of(schedule_.settings, [](const Setting& setting) { return setting.size.area() >= 1 << 24; });
}

std::unique_ptr<Worker> RepeatedWar::make_worker(const EngineOptions& options,
                                                 std::function<void()> on_progress) const {
  const auto fixture_of = [this, trials = schedule_.seeds.trials](std::int64_t run) {
    return fixture(static_cast<int>(run / trials), static_cast<int>(run % trials));
  };
  return make_game_worker(schedule_, fixture_of, GameStepper(options, on_progress));
}

}  // namespace warlife::lab
