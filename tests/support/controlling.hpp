#pragma once

#include <semaphore>

#include "support/support.hpp"
#include "viewer/model/controller.hpp"

namespace warlife::test {

/// A Controller and its simulation, without a window.
struct Controlled {
  explicit Controlled(const std::filesystem::path& config_folder = {}, EngineKind kind = EngineKind::cpu)
      : world(
            on(kind), {}, [this] { news.release(); }, config_folder) {}

  void open(const Scenario& scenario) {
    world.camera.set_viewport({0, 0, 400, 300});
    world.open(
        "",
        [=] {
          return viewer::Opening{"test", scenario, {}};
        },
        0);
    settle();
  }

  void until(const std::function<bool()>& holds) {
    for (world.receive(), world.send(0.001); !holds(); world.receive(), world.send(0.001))
      ASSERT_TRUE(news.try_acquire_for(std::chrono::seconds(60)));
  }

  void settle() {
    until([&] { return !world.is_waiting() && !world.report().task; });
  }

  /// Through a snapshot.
  Patch cells() {
    world.save(viewer::Saving::world, folder / "cells.wol");
    settle();
    return all_cells(World(load_scenario(folder / "cells.wol")));
  }

  Folder folder;
  std::counting_semaphore<> news{0};
  viewer::Controller world;
};

class Controlling : public testing::Test, protected Controlled {};

class ControllingAuto : public testing::Test, protected Controlled {
 protected:
  ControllingAuto() : Controlled({}, EngineKind::automatic) {}
};

}  // namespace warlife::test
