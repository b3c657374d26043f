// The first round is random. In each later one a quarter is random again, and the rest are mutations of the champions:
// the best candidates so far, of which no two are near kin, so that the search keeps several ideas alive. Each round
// has seeds of its own. A lucky candidate may stay a champion, so the finalists are judged again, on fresh seeds, in a
// larger world and for longer.
//
// A round depends only on the results before it. A search that is resumed breeds the same candidates again.

#include "lab/studies/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <set>

#include "core/random/random.hpp"
#include "core/rules/factions.hpp"
#include "io/values.hpp"

namespace warlife::lab {
namespace {

constexpr std::size_t most_champions = 24;

/// Each round has this many seeds to itself.
constexpr int seeds_per_round = 16;

/// Kin differ in this many counts or fewer.
int kinship_for(const Search::Plan& plan) { return plan.opponents.empty() ? 3 : 0; }

int counts_apart(const RuleSet& first, const RuleSet& second) {
  const Rule one = first.faction(1).rule;
  const Rule other = second.faction(1).rule;
  return std::popcount(static_cast<unsigned>(one.birth ^ other.birth)) +
         std::popcount(static_cast<unsigned>(one.survival ^ other.survival));
}

/// Makes random rule sets within the limits. The same seed gives the same ones on any machine.
///
/// Among random rule sets, one faction nearly always overruns the rest. So a fresh one is a ring: all factions have one
/// rule, and each regards the one that is k places on in the same way. Most mutations keep that symmetry.
class Breeder {
 public:
  Breeder(SearchLimits limits, std::uint64_t seed) : limits_(std::move(limits)), random_(seed) {}

  /// A random number from 0 up to `count`.
  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  RuleSet fresh() {
    // Three in eight of the counts are set, which gives densities between ash and a flood more often than a half would.
    const auto some_counts = [&] {
      const std::uint64_t bits = random_();
      return static_cast<std::uint16_t>(bits & (bits >> 16 | bits >> 32));
    };
    const Rule rule = within_limits({some_counts(), some_counts()});
    RuleSet rules = numbered_factions(std::vector(limits_.factions, rule), limits_.relations.front());
    for (int step = 1; step < rules.size(); ++step) change_regard(rules, step, true);
    if (rules.size() > 1) rules.set_ties(static_cast<Ties>(below(2)));
    return rules;
  }

  RuleSet mutated(RuleSet parent) {
    for (int changes = 1 + below(3); changes > 0; --changes) {
      const int kind = parent.size() == 1 ? 0 : below(10);
      const bool of_all = below(5) != 0;
      if (kind < 6) {
        change_rule(parent, of_all);
      } else if (kind < 9) {
        change_regard(parent, 1 + below(parent.size() - 1), of_all);
      } else {
        parent.set_ties(parent.ties() == Ties::none ? Ties::majority : Ties::none);
      }
    }
    return parent;
  }

 private:
  [[nodiscard]] Rule within_limits(Rule rule) const {
    return {static_cast<std::uint16_t>((rule.birth & limits_.most.birth) | limits_.least.birth),
            static_cast<std::uint16_t>((rule.survival & limits_.most.survival) | limits_.least.survival)};
  }

  void change_rule(RuleSet& rules, bool of_all) {
    const int only = of_all || limits_.has_one_rule ? 0 : 1 + below(rules.size());
    const bool is_birth = below(2) == 0;
    const auto bit = static_cast<std::uint16_t>(1 << below(9));
    for (int number = 1; number <= rules.size(); ++number) {
      Rule& rule = rules.faction(number).rule;
      if (only == 0 || only == number) (is_birth ? rule.birth : rule.survival) ^= bit;
      rule = within_limits(rule);
    }
  }

  /// Gives factions a new relation with the one that is `step` places on, or a new one-way weight for it.
  void change_regard(RuleSet& rules, int step, bool of_all) {
    const int only = of_all ? 0 : 1 + below(rules.size());
    const Relation relation = limits_.relations[below(limits_.relations.size())];
    std::optional<double> weight;
    if (const auto& halves = limits_.weight_halves; halves && below(4) != 0)
      weight = (halves->first + below(halves->second - halves->first + 1)) / 2.0;
    for (int number = 1; number <= rules.size(); ++number) {
      if (only != 0 && only != number) continue;
      const int other = (number - 1 + step) % rules.size() + 1;
      rules.set_weight(number, other, weight);
      if (!weight) rules.set_relation(number, other, relation);
    }
  }

