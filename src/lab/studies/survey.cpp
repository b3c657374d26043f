// Each soup is run twice in a Batch. The first time it is read back and hashed at every generation, which finds its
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
#include "lab/studies/cell_measures.hpp"
#include "lab/studies/starts.hpp"
#include "world/engines.hpp"
#include "core/rules/rule_bits.hpp"
#include "lab/findings.hpp"
#include "lab/game_stepper.hpp"
#include "lab/rule_list.hpp"
#include "world/engines/engines.hpp"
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

class SurveyWorker final : public Worker {
 public:
  SurveyWorker(const Survey& survey, const EngineOptions& options, std::function<void()> on_progress)
      : survey_(survey),
        setting_(survey.setting()),
        starts_(setting_, 1),
        batch_(make_batch({setting_.size, numbered_factions({Rule{}}, Relation::neutral), 1, setting_.generations,
                           std::move(on_progress)},
                          options)),
        capacity_(std::min<std::int64_t>(batch_->capacity(), max_run_generations / setting_.generations)) {}

  RunResults work(Chunk runs) override {
    RunResults results;
    while (std::ssize(results) < runs.count) {
      const std::int64_t first = runs.first + std::ssize(results);
      measure({first, std::min(capacity_, runs.end() - first)}, results);
    }
    return results;
  }

 private:
  struct Soup {
    bool has_thumbnail = false;
    Patch cells;
    Patch previous;  ///< One generation before the end.
    Patch earlier;   ///< stillness_lag generations before the end.
    std::vector<std::uint64_t> hashes;
    std::string thumbnail;
  };

  void measure(Chunk runs, RunResults& results) {
    starts_.trim();
    const Seeds& seeds = survey_.seeds();
    std::vector<BatchStart> starts(runs.count);
    for (std::int64_t run = runs.first; run < runs.end(); ++run)
      starts[run - runs.first] = {&starts_.of(seeds.of(run % seeds.trials)), {survey_.rules()[run / seeds.trials]}};
    starts.resize(batch_->load(starts));
    std::vector<Soup> soups(starts.size());
    for (std::int64_t run = runs.first; Soup & soup : soups)
      soup = {run++ % seeds.trials == 0,
              Patch(setting_.size, 1),
              {},
              {},
              std::vector<std::uint64_t>(setting_.generations + 1),
              {}};
    step_and_observe(soups);

    std::vector<Patch> perturbed(starts.size());
    const Point middle{setting_.size.width / 2, setting_.size.height / 2};
    for (std::size_t world = 0; world < starts.size(); ++world) {
      perturbed[world] = *starts[world].cells;
      perturbed[world].set(middle.x, middle.y, 1 - perturbed[world].get(middle.x, middle.y));
      starts[world].cells = &perturbed[world];
    }
    batch_->load(starts);
    batch_->advance(setting_.generations, false);
    for (int world = 0; Soup & soup : soups) {
      batch_->read(world, perturbed[world]);
      results.push_back(result_of(soup, perturbed[world++]));
    }
  }

  /// Steps the loaded batch to the end, one generation at a time, and fills in what each soup keeps.
  void step_and_observe(std::vector<Soup>& soups) {
    const ThumbnailFormat& format = survey_.thumbnail_format();
    int sample = 0;
    for (std::int64_t generation = 0; generation <= setting_.generations; ++generation) {
      if (generation > 0) batch_->advance(1, false);
      const bool sampled = format.sampled_generation(sample) == generation;
      while (format.sampled_generation(sample) == generation) ++sample;
      for (int world = 0; Soup & soup : soups) {
        batch_->read(world++, soup.cells);
        soup.hashes[generation] = hash_of(soup.cells);
        if (sampled && soup.has_thumbnail) format.add_populations(soup.thumbnail, generation, plane_counts(soup.cells));
        if (generation == setting_.generations - 1) soup.previous = soup.cells;
        if (generation == std::max<std::int64_t>(0, setting_.generations - stillness_lag)) soup.earlier = soup.cells;
      }
    }
  }

  [[nodiscard]] RunResult result_of(Soup& soup, const Patch& perturbed) const {
    const auto share = [&](std::uint64_t count) {
      return static_cast<double>(count) / static_cast<double>(setting_.size.area());
    };
    const Patch& cells = soup.cells;
    Traits traits{share(plane_counts(cells).front()), share(differences(cells, soup.previous)), block_entropy(cells),
                  share(differences(cells, perturbed)), share(differences(cells, soup.earlier))};
    find_cycle(soup.hashes, traits);
    if (soup.has_thumbnail) survey_.thumbnail_format().add_cells(soup.thumbnail, cells);
    return {{traits.density, traits.activity, traits.entropy, traits.damage, traits.turnover, traits.settle_time,
             traits.period},
            std::move(soup.thumbnail)};
  }

  const Survey& survey_;
  const Setting& setting_;
  StartCache starts_;
  std::unique_ptr<Batch> batch_;
  std::int64_t capacity_;  ///< The most worlds in a batch, lowered for long runs so that their hashes fit in memory.
};

}  // namespace

Traits Traits::of(const RunResult& result) {
  const std::vector<double>& values = result.values;
  return {values[0], values[1], values[2], values[3], values[4], values[5], values[6]};
}

Survey::Survey(std::vector<Rule> rules, const Setting& setting, Seeds seeds)
    : rules_(std::move(rules)), setting_(setting), seeds_(seeds), format_(setting, 1, std::ssize(rules_), 1, true) {
  check_batch_size(setting.size);
  check_runs(static_cast<double>(runs()));
}

std::int64_t Survey::worker_bytes() const {
  const std::int64_t hashes = std::min(8 * setting_.generations, max_run_generations);
  return 8 * Planes::bytes(setting_.size, 1) + 8 * hashes + StartCache::most_bytes;
}

std::unique_ptr<Worker> Survey::make_worker(const EngineOptions& options, std::function<void()> on_progress) const {
  return std::make_unique<SurveyWorker>(*this, options, std::move(on_progress));
}

std::vector<std::uint64_t> plane_counts(const Patch& cells) {
  std::vector<std::uint64_t> counts(Planes::count(cells));
  for (int y = 0; y < cells.size().height; ++y) {
    for (int plane = 0; plane < Planes::count(cells); ++plane) {
      for (int word = 0; word < Planes::row_words(cells); ++word)
        counts[plane] += std::popcount(Planes::row(cells, y, plane)[word]);
    }
  }
  return counts;
}

std::uint64_t differences(const Patch& first, const Patch& second) {
  const int planes = std::max(Planes::count(first), Planes::count(second));
  std::uint64_t count = 0;
  for (int y = 0; y < first.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(first); ++word) {
      std::uint64_t differing = 0;
      for (int plane = 0; plane < planes; ++plane)
        differing |= word_of(first, word, y, plane) ^ word_of(second, word, y, plane);
      count += std::popcount(differing);
    }
  }
  return count;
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

namespace {

/// The key with the highest count. A tie goes to the greatest key.
template <class T>
T commonest(const std::map<T, int>& counts) {
  return std::max_element(counts.rbegin(), counts.rend(),
                          [](const auto& first, const auto& second) { return first.second < second.second; })
      ->first;
}

}  // namespace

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
    const Traits own = Traits::of(result);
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
  for (const RunResult& result : trials) variation += std::pow(Traits::of(result).density - traits.density, 2);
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
      const Traits traits = Traits::of(results_[run]);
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
    const bool is_all = rules.size() == 1 << rule_bits && std::ranges::none_of(rules, &Rule::has_letters);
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
