// A World is an engine, the history of its populations, and the events to come. If `automatic` chose `gl` and that
// fails, the world falls back: its cells move to `cpu`, and the call that failed is made again. So every call that may
// fail goes through State::use_engine() or State::replace_engine(). The cells move in the same way when the engines
// race (engine_choice.hpp, hash_race.hpp).

#include "warlife/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "warlife/error.hpp"
#include "world/hash_race.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

std::unique_ptr<Engine> make_own_engine(const WorldParams& params, const EngineOptions& options) {
  return make_engine(params, options);
}

Event cells_alone(const Event& event) {
  Event cells;
  cells.generation = event.generation;
  cells.fill = event.fill;
  cells.seed = event.seed;
  cells.patterns = event.patterns;
  cells.origin = event.origin;
  return cells;
}

bool any_suits_hashing(const std::vector<Placement>& patterns) { return std::ranges::any_of(patterns, suits_hashing); }

void lay(Engine& engine, const Placement& pattern) {
  engine.lay(checked_place(pattern, engine.params().size, engine.params().edges).corner(), pattern.cells, pattern.mode);
}

void resume(Engine& engine, const Scenario& scenario) {
  scenario.resumed->read_cells_as(scenario.rules, [&](Point corner, const Patch& cells) {
    // The snapshot of an unbounded world may have been given edges that its cells have passed.
    check_inside({corner.x, corner.y, cells.size().width, cells.size().height}, scenario.size, engine.params().edges);
    engine.write(corner, cells);
  });
}

}  // namespace

struct World::State {
  WorldAccess::EngineSource source;
  EngineChoice choice;
  History history;
  std::unique_ptr<Engine> engine = nullptr;
  std::vector<Event> events = {};
  std::size_t next_event = 0;
  std::int64_t audited_generation = 0;
  FarPoint centre = {};
  std::int64_t prepared_until = 0;  ///< The generation that the caller has said it is going to.
  HashRace hash_race = {};
  Seconds stepping_time{};

  using EngineAction = std::function<void(Engine&)>;

  /// Makes an engine, and calls `fill` to give it its cells. The old engine is replaced only if that succeeds.
  void start_engine(const EngineChoice& chosen, const WorldParams& params, const EngineAction& fill) {
    try {
      std::unique_ptr<Engine> started = source(params, chosen.options());
      fill(*started);
      engine = std::move(started);
    } catch (const std::bad_alloc&) {
      // An engine's own check cannot foresee all that threads and drivers take.
      throw InputError("a world of " + to_string(params.size) + " is too large for the memory that is available");
    }
    choice = chosen;
  }

  /// As start_engine(), with the present choice or else its fallback.
  void replace_engine(const WorldParams& params, const EngineAction& fill) {
    try {
      start_engine(choice, params, fill);
    } catch (const std::runtime_error& error) {
      // Bad input fails on cpu too, and then the world stays where it was.
      if (!choice.may_fall_back()) throw;
      start_engine(choice.after_failure(error), params, fill);
    }
  }

  void move_to(const EngineChoice& chosen) {
    start_engine(chosen, WorldParams(engine->params()), [&](Engine& other) { other.copy_cells_of(*engine); });
  }

  [[nodiscard]] bool may_hash() const { return choice.may_hash(engine->params().edges); }

  /// Goes to `hash` or from it. Returns whether it could.
  bool change_sides() {
    engine->audit();
    const bool was_hashing = choice.is_hashing();
    const auto start = Clock::now();
    try {
      move_to(choice.with_hashing(!was_hashing));
    } catch (const std::runtime_error&) {
      // The world is still whole where it was, and the time that is lost puts off the next attempt.
    }
    hash_race.begin_turn(Clock::now() - start);
    return choice.is_hashing() != was_hashing;
  }

  /// Goes on as the choice has asked after some work. `generations` are likely to follow.
  void take_turn(const EngineChoice& next, std::int64_t generations) {
    if (next.options().kind == choice.options().kind) {
      choice = next;
    } else {
      engine->audit();
      try {
        move_to(next);
      } catch (const std::runtime_error& error) {
        choice.stay(error);
      }
    }
    use_engine([&](Engine& own) { own.prepare(generations); });
  }

  template <class Action>
  void use_engine(Action action) {
    for (bool has_changed_sides = false;;) {
      try {
        return action(*engine);
      } catch (const EngineUnfit& error) {
        if (!choice.may_fall_back()) throw;
        move_to(choice.after_failure(error));
      } catch (const OutOfMemory& error) {
        if (choice.may_fall_back()) {
          move_to(choice.after_failure(error));
        } else if (!may_hash() || std::exchange(has_changed_sides, true) || !change_sides()) {
          throw;
        }
      }
    }
  }