  SearchLimits limits_;
  std::mt19937_64 random_;
};

/// The options of `warlife view` that give these rules.
std::string rule_set_options(const RuleSet& rules) {
  std::string text = "--factions ";
  std::string pairs;
  for (int number = 1; number <= rules.size(); ++number) {
    text += (number == 1 ? "" : ",") + to_string(rules.faction(number).rule);
    for (int other = 1; other <= rules.size(); ++other) {
      const std::string names = rules.faction(number).name + ',' + rules.faction(other).name;
      if (other > number && rules.relation(number, other) != Relation::enemy)
        pairs += fmt::format(" --{} {}", to_string(rules.relation(number, other)), names);
      if (const auto weight = rules.one_way_weight(number, other))
        pairs += fmt::format(" --weight {}={}", names, *weight);
    }
  }
  return text + (rules.ties() == Ties::none ? "" : " --ties majority") + pairs;
}

}  // namespace

Search::Search(Plan plan) : plan_(std::move(plan)) {
  if (!plan_.opponents.empty()) plan_.limits.factions = 1;
  check_runs(4 * static_cast<double>(runs()));
}

Round::Terms Search::terms_of(int round) const {
  const bool is_final = round == plan_.rounds;
  const std::uint64_t first_seed =
      (plan_.seed - 1) * (max_rounds + 1) * seeds_per_round + 1 + std::uint64_t{1} * round * seeds_per_round;
  if (plan_.opponents.empty())
    return {
        {},
        {is_final ? Size{512, 512} : Size{192, 192}, Fill{0.45, Layout::fair}, std::nullopt, is_final ? 6000 : 1200},
        {first_seed, is_final ? 4 : 2},
        is_final};
  return {plan_.opponents,
          {is_final ? Size{1024, 128} : Size{512, 64}, Fill{0.4, Layout::stripes}, plan_.limits.relations.front(),
           is_final ? 1000 : 400},
          {first_seed, is_final ? seeds_per_round : 4},
          is_final};
}

double Search::cells(std::int64_t run) const {
  return Round({}, terms_of(static_cast<int>(std::min<std::int64_t>(plan_.rounds, run / plan_.population)))).cells(0);
}

std::vector<RuleSet> Search::champions(int rounds, const RunResults& results) const {
  std::vector<std::size_t> order(std::size_t{1} * rounds * plan_.population);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t run) { return results[run].as<Merit>().score; });
  // Narrow limits may leave only kin, which then make up the number.
  std::vector<RuleSet> best;
  for (const bool takes_kin : {false, true}) {
    for (auto run = order.begin(); run != order.end() && best.size() < most_champions; ++run) {
      const RuleSet& candidate = candidates_[*run];
      const auto is_kin = [&](const RuleSet& other) {
        return takes_kin ? other == candidate : counts_apart(other, candidate) <= kinship_for(plan_);
      };
      const bool has_merit = !plan_.opponents.empty() || results[*run].as<Merit>().score > 0;
      if ((takes_kin || has_merit) && std::ranges::none_of(best, is_kin)) best.push_back(candidate);
    }
  }
  return best;
}

void Search::breed(int round, const RunResults& results) const {
  Breeder breeder(plan_.limits, random_block(plan_.seed, search_stream, round, 0, 0)[0]);
  const std::vector<RuleSet> parents = champions(round, results);
  for (int number = 0; number < plan_.population; ++number) {
    if (parents.empty() || number % 4 == 3) {
      candidates_.push_back(breeder.fresh());
      continue;
    }
    const int drawn = breeder.below(parents.size());
    candidates_.push_back(breeder.mutated(parents[std::min(drawn, breeder.below(parents.size()))]));
  }
}

std::shared_ptr<const Round> Search::round_at(int round, const RunResults& results) const {
  for (auto bred = static_cast<int>(candidates_.size() / plan_.population); bred <= std::min(round, plan_.rounds - 1);
       ++bred)
    breed(bred, results);
  if (round < plan_.rounds) {
    const auto first = candidates_.begin() + std::int64_t{round} * plan_.population;
    return std::make_shared<const Round>(std::vector(first, first + plan_.population), terms_of(round));
  }
  std::vector<RuleSet> finalists = champions(round, results);
  finalists.resize(plan_.finalists, RuleSet(finalists.back()));
  return std::make_shared<const Round>(std::move(finalists), terms_of(round));
}

std::vector<Search::Finalist> Search::ranking(const RunResults& results) const {
  const std::shared_ptr<const Round> last = round_at(plan_.rounds, results);
  std::vector<Finalist> finalists;
  std::set<std::string> commands;
  for (int number = 0; number < plan_.finalists; ++number) {
    Scenario scenario = last->game(number, 0).scenario;
    Setting setting = last->terms().setting;
    setting.diplomacy.reset();
    std::string command = fmt::format("warlife view {} {} --seed {} --speed 60", rule_set_options(scenario.rules),
                                      setting.options(), scenario.seed);
    scenario.presentation.speed = 60;
    scenario.presentation.fills_window = plan_.opponents.empty();
    if (commands.insert(command).second)
      finalists.push_back({std::move(scenario), std::move(command), results[first_final_run() + number]});
  }
  std::ranges::stable_sort(finalists, std::greater{},
                           [](const Finalist& finalist) { return finalist.result.as<Merit>().score; });
  return finalists;
}

}  // namespace warlife::lab
