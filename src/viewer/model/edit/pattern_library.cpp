#include "viewer/model/edit/pattern_library.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <set>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "viewer/model/edit/clip.hpp"
#include "world/identify/identifier.hpp"
#include "world/identify/identity.hpp"

namespace warlife::viewer {
namespace {

using PatternKind = Identity::Kind;

struct Classic {
  const char* name;
  PatternKind kind;  ///< In Life. It is offered wherever it is of the same kind.
  const char* cells;
};

constexpr std::array<Classic, 12> classics = {{
    {"Block", PatternKind::still_life, "2o$2o!"},
    {"Beehive", PatternKind::still_life, "b2o$o2bo$b2o!"},
    {"Blinker", PatternKind::oscillator, "3o!"},
    {"Pulsar", PatternKind::oscillator,
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
    {"Pentadecathlon", PatternKind::oscillator, "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"Glider", PatternKind::spaceship, "bo$2bo$3o!"},
    {"Lightweight spaceship", PatternKind::spaceship, "bo2bo$o$o3bo$4o!"},
    {"Heavyweight spaceship", PatternKind::spaceship, "3b2o$bo4bo$o$o5bo$6o!"},
    {"R-pentomino", PatternKind::scatters, "b2o$2o$bo!"},
    {"Acorn", PatternKind::scatters, "bo$3bo$2o2b3o!"},
    {"Diehard", PatternKind::dies, "6bo$2o$bo3b3o!"},
    {"Gosper glider gun", PatternKind::gun,
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
}};

constexpr Identifier::Limits classic_limits{1 << 14, 2000};
constexpr Identifier::Limits seed_limits{64, 150};
constexpr Identifier::Limits colony_limits{256, 1000};
constexpr std::int64_t least_diehard_generations = 50;
constexpr int random_seeds = 300;
constexpr int most_of_a_kind = 2;

std::string remark_on(const Identity& identity) {
  return identity.headline() + (identity.kind == PatternKind::spaceship ? ", " + identity.speed() : "");
}

bool behaves_as(const Classic& classic, const Identity& identity) {
  if (identity.kind != classic.kind) return false;
  if (classic.kind == PatternKind::dies) return identity.generation >= least_diehard_generations;
  return classic.kind == PatternKind::scatters || identity.generation == 0;
}

Patch seed_from(std::uint64_t bits, int side) {
  Patch cells({side, side}, 1);
  for (int index = 0; index < side * side; ++index) cells.set(index % side, index / side, has_bit(bits, index) ? 1 : 0);
  return crop(cells, living_box(cells));
}

/// Every pattern within 3 x 3, and some within 4 x 4 and 5 x 5; each in only one orientation.
std::vector<Patch> small_seeds() {
  std::vector<Patch> seeds;
  std::set<std::string> codes;
  std::mt19937_64 random(1);
  for (int number = 1; number < 512 + random_seeds; ++number) {
    Patch seed = number < 512 ? seed_from(number, 3) : seed_from(random() | 0x40, 4 + number % 2);
    if (codes.insert(wechsler_code(seed)).second) seeds.push_back(std::move(seed));
  }
  return seeds;
}

}  // namespace

std::vector<LibraryPattern> pattern_library(const RuleSet& rules, int faction, const std::atomic<bool>& stop) {
  Identifier identifier(rules);
  const auto identify = [&](const Patch& cells, Identifier::Limits limits) {
    return identifier.identify(recoloured(cells, faction), limits, [&](double) { return !stop; });
  };
  std::vector<LibraryPattern> library;
  std::map<PatternKind, int> counts;
  std::set<std::string> codes;
  for (const Classic& classic : classics) {
    const Patch cells = parse_clip(classic.cells).cells.read();
    const Identity identity = identify(cells, classic_limits);
    if (!behaves_as(classic, identity)) continue;
    library.push_back({classic.name, remark_on(identity), cells});
    ++counts[identity.kind];
    codes.insert(identity.apgcode);
  }

  int colony_tries = 8;
  for (const Patch& seed : small_seeds()) {
    if (stop) break;
    const Identity identity = identify(seed, seed_limits);
    const bool has_cycle = identity.period != 0 && identity.kind != PatternKind::gun;
    if (has_cycle && counts[identity.kind] < most_of_a_kind && identity.generation < 8 &&
        codes.insert(identity.apgcode).second) {
      library.push_back({"Found by search", remark_on(identity), seed});
      ++counts[identity.kind];
    } else if (identity.has_outgrown_limit && colony_tries > 0) {
      --colony_tries;
      if (!identify(seed, colony_limits).has_outgrown_limit) continue;
      library.push_back({"Colony", "Spreads, and has a thousand cells within 256 generations", seed});
      colony_tries = 0;
    }
  }
  return library;
}

}  // namespace warlife::viewer