  /// Applies the events that are due. One that throws stays in the list, less any change of rules that it has made.
  /// Its cells can be laid a second time with the same result.
  void make_due_events(World& world) {
    for (; next_event < events.size() && events[next_event].generation <= world.generation(); ++next_event) {
      Event& event = events[next_event];
      const RuleSet before = world.rules();
      try {
        world.apply(event);
      } catch (...) {
        if (world.rules() != before) event = cells_alone(event);
        throw;
      }
    }
  }

  /// Runs an edit of the cells. One that runs out of memory may have changed some, so they are then counted anew.
  void edit_cells(const EngineAction& edit) {
    const auto recount = [&] { Access::amend(history, engine->params().rules, engine->count()); };
    try {
      use_engine(edit);
    } catch (const InputError&) {
      recount();
      throw;
    } catch (const std::bad_alloc&) {
      recount();
      throw;
    }
  }

  /// Runs an edit of the cells in a rectangle, and counts only those.
  void edit_cells(Rect rect, const EngineAction& edit) {
    const std::vector<std::uint64_t> removed = engine->count_in(rect);
    edit_cells(edit);
    std::vector<std::uint64_t> populations = engine->count_in(rect);
    for (std::size_t index = 0; index < populations.size(); ++index)
      populations[index] += history.latest()[index] - removed[index];
    Access::amend(history, engine->params().rules, populations);
  }

  void step(World& world, std::int64_t generations, bool jumps, const std::function<bool()>& keep_going);

  /// Sets up the history and the events. The engine must already have the scenario's rules, generation and cells.
  void begin(World& world, const Scenario& scenario) {
    history = scenario.resumed ? scenario.resumed->history : Access::new_history(scenario.generation, scenario.rules);
    Access::amend(history, scenario.rules, engine->count());
    centre = scenario.centre;
    prepared_until = 0;
    hash_race = {};
    events = scenario.events;
    next_event = 0;
    audited_generation = scenario.generation;
    make_due_events(world);
  }
};

const Engine& WorldAccess::engine(const World& world) { return *world.state_->engine; }

void WorldAccess::expect(World& world, std::int64_t generations) {
  world.state_->prepared_until = world.generation() + std::clamp<std::int64_t>(generations, 0, max_generation);
}

Seconds WorldAccess::stepping_time(const World& world) { return world.state_->stepping_time; }

std::exception_ptr WorldAccess::loss(const World& world) {
  return world.state_->choice.may_fall_back() ? loss_of_gpu() : nullptr;
}

void WorldAccess::audit(const World& world) {
  if (world.state_->audited_generation == world.generation()) return;
  engine(world).audit();
  const History& history = world.history();  // which is behind in the middle of a run
  if (history.last_generation() == world.generation() && !std::ranges::equal(engine(world).count(), history.latest())) {
    throw Wrong<>(
        fmt::format("the world failed its audit on {}: in generation {}, its populations are not those of its cells",
                    world.device(), world.generation()));
  }
  world.state_->audited_generation = world.generation();
}

World WorldAccess::make(const Scenario& scenario, const EngineChoice& choice, const EngineSource& source) {
  scenario.validate();
  const EngineChoice first =
      choice.with_hashing(choice.may_hash(scenario.edges) && any_suits_hashing(scenario.patterns));
  check_engine_suits(first.options().kind, scenario.edges);
  World world;
  world.state_ = std::make_unique<World::State>(World::State{source, first, Access::new_history(0, scenario.rules)});
  world.state_->replace_engine(first_params(scenario), [&](Engine& empty) { populate(empty, scenario); });
  world.state_->begin(world, scenario);
  return world;
}

World::World(const Scenario& scenario, const EngineOptions& options)
    : World(WorldAccess::make(scenario, EngineChoice(options, workload_of(scenario)), make_own_engine)) {}

void World::restart(const Scenario& scenario) {
  try {
    if (const std::exception_ptr loss = WorldAccess::loss(*this)) std::rethrow_exception(loss);
  } catch (const DeviceLost& error) {
    *this = WorldAccess::make(scenario, state_->choice.after_failure(error), state_->source);
    return;
  }
  if (state_->choice.may_change()) state_->choice.turn_to(workload_of(scenario));
  const bool needs_tree = state_->may_hash() && !state_->choice.is_hashing() && any_suits_hashing(scenario.patterns);
  if (scenario.size != size() || scenario.edges != edges() || needs_tree ||
      planes_for(scenario.rules) != planes_for(rules())) {
    *this = WorldAccess::make(scenario, state_->choice, state_->source);
    return;
  }
  scenario.validate();
  state_->use_engine([&](Engine& engine) {
    engine.clear();
    engine.set_rules(scenario.rules);
    engine.set_clock(scenario.generation, scenario.seed);
    populate(engine, scenario);
  });
  state_->begin(*this, scenario);
}

