// Each soup is run twice. The first time it is read back and hashed at every generation, which finds its
// cycle. The second time its middle cell starts flipped, and the cells that end up different are the damage.

#include "lab/studies/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/rules/factions.hpp"
#include "core/rules/rule.hpp"
#include "lab/findings.hpp"
#include "lab/game_stepper.hpp"
#include "lab/rule_list.hpp"
#include "world/engines.hpp"
#include "world/repeats.hpp"

namespace warlife::lab {
namespace {

/// Notes the cycle that a world ends in, if any, from a hash of each generation.
void find_cycle(std::span<const std::uint64_t> hashes, Traits& traits) {
  const auto is_last = [&](std::uint64_t hash) { return hash == hashes.back(); };
  const std::optional<int> period = last_seen_ago(hashes.first(hashes.size() - 1), is_last);
  if (!period) return;
  traits.period = *period;
  traits.settle_time = static_cast<double>(start_of_repetition(hashes, *period));
}

/// Of a patch with one faction.
std::uint64_t living_cells(const Patch& cells) {
  std::uint64_t count = 0;
  for (int y = 0; y < cells.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(cells); ++word) count += std::popcount(Planes::row(cells, y, 0)[word]);
  }
  return count;
}

/// What is kept of a soup's first run.
struct Soup {
  bool has_thumbnail = false;
  std::vector<std::uint64_t> hashes;
  std::string thumbnail;
  std::shared_ptr<const Patch> flipped;  ///< The start of its second run.
  Patch earlier;                         ///< stillness_lag generations before the end.
  Patch previous;                        ///< One generation before the end.
  Patch last;
};

std::shared_ptr<const Patch> with_middle_flipped(Patch cells) {
  const Point middle{cells.size().width / 2, cells.size().height / 2};
  cells.set(middle.x, middle.y, 1 - cells.get(middle.x, middle.y));
  return std::make_shared<const Patch>(std::move(cells));
}

/// Steps the loaded soups to their end, one generation at a time, and fills in what each keeps.
void watch(std::vector<Soup>& soups, GameStepper& stepper, const ThumbnailFormat& format) {
  const std::int64_t end = format.generations;
  std::vector<Patch> worlds;
  int sample = 0;
  for (std::int64_t generation = 0; generation <= end; ++generation) {
    if (generation > 0) stepper.advance(1);
    worlds = stepper.read_states(std::move(worlds));
    const bool sampled = format.sampled_generation(sample) == generation;
    while (format.sampled_generation(sample) == generation) ++sample;
    for (int world = 0; Soup & soup : soups) {
      const Patch& cells = worlds[world++];
      const auto living = [&] { return cells.capacity() == 1 ? cells : renumbered(cells, {0, 1}); };
      soup.hashes[generation] = hash_of(cells);
      if (sampled && soup.has_thumbnail)
        format.add_populations(soup.thumbnail, generation, std::array{living_cells(living())});
      if (generation == 0) soup.flipped = with_middle_flipped(cells);
      if (generation == std::max<std::int64_t>(0, end - stillness_lag)) soup.earlier = living();
      if (generation == end - 1) soup.previous = living();
      if (generation == end) soup.last = living();
    }
  }
}

/// `damaged` is the end of its second run.
RunResult result_of(Soup& soup, const Patch& damaged, const ThumbnailFormat& format) {
  const auto share = [&](std::uint64_t count) { return static_cast<double>(count) / static_cast<double>(format.area); };
  const Patch& cells = soup.last;
  Traits traits{share(living_cells(cells)), share(differences(cells, soup.previous)), block_entropy(cells),
                share(differences(cells, damaged)), share(differences(cells, soup.earlier))};
  find_cycle(soup.hashes, traits);
  if (soup.has_thumbnail) format.add_cells(soup.thumbnail, cells);
  return {traits, std::move(soup.thumbnail)};
}

/// The key with the highest count. A tie goes to the greatest key.
template <class T>
T commonest(const std::map<T, int>& counts) {
  return std::max_element(counts.rbegin(), counts.rend(),
                          [](const auto& first, const auto& second) { return first.second < second.second; })
      ->first;
}

}  // namespace

Survey::Survey(std::vector<Rule> rules, const Setting& setting, Seeds seeds)
    : rules_(std::move(rules)), setting_(setting), seeds_(seeds), format_(setting, 1, std::ssize(rules_), 1, true) {
  check_batch_size(setting.size);
  check_runs(static_cast<double>(runs()));
}

