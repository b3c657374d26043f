// half_points() judges a game, add_games() sums the games up and rates the rules, and test_claims() judges each pair.
//
// Each claim about a pair rests on a sign test over its games. A seed's two games have the sides swapped, so between
// equals their luck cancels rather than adds. But they share their soups, and a rule's fate may hang on its soup, so a
// win must hold over the seeds too. The tests of all the pairs are corrected together, so that a study of many rules
// makes no more chance findings than one of two.

#include "lab/studies/standings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace warlife::lab {
namespace {

/// A rule wins against another only with this score, so that it wins at least half of the games.
constexpr double least_winning_score = 0.75;

/// A score by cells and one by ground disagree only if they differ by more than this.
constexpr double most_agreeing_difference = 0.15;

constexpr std::size_t most_contenders = 4;

/// Whether one setting's meeting is a win that the other's rules out.
bool contradicts(const Meeting& won, const Meeting& other) {
  if (won.verdict != Verdict::wins || other.verdict == Verdict::wins) return false;
  return other.verdict != Verdict::unclear || other.record.score().high < least_winning_score;
}

}  // namespace

int half_points(const GameResult& game, int side, const Scoring& scoring) {
  if (game.finish == Finish::extinct) return 1;
  if (scoring.score == Score::conquest) {
    const std::optional<int> conqueror = game.conqueror();
    return !conqueror ? 1 : *conqueror == side ? 2 : 0;
  }
  // A share within the margin of a half is a lead of up to twice that.
  const double own = game.amount(side, scoring.score);
  const double other = game.amount(1 - side, scoring.score);
  return std::abs(own - other) <= 2 * scoring.margin * (own + other) ? 1 : own > other ? 2 : 0;
}

void Record::add(const GameResult& game, int side, const Scoring& scoring) {
  const int own = half_points(game, side, scoring);
  if (!scoring.omits(game)) ++rated.at(own);
  if (game.finish == Finish::frozen) ++frozen.at(own);
  if (game.finish == Finish::extinct) ++extinct;
  if (game.is_moving && game.mover == side) ++gaining;
  ++games;
  shares += game.share(side, scoring.score);
  const int by_cells = half_points(game, side, {scoring.margin, false, Score::cells});
  half_points_by[0] += by_cells;
  if (!game.has_ground()) return;
  ++with_ground;
  const int by_ground = half_points(game, side, {scoring.margin, false, Score::ground});
  half_points_by[1] += by_ground;
  if (by_cells > by_ground) ++better_by_cells;
  conquests += game.sides[side].net_taken;
}

Standings::Standings(const RoundRobin& study, const RunResults& results, const Scoring& scoring, int setting) {
  add_games(study, results, scoring, setting, setting + 1);
  test_claims(significance / static_cast<double>(study.schedule().settings.size()), scoring.score,
              scoring.score != Score::conquest || can_show_truce(study.schedule().settings[setting]));
  // The few games that are won in a truce are no sign of who is best.
  if (std::ranges::count(meetings_, Verdict::truce, &Meeting::verdict) < entrants() * (entrants() - 1)) return;
  for (Rating& own : ratings_) own.best_chance = 1.0 / entrants();
}

Standings::Standings(const RoundRobin& study, const RunResults& results, const Scoring& scoring,
                     const std::vector<Standings>& settings) {
  add_games(study, results, scoring, 0, static_cast<int>(settings.size()));
  for (int own = 0; own < entrants(); ++own) {
    for (int other = 0; other < entrants(); ++other) {
      Meeting& all = meetings_[own * entrants() + other];
      const auto count = [&](const std::function<bool(const Meeting&)>& holds) {
        return std::ranges::count_if(settings, [&](const Standings& one) { return holds(one.meeting(own, other)); });
      };
      for (const Verdict verdict : {Verdict::truce, Verdict::wins, Verdict::loses}) {
        if (2 * count([&](const Meeting& one) { return one.verdict == verdict; }) > std::ssize(settings))
          all.verdict = verdict;
      }
      all.is_firm = count(&Meeting::is_firm) > 0;
      all.is_gaining = count(&Meeting::is_gaining) > 0;
      all.scores_disagree = count(&Meeting::scores_disagree) > 0;
      const auto is_contradicted = [&](int winner, int loser) {
        const auto has_won = [&](const Standings& one) { return one.meeting(winner, loser).verdict == Verdict::wins; };
        const auto won = std::ranges::find_if(settings, has_won);
        return won != settings.end() && std::ranges::any_of(settings, [&](const Standings& one) {
                 return contradicts(won->meeting(winner, loser), one.meeting(winner, loser));
               });
      };
      all.settings_disagree = is_contradicted(own, other) || is_contradicted(other, own);
      if (all.settings_disagree) all.verdict = Verdict::unclear;
    }
  }
  if (!settings_disagree()) return;
  // No one rating is then true, so an interval takes in those of all the settings.
  for (int entrant = 0; Rating & all : ratings_) {
    all.best_chance = 0;
    for (const Standings& setting : settings) {
      const Rating& one = setting.rating(entrant);
      all.low = std::min(all.low, one.low);
      all.high = std::max(all.high, one.high);
      all.best_chance += one.best_chance / static_cast<double>(settings.size());
    }
    ++entrant;
  }
}

