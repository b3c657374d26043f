// How the rate changes with threads, chance, size, quiet regions, wider rules and the number of factions. The two
// sides of each ratio take turns, so that a change in the machine's speed affects both.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "warlife/files.hpp"
#include "world/engines.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

Scenario workload(const std::string& name, int side = 4096) {
  Scenario scenario = load_scenario(std::filesystem::path(WARLIFE_WORKLOADS) / (name + ".toml"));
  scenario.size = {side, side};
  return scenario;
}

Scenario narrow_soup() {
  Scenario scenario = workload("life", 16384);
  scenario.patterns = {{World(scenario, {EngineKind::cpu, "", 0}).read({0, 0, 32, 16384}), {112, 0}}};
  scenario.fill.reset();
  return scenario;
}

Scenario lone_gun() {
  return load_scenario(std::filesystem::path(WARLIFE_WORKLOADS) / "gun.rle", {std::nullopt, Size{16384, 16384}});
}

Scenario builtin(const std::string& name, int side = 4096) {
  Scenario scenario = builtin_scenario(name);
  scenario.size = {side, side};
  return scenario;
}

Scenario crowd() {
  Scenario scenario = workload("intrigue", 2048);
  std::mt19937 random(1);
  scenario.rules = {};
  for (int number = 1; number <= max_factions; ++number) {
    const Rule rule{static_cast<std::uint16_t>(random() & 0x1fe), static_cast<std::uint16_t>(random() & 0x1ff)};
    scenario.rules.add(std::to_string(number), rule);
    for (int other = 1; other < number; ++other)
      scenario.rules.set_relation(number, other, static_cast<Relation>(random() % 3));
  }
  return scenario;
}

struct Side {
  Scenario scenario;
  int generations = 240;
  int threads = 0;
  std::vector<Shortcut> without = {};
  int head_start = 0;  ///< Generations before the timing begins.
  bool has_palettes = true;
  std::optional<bool> rare_hits = {};
};

class Runner {
 public:
  Runner(Side side, EngineKind kind) : side_(std::move(side)) {
    Tuning tuning;
    tuning.without = side_.without;
    tuning.rare_hits = side_.rare_hits;
    if (!side_.has_palettes) tuning.palettes = false;
    engine_ = make_engine(first_params(side_.scenario), {kind, "", side_.threads}, tuning);
    populate(*engine_, side_.scenario);  // which kernels are worth compiling depends on the cells
    engine_->prepare(max_generation);
  }

  double cells_per_second() {
    populate(*engine_, side_.scenario);
    engine_->step(side_.head_start);
    const auto start = Clock::now();
    engine_->step(side_.generations);
    return static_cast<double>(side_.scenario.size.area()) * side_.generations / Seconds(Clock::now() - start).count();
  }

 private:
  Side side_;
  std::unique_ptr<Engine> engine_;
};

/// Only rows that have this in their name, followed by a space and their engine, are measured.
std::string wanted_words;

void compare(std::string_view name, EngineKind kind, Side over, Side under) {
  if (fmt::format("{} {}", name, to_string(kind)).find(wanted_words) == std::string::npos) return;
  Runner first(std::move(over), kind);
  Runner second(std::move(under), kind);
  std::array<double, 7> ratios{};
  for (double& ratio : ratios) ratio = first.cells_per_second() / second.cells_per_second();
  std::ranges::sort(ratios);
  fmt::print("{:<50} {:<4} {:8.2f}   ({:.2f} to {:.2f})\n", name, to_string(kind), ratios[3], ratios.front(),
             ratios.back());
  std::fflush(stdout);
}

