#include "viewer/model/watch/sample_worlds.hpp"

#include <algorithm>

#include "core/os/machine.hpp"
#include "core/rules/states.hpp"
#include "warlife/files.hpp"

namespace warlife::viewer {
namespace {

constexpr std::chrono::milliseconds sample_frame{66};

/// Even, so that a rule with B0 does not flash.
constexpr int generations_per_picture = 2;

}  // namespace

SampleWorlds::SampleWorlds(std::vector<Sample> samples, Theme theme, int first, int last, std::function<void()> wake)
    : samples_(std::move(samples)),
      first_(first),
      last_(last),
      wake_(std::move(wake)),
      worlds_(samples_.size()),
      maps_(samples_.size()),
      background_([this](bool is_last) { return is_last ? std::nullopt : step_next(); }) {
  painter_.theme = theme;
  background_.nudge();
}

std::shared_ptr<const Map> SampleWorlds::map(std::size_t index) const {
  const std::lock_guard lock(mutex_);
  return maps_.at(index);
}

/// Takes one world on to its next picture.
Background::Due SampleWorlds::step_next() {
  if (steps_ == 0) lower_thread_priority();
  const bool is_first_round = steps_ < worlds_.size();
  const std::size_t index = steps_++ % worlds_.size();
  if (index == 0) round_began_ = Clock::now();
  std::optional<World>& world = worlds_[index];
  try {
    if (is_first_round) world.emplace(samples_[index].scenario, EngineOptions{EngineKind::cpu, "", 1});
    if (world) {
      if (world->generation() >= last_) world->restart(samples_[index].scenario);
      world->advance(std::max<std::int64_t>(generations_per_picture, first_ - world->generation()));
      auto map = std::make_shared<const Map>(draw_map(*world, Rect::of(world->size()), 1, painter_));
      const std::lock_guard lock(mutex_);
      maps_[index] = std::move(map);
    }
  } catch (const std::exception&) {
    world.reset();  // it can be chosen without a picture
  }
  wake_();
  return index + 1 == worlds_.size() ? round_began_ + sample_frame : Clock::now();
}

std::vector<SampleWorlds::Sample> gallery_samples() {
  std::vector<SampleWorlds::Sample> samples;
  for (const char* name : {"spirals", "strongholds", "fleets", "waves", "currents", "marble", "eddies", "cycle",
                           "flames", "herds", "betrayal", "sparks", "blooms", "war", "life"}) {
    Scenario scenario = builtin_scenario(name);
    if (walls_of(scenario.rules) == 0) {  // a map needs its size
      scenario.size = {384, 192};
      scenario.patterns.clear();
    }
    scenario.events.clear();
    samples.push_back({name, scenario.description, scenario});
  }
  return samples;
}

}  // namespace warlife::viewer
