#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <utility>

#include "circuit/circuit.hpp"
#include "core/os/background.hpp"
#include "engine/tuning.hpp"

namespace warlife {

/// How many are under way in this process, for one that must exit without destroying its worlds.
inline std::atomic<int> background_compiles = 0;

/// The two kernels of one rule set. The quick one is soon compiled, so that a short run or an edit does not wait.
/// The tuned one steps faster; it is compiled up front for a long run, and else in the background once the quick
/// one has worked for a while.
template <class Kernel>
class TieredKernel {
 public:
  using Pointer = std::shared_ptr<const Kernel>;

  /// Compiles and checks a kernel. It owns all that it needs, since it may run in the background.
  using Compiler = std::function<Pointer(Effort effort, bool in_background)>;

  explicit TieredKernel(const Tuning& tuning) : forced_(tuning.effort), warm_up_left_(tuning.warm_up) {}

  void set_compiler(Compiler compiler) { compiler_ = std::move(compiler); }

  [[nodiscard]] bool holds(const Kernel* kernel) const { return quick_.get() == kernel || tuned_.get() == kernel; }

  /// If so, the destructor would wait.
  [[nodiscard]] bool is_compiling() const {
    return coming_.valid() && coming_.wait_for(Seconds(0)) != std::future_status::ready;
  }

  /// Uses this one kernel for everything, which is how it is checked.
  void pin(Pointer kernel) {
    forced_ = Effort::thorough;
    quick_ = tuned_ = std::move(kernel);
  }

  const Kernel& quick() {
    if (!quick_) quick_ = compiler_(Effort::quick, false);
    return *quick_;
  }

  /// Null until it is there.
  const Kernel* tuned() {
    if (forced_ == Effort::thorough || (coming_.valid() && !is_compiling())) tune();
    return tuned_.get();
  }

  /// Whether there will be no tuned kernel, by choice or because it has failed.
  [[nodiscard]] bool stays_quick() const { return forced_ == Effort::quick; }

  /// Waits for the tuned kernel. Unless it was forced, one that fails leaves the work to the quick one.
  void tune() {
    if (tuned_ || stays_quick()) return;
    or_stay_quick([&] { tuned_ = coming_.valid() ? coming_.get() : compiler_(Effort::thorough, false); });
  }

  /// Notes time spent stepping, which may start the compile in the background.
  void worked(Seconds time) {
    warm_up_left_ -= time;
    if (forced_ || tuned_ || coming_.valid() || warm_up_left_ > Seconds(0)) return;
    or_stay_quick([&] {
      ++background_compiles;
      Counted counted(&background_compiles, [](std::atomic<int>* count) { --*count; });
      coming_ = in_background([compiler = compiler_, counted = std::move(counted)]() mutable {
        const Counted until_done = std::move(counted);
        return std::exchange(compiler, nullptr)(Effort::thorough, true);
      });
    });
  }

 private:
  using Counted = std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int>*)>;

  /// The quick kernel has a check of its own, so failing to get a better one need not end the run.
  void or_stay_quick(const std::function<void()>& action) {
    try {
      action();
    } catch (const std::exception&) {
      if (forced_) throw;
      forced_ = Effort::quick;
    }
  }

  Compiler compiler_;
  std::optional<Effort> forced_;
  Seconds warm_up_left_;
  Pointer quick_;
  Pointer tuned_;
  std::future<Pointer> coming_;
};

}  // namespace warlife