std::int64_t Survey::worker_bytes() const {
  const std::int64_t hashes = std::min(8 * setting_.generations, max_run_generations);
  return 8 * Planes::bytes(setting_.size, std::ranges::max(rules_, {}, &Rule::states).states - 1) + 8 * hashes +
         StartCache::most_bytes;
}

RunResults Survey::play(Chunk runs, Worker& worker) const {
  const Game model = game_of(numbered_factions({Rule{}}, Relation::neutral), setting_, 0);
  // Long runs go fewer at a time, so that their hashes fit in memory.
  const std::int64_t most_at_once = max_run_generations / setting_.generations;
  RunResults results;
  for (std::int64_t first = runs.first; first < runs.end(); first = runs.first + std::ssize(results)) {
    std::vector<Soup> soups;
    const auto game_at = [&](std::int64_t index) {
      Game game = model;
      game.scenario.rules.faction(1).rule = rules_[(first + index) / seeds_.trials];
      game.scenario.seed = seeds_.of((first + index) % seeds_.trials);
      if (!soups.empty()) game.cells = soups[index].flipped;
      return game;
    };
    GameList games{std::min(most_at_once, runs.end() - first), game_at, setting_.generations, 1, true};
    games.count = worker.stepper.load(games);
    soups.resize(games.count);
    for (std::int64_t run = first; Soup & soup : soups) {
      soup.has_thumbnail = run++ % seeds_.trials == 0;
      soup.hashes.resize(setting_.generations + 1);
    }
    watch(soups, worker.stepper, format_);

    worker.stepper.load(games);
    worker.stepper.advance(setting_.generations);
    for (int world = 0; const Patch& damaged : worker.stepper.read())
      results.push_back(result_of(soups[world++], damaged, format_));
  }
  return results;
}

double block_entropy(const Patch& cells) {
  const Size size = cells.size();
  const int words = Planes::row_words(cells);
  std::array<std::uint64_t, 16> blocks{};
  for (int y = 0; y < size.height; ++y) {
    for (int word = 0; word < words; ++word) {
      const int bits = std::min(64, size.width - 64 * word);
      // A mask for each of the four values that a cell and its east neighbour can have together.
      const auto pairs_in = [&](int row) {
        const std::uint64_t* line = Planes::row(cells, row, 0);
        const std::uint64_t here = line[word];
        const std::uint64_t east = here >> 1 | (line[(word + 1) % words] & 1) << (bits - 1);
        return std::array{~here & ~east & low_bits(bits), here & ~east, ~here & east, here & east};
      };
      const std::array upper = pairs_in(y);
      const std::array lower = pairs_in((y + 1) % size.height);
      for (std::size_t block = 0; block < blocks.size(); ++block)
        blocks[block] += std::popcount(upper[block / 4] & lower[block % 4]);
    }
  }
  double entropy = 0;
  for (const std::uint64_t count : blocks) {
    const double share = static_cast<double>(count) / static_cast<double>(size.area());
    if (count != 0) entropy -= share * std::log2(share);
  }
  return entropy / 4;
}

Behaviour classify(const Traits& traits) {
  if (traits.period > 1) return Behaviour::periodic;
  if (traits.period == 1)
    return traits.density == 0 ? Behaviour::empty : traits.density == 1 ? Behaviour::full : Behaviour::still;
  const double by_chance = 2 * traits.density * (1 - traits.density);  // the turnover of a world with no memory
  if (traits.turnover <= 0.1 * by_chance) return Behaviour::quiet;
  return traits.turnover >= 0.8 * by_chance && traits.entropy >= 0.5 ? Behaviour::chaotic : Behaviour::complex;
}

Profile::Profile(std::span<const RunResult> trials) {
  const auto count = static_cast<double>(trials.size());
  std::map<double, int> periods;
  std::map<Behaviour, int> behaviours;
  for (const RunResult& result : trials) {
    const auto& own = result.as<Traits>();
    for (const auto trait : {&Traits::density, &Traits::activity, &Traits::entropy, &Traits::damage, &Traits::turnover})
      traits.*trait += own.*trait / count;
    ++behaviours[classify(own)];
    if (own.period == 0) continue;
    ++settled;
    ++periods[own.period];
    traits.settle_time += own.settle_time;
  }
  const bool mostly_settled = 2 * settled > count;
  std::erase_if(behaviours, [&](const auto& entry) { return (entry.first <= Behaviour::periodic) != mostly_settled; });
  behaviour = commonest(behaviours);
  if (settled > 0) {
    traits.settle_time /= settled;
    traits.period = commonest(periods);
  }
  double variation = 0;
  for (const RunResult& result : trials) variation += std::pow(result.as<Traits>().density - traits.density, 2);
  density_deviation = std::sqrt(variation / std::max(1.0, count - 1));
}