/// Each shortcut, on work that suits it.
void compare_shortcuts() {
  const auto compare_without = [](std::string_view name, Shortcut shortcut, EngineKind kind, const Side& side) {
    Side without = side;
    without.without = {shortcut};
    compare(name, kind, side, without);
  };
  constexpr EngineKind cpu = EngineKind::cpu;
  const Side ash{workload("life"), 960, 0, {}, 9600};
  const Side gun{lone_gun(), 4800};
  const Side war{builtin("war", 8192), 120};
  compare_without("a lone gun: empty tiles left out / not", Shortcut::empty_tiles, cpu, {lone_gun(), 48});
  compare_without("a lone gun: empty tiles left out / not", Shortcut::empty_tiles, EngineKind::gl, {lone_gun(), 48});
  compare_without("ash: repeating tiles left out / not", Shortcut::repeating_tiles, cpu, ash);
  compare_without("ash: changes wake their own sides / all", Shortcut::changed_sides, cpu, ash);
  compare_without("a lone gun: empty rows left out / not", Shortcut::empty_rows, cpu, gun);
  compare_without("a narrow soup: empty sides left out / not", Shortcut::empty_sides, cpu, {narrow_soup(), 96});
  for (const EngineKind kind : {cpu, EngineKind::gl})
    compare_without("war: palettes by near sides / by whole neighbours", Shortcut::palette_sides, kind, war);
  compare_without("the built-in sparks: gaps estimated / searched for", Shortcut::estimated_gaps, cpu,
                  {builtin("sparks")});
  Scenario rare = war.scenario;
  for (int number = 1; number <= rare.rules.size(); ++number) rare.rules.faction(number).spontaneous = 1'000'000'000;
  compare("war: rare hits foreseen / not", cpu, {rare, 120},
          {.scenario = rare, .generations = 120, .rare_hits = false});
}

}  // namespace
}  // namespace warlife

/// With the argument `shortcuts`, only those; with another, only the rows that have it.
int main(int count, char** arguments) {
  using namespace warlife;
  const std::string argument = count > 1 ? arguments[1] : "";
  if (argument != "shortcuts") wanted_words = argument;
  compare_shortcuts();
  if (argument == "shortcuts") return 0;
  const Scenario fronts = workload("fronts");
  const Scenario life = workload("life");
  compare("fronts: two threads / one", EngineKind::cpu, {fronts, 240, 2}, {fronts, 240, 1});
  compare("life: after generation 16,000 / early", EngineKind::cpu, {life, 480, 0, {}, 16'008}, {life, 480});
  for (const EngineKind kind : {EngineKind::cpu, EngineKind::gl}) {
    for (const auto& [name, scenario] :
         {std::pair{"war", builtin("war", 16384)}, {"dozen", workload("dozen", 16384)}}) {
      const int generations = kind == EngineKind::cpu ? 240 : 48;
      compare(fmt::format("{} at 16384: with palettes / without", name), kind, {scenario, generations},
              {.scenario = scenario, .generations = 48, .has_palettes = false});
    }
    for (const char* name : {"enemies31", "dozen"}) {
      compare(fmt::format("at 16384: {} / war", name), kind, {workload(name, 16384), 96}, {builtin("war", 16384), 96});
    }
    Scenario alone = workload("life", 16384);
    alone.rules.faction(1).rule = parse_rule("B34/S23");
    compare("at 16384: war / one faction", kind, {builtin("war", 16384), 96}, {alone, 96});
    compare("at 16384: enemies31 / one faction", kind, {workload("enemies31", 16384), 96}, {alone, 96});
    compare("the built-in sparks / fronts", kind, {builtin("sparks")}, {fronts});
    compare("sparks / fronts", kind, {workload("sparks")}, {fronts});
    compare("spirals / fronts", kind, {builtin("spirals")}, {fronts});
    compare("B2-a/S12 / life", kind, {workload("justfriends")}, {life});
    compare("B3/S2-i34q / life", kind, {workload("tlife")}, {life});
    compare("B2/S/C3 / life", kind, {workload("brain")}, {life});
    compare("three enemies of B2/S345/C4 / fronts", kind, {workload("starwars")}, {fronts});
    compare("fronts: looking for quiet regions / not looking", kind, {fronts},
            {fronts, 240, 0, {Shortcut::empty_tiles}});
    compare("16384 x 16384: a lone gun / a soup", kind, {lone_gun()}, {workload("life", 16384), 48});
    compare("2048 x 2048: intrigue / 31 random factions", kind, {workload("intrigue", 2048)}, {crowd(), 24});
    compare("fronts: 65536 x 65536 / 4096 x 4096", kind, {workload("fronts", 65536), 12}, {fronts});
  }
}
