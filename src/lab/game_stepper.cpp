// A Batch knows nothing of events. So there is one for each era between them, and the cells move from one to the next.
// Events may also add, remove and renumber factions, so what goes out is put in the order of the last rules, by ids.

#include "lab/game_stepper.hpp"

#include <algorithm>
#include <utility>

#include "core/cells/squares.hpp"
#include "core/rules/factions.hpp"
#include "warlife/world.hpp"
#include "world/engines.hpp"

namespace warlife::lab {
namespace {

/// A larger world no longer fits a cache, and gains from a World's blocks and skipping.
constexpr std::int64_t most_batched_cells = 1 << 20;
constexpr std::int64_t most_batched_cells_of_two = (1 << 24) - 1;

/// The batch's shader has no shape for rule sets that are too large for a GPU's registers.
constexpr int most_batched_factions_on_device = 7;

constexpr std::size_t most_batched_events = 12;

/// Whether `other` differs from `set` at most in its birth and survival sets.
bool has_same_diplomacy(const RuleSet& set, const RuleSet& other) {
  return has_same_states(set, other) && with_rules(set, rules_of_factions(other)) == other;
}

/// The cells with as many planes as a batch of these rules takes.
Patch fitted(const Patch& cells, const RuleSet& rules) {
  Patch own(cells.size(), rules.highest_state());
  copy_cells(cells, Rect::of(cells.size()), own, {});
  return own;
}

}  // namespace

Game game_of(RuleSet rules, const Setting& setting, std::uint64_t seed) {
  Game game;
  game.scenario.rules = std::move(rules);
  game.scenario.seed = seed;
  game.mature = setting.mature.value_or(0);
  setting.apply(game.scenario);
  return game;
}

int GameStepper::load(const GameList& games) {
  const Game first = games.at(0);
  const RuleSet last_rules = first.scenario.rules_at(first.scenario.generation + games.generations);
  ids_.clear();
  for (int number = 1; number <= last_rules.size(); ++number) {
    if (!last_rules.faction(number).rule.is_wall) ids_.push_back(last_rules.id(number));
  }
  is_batched_ = fits_batch(first, games);
  if (is_batched_) return load_batch(first, games);
  load_world(first, games.generations * (first.must_move_rules() ? 1 : games.alike));
  return 1;
}

/// `generations` is how many its kernel will make, in this game and the next ones.
void GameStepper::load_world(Game game, std::int64_t generations) {
  Scenario& scenario = game.scenario;
  const int factions = scenario.rules.size();
  const int rotation = game.rotation % factions;
  const auto start_from = [&](const Patch& cells) {
    scenario.patterns.insert(scenario.patterns.begin(), {cells});
    scenario.fill.reset();
  };
  if (game.must_move_rules()) {
    std::vector<Rule> rules = rules_of_factions(scenario.rules);
    std::rotate(rules.begin(), rules.begin() + rotation, rules.end());
    const RuleSet unmoved = std::exchange(scenario.rules, with_rules(scenario.rules, rules));
    std::rotate(ids_.begin(), ids_.end() - rotation, ids_.end());
    const auto moved_number = [&](int number) { return wrap(number - 1 - rotation, factions) + 1; };
    if (game.cells) start_from(renumbered(*game.cells, states_following(unmoved, scenario.rules, moved_number)));
  } else if (game.cells) {
    start_from(*game.cells);
  } else if (rotation != 0) {
    start_from(rotated(first_cells({scenario.size, scenario.fill, std::nullopt, 0}, scenario.seed, factions), rotation,
                       factions));
  }
  world_ ? world_->restart(scenario) : void(world_.emplace(scenario, options_));
  world_->prepare(generations);
}

bool GameStepper::fits_batch(const Game& game, const GameList& games) const {
  const Scenario& scenario = game.scenario;
  const auto fits = [&](const RuleSet& rules) {
    const std::int64_t most_cells = rules.highest_state() <= 2 ? most_batched_cells_of_two : most_batched_cells;
    return !rules.has_chance() && (scenario.size.area() <= most_cells || games.is_read_throughout) &&
           (rules.size() <= most_batched_factions_on_device || !traits_of(options_.kind).takes_device);
  };
  return scenario.edges == Edges::wrap && !game.must_move_rules() && scenario.events.size() <= most_batched_events &&
         std::max(scenario.size.width, scenario.size.height) <= max_batch_side && fits(scenario.rules) &&
         std::ranges::all_of(scenario.events, [&](const Event& event) {
           return event.generation > scenario.generation && fits(scenario.rules_at(event.generation));
         });
}

/// Returns how many games fit all the eras' batches.
int GameStepper::prepare_eras(const Scenario& scenario, const GameList& games) {
  std::vector<std::int64_t> starts = {scenario.generation};
  for (const Event& event : scenario.events) {
    if (event.generation > starts.back() && event.generation <= scenario.generation + games.generations)
      starts.push_back(event.generation);
  }
  starts.push_back(scenario.generation + games.generations);
  eras_.resize(starts.size() - 1);
  int capacity = INT32_MAX;
  for (std::size_t index = 0; index < eras_.size(); ++index) {
    BatchPlan plan{scenario.size, index == 0 ? scenario.rules : scenario.rules_at(starts[index]), games.alike,
                   starts[index + 1] - starts[index], on_progress_};
    auto& [old, batch] = eras_[index];
    const bool repays_better_kernel = plan.generations > 8 * old.generations;
    if (!batch || plan.size != old.size || plan.worlds_alike != old.worlds_alike || repays_better_kernel ||
        !has_same_diplomacy(old.rules, plan.rules)) {
      batch.reset();
      batch = make_batch(plan, options_);
      old = std::move(plan);
    }
    capacity = std::min(capacity, batch->capacity());
  }
  return capacity;
}

int GameStepper::load_batch(const Game& first, const GameList& games) {
  const Scenario& setting = first.scenario;
  if (!starts_ || setting.size != eras_[0].plan.size ||
      fighter_count(setting.rules) != fighter_count(eras_[0].plan.rules) || setting.fill != fill_)
    starts_.emplace(Setting{setting.size, setting.fill.value_or(Fill{0}), std::nullopt, 0},
                    std::max(1, fighter_count(setting.rules)));
  starts_->trim();
  fill_ = setting.fill;
  rules_ = setting.rules;
  generation_ = setting.generation;
  events_ = setting.events;
  era_ = 0;
  seeds_.clear();

  const std::int64_t count = std::min<std::int64_t>(games.count, prepare_eras(setting, games));
  std::vector<BatchStart> starts;
  std::vector<std::shared_ptr<const Patch>> own_cells;
  for (std::int64_t number = 0; number < count; ++number) {
    Game game = number == 0 ? first : games.at(number);
    const Scenario& scenario = game.scenario;
    if (!fits_batch(game, games) || scenario.size != setting.size || scenario.fill != fill_ ||
        !has_same_diplomacy(rules_, scenario.rules))
      break;
    const Patch* cells =
        game.cells ? own_cells.emplace_back(game.cells).get() : &starts_->of(scenario.seed, game.rotation);
    const auto take = [&](Patch own) {
      cells = own_cells.emplace_back(std::make_shared<const Patch>(std::move(own))).get();
    };
    if (!game.cells && walls_of(rules_) != 0) take(renumbered(*cells, states_of_fighters(rules_)));
    if (Planes::count(*cells) != planes_for(rules_)) take(fitted(*cells, rules_));
    if (!scenario.patterns.empty()) {
      Event laying;
      laying.patterns = scenario.patterns;
      take(edited(*cells, scenario.seed, {&laying, 1}));
    }
    starts.push_back({cells, rules_of_factions(scenario.rules)});
    seeds_.push_back(scenario.seed);
  }
  seeds_.resize(eras_[0].batch->load(starts));
  return static_cast<int>(seeds_.size());
}

/// The cells after the events, under the present rules. A World does the editing, on the engine that compiles nothing.
Patch GameStepper::edited(Patch cells, std::uint64_t seed, std::span<const Event> events) const {
  const auto edits_cells = [&](const Event& event) {
    const bool may_restage = event.rule && (event.rule->stages() > 0 || has_fading(rules_));
    return event.fill || !event.patterns.empty() || event.change != Event::Change::edit || may_restage;
  };
  if (std::ranges::none_of(events, edits_cells)) return cells;
  Scenario scenario;
  scenario.size = cells.size();
  scenario.seed = seed;
  scenario.rules = rules_;
  scenario.patterns = {{cells}};
  World world(scenario, {EngineKind::reference, "", 1});
  for (const Event& event : events) world.apply(event);
  return world.read(Rect::of(scenario.size));
}

/// Applies this generation's events, and returns each game's cells after them.
std::vector<Patch> GameStepper::next_era() {
  const auto end = std::ranges::upper_bound(events_, generation_, {}, &Event::generation);
  std::vector<Patch> cells = read_states();
  for (std::size_t game = 0; game < cells.size(); ++game)
    cells[game] = edited(std::move(cells[game]), seeds_[game], {events_.begin(), end});
  std::for_each(events_.begin(), end, [&](const Event& event) { event.apply(rules_); });
  events_.erase(events_.begin(), end);
  std::vector<BatchStart> starts(cells.size());
  std::ranges::transform(cells, starts.begin(), [&](const Patch& own) {
    return BatchStart{&own, rules_of_factions(rules_)};
  });
  eras_.at(++era_).batch->load(starts);
  return cells;
}

std::vector<std::uint64_t> GameStepper::advance(std::int64_t generations, std::int64_t counted) {
  std::vector<std::uint64_t> populations;
  const auto add = [&](const RuleSet& rules, std::span<const std::uint64_t> row) {
    for (const FactionId id : ids_) {
      const std::optional<int> number = rules.find(id);
      populations.push_back(number ? row[*number - 1] : 0);
    }
  };
  if (!is_batched_) {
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
  for (const std::int64_t end = generation_ + generations; generation_ < end;) {
    const bool meets_event = !events_.empty() && events_.front().generation <= end;
    const std::int64_t stop = meets_event ? events_.front().generation : end;
    const std::int64_t unseen = std::clamp(end - counted, generation_, stop);
    eras_[era_].batch->advance(unseen - generation_, false);
    std::vector<std::uint64_t> rows;
    if (unseen < stop) rows = eras_[era_].batch->advance(stop - unseen, true);
    generation_ = stop;
    // A generation with an event is counted as the event leaves it.
    const std::size_t width = rules_.size();
    const std::size_t edited_values = meets_event && !rows.empty() ? seeds_.size() * width : 0;
    for (std::size_t first = 0; first + edited_values < rows.size(); first += width)
      add(rules_, std::span(rows).subspan(first, width));
    if (!meets_event) break;
    for (const Patch& cells : next_era()) {
      if (!rows.empty()) add(rules_, SquareCounts(cells, ground_side, rules_.size()).populations());
    }
  }
  return populations;
}

std::vector<Patch> GameStepper::read_states(std::vector<Patch> games) {
  if (!is_batched_) {
    games.resize(1);
    games[0] = world_->read(Rect::of(world_->size()));
    return games;
  }
  if (games.empty()) games.assign(seeds_.size(), Patch(eras_[era_].plan.size, rules_.highest_state()));
  for (int game = 0; game < std::ssize(games); ++game) eras_[era_].batch->read(game, games[game]);
  return games;
}

std::vector<Patch> GameStepper::read() {
  std::vector<Patch> games = read_states();
  const RuleSet& rules = is_batched_ ? rules_ : world_->rules();
  const auto state_of = [&](int number) {
    const auto found = std::ranges::find(ids_, rules.id(number));
    return found == ids_.end() ? 0 : static_cast<int>(found - ids_.begin()) + 1;
  };

  std::vector<int> states = {0};
  for (int number = 1; number <= rules.size(); ++number) states.push_back(state_of(number));
  if (changes_no_state(states) && !has_fading(rules)) return games;
  for (Patch& cells : games) cells = renumbered(cells, states, factions());
  return games;
}

}  // namespace warlife::lab