// The findings of a survey.

namespace {

/// Assigns key by key, which for a quarter of a million rows is several times as fast as an initialiser list.
void add_traits(Json& row, const Traits& traits) {
  row["density"] = rounded(traits.density);
  row["activity"] = rounded(traits.activity);
  row["entropy"] = rounded(traits.entropy);
  row["damage"] = rounded(traits.damage);
  row["settle_time"] = traits.period == 0 ? Json() : Json(rounded(traits.settle_time, 1));
  row["period"] = traits.period == 0 ? Json() : Json(static_cast<std::int64_t>(traits.period));
}

class SurveyFindings final : public Findings {
 public:
  SurveyFindings(const Survey& study, const RunResults& results)
      : study_(study), results_(results), trials_(study.seeds().trials) {}

  [[nodiscard]] Json json() const override {
    Json rules = Json::array();
    list_results([&](const Json& row) { rules.push_back(row); });
    Json all = common_fields();
    all["rules"] = std::move(rules);
    return all;
  }

  void list_results(const RowSink& sink) const override {
    Json row;
    for (std::size_t index = 0; const Rule rule : study_.rules()) {
      const Profile profile{std::span(results_).subspan(index++ * trials_, trials_)};
      row["rule"] = to_string(rule);
      add_traits(row, profile.traits);
      row["settled"] = profile.settled;
      row["unsettled"] = trials_ - profile.settled;
      row["density_sd"] = trials_ == 1 ? Json() : Json(rounded(profile.density_deviation));
      row["heuristic_class"] = behaviour_names.at(static_cast<int>(profile.behaviour));
      sink(row);
    }
  }

  void list_runs(const RowSink& sink) const override {
    Json row;
    for (std::int64_t run = 0; run < study_.runs(); ++run) {
      const Rule rule = study_.rules()[run / trials_];
      const auto& traits = results_[run].as<Traits>();
      row["rule"] = to_string(rule);
      row["seed"] = study_.seeds().of(run % trials_);
      add_traits(row, traits);
      row["heuristic_class"] = behaviour_names.at(static_cast<int>(classify(traits)));
      row["view"] = view_command({rule}, study_.setting(), study_.seeds().of(run % trials_));
      sink(row);
    }
  }

  /// To keep the page small, the table is stored by columns, and its shares as whole ten-thousandths.
  [[nodiscard]] Json page_data() const override {
    Json columns;
    list_results([&](const Json& row) {
      for (const char* key : {"density", "activity", "entropy", "damage"})
        columns[key].push_back(std::lround(1e4 * row[key].get<double>()));
      for (const char* key : {"settle_time", "period"})
        columns[key].push_back(row[key].is_null() ? -1 : std::lround(row[key].get<double>()));
      columns["rule"].push_back(row["rule"]);
      columns["settled"].push_back(row["settled"]);
      columns["class"].push_back(std::ranges::find(behaviour_names, row["heuristic_class"].get<std::string>()) -
                                 behaviour_names.begin());
    });
    RunResults first_trials;
    for (std::size_t run = 0; run < results_.size(); run += trials_)
      first_trials.push_back({{}, results_[run].thumbnail});
    const std::vector<Rule>& rules = study_.rules();
    const Setting& setting = study_.setting();
    const bool is_all = rules.size() == 1 << rule_bits &&
                        std::ranges::none_of(rules, [](Rule rule) { return rule.has_letters() || rule.stages() > 0; });
    const std::string subject = is_all               ? "--all"
                                : rules.size() > 256 ? "RULES"
                                                     : fmt::to_string(fmt::join(spellings(rules), " "));
    Json data = merged(
        common_fields(),
        {{"kind", "census"},
         {"classes", behaviour_names},
         {"command", fmt::format("warlife survey {} --size {}x{} --fill {} --generations {} --seed {} --trials {}",
                                 subject, setting.size.width, setting.size.height, setting.fill->density,
                                 setting.generations, study_.seeds().first, trials_)}});
    data["columns"] = std::move(columns);
    data["runs"] = describe_runs(setting, study_.thumbnail_format(), first_trials);
    return data;
  }

 private:
  [[nodiscard]] Json common_fields() const {
    Json setting = describe(study_.setting());
    setting.erase("diplomacy");
    setting.erase("layout");
    return merged(setting, describe(study_.seeds()));
  }

  const Survey& study_;
  const RunResults& results_;
  int trials_;
};

}  // namespace

std::unique_ptr<Findings> findings_of(const Survey& study, const RunResults& results) {
  return std::make_unique<SurveyFindings>(study, results);
}

}  // namespace warlife::lab