World World::copy() const {
  const State& own = *state_;
  World twin;
  twin.state_ = std::make_unique<State>(
      State{own.source, own.choice, own.history, nullptr, own.events, own.next_event, generation(), own.centre});
  twin.state_->replace_engine(own.engine->params(), [&](Engine& empty) { empty.copy_cells_of(*own.engine); });
  return twin;
}

World::World() = default;
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Size World::size() const { return state_->engine->params().size; }
Edges World::edges() const { return state_->engine->params().edges; }
std::uint64_t World::seed() const { return state_->engine->params().seed; }
FarPoint World::centre() const { return edges() == Edges::unbounded ? state_->centre : FarPoint{}; }
Rect World::extent() const { return extent_of(*state_->engine); }
const RuleSet& World::rules() const { return state_->engine->params().rules; }
const History& World::history() const { return state_->history; }
std::int64_t World::generation() const { return state_->engine->params().generation; }
EngineKind World::engine() const { return state_->choice.options().kind; }
std::string World::fallback_reason() const { return state_->choice.fallback_reason(); }
std::string World::device() const { return state_->engine->device(); }
std::span<const Event> World::events() const { return std::span(state_->events).subspan(state_->next_event); }

void World::prepare(std::int64_t generations) {
  WorldAccess::expect(*this, generations);
  state_->use_engine([&](Engine& engine) { engine.prepare(state_->prepared_until - generation()); });
}

void World::advance(std::int64_t generations, const std::function<bool()>& keep_going) {
  state_->step(*this, generations, false, keep_going);
}

void World::jump(std::int64_t generations, const std::function<bool()>& keep_going) {
  state_->step(*this, generations, true, keep_going);
}

void World::State::step(World& world, std::int64_t generations, bool jumps, const std::function<bool()>& keep_going) {
  const auto generation = [&] { return world.generation(); };
  if (generations < 0 || generations > max_generation - generation()) {
    throw InputError(fmt::format("cannot advance {} generations: they run forwards, up to 10^15", generations));
  }
  const std::int64_t end = generation() + generations;
  const auto left = [&] { return std::max(end, prepared_until) - generation(); };
  std::optional<EngineChoice> next_turn;
  bool changes_sides = false;
  std::int64_t timed_generation = 0;
  Clock::time_point timed_from;
  const auto start_timing = [&] {
    timed_generation = generation();
    timed_from = Clock::now();
  };
  // An exception waits until the engine has handed over every generation, so that the history stays whole.
  std::exception_ptr failure;
  bool go_on = true;
  const Engine::SliceHandler on_slice = [&](std::span<const std::uint64_t> populations) {
    try {
      const HashRace::Work work{generation() - timed_generation, Clock::now() - timed_from, left(), jumps};
      const bool has_landed = jumps && choice.is_hashing() && !populations.empty();
      has_landed ? Access::land(history, generation(), populations) : Access::append(history, populations);
      stepping_time += work.time;
      if (!next_turn)
        next_turn = choice.after_work(static_cast<double>(work.generations), work.time, static_cast<double>(work.left));
      if (may_hash() && !choice.is_timing_laps()) changes_sides = changes_sides || hash_race.after_work(*engine, work);
      go_on = go_on && (!keep_going || keep_going());
      start_timing();
    } catch (...) {
      failure = std::current_exception();
      go_on = false;
    }
    return go_on && !next_turn && !changes_sides;
  };
  make_due_events(world);
  if (jumps && may_hash() && left() > 0 && hash_race.after_work(*engine, {0, {}, left(), true})) change_sides();
  while (go_on && generation() < end) {
    const std::int64_t until = world.events().empty() ? end : std::min(end, world.events().front().generation);
    try {
      use_engine([&](Engine& own) {
        start_timing();
        if (go_on) (own.*(jumps ? &Engine::jump : &Engine::advance))(until - generation(), on_slice);
      });
      // A turn that is not taken is asked for again.
      const bool has_more = go_on && generation() != prepared_until;
      const std::int64_t likely = std::max(left(), generation() - history.first_generation());
      if (changes_sides && has_more) {
        change_sides();
        use_engine([&](Engine& own) { own.prepare(left()); });
      } else if (next_turn && has_more && choice.may_change() && !choice.is_hashing()) {
        take_turn(*next_turn, likely);
      }
      next_turn.reset();
      changes_sides = false;
    } catch (const std::bad_alloc&) {
      throw InputError("the world has outgrown the memory");
    }
    make_due_events(world);
  }
  if (failure) std::rethrow_exception(failure);
}

