// Reading cells costs far more than stepping them, and every generation's population is recorded anyway. So a pattern
// is run for 16 generations, then 32, and so on, and only its populations are looked at until they have a period:
//
// - If the later half of them repeats, the true period is a multiple of theirs, and the cells are compared at those
//   multiples.
// - If that fails, or only the last few repeat, the pattern may have turned to ash: objects that each repeat, and never
//   meet. That can be proved, so the watch ends there.
// - If they gain the same in each period, it is a gun if the cells in its first box repeat, and if those cells, run
//   alone, repeat too and send out a spaceship. A puffer's wake repeats, but does not grow by itself.

#include "world/identify/identifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "world/identify/identity.hpp"
#include "world/identify/objects.hpp"
#include "world/repeats.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

using IdentityKind = Identity::Kind;

/// Limits the cells that are read in one search for a return, or in one for a gun's period.
constexpr std::int64_t most_cells_compared = std::int64_t{1} << 33;

/// Limits the box of a pattern that repeats as a whole.
constexpr std::int64_t most_cells_returning = 4 * max_identified_cells;

/// Limits the cells of all the phases that are coded.
constexpr std::int64_t most_cells_coded = 1 << 24;

/// How far a gun may reach out of the box that it has in its first phase.
constexpr int gun_margin = 8;

/// Ash is looked for once the populations have repeated for this many generations.
constexpr std::size_t calm_generations = 128;

/// What is not proved is believed only after this many generations, since parts may yet collide.
constexpr std::int64_t least_doubted_generations = 1024;

Scenario plane_for(const RuleSet& rules) {
  Scenario plane;
  plane.size = {64, 64};
  plane.edges = Edges::unbounded;
  plane.rules = rules;
  for (int number = 1; number <= rules.size(); ++number) plane.rules.faction(number).spontaneous = 0;
  if (needs_edges(plane.rules))
    throw InputError("under a rule with B0 the whole plane flashes, so no pattern stands alone");
  return plane;
}

/// Of counts by state, the living cells without the walls.
std::int64_t total_of(History::Row row, const RuleSet& rules) {
  std::uint64_t total = 0;
  for (int state = 1; state <= std::min<std::int64_t>(rules.size(), std::ssize(row)); ++state)
    total += rules.faction(state).rule.is_wall ? 0 : row[state - 1];
  return static_cast<std::int64_t>(total);
}

bool has_one_faction(const SparsePatch& cells) { return Sparse::of(cells).populations.back() == population_of(cells); }

/// The cells of the box around a world's living ones, or of its plots if those are fewer.
std::int64_t occupied_area(const World& world) {
  const Engine& engine = WorldAccess::engine(world);
  std::int64_t area = engine.tree_spread().value_or(Spread{}).plots * plot_side * plot_side;
  for (const Rect region : engine.keeps_tree() ? std::vector<Rect>() : engine.occupied_regions(engine.params().range()))
    area += region.size().area();
  return std::min(area, living_box(engine).size().area());
}

/// An identity that has the box and the population of the cells as they were given.
Identity as_given(const SparsePatch& cells, const RuleSet& rules, IdentityKind kind, std::int64_t generation) {
  Identity identity;
  identity.kind = kind;
  identity.generation = generation;
  identity.box = cells.size();
  identity.population = total_of(Sparse::of(cells).populations, rules);
  return identity;
}

}  // namespace

void check_identifiable(Size box) {
  if (box.area() > max_identified_cells)
    throw InputError(fmt::format("{} cells are too many to identify; the most is 8192 x 8192", to_string(box)));
}

SparsePatch cells_to_identify(const World& world) {
  if (occupied_area(world) > max_identified_cells) check_identifiable(living_box(WorldAccess::engine(world)).size());
  return living_cells_of(WorldAccess::engine(world)).cells;
}

Identifier::Identifier(const RuleSet& rules) : plane_(plane_for(rules)), world_(plane_, {EngineKind::cpu, "", 1}) {}

void Identifier::start(const SparsePatch& cells) {
  // Only cells that are too far apart to be a gun need the whole range, and so the middle.
  const auto first = [](int side) { return side > max_range / 4 ? -side / 2 : 0; };
  plane_.patterns = {{cells, {first(cells.size().width), first(cells.size().height)}}};
  world_.restart(plane_);
}

Rect Identifier::box() const { return living_box(WorldAccess::engine(world_)); }

Placement Identifier::phase() const { return living_cells_of(WorldAccess::engine(world_)); }

std::vector<std::int64_t> Identifier::populations() const {
  std::vector<std::int64_t> totals;
  world_.history().visit(0, world_.generation(), [&](std::int64_t, const History::Era&, History::Row row) {
    totals.push_back(total_of(row, plane_.rules));
  });
  return totals;
}

