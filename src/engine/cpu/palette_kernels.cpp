#include "engine/cpu/palette_kernels.hpp"

#include <algorithm>
#include <list>
#include <mutex>

#include "engine/cpu/block_planner.hpp"

namespace warlife::cpu {
namespace {

/// Past this many, all are dropped; those still needed come back as they repay it.
constexpr std::size_t most_entries = 2048;

// Rough figures for one thread. They decide only when to compile.
Seconds stepping_time(FactionSet palette, double cells) { return Seconds(cells * relative_cost(palette) / 6e10); }
Seconds quick_compile_time(FactionSet palette) { return Seconds(0.001 * std::popcount(palette)); }

}  // namespace

void PaletteKernels::set_rules(const RuleSet& rules) {
  rules_ = rules;
  by_palette_.clear();
  closed_.clear();
  last_closed_ = {0, closed_palette(rules_, 0)};
}

FactionSet PaletteKernels::closed(FactionSet present) {
  if (present == last_closed_.first) return last_closed_.second;
  if (closed_.size() > 64 * most_entries) closed_.clear();
  const auto [found, is_new] = closed_.try_emplace(present);
  if (is_new) found->second = closed_palette(rules_, present);
  last_closed_ = *found;
  return found->second;
}

PaletteKernels::Entry& PaletteKernels::entry_of(FactionSet palette) {
  Entry*& entry = by_palette_[palette];
  if (entry != nullptr) return *entry;
  const RuleSet rules = restricted(rules_, palette);
  const auto [found, is_new] = entries_.try_emplace(kernel_key(rules), tuning_);
  if (is_new)
    found->second.kernels.set_compiler(
        [rules, compiler = compiler_](Effort effort, bool) { return compiler(rules, effort); });
  entry = &found->second;
  return *entry;
}

FactionSet PaletteKernels::palette_to_use(FactionSet palette, double cells) {
  const FactionSet all = all_states(rules_);
  if (palette == all) return all;
  Entry& entry = entry_of(palette);
  entry.lost += stepping_time(all, cells) - stepping_time(palette, cells);
  entry.is_in_use = entry.is_in_use || tuning_.palettes.value_or(entry.lost > quick_compile_time(palette));
  return entry.is_in_use ? palette : all;
}

void PaletteKernels::prepare(const Work& work, ThreadPool& pool) {
  for (const auto& [palette, cells] : work) palette_to_use(palette, cells);
  std::map<Entry*, double> cells_by_entry;
  for (const auto& [palette, cells] : work) cells_by_entry[&entry_of(palette_to_use(palette, 0))] += cells;
  const std::vector<std::pair<Entry*, double>> jobs(cells_by_entry.begin(), cells_by_entry.end());
  pool.run(0, jobs.size(), [&](std::size_t job, int) {
    const auto [entry, cells] = jobs[job];
    if (cells > 1e9) entry->kernels.tune();
    if (entry->kernels.tuned() == nullptr) entry->kernels.quick();
  });
}

std::map<FactionSet, PaletteKernel> PaletteKernels::choose(const Work& work, std::int64_t last_generation) {
  if (entries_.size() > most_entries || by_palette_.size() > 64 * most_entries) {
    by_palette_.clear();
    entries_.clear();
  }
  std::map<FactionSet, PaletteKernel> chosen;
  for (const auto& [needed, cells] : work) {
    const FactionSet palette = palette_to_use(needed, cells);
    TieredKernel<Kernel>& kernels = entry_of(palette).kernels;
    const Kernel* tuned = kernels.tuned();
    chosen[needed] = {tuned != nullptr ? tuned : &kernels.quick(), palette};
    if (last_generation > quick_until_) kernels.worked(stepping_time(palette, cells));
  }
  return chosen;
}

namespace {

constexpr std::size_t most_cached_kernels = 128;

struct CachedKernel {
  std::string key;
  Effort effort;
  std::shared_ptr<const Kernel> kernel;
};

struct KernelCache {
  std::mutex mutex;
  std::list<CachedKernel> kernels;  ///< The latest first.
};

}  // namespace

std::shared_ptr<const Kernel> cached_kernel(const RuleSet& rules, const BlockFormat& format, Effort effort,
                                            const std::function<std::shared_ptr<const Kernel>()>& compile) {
  // It is never destroyed, since a compile in the background may outlast main(). And nothing waits for its lock, which
  // a fork() may have copied while another thread held it.
  static KernelCache& cache = *new KernelCache;
  const std::string key = kernel_key(rules);
  if (const std::unique_lock lock(cache.mutex, std::try_to_lock); lock) {
    const auto found = std::ranges::find_if(cache.kernels, [&](const CachedKernel& cached) {
      return cached.effort == effort && cached.kernel->format == format && cached.key == key;
    });
    if (found != cache.kernels.end()) {
      cache.kernels.splice(cache.kernels.begin(), cache.kernels, found);
      return found->kernel;
    }
  }
  std::shared_ptr<const Kernel> kernel = compile();
  if (const std::unique_lock lock(cache.mutex, std::try_to_lock); lock) {
    cache.kernels.push_front({key, effort, kernel});
    if (cache.kernels.size() > most_cached_kernels) cache.kernels.pop_back();
  }
  return kernel;
}

}  // namespace warlife::cpu