void World::apply(const Event& event) {
  in_context(event.origin, [&] {
    RuleSet changed = rules();
    event.apply(changed);
    check_cells(event.fill, event.patterns, size(), edges(), changed);
    if (event.fill) state_->engine->check_room_for(*event.fill, size(), changed.size());
    if (changed != rules()) set_rules(changed);
    if (event.fill) fill(*event.fill, event.seed.value_or(seed()));
    if (state_->may_hash() && !state_->choice.is_hashing() && any_suits_hashing(event.patterns)) state_->change_sides();
    for (const Placement& pattern : event.patterns)
      state_->edit_cells(checked_place(pattern, size(), edges()), [&](Engine& engine) { lay(engine, pattern); });
  });
}

void World::schedule(std::vector<Event> events) {
  Scenario rest;
  rest.size = size();
  rest.edges = edges();
  rest.generation = generation();
  rest.rules = rules();
  rest.events = std::move(events);
  rest.validate();
  state_->events = std::move(rest.events);
  state_->next_event = 0;
}

void World::set_rules(const RuleSet& edited) {
  edited.validate();
  WorldParams params = state_->engine->params();
  check_rules_suit(edited, params.edges);
  const RuleSet before = this->rules();
  RuleSet rules = edited;
  Access::retire_ids(rules, Access::next_id(before));  // an older copy would give out again ids that the history has
  std::vector<std::uint64_t> populations;
  for (int number = 1; number <= rules.size(); ++number) {
    const auto old = before.find(rules.id(number));
    populations.push_back(old ? history().latest()[*old - 1] : 0);
  }

  const std::vector<int> states = states_after(before, rules);
  if (changes_no_state(states) && planes_for(before) == planes_for(rules)) {
    state_->use_engine([&](Engine& engine) { engine.set_rules(rules); });
  } else {
    // The cells move to a new engine, so that the world is still there if that fails.
    params.rules = rules;
    state_->replace_engine(params, [&](Engine& engine) {
      if (params.edges == Edges::unbounded) {
        const Placement living = living_cells_of(*state_->engine);
        return engine.lay(living.corner, renumbered(living.cells, states), Placement::Mode::overlay);
      }
      for_each_occupied_part(*state_->engine, params.range(), [&](Rect part) {
        engine.write(part.corner(), renumbered(read(part), states, rules.highest_state()));
      });
    });
  }
  Access::amend(state_->history, this->rules(), populations);
  state_->choice.turn_to(rules);
}

void World::fill(const Fill& fill, std::uint64_t seed) {
  check_fill(fill);
  const Placement walls = walls_in(*state_->engine);
  state_->edit_cells([&](Engine& engine) { engine.fill_around(walls, fill, seed); });
  Access::amend(state_->history, rules(), state_->engine->count());
}

void World::write(Point corner, const Patch& cells) {
  const Rect rect{corner.x, corner.y, cells.size().width, cells.size().height};
  check_inside(rect, size(), edges());
  if (cells.capacity() > rules().highest_state()) check_state(cells.highest_state(), rules());
  state_->edit_cells(rect, [&](Engine& engine) { engine.write(corner, cells); });
}

Patch World::read(Rect rect) const {
  check_inside(rect, size(), edges());
  if (const std::int64_t bytes = Planes::bytes(rect.size(), rules().highest_state()); bytes > 1 << 26)
    check_memory(bytes, "a rectangle of " + to_string(rect.size()));
  return state_->engine->read(rect);
}

Summary World::summarise(Rect rect, int scale) const {
  check_inside(rect, size(), edges());
  if (scale < 1 || scale > max_scale) throw InputError(fmt::format("a summary's scale is from 1 to {}", max_scale));
  const Size pixels{ceil_div(rect.width, scale), ceil_div(rect.height, scale)};
  check_memory(4 * pixels.area() * (rules().size() + 1), "the summary");
  return state_->engine->summarise(rect, scale);
}

WorldParams first_params(const Scenario& scenario) {
  return {scenario.size, scenario.edges, scenario.seed, scenario.generation, scenario.rules};
}

void populate(Engine& engine, const Scenario& scenario) {
  if (scenario.fill) engine.fill(*scenario.fill, scenario.seed);
  if (scenario.resumed) resume(engine, scenario);
  for (const Placement& pattern : scenario.patterns) lay(engine, pattern);
}

}  // namespace warlife
