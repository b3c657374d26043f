#pragma once

#include <list>
#include <map>

#include "engine/gl/device/pacer.hpp"
#include "engine/gl/kernel/kernel.hpp"
#include "engine/tiered_kernel.hpp"

namespace warlife::gl {

/// What an engine has learned of a kernel by running it on its world.
struct KernelRecord {
  std::unique_ptr<Speedometer<Timer>> speed;
  int audits = 0;
};

/// The kernels of a world's rules, and of those that it had lately. Siblings share them. A sorted kernel has no
/// quick form, and a dense one takes its place on a device where that is faster.
class Kernels {
 public:
  explicit Kernels(TrialMaker make_trial) : make_trial_(std::move(make_trial)) {}

  /// Turns to the kernels of this world's rules, which are still there if the rules were in force lately. It does not
  /// wait for a compile that is under way.
  void use(const std::shared_ptr<Gpu>& gpu, const WorldParams& world, const Tuning& tuning);

  /// Uses this one kernel for everything, which is how it is checked.
  void pin(std::shared_ptr<const Kernel> kernel) { kept_.front().dense.pin(std::move(kernel)); }

  /// The tiers that are worth tuning.
  TieredKernel<Kernel>& tiers(bool wants_sorting);

  /// The best tuned kernel that is there, or null.
  const Kernel* tuned(bool wants_sorting);
  const Kernel& quick() { return kept_.front().dense.quick(); }

  /// For a run that is too short to repay the tuned kernel, and so should not have to wait for it at its end either.
  void stay_quick_until(std::int64_t generation) { quick_until_ = generation; }

  /// Notes time spent stepping up to a generation.
  void worked(bool wants_sorting, Seconds time, std::int64_t generation) {
    if (generation > quick_until_) tiers(wants_sorting).worked(time);
  }

  KernelRecord& record(const Kernel& kernel);

  /// Before a move to another context, since a timer belongs to one.
  void forget_speeds();

  /// Waits while a compile in the background times its shapes, for which it needs the device to itself.
  void wait_for_timing() const { is_timing_->wait(true); }

 private:
  struct Entry {
    RuleSet rules;
    TieredKernel<Kernel> dense;
    TieredKernel<Kernel> sorted;
  };

  static constexpr std::size_t most_kept = 16;

  TrialMaker make_trial_;
  std::list<Entry> kept_;  ///< The latest first.
  std::int64_t quick_until_ = 0;
  std::map<const Kernel*, KernelRecord> records_;
  std::shared_ptr<std::atomic<bool>> is_timing_ = std::make_shared<std::atomic<bool>>();
};

}  // namespace warlife::gl
