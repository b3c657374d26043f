#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "circuit/palette.hpp"
#include "core/os/thread_pool.hpp"
#include "engine/cpu/kernel.hpp"
#include "engine/tiered_kernel.hpp"

namespace warlife::cpu {

/// A kernel, and the factions that its states stand for.
struct PaletteKernel {
  const Kernel* kernel = nullptr;
  FactionSet palette = 0;
};

/// The kernels of a rule set's palettes. Palettes with the same rules and diplomacy share one, so 31 equal enemies need
/// only a few. A palette gets a kernel of its own once that would have saved the time to compile it; until then its
/// blocks are stepped with that of all factions.
class PaletteKernels {
 public:
  /// Compiles and checks the kernel of a rule set, on any thread: compile_kernel() in cpu_engine.cpp.
  using Compiler = std::function<std::shared_ptr<const Kernel>(const RuleSet&, Effort)>;

  PaletteKernels(Compiler compiler, Tuning tuning) : compiler_(std::move(compiler)), tuning_(std::move(tuning)) {}

  /// Kernels that were compiled for earlier rules are kept. Any PaletteKernel from before is void.
  void set_rules(const RuleSet& rules);

  /// closed_palette(), remembered.
  FactionSet closed(FactionSet present);

  /// Cell updates by the palette that they need.
  using Work = std::map<FactionSet, double>;

  /// Compiles now what would repay itself over this work.
  void prepare(const Work& work, ThreadPool& pool);

  /// For a run too short to repay a tuned kernel: none is compiled in the background up to this generation.
  void stay_quick_until(std::int64_t generation) { quick_until_ = generation; }

  /// The kernels for one pass, which hold until the next call. The pass counts towards compiling better ones.
  std::map<FactionSet, PaletteKernel> choose(const Work& work, std::int64_t last_generation);

 private:
  struct Entry {
    explicit Entry(const Tuning& tuning) : kernels(tuning) {}

    TieredKernel<Kernel> kernels;
    Seconds lost{};  ///< By stepping with the kernel of all factions instead.
    bool is_in_use = false;
  };

  Entry& entry_of(FactionSet palette);

  /// The palette itself if its kernel is, or is now, worth having; else all factions.
  FactionSet palette_to_use(FactionSet palette, double cells);

  Compiler compiler_;
  Tuning tuning_;
  RuleSet rules_;
  std::int64_t quick_until_ = 0;
  std::map<std::string, Entry> entries_;  ///< By kernel_key().
  std::unordered_map<FactionSet, Entry*> by_palette_;
  std::unordered_map<FactionSet, FactionSet> closed_;
  std::pair<FactionSet, FactionSet> last_closed_;  ///< Neighbouring tiles mostly ask the same.
};

/// The kernel for these, from the last few that any engine of this process has used, or else from `compile`. So a
/// program that makes many small worlds compiles once.
std::shared_ptr<const Kernel> cached_kernel(const RuleSet& rules, const BlockFormat& format, Effort effort,
                                            const std::function<std::shared_ptr<const Kernel>()>& compile);

}  // namespace warlife::cpu
