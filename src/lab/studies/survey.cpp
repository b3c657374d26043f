// Each soup is run twice in a Batch. The first time it is read back and hashed at every generation, which finds its
// cycle. The second time its middle cell starts flipped, and the cells that end up different are the damage.

#include "lab/studies/survey.hpp"

#include <algorithm>

#include "core/rules/factions.hpp"
#include "lab/studies/cell_measures.hpp"
#include "lab/studies/starts.hpp"
#include "world/engines.hpp"

namespace warlife::lab {
namespace {

/// Finds the cycle that a world ends in, from a hash of each generation. The period is the distance back to the last
/// hash's previous occurrence, and the cycle starts where the hashes first repeat at that distance.
void find_cycle(const std::vector<std::uint64_t>& hashes, Traits& traits) {
  const auto again = std::find(hashes.rbegin() + 1, hashes.rend(), hashes.back());
  if (again == hashes.rend()) return;
  traits.period = static_cast<double>(again - hashes.rbegin());
  traits.settle_time = static_cast<double>(hashes.rend() - std::mismatch(again, hashes.rend(), hashes.rbegin()).first);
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

}  // namespace warlife::lab