/// The least multiple of `step`, up to `generations`, after which the cells are as they are now, in any place.
std::optional<int> Identifier::find_return(int step, std::int64_t generations) {
  if (occupied_area(world_) > most_cells_returning) return std::nullopt;
  const SparsePatch first = phase().cells;
  const std::int64_t tries = std::min(generations / step, most_cells_compared / occupied_area(first));
  for (int tried = 1; tried <= tries; ++tried) {
    world_.advance(step);
    if (box().size() == first.size() && phase().cells == first) return tried * step;
  }
  return std::nullopt;
}

/// The cells are known to reach a cycle of this period, and not before `earliest`.
Identity Identifier::describe_cycle(const SparsePatch& cells, std::int64_t earliest, int period) {
  start(cells);
  world_.advance(earliest);
  std::vector<std::uint64_t> hashes = {hash_of(phase().cells)};
  while (std::ssize(hashes) <= period || hashes.back() != hashes[hashes.size() - 1 - period]) {
    world_.advance(1);
    hashes.push_back(hash_of(phase().cells));
  }

  Identity identity;
  identity.generation = world_.generation() - period;
  identity.period = period;
  identity.population = INT64_MAX;
  const Placement first = phase();
  const bool has_code = (period == 1 || !has_fading(plane_.rules)) && has_one_faction(first.cells) &&
                        first.cells.size().area() <= most_cells_coded / period;
  Rect envelope;
  std::string code;
  for (int count = 0; count < period; ++count) {
    const Rect living = box();
    envelope = hull(envelope, living);
    identity.box =
        std::max(identity.box, living.size(), [](Size one, Size other) { return one.area() < other.area(); });
    identity.population = std::min(identity.population, total_of(world_.history().latest(), plane_.rules));
    const std::string own = has_code ? wechsler_code(world_.read(living)) : "";
    code = count == 0 ? own : std::min(code, own, is_better_code);
    world_.advance(1);
  }
  identity.displacement = {box().x - first.corner.x, box().y - first.corner.y};
  std::string prefix = fmt::format("xq{}", period);
  identity.kind = IdentityKind::spaceship;
  if (identity.displacement == Point{}) {
    identity.kind = period == 1 ? IdentityKind::still_life : IdentityKind::oscillator;
    identity.box = envelope.size();
    prefix = period == 1 ? fmt::format("xs{}", identity.population) : fmt::format("xp{}", period);
  }
  if (has_code) identity.apgcode = prefix + '_' + code;
  return identity;
}

/// Empty if the objects may yet collide, or if together they have too long a period or too large a box.
std::optional<Identity> Identifier::describe_ash(const SparsePatch& cells, const Ash& ash) {
  if (ash.may_collide()) return std::nullopt;
  const std::optional<int> period = ash.common_period(world_.generation() / 4);
  if (!ash.scatters() && (!period || occupied_area(world_) > most_cells_returning)) return std::nullopt;
  const std::vector<std::int64_t> totals = populations();
  start(cells);
  const std::int64_t settled = ash.settle(world_, totals);
  if (period && !ash.scatters()) return describe_cycle(cells, settled, *period);
  return as_given(cells, plane_.rules, IdentityKind::scatters, settled);
}

/// The world has been growing steadily for the later half of its generations.
std::optional<Identity> Identifier::as_gun(Size first_box, int population_period) {
  const Rect window = grown(Rect::of(first_box), gun_margin);
  // A gun's period may be a few times that of its population.
  const std::int64_t watched = std::min({world_.generation() / 2, std::int64_t{std::max(2048, 16 * population_period)},
                                         most_cells_compared / window.size().area()});
  const Patch core = whole_objects(world_, window).cells;
  std::vector<std::int64_t> hashes;
  for (; std::ssize(hashes) < watched; world_.advance(1))
    hashes.push_back(static_cast<std::int64_t>(hash_of(world_.read(window)) >> 2));
  const std::optional<int> period = cycle_of(hashes);
  if (!period || living_box(core).empty()) return std::nullopt;
  // Long enough for a slow spaceship to get clear of the window.
  const int generations = round_up(std::max(256, 2 * std::max(*period, population_period)), *period);
  return Identifier(plane_.rules).as_lone_gun(core, *period, generations);
}

/// Runs the cells alone for a multiple of their period, to see whether they come back and have sent out a spaceship.
std::optional<Identity> Identifier::as_lone_gun(const Patch& core, int period, int generations) {
  start(core);
  world_.advance(generations);
  const Rect own = Rect::of(core.size());
  if (whole_objects(world_, own).cells != core || box().size().area() > max_identified_cells) return std::nullopt;
  const Placement all = phase();
  const Placement farthest = std::ranges::min(objects_of(all.cells.read()), {}, [&](const Placement& object) {
    const Size size = object.cells.size();
    return clearance(moved({object.corner.x, object.corner.y, size.width, size.height}, all.corner), own);
  });
  // Limits this short cannot find another gun, which ends the recursion.
  const Identity ship = identify(farthest.cells, {least_doubted_generations / 8, 1000});
  if (ship.kind != IdentityKind::spaceship) return std::nullopt;
  Identity gun;
  gun.kind = IdentityKind::gun;
  gun.period = period;
  gun.emitted = std::make_shared<const Identity>(ship);
  return gun;
}

