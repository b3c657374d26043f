// The first round is random. In each later one a quarter is random again, and the rest are mutations of earlier
// candidates. In a search for kinds of war, which is MAP-Elites, those are the elites: the best so far of each kind. In
// any other they are the champions: the best so far, of which no two are near kin. Each round has seeds of its own. A
// lucky candidate may stay ahead, so the finalists are judged again, on fresh seeds, in a larger world and for longer.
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
#include "lab/rule_list.hpp"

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
            static_cast<std::uint16_t>((rule.survival & limits_.most.survival) | limits_.least.survival), 0, 0,
            limits_.least.states};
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

Kind kind_in(const RunResult& result) { return kind_of(result.as<Merit>().manner); }

int bands_apart(const Kind& first, const Kind& second) {
  int apart = 0;
  for (std::size_t measure = 0; measure < first.size(); ++measure)
    apart += std::abs(first.at(measure) - second.at(measure));
  return apart;
}

Search::Finalist finalist_of(const RuleSet& rules, const Round::Terms& terms, RunResult result) {
  Scenario scenario = Round({rules}, terms).game(0, 0).scenario;
  Setting setting = terms.setting;
  setting.diplomacy.reset();
  std::string command = fmt::format("warlife view {} {} --seed {} --speed 60", rule_set_options(scenario.rules),
                                    setting.options(), scenario.seed);
  scenario.presentation.speed = 60;
  scenario.presentation.fills_window = terms.opponents.empty();
  return {std::move(scenario), std::move(command), std::move(result)};
}

}  // namespace

const std::array<Measure, 4>& measures_of_kind() {
  static const std::array<Measure, 4> measures = {{
      {"density", &Manner::density, {0.33, 0.55}, {"sparse", "middling", "dense"}},
      {"grain", &Manner::grain, {24, 48}, {"fine", "medium", "coarse"}},
      {"pace", &Manner::pace, {0.15, 0.4}, {"slow", "brisk", "fast"}},
      {"symmetry", &Manner::symmetry, {0.75}, {"hunting", "mutual"}},
  }};
  return measures;
}

Kind kind_of(const Manner& manner) {
  Kind kind{};
  std::ranges::transform(measures_of_kind(), kind.begin(), [&](const Measure& measure) {
    return std::ranges::upper_bound(measure.bounds, manner.*measure.value) - measure.bounds.begin();
  });
  return kind;
}

Search::Search(Plan plan) : plan_(std::move(plan)) {
  if (!plan_.opponents.empty()) plan_.limits.factions = 1;
  numbered_factions(std::vector(plan_.limits.factions, plan_.limits.least), Relation::enemy).validate();
  for (const Rule opponent : plan_.opponents) check_pairs({plan_.limits.least, opponent});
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
        is_final,
        plan_.has_kinds};
  return {plan_.opponents,
          {is_final ? Size{1024, 128} : Size{512, 64}, Fill{0.4, Layout::stripes}, plan_.limits.relations.front(),
           is_final ? 1000 : 400},
          {first_seed, is_final ? seeds_per_round : 4},
          is_final};
}

double Search::cells(std::int64_t run) const {
  return Round({}, terms_of(static_cast<int>(std::min<std::int64_t>(plan_.rounds, run / plan_.population)))).cells(0);
}

double Search::score_of(std::int64_t run, const RunResults& results) const {
  const auto& merit = results[run].as<Merit>();
  if (!plan_.own_score) return merit.score;
  if (!own_scores_.contains(run)) {
    const std::int64_t bred = run < first_final_run() ? run : finalists(results)[run - first_final_run()];
    own_scores_[run] = plan_.own_score(candidates_[bred], merit);
  }
  return own_scores_[run];
}

std::vector<std::int64_t> Search::best_first(int rounds, const RunResults& results) const {
  std::vector<std::int64_t> order(std::size_t{1} * rounds * plan_.population);
  std::iota(order.begin(), order.end(), 0);
  std::vector<double> scores(order.size());
  for (const std::int64_t run : order) scores[run] = score_of(run, results);
  std::ranges::stable_sort(order, std::greater{}, [&](std::int64_t run) { return scores[run]; });
  return order;
}

