#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "core/os/background.hpp"
#include "viewer/model/watch/map.hpp"

namespace warlife::viewer {

/// Small worlds that run in the background, so that one can be chosen by its looks.
class SampleWorlds {
 public:
  struct Sample {
    std::string name;
    std::string remark;
    Scenario scenario;  ///< All have the same size.
  };

  /// They run from generation `first` to `last`, again and again. `wake` is called after each new picture.
  SampleWorlds(
      std::vector<Sample> samples, Theme theme, int first, int last, std::function<void()> wake = [] {});

  [[nodiscard]] const std::vector<Sample>& samples() const { return samples_; }

  /// Null until the world has its first picture.
  [[nodiscard]] std::shared_ptr<const Map> map(std::size_t index) const;

 private:
  Background::Due step_next();

  std::vector<Sample> samples_;
  int first_;
  int last_;
  std::function<void()> wake_;
  Painter painter_;
  std::vector<std::optional<World>> worlds_;
  std::size_t steps_ = 0;
  Clock::time_point round_began_;
  mutable std::mutex mutex_;
  std::vector<std::shared_ptr<const Map>> maps_;
  Background background_;
};

/// The built-in scenarios that are good to watch, the liveliest first, each as a small world with its rules and fill.
std::vector<SampleWorlds::Sample> gallery_samples();

}  // namespace warlife::viewer
