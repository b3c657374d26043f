#pragma once

#include "engine/gl/device/devices.hpp"
#include "world/engine_choice.hpp"

namespace warlife::test {

/// Of a machine with a GPU of this name, on which the engines do so much work a second.
inline Referee referee_with(const std::string& gpu, double cpu_rate = 1e30, double gl_rate = 1e30) {
  return {[=] {
            return FoundGpu{gpu, gl::is_discrete({0, gpu, "", "4.6", true})};
          },
          [=](EngineKind kind, double work, Seconds) {
            return Seconds(work / (kind == EngineKind::gl ? gl_rate : cpu_rate));
          }};
}

/// An automatic choice that starts on `gl`, and never races.
inline EngineChoice automatic_on_gl() { return {{}, any_vast_world(), referee_with("GeForce")}; }

}  // namespace warlife::test