std::vector<std::int64_t> Search::champions(int rounds, const RunResults& results) const {
  const std::vector<std::int64_t> order = best_first(rounds, results);
  // Narrow limits may leave only kin, which then make up the number.
  std::vector<std::int64_t> best;
  for (const bool takes_kin : {false, true}) {
    for (auto run = order.begin(); run != order.end() && best.size() < most_champions; ++run) {
      const RuleSet& candidate = candidates_[*run];
      const auto is_kin = [&](std::int64_t other) {
        return takes_kin ? candidates_[other] == candidate
                         : counts_apart(candidates_[other], candidate) <= kinship_for(plan_);
      };
      if ((takes_kin || has_merit(*run, results)) && std::ranges::none_of(best, is_kin)) best.push_back(*run);
    }
  }
  return best;
}

std::vector<std::int64_t> Search::elites(int rounds, const RunResults& results) const {
  std::vector<std::int64_t> best;
  if (!plan_.has_kinds) return best;
  std::set<Kind> kinds;
  for (const std::int64_t run : best_first(rounds, results)) {
    if (has_merit(run, results) && kinds.insert(kind_in(results[run])).second) best.push_back(run);
  }
  return best;
}

/// The best elites that are far apart in kind and no kin, and then nearer ones; or, if there are none, the champions.
/// Hunts are the easiest wars to keep lively, so they get only a third of the places if there are others.
std::vector<std::int64_t> Search::finalists(const RunResults& results) const {
  std::vector<std::int64_t> chosen;
  const std::vector<std::int64_t> all = elites(plan_.rounds, results);
  const auto is_hunt = [&](std::int64_t run) { return kind_in(results[run]).back() == 0; };
  const int most_hunts = std::ranges::all_of(all, is_hunt) ? plan_.finalists : plan_.finalists / 3;
  for (int apart = 3; apart > 0; --apart) {
    for (const std::int64_t run : all) {
      const auto is_near = [&](std::int64_t other) {
        return bands_apart(kind_in(results[run]), kind_in(results[other])) < apart ||
               counts_apart(candidates_[run], candidates_[other]) < apart - 1;
      };
      const double best = score_of(all.front(), results);
      if (apart > 1 && best > 0 && score_of(run, results) < best / 4) continue;  // too poor to stand for its neighbours
      if (is_hunt(run) && std::ranges::count_if(chosen, is_hunt) >= most_hunts) continue;
      if (std::ranges::none_of(chosen, is_near)) chosen.push_back(run);
    }
  }
  if (chosen.empty()) chosen = champions(plan_.rounds, results);
  chosen.resize(plan_.finalists, std::int64_t{chosen.back()});
  return chosen;
}

void Search::breed(int round, const RunResults& results) const {
  Breeder breeder(plan_.limits, random_block(plan_.seed, search_stream, round, 0, 0)[0]);
  const std::vector<std::int64_t> parents = plan_.has_kinds ? elites(round, results) : champions(round, results);
  for (int number = 0; number < plan_.population; ++number) {
    if (parents.empty() || number % 4 == 3) {
      candidates_.push_back(breeder.fresh());
      continue;
    }
    const int drawn = breeder.below(parents.size());
    // Every kind has the same chance, but the better of two champions is taken.
    const int parent = plan_.has_kinds ? drawn : std::min(drawn, breeder.below(parents.size()));
    candidates_.push_back(breeder.mutated(candidates_[parents[parent]]));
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
  std::vector<RuleSet> last;
  for (const std::int64_t run : finalists(results)) last.push_back(candidates_[run]);
  return std::make_shared<const Round>(std::move(last), terms_of(round));
}

std::vector<Search::Finalist> Search::best_of_kinds(const RunResults& results) const {
  std::vector<Finalist> best;
  for (const std::int64_t run : elites(plan_.rounds, results)) {
    best.push_back(finalist_of(candidates_[run], terms_of(plan_.rounds), results[run]));
    std::get<Merit>(best.back().result.fields).score = score_of(run, results);
  }
  return best;
}

std::vector<Search::Finalist> Search::ranking(const RunResults& results) const {
  const Round::Terms terms = round_at(plan_.rounds, results)->terms();
  std::vector<Finalist> ranked;
  std::set<std::string> commands;
  for (std::int64_t final_run = first_final_run(); const std::int64_t run : finalists(results)) {
    Finalist finalist = finalist_of(candidates_[run], terms, results[final_run]);
    std::get<Merit>(finalist.result.fields).score = score_of(final_run++, results);
    if (commands.insert(finalist.view_command).second) ranked.push_back(std::move(finalist));
  }
  std::ranges::stable_sort(ranked, std::greater{},
                           [](const Finalist& finalist) { return finalist.result.as<Merit>().score; });
  return ranked;
}

}  // namespace warlife::lab