/// Gives a gun the box and the population of its cells, without the spaceships that it has sent out.
Identity Identifier::without_stream(Identity gun, const SparsePatch& cells) {
  const Identity ship = *gun.emitted;
  Rect own;
  for (const Placement& object : objects_of(cells.read())) {
    start(object.cells);
    const std::int64_t population = populations().front();
    world_.advance(ship.period);
    if (box() == moved(Rect::of(object.cells.size()), ship.displacement) && phase().cells == object.cells) continue;
    own = hull(own, moved(Rect::of(object.cells.size()), object.corner));
    gun.population += population;
  }
  gun.box = own.size();
  return gun;
}

/// Says what the pattern has come to, if its populations have stopped changing. The world is advanced.
Identifier::Verdict Identifier::judge_calm(const SparsePatch& cells, std::span<const std::int64_t> totals) {
  const std::int64_t reached = world_.generation();
  const std::span later = totals.last(totals.size() / 2);
  const std::optional<int> period = cycle_of(later);
  if (!period && !cycle_of(later.last(std::min(later.size(), calm_generations)))) return {};
  const Size before = box().size();
  if (const auto found = period ? find_return(*period, std::ssize(later)) : std::nullopt)
    return {describe_cycle(cells, start_of_repetition(totals, *period), *found), true};

  // An object's period may be a few times that of its population, as a glider's is.
  const std::int64_t watched = std::min<std::int64_t>(reached / 4, std::max(256, 8 * period.value_or(0)));
  if (const std::optional<Ash> ash = Ash::find(world_, static_cast<int>(watched))) {
    const std::optional<Identity> identity = describe_ash(cells, *ash);
    return {identity, identity.has_value()};
  }
  // Ash may have too many cells for a proof.
  if (period && reached >= least_doubted_generations && box().size().area() > before.area())
    return {as_given(cells, plane_.rules, IdentityKind::scatters, start_of_repetition(totals, *period))};
  return {};
}

/// Says what the pattern is, if its populations grow steadily. The world is advanced.
Identifier::Verdict Identifier::judge_growth(const SparsePatch& cells, std::span<const std::int64_t> totals) {
  const std::int64_t reached = world_.generation();
  const std::span later = totals.last(totals.size() / 2);
  const std::optional<int> period = period_of(later);
  if (!period || later[*period] <= later[0]) return {};
  if (cells.size().area() <= max_identified_cells) {  // a gun is looked for in all of its box
    if (const auto gun = as_gun(cells.size(), *period)) return {without_stream(*gun, cells), true};
  }
  if (reached < least_doubted_generations) return {};
  return {as_given(cells, plane_.rules, IdentityKind::grows, 0)};
}

Identity Identifier::identify(const SparsePatch& cells, Limits limits, const Progress& progress) {
  if (living_box(cells).empty()) throw InputError("there are no living cells to identify");
  const SparsePatch given = crop(cells, living_box(cells));
  if (occupied_area(given) > max_identified_cells) check_identifiable(given.size());
  start(given);
  const std::int64_t most_population = populations().front() + limits.growth;
  bool has_outgrown = false;
  bool is_cancelled = false;
  const auto keep_going = [&] {
    const double done = static_cast<double>(world_.generation()) / static_cast<double>(limits.generations);
    has_outgrown = has_outgrown || total_of(world_.history().latest(), plane_.rules) > most_population;
    is_cancelled = is_cancelled || (progress && !progress(done));
    return !has_outgrown && !is_cancelled;
  };

  // Two guns' streams may yet destroy each other. By this generation, spaceships as slow as c/4 have had time to meet.
  const std::int64_t crossing = std::int64_t{8} * std::max(given.size().width, given.size().height);
  for (std::int64_t end = 16;; end *= 2) {
    world_.advance(std::min(end, limits.generations) - world_.generation(), keep_going);
    const std::int64_t reached = world_.generation();
    const std::vector<std::int64_t> totals = populations();
    if (totals.back() == 0)
      return as_given(given, plane_.rules, IdentityKind::dies, std::ranges::find(totals, 0) - totals.begin());
    const bool is_last = !keep_going() || reached >= limits.generations;
    Verdict verdict;
    if (!is_cancelled && reached >= least_doubted_generations / 4 && (is_last || reached >= crossing))
      verdict = judge_growth(given, totals);
    if (!is_cancelled && !verdict.identity) verdict = judge_calm(given, totals);
    if (!verdict.is_final && !is_last && world_.generation() < limits.generations) continue;
    if (verdict.identity) return *verdict.identity;
    Identity unknown = as_given(given, plane_.rules, IdentityKind::unknown, reached);
    unknown.has_outgrown_limit = has_outgrown;
    return unknown;
  }
}

}  // namespace warlife
