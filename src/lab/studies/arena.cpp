#include "lab/studies/arena.hpp"

#include <algorithm>

#include "core/rules/factions.hpp"

namespace warlife::lab {

int GameStepper::load(const GameList& games) {
  const Game first = games.at(0);
  const RuleSet last_rules = first.scenario.rules_at(first.scenario.generation + games.generations);
  ids_.clear();
  for (int number = 1; number <= last_rules.size(); ++number) ids_.push_back(last_rules.id(number));
  is_batched_ = batched_.can_hold(first);
  if (is_batched_) return batched_.load(first, games);
  load_world(first, games.generations * (first.must_move_rules() ? 1 : games.alike));
  return 1;
}

/// `generations` is how many its kernel will make, in this game and the next ones.
void GameStepper::load_world(Game game, std::int64_t generations) {
  Scenario& scenario = game.scenario;
  const int rotation = game.rotation % scenario.rules.size();
  if (game.must_move_rules()) {
    std::vector<Rule> rules = rules_of_factions(scenario.rules);
    std::rotate(rules.begin(), rules.begin() + rotation, rules.end());
    scenario.rules = with_rules(scenario.rules, rules);
    std::rotate(ids_.begin(), ids_.end() - rotation, ids_.end());
  } else if (rotation != 0 || game.cells) {
    StartCache starts({scenario.size, scenario.fill, std::nullopt, 0}, scenario.rules.size());
    scenario.patterns = {{game.cells ? *game.cells : starts.of(scenario.seed, rotation)}};
    scenario.fill.reset();
  }
  world_ ? world_->restart(scenario) : void(world_.emplace(scenario, options_));
  world_->prepare(generations);
}

std::vector<std::uint64_t> GameStepper::advance(std::int64_t generations, std::int64_t counted) {
  std::vector<std::uint64_t> populations;
  const auto add = [&](const RuleSet& rules, std::span<const std::uint64_t> row) {
    for (const FactionId id : ids_) {
      const std::optional<int> number = rules.find(id);
      populations.push_back(number ? row[*number - 1] : 0);
    }
  };
  if (is_batched_) {
    batched_.advance(generations, counted, add);
    return populations;
  }
  world_->advance(generations, [&] {
    on_progress_();
    return true;
  });
  if (counted > 0) {
    world_->history().visit(world_->generation() - counted + 1, world_->generation(),
                            [&](std::int64_t, const History::Era& era, History::Row row) { add(era.rules, row); });
  }
  return populations;
}

std::vector<Patch> GameStepper::read() {
  std::vector<Patch> games = is_batched_ ? batched_.read() : std::vector<Patch>();
  if (!is_batched_) games.push_back(world_->read(Rect::of(world_->size())));
  const RuleSet& rules = is_batched_ ? batched_.rules() : world_->rules();
  std::vector<int> states = {0};
  bool keeps_states = true;
  for (int number = 1; number <= rules.size(); ++number) {
    const auto found = std::ranges::find(ids_, rules.id(number));
    states.push_back(found == ids_.end() ? 0 : static_cast<int>(found - ids_.begin()) + 1);
    keeps_states = keeps_states && states.back() == number;
  }
  for (Patch& cells : games) {
    if (!keeps_states) cells = renumbered(cells, states, factions());
  }
  return games;
}

}  // namespace warlife::lab
