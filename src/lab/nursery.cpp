#include "lab/nursery.hpp"

#include <algorithm>
#include <set>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {
namespace {

Setting alone_in(const Game& game) {
  return {game.scenario.size, Fill{game.scenario.fill.value().density}, std::nullopt, game.mature};
}

}  // namespace

std::int64_t Nursery::raise(const GameList& games, GameStepper& stepper) {
  std::set<Key> missing;
  std::int64_t raised = 0;
  for (; raised < games.count; ++raised) {
    const Game game = games.at(raised);
    if (game.mature == 0) continue;
    const Setting own = alone_in(game);
    const auto held = static_cast<std::int64_t>(soups_.size() + missing.size());
    if (own != setting_ || held * Planes::bytes(own.size, 1) > StartCache::most_bytes) {
      if (raised > 0) break;
      setting_ = own;
      soups_.clear();
    }
    for (const Rule rule : rules_of_factions(game.scenario.rules)) {
      if (!rule.is_wall && !soups_.contains({rule, game.scenario.seed})) missing.emplace(rule, game.scenario.seed);
    }
  }

  const std::vector<Key> keys(missing.begin(), missing.end());
  for (std::int64_t done = 0; done < std::ssize(keys);) {
    const auto alone = [&, first = done](std::int64_t index) {
      const auto& [rule, seed] = keys[first + index];
      return game_of(numbered_factions({rule}, Relation::enemy), setting_, seed);
    };
    stepper.load({std::ssize(keys) - done, alone, setting_.generations});
    stepper.advance(setting_.generations);
    for (Patch& cells : stepper.read_states()) soups_[keys[done++]] = std::move(cells);
  }
  return raised;
}

Game Nursery::joined(Game game) const {
  if (game.mature == 0) return game;
  const RuleSet& rules = game.scenario.rules;
  const Patch territories = renumbered(territories_of(game), states_of_fighters(rules));
  Patch cells(territories.size(), rules.highest_state());
  for (int state = 1; state <= rules.highest_state(); ++state) {
    const auto [faction, stage] = rules.kind_of(state);
    if (rules.faction(faction).rule.is_wall) continue;
    const Patch& soup = soups_.at({rules.faction(faction).rule, game.scenario.seed});
    for (int y = 0; y < cells.size().height; ++y) {
      for (int word = 0; word < Planes::row_words(cells); ++word) {
        const std::uint64_t own =
            cells_in_state(territories, word, y, faction) & cells_in_state(soup, word, y, stage + 1);
        for (int plane = 0; plane < Planes::count(cells); ++plane)
          Planes::row(cells, y, plane)[word] |= has_bit(state, plane) ? own : 0;
      }
    }
  }
  game.cells = std::make_shared<const Patch>(std::move(cells));
  return game;
}

Patch territories_of(const Game& game) {
  const Scenario& scenario = game.scenario;
  const int factions = std::max(1, fighter_count(scenario.rules));
  const Setting full{scenario.size, Fill{1, scenario.fill.value().layout}, std::nullopt, 0};
  return rotated(first_cells(full, scenario.seed, factions), game.rotation, factions);
}

Scenario matured(Scenario scenario, std::int64_t generations, int threads) {
  if (!scenario.fill) throw InputError("only a fill can mature, and this world has none");
  check_memory((scenario.rules.highest_state() + 12) * Planes::bytes(scenario.size, 1), "maturing this world");
  Game game{scenario};
  game.mature = generations;
  GameStepper stepper({EngineKind::cpu, "", threads}, [] {});
  Nursery nursery;
  nursery.raise({1, [&](std::int64_t) { return game; }}, stepper);
  scenario.patterns.insert(scenario.patterns.begin(), {*nursery.joined(game).cells});
  scenario.fill.reset();
  return scenario;
}

}  // namespace warlife::lab
