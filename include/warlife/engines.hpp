#pragma once

#include <string>
#include <string_view>

namespace warlife {

enum class EngineKind {
  automatic,  ///< The fastest for the work, and `cpu` once a GPU fails. Naming a device names `gl`.
  gl,         ///< OpenGL 4.3 compute shaders.
  cpu,        ///< Vector code on the processor.
  reference,  ///< The rules, cell by cell: slow, and what the others are checked against.
  webgpu,     ///< WebGPU compute shaders. Only the browser's build has it, in place of `gl`.
  hash,       ///< HashLife, for unbounded worlds alone. It can jump over many generations at once.
};

/// `auto`, `gl`, `cpu`, `reference`, `webgpu` or `hash`.
std::string_view to_string(EngineKind kind);

inline constexpr int max_threads = 1024;

/// A named engine runs or fails; it never falls back to another.
struct EngineOptions {
  EngineKind kind = EngineKind::automatic;
  std::string device;  ///< For `gl`: a device's number or a part of its name. Empty takes the best.
  int threads = 0;     ///< For `cpu`: up to max_threads. 0 takes every processor.
};

}  // namespace warlife
