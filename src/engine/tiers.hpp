#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "engine/tuning.hpp"

namespace warlife {

/// The two kernels of one rule set. The quick one is soon compiled, so that a short run or an edit does not wait.
/// The tuned one steps faster; it is compiled up front for a long run, and else in the background once the quick
/// one has worked for a while.
template <class Kernel>
class Tiers {
 public:
  using Pointer = std::shared_ptr<const Kernel>;

  /// Compiles and checks a kernel. It owns all that it needs, since it may outlive the rules that it was made for.
  using Compiler = std::function<Pointer(Effort effort, bool in_background)>;

  /// Starts afresh, without waiting for a compile that is under way.
  void reset(Compiler compiler, const Tuning& tuning) {
    if (coming_.valid()) abandoned_.push_back(std::move(coming_));
    std::erase_if(abandoned_, is_ready);
    compiler_ = std::move(compiler);
    forced_ = tuning.effort;
    quick_ = tuned_ = nullptr;
    warm_up_left_ = tuning.warm_up;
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
    if (forced_ == Effort::thorough || (coming_.valid() && is_ready(coming_))) tune();
    return tuned_.get();
  }

  /// Waits for the tuned kernel. Unless it was forced, one that fails leaves the work to the quick one.
  void tune() {
    if (tuned_ || forced_ == Effort::quick) return;
    or_stay_quick([&] { tuned_ = coming_.valid() ? coming_.get() : compiler_(Effort::thorough, false); });
  }

  /// For a run that is too short to repay the tuned kernel, and so should not have to wait for it at its end either.
  void stay_quick_until(std::int64_t generation) { quick_until_ = generation; }

  /// Notes time spent stepping up to a generation.
  void worked(Seconds time, std::int64_t generation) {
    if (generation <= quick_until_) return;
    warm_up_left_ -= time;
    if (forced_ || tuned_ || coming_.valid() || warm_up_left_ > Seconds(0)) return;
    or_stay_quick([&] { coming_ = std::async(std::launch::async, compiler_, Effort::thorough, true); });
  }

 private:
  /// The quick kernel has a check of its own, so failing to get a better one need not end the run.
  void or_stay_quick(const std::function<void()>& action) {
    try {
      action();
    } catch (const std::exception&) {
      if (forced_) throw;
      forced_ = Effort::quick;
    }
  }

  static bool is_ready(const std::future<Pointer>& future) {
    return future.wait_for(Seconds(0)) == std::future_status::ready;
  }

  Compiler compiler_;
  std::optional<Effort> forced_;
  Pointer quick_;
  Pointer tuned_;
  Seconds warm_up_left_{};
  std::int64_t quick_until_ = 0;
  std::future<Pointer> coming_;
  std::vector<std::future<Pointer>> abandoned_;
};

}  // namespace warlife
