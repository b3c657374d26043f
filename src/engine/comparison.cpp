#include "engine/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "circuit/palette.hpp"
#include "core/cells/rectangles.hpp"
#include "engine/engine.hpp"
#include "engine/reference/reference_engine.hpp"

namespace warlife {
namespace {

using Rows = std::vector<std::uint64_t>;

/// `got` and `expected` end with the engine's generation.
std::optional<Difference> compare_populations(const Rows& got, const Rows& expected, const WorldParams& params) {
  const auto [wrong, right] = std::ranges::mismatch(got, expected);
  if (wrong == got.end() && right == expected.end()) return std::nullopt;
  const int factions = params.rules.size();
  return Difference{params.generation - (expected.end() - right - 1) / factions, std::nullopt,
                    static_cast<int>((right - expected.begin()) % factions) + 1, wrong == got.end() ? 0 : *wrong,
                    right == expected.end() ? 0 : *right};
}

/// Jumps, and holds each generation that the engine lands on against its row of those expected.
std::optional<Difference> compare_landings(Engine& engine, std::int64_t generations, const Rows& expected) {
  const std::int64_t first = engine.params().generation + 1;
  std::optional<Difference> found;
  engine.jump(generations, [&](std::span<const std::uint64_t> row) {
    if (row.empty() || found) return true;
    const auto right = expected.begin() + (engine.params().generation - first) * std::ssize(row);
    found = compare_populations({row.begin(), row.end()}, {right, right + std::ssize(row)}, engine.params());
    return true;
  });
  return found;
}

using Parts = std::vector<std::pair<Point, Patch>>;

Parts parts_of(const Engine& engine) {
  Parts parts;
  for_each_occupied_part(engine, engine.params().range(),
                         [&](Rect part) { parts.emplace_back(part.corner(), engine.read(part)); });
  return parts;
}

/// Looks for an earlier wrong cell within a batch. Each try starts over, since a fused kernel shows only its end.
Difference narrow(const EngineMaker& make, const WorldParams& params, const Parts& parts, Difference found) {
  const auto reference = make_reference_engine(params);
  for (const auto& [corner, cells] : parts) reference->write(corner, cells);
  for (int steps = 1; params.generation + steps <= found.generation; ++steps) {
    reference->step(1);
    const auto engine = make(params);
    for (const auto& [corner, cells] : parts) engine->write(corner, cells);
    engine->step(steps);
    if (const auto difference = compare_cells(*engine, *reference)) return *difference;
  }
  return found;
}

/// Stretches of every density, mixed and of one faction, so that a small soup meets most counts. Some cells are fading.
Patch varied_soup(Size size, const RuleSet& rules, const std::vector<FactionSet>& banded = {}) {
  const int factions = rules.size();
  const int stages = rules.highest_state() - factions;
  Patch soup(size, factions + stages);
  std::minstd_rand random;
  for (int x = 0; x < size.width; ++x) {
    const int stretch = x / 6;
    for (int y = 0; y < size.height; ++y) {
      if (static_cast<int>(random() % 8) > (stretch * 3 + y / 8) % 8) continue;
      const bool mixed = static_cast<int>(random() % 3) < stretch % 4;
      const FactionSet choices = banded.empty() ? all_factions(factions) : banded[y * banded.size() / size.height];
      const auto draw = mixed ? random() : stretch / 2 + y / 5;
      for_each_faction(choices, [&](int state, int faction) {
        if (state - 1 == static_cast<int>(draw % std::popcount(choices))) soup.set(x, y, faction);
      });
      if (stages > 0 && random() % 6 == 0) soup.set(x, y, factions + 1 + static_cast<int>(random() % stages));
    }
  }
  return soup;
}

Wrong<EngineUnfit> failed_check(std::string_view device, std::string_view fault) {
  return Wrong<EngineUnfit>{faulty_device("a new kernel failed its check", device, fault)};
}

bool same_summaries(const Summary& first, const Summary& second) {
  for (int y = 0; y < first.size().height; ++y) {
    for (int x = 0; x < first.size().width; ++x) {
      if (first.activity(x, y) != second.activity(x, y)) return false;
      if (!std::ranges::equal(first.counts(x, y), second.counts(x, y))) return false;
    }
  }
  return true;
}

}  // namespace

std::string faulty_device(std::string_view event, std::string_view device, std::string_view difference) {
  return fmt::format("{} on {}: {}. The driver or the device is faulty; update the driver or choose another engine",
                     event, device, difference);
}

std::string to_string(const Difference& difference) {
  const std::string what = difference.cell ? fmt::format("cell ({}, {})", difference.cell->x, difference.cell->y)
                                           : fmt::format("the population of faction {}", difference.faction);
  return fmt::format("in generation {}, {} is {} and should be {}{}", difference.generation, what, difference.got,
                     difference.expected, difference.shape.empty() ? "" : ", with the kernel " + difference.shape);
}

std::optional<Difference> compare_cells(const Engine& engine, const Engine& reference) {
  std::optional<Difference> first;
  const auto compare = [&](Rect strip) {
    if (first) return;
    const Patch got = engine.read(strip);
    const Patch expected = reference.read(strip);
    if (got == expected) return;
    for (int y = 0; y < strip.height; ++y) {
      for (int x = 0; x < strip.width; ++x) {
        if (got.get(x, y) == expected.get(x, y)) continue;
        first = {reference.params().generation, Point{strip.x + x, strip.y + y}, 0,
                 static_cast<std::uint64_t>(got.get(x, y)), static_cast<std::uint64_t>(expected.get(x, y))};
        return;
      }
    }
  };
  for_each_occupied_part(reference, reference.params().range(), compare);
  if (engine.params().edges == Edges::unbounded) for_each_occupied_part(engine, engine.params().range(), compare);
  return first;
}

std::optional<Difference> compare_with_reference(const std::vector<EngineMaker>& makers, const WorldParams& params,
                                                 const std::function<void(Engine&)>& start, std::int64_t generations,
                                                 int batch, const std::function<bool(std::int64_t)>& on_progress) {
  const auto reference = make_reference_engine(params);
  start(*reference);
  std::vector<std::unique_ptr<Engine>> engines;
  for (const EngineMaker& make : makers) {
    Engine& engine = *engines.emplace_back(make(params));
    start(engine);
    if (auto difference = compare_cells(engine, *reference)) return difference;
    if (auto difference = compare_populations(engine.count(), reference->count(), params)) return difference;
  }

  for (std::int64_t done = 0; done < generations; done += batch) {
    const WorldParams before = reference->params();
    const Parts cells = parts_of(*reference);
    Rows expected;
    reference->advance(std::min<std::int64_t>(batch, generations - done), [&](std::span<const std::uint64_t> rows) {
      expected.insert(expected.end(), rows.begin(), rows.end());
      return !on_progress || on_progress(reference->params().generation - params.generation);
    });
    const std::int64_t steps = reference->params().generation - before.generation;
    for (std::size_t index = 0; index < engines.size(); ++index) {
      const bool jumps = engines[index]->keeps_tree() && done / batch % 2 == 0;
      const auto in_counts = jumps ? compare_landings(*engines[index], steps, expected)
                                   : compare_populations(engines[index]->step(steps), expected, reference->params());
      const auto in_cells = compare_cells(*engines[index], *reference);
      if (!in_cells && !in_counts) continue;
      Difference difference = narrow(makers[index], before, cells, in_cells ? *in_cells : in_counts.value());
      difference.shape = engines[index]->kernel_shape();
      return difference;
    }
    if (steps < batch) break;
  }
  return std::nullopt;
}

std::vector<std::vector<Rule>> rules_to_check(const RuleSet& set) {
  std::vector<std::vector<Rule>> lists = {{{0b001101100, 0b100011101}, {0b010001101, 0b011001110}},
                                          {{0b110010011, 0b011100010}, {0b101110010, 0b100110001}}};
  for (std::vector<Rule>& rules : lists) {
    rules.resize(set.size());
    for (int index = 0; const Faction& faction : set.factions()) {
      Rule& rule = rules[index++];
      rule.states = faction.rule.states;
      if (faction.rule.is_wall) rule = wall_rule;
    }
  }
  return lists;
}

void check_batch(Batch& batch, const BatchPlan& plan, const std::vector<std::vector<Rule>>& rules) {
  const Patch soup = varied_soup(plan.size, plan.rules);
  std::vector<BatchStart> starts;
  starts.reserve(rules.size());
  for (const std::vector<Rule>& own : rules) starts.push_back({&soup, own});
  const int worlds = batch.load(starts);
  const Rows got = batch.advance(2, true);
  Patch cells(plan.size, plan.rules.highest_state());
  for (int world = 0; world < worlds; ++world) {
    const auto reference = make_reference_batch(plan);
    reference->load(std::span(starts).subspan(world));
    const Rows expected = reference->advance(2, true);
    Patch expected_cells = cells;
    reference->read(0, expected_cells);
    batch.read(world, cells);
    bool agrees = cells == expected_cells;
    for (int index = 0, factions = plan.rules.size(); index < 2 * factions; ++index)
      agrees = agrees && got[(index / factions * worlds + world) * factions + index % factions] == expected[index];
    if (!agrees) throw failed_check(batch.device(), "a small world differs from the reference");
  }
}

void check_kernel(const EngineMaker& make, WorldParams params, Size size, Rect soup, const std::vector<int>& steps,
                  const std::vector<FactionSet>& banded) {
  params.size = size;
  params.subdomain.reset();
  params.generation = 0;
  for (int number = 1; number <= params.rules.size(); ++number) {
    std::uint64_t& odds = params.rules.faction(number).spontaneous;
    if (odds != 0) odds = std::uint64_t{150} * params.rules.size();  // often enough for the soup to see some
  }
  const Patch cells = varied_soup(soup.size(), params.rules, banded);
  const auto engine = make(params);
  const auto reference = make_reference_engine(params);
  engine->write(soup.corner(), cells);
  reference->write(soup.corner(), cells);
  for (const int generations : steps) {
    const Rows got = engine->step(generations);
    const Rows expected = reference->step(generations);
    auto difference = compare_cells(*engine, *reference);
    if (!difference) difference = compare_populations(got, expected, reference->params());
    if (difference) throw failed_check(engine->device(), to_string(*difference));
  }
}

void check_fills_and_summaries(const EngineMaker& make, WorldParams params) {
  struct Trial {
    Size size;
    Fill fill;
    Rect rect;
    int scale;
  };
  params.subdomain.reset();
  params.generation = 0;
  for (const auto& [size, fill, rect, scale] : {Trial{{139, 7}, {0.37, Layout::mixed}, {5, 1, 131, 5}, 3},
                                                {{21, 45}, {0.6, Layout::territories}, {0, 0, 21, 45}, 40},
                                                {{270, 2}, {1, Layout::mixed}, {1, 0, 268, 2}, 260}}) {
    params.size = size;
    ++params.seed;
    const auto engine = make(params);
    const auto reference = make_reference_engine(params);
    engine->fill(fill, params.seed);
    reference->fill(fill, params.seed);
    if (const auto difference = compare_cells(*engine, *reference))
      throw failed_check(engine->device(), "after a fill, " + to_string(*difference));
    if (has_fading(params.rules)) {
      for (Engine* own : {engine.get(), reference.get()}) own->write({}, varied_soup(size, params.rules));
    }
    if (!same_summaries(engine->summarise(rect, scale), reference->summarise(rect, scale)))
      throw failed_check(engine->device(), "a summary differs from the reference's");
    if (engine->shade(rect, scale, 64) != reference->shade(rect, scale, 64))
      throw failed_check(engine->device(), "a picture differs from the reference's");
  }
}

}  // namespace warlife
