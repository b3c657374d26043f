#pragma once

#include <string>
#include <string_view>

namespace warlife {

enum class EngineKind {
  automatic,  ///< The fastest that works on this machine.
  gl,         ///< OpenGL 4.3 compute shaders.
  reference,  ///< The rules, cell by cell: slow, and the measure of the others.
};

/// `auto`, `gl` or `reference`.
std::string_view to_string(EngineKind kind);

/// A named engine runs or fails; it never falls back to another.
struct EngineOptions {
  EngineKind kind = EngineKind::automatic;
  std::string device;  ///< Of `gl`: a device's number or a part of its name. Empty takes the best.
};

}  // namespace warlife
