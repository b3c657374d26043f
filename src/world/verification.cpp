#include "world/verification.hpp"

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/random/random.hpp"
#include "core/rules/letters.hpp"
#include "world/world_access.hpp"

namespace warlife {

namespace {

/// The choices for one random scenario.
class Draws {
 public:
  Draws(std::uint64_t seed, int number) : seed_(seed), number_(number) {}

  std::uint64_t word() { return random_block(seed_, 0, number_, 0, made_++)[0]; }
  int below(std::size_t count) { return static_cast<int>(word() % count); }

  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

 private:
  std::uint64_t seed_;
  int number_;
  std::uint64_t made_ = 0;
};

/// Turns some factions into walls and gives others stages, and lays a piece of every state.
void add_fading_and_walls(Draws& draw, Scenario& scenario) {
  RuleSet& rules = scenario.rules;
  const int kind = draw.below(4);  // walls alone, both, or mostly fading alone
  for (int number = 1; number <= rules.size(); ++number) {
    Faction& faction = rules.faction(number);
    if (kind < 2 && rules.size() > 1 && draw.below(3) == 0) {
      faction.rule = wall_rule;
      faction.spontaneous = 0;
    } else if (kind > 0) {
      faction.rule.states += std::min(draw.one_of({0, 1, 1, 2, 3, 6, 30}), max_factions - rules.highest_state());
    }
  }
  Patch cells({std::min(scenario.size.width, 20), std::min(scenario.size.height, 12)}, rules.highest_state());
  for (int cell = 0; cell < cells.size().area(); ++cell)
    cells.set(cell % cells.size().width, cell / cells.size().width, draw.below(rules.highest_state() + 1));
  scenario.patterns.push_back({cells});
}

}  // namespace

Scenario awkward_scenario(std::uint64_t seed, int number) {
  Draws draw(seed, number);
  Scenario scenario;
  scenario.seed = random_block(seed, 0, number, 1, 0)[0];
  scenario.size = {draw.one_of({1, 2, 3, 15, 31, 32, 33, 63, 64, 65, 127, 130, 255, 256, 257, 513}),
                   draw.one_of({1, 2, 3, 7, 16, 17, 33, 64, 67})};
  if (draw.below(4) == 0) scenario.size = {scenario.size.height, scenario.size.width};
  scenario.edges = draw.below(3) == 0 ? Edges::dead : Edges::wrap;
  scenario.fill = {0.1 * (2 + draw.below(7)), draw.below(3) == 0 ? Layout::territories : Layout::mixed};

  constexpr std::array counts = {1, 2, 4, 3, 7, 2, 5, 8, 1, 4, 16, 3, 6, 2, 15, 31};
  const int factions = counts.at(number % counts.size());
  const int odds = draw.one_of({0, 0, 0, 3, 40, 2000});
  const int diplomacy = draw.below(6);
  RuleSet& rules = scenario.rules;
  rules.set_ties(draw.below(2) == 0 ? Ties::majority : Ties::none);
  for (int faction = 1; faction <= factions; ++faction) {
    const int births = draw.below(512) & (draw.below(8) == 0 ? 0x1ff : 0x1fe);  // B0 now and then
    rules.add("F" + std::to_string(faction),
              {static_cast<std::uint16_t>(births), static_cast<std::uint16_t>(draw.below(512))});
    if (draw.below(3) != 0) rules.faction(faction).spontaneous = static_cast<std::uint64_t>(odds) * (1 + draw.below(3));
    for (int other = 1; other < faction; ++other) {
      rules.set_relation(faction, other, static_cast<Relation>(diplomacy < 3 ? diplomacy : draw.below(3)));
    }
  }

  // Of four worlds in a row, one has letters, one has one-way weights, and one has both.
  const int widening = (number + number / 4) % 4;
  for (int faction = 1; faction <= factions; ++faction) {
    Rule& rule = rules.faction(faction).rule;
    const auto narrowed = [&](CountSet set) {
      const Letters flipped = letters_of_count(1 + draw.below(4)) | letters_of_count(1 + draw.below(7));
      return set.with_only(set.matching_letters() ^ (flipped & draw.word()));
    };
    if (has_bit(widening, 0) && (faction == 1 || draw.below(factions) < 3)) {
      const CountSet births = narrowed(births_of(rule));
      rule = rule_of(births, narrowed(survivals_of(rule)), rule.states);
    }
    for (int other = 1; other <= factions && has_bit(widening, 1); ++other) {
      if (other != faction && draw.below(factions) < 2) rules.set_weight(faction, other, (draw.below(9) - 4) / 2.0);
    }
  }
  if (number % 3 == 2) add_fading_and_walls(draw, scenario);
  return scenario;
}

Scenario patchy_scenario(std::uint64_t seed, int number, int rows) {
  Draws draw(seed, number);
  Scenario scenario;
  scenario.seed = draw.word();
  scenario.size = {256 * (3 + draw.below(3)) + draw.one_of({0, 0, 0, 3, 64, 201}), rows + draw.one_of({0, 0, 1, 6})};
  scenario.edges = draw.one_of({Edges::wrap, Edges::dead});

  RuleSet& rules = scenario.rules;
  const int factions = draw.one_of({1, 2, 2, 3, 3, 4, 5, 9});
  for (int faction = 1; faction <= factions; ++faction) {
    const char* growing = draw.one_of({"B3/S12345", "B34/S234", "B34/S23", "B2/S", "B2-a/S12"});
    const char* settling = draw.one_of({"B3/S23", "B36/S125", "B3/S3"});
    rules.add("F" + std::to_string(faction), parse_rule(draw.one_of({growing, settling})));
    // Only enemies have tiles to themselves.
    for (int other = 1; other < faction; ++other)
      rules.set_relation(faction, other, draw.below(8) == 0 ? Relation::neutral : Relation::enemy);
  }

  for (int patches = 4 + draw.below(8); patches > 0; --patches) {
    const Size size{draw.one_of({5, 12, 40, 300}), std::min(draw.one_of({4, 9, rows / 4}), scenario.size.height)};
    Patch cells(size, factions);
    const int state = 1 + draw.below(factions);
    for (int cell = 0; cell < size.area(); ++cell)
      cells.set(cell % size.width, cell / size.width, draw.below(5) < 2 ? state : 0);
    const int near_a_border = 256 * draw.below(7) + draw.below(60) - 30 - draw.one_of({0, size.width});
    const int x = draw.one_of({near_a_border, draw.below(scenario.size.width)});
    const Point corner{std::clamp(x, 0, scenario.size.width - size.width),
                       draw.below(scenario.size.height - size.height + 1)};
    scenario.patterns.push_back({cells, corner});
  }
  if (number % 3 == 2) add_fading_and_walls(draw, scenario);
  return scenario;
}

Scenario on_the_plane(Scenario scenario) {
  scenario.edges = Edges::unbounded;
  if (scenario.fill) scenario.size = {std::min(scenario.size.width, 65), std::min(scenario.size.height, 33)};
  for (int number = 1; number <= scenario.rules.size(); ++number) {
    scenario.rules.faction(number).spontaneous = 0;
    scenario.rules.faction(number).rule.birth &= 0x1fe;
  }
  return scenario;
}

std::optional<Difference> verify(const Scenario& scenario, const EngineOptions& options, std::int64_t generations,
                                 const Tuning& tuning) {
  return verify_each(scenario, options, generations, {tuning});
}

std::optional<Difference> verify_each(const Scenario& scenario, const EngineOptions& options, std::int64_t generations,
                                      const std::vector<Tuning>& tunings,
                                      const std::function<bool(std::int64_t)>& on_progress) {
  scenario.validate();
  std::vector<EngineMaker> makers;
  for (Tuning tuning : tunings) {
    if (!tuning.effort) tuning.effort = Effort::thorough;
    tuning.noise = true;
    tuning.audit_share = 0;  // it would only come before the comparison, which says more
    makers.emplace_back([&options, tuning](const WorldParams& params) { return make_engine(params, options, tuning); });
  }
  constexpr int batch = 29;  // a prime, so that no depth divides it and each batch ends with a short pass
  return compare_with_reference(
      makers, first_params(scenario), [&](Engine& engine) { populate(engine, scenario); }, generations, batch,
      on_progress);
}

}  // namespace warlife