/// Over the settings from `first` up to `end`.
void Standings::add_games(const RoundRobin& study, const RunResults& results, const Scoring& scoring, int first,
                          int end) {
  const auto count = static_cast<int>(study.entrants().size());
  meetings_.resize(study.entrants().size() * count);
  totals_.resize(count);
  densities_.resize(count);
  Points points(count, study.schedule().seeds.trials);
  const std::int64_t games_per_setting = study.games() / std::ssize(study.schedule().settings);
  for (std::int64_t number = first * games_per_setting; number < end * games_per_setting; ++number) {
    const RoundRobin::Run run = study.run(number);
    const auto& game = results[number].as<GameResult>();
    for (const int side : {0, 1}) {
      const int own = run.entrants[side];
      const int other = run.entrants[1 - side];
      meetings_[own * count + other].record.add(game, side, scoring);
      totals_[own].add(game, side, scoring);
      // A pair's two games on a seed have 4 half points in each setting, which are scaled to 1 point in all.
      if (!scoring.omits(game))
        points.add(run.trial, own, other, half_points(game, side, scoring) / 4.0 / (end - first));
    }
  }
  ratings_ = rate(points);
  for (const std::vector<double>& table : points.by_seed()) {
    for (int cell = 0; cell < count * count; ++cell) {
      if (table[cell] > table[cell % count * count + cell / count]) ++meetings_[cell].record.seeds_won;
    }
  }

  // The runs of each rule alone follow the games, and give its density without an opponent.
  const int alone = count * study.trials_alone();
  for (std::int64_t number = study.games() + first * alone; number < study.games() + end * alone; ++number) {
    const RoundRobin::Run run = study.run(number);
    const auto area = static_cast<double>(study.schedule().settings[run.setting].size.area());
    densities_[run.entrants[0]] +=
        results[number].as<GameResult>().sides[0].cells / area / study.trials_alone() / (end - first);
  }
}

void Standings::test_claims(double level, Score score, bool may_be_truce) {
  const auto for_each_pair = [&](const std::function<void(Meeting&, Meeting&)>& visit) {
    for (int own = 0; own < entrants(); ++own) {
      for (int other = own + 1; other < entrants(); ++other)
        visit(meetings_[own * entrants() + other], meetings_[other * entrants() + own]);
    }
  };
  // Calls `claim(ahead, behind, p_value)` for each pair whose counts differ by more than chance.
  const auto test = [&](const auto& count_of, const auto& claim) {
    std::vector<double> p_values;
    for_each_pair([&](Meeting& one, Meeting& other) {
      p_values.push_back(sign_test(count_of(one.record), count_of(other.record)));
    });
    const double threshold = discovery_threshold(p_values, level);
    auto p_value = p_values.begin();
    for_each_pair([&](Meeting& one, Meeting& other) {
      const bool is_ahead = count_of(one.record) > count_of(other.record);
      if (*p_value <= threshold) claim(is_ahead ? one : other, is_ahead ? other : one, *p_value);
      ++p_value;
    });
  };

  for (Meeting& own : meetings_) {
    if (may_be_truce && chance_of(own.record.rated[1], own.record.rated_games()).low > 0.5)
      own.verdict = Verdict::truce;
  }
  const int pairs = entrants() * (entrants() - 1) / 2;
  test([](const Record& own) { return own.rated[2]; },
       [&](Meeting& ahead, Meeting& behind, double p_value) {
         const int lost = behind.record.seeds_won;
         if (lost > 0 && sign_test(ahead.record.seeds_won, lost) > 2 * significance) return;
         ahead.has_edge = ahead.record.score().value < least_winning_score;
         ahead.verdict = ahead.has_edge ? Verdict::unclear : Verdict::wins;
         behind.verdict = ahead.has_edge ? Verdict::unclear : Verdict::loses;
         ahead.is_firm = p_value * pairs <= level;
       });
  // A conquest that is still going on is in no doubt.
  test([](const Record& own) { return own.gaining; },
       [&](Meeting& ahead, Meeting&, double) {
         ahead.is_gaining = score != Score::conquest || ahead.verdict != Verdict::wins;
       });
  test([](const Record& own) { return own.better_by_cells; },
       [](Meeting& ahead, Meeting& behind, double) {
         ahead.scores_disagree = behind.scores_disagree =
             ahead.record.score_by_cells() - ahead.record.score_by_ground() > most_agreeing_difference;
       });
}

bool Standings::settings_disagree() const { return std::ranges::any_of(meetings_, &Meeting::settings_disagree); }

std::vector<int> Standings::beaten_by(int entrant) const {
  std::vector<int> beaten;
  for (int other = 0; other < entrants(); ++other) {
    if (meeting(entrant, other).verdict == Verdict::wins) beaten.push_back(other);
  }
  return beaten;
}

std::vector<int> Standings::contenders() const {
  std::vector<int> order(entrants());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](int entrant) { return rating(entrant).best_chance; });
  std::size_t count = 0;
  for (double chance = 0; chance < 0.95; ++count) {
    if (count == std::min(most_contenders, order.size() - 1) || beaten_by(order[count]).empty()) return {};
    chance += rating(order[count]).best_chance;
  }
  order.resize(settings_disagree() ? 0 : count);
  return order;
}

std::vector<Standings::Cycle> Standings::cycles() const {
  std::vector<Cycle> found;
  for (int first = 0; first < entrants(); ++first) {
    for (const int second : beaten_by(first)) {
      for (int third = first + 1; third < entrants() && second > first; ++third) {
        const std::array links = {&meeting(first, second), &meeting(second, third), &meeting(third, first)};
        if (std::ranges::count(links, Verdict::wins, &Meeting::verdict) != 3) continue;
        Cycle& cycle =
            found.emplace_back(Cycle{{first, second, third}, 1, std::ranges::all_of(links, &Meeting::is_firm)});
        for (const Meeting* link : links) cycle.weakest = std::min(cycle.weakest, link->record.score().value);
      }
    }
  }
  std::ranges::stable_sort(found, std::greater{},
                           [](const Cycle& cycle) { return std::pair(cycle.is_firm, cycle.weakest); });
  return found;
}

}  // namespace warlife::lab
