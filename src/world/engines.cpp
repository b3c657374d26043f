#include "world/engines.hpp"

#include <cassert>

#include "engine/cpu/cpu_batch.hpp"
#include "engine/cpu/cpu_engine.hpp"
#include "engine/gl/devices.hpp"
#include "engine/gl/gl_batch.hpp"
#include "engine/gl/gl_engine.hpp"
#include "engine/reference/reference_batch.hpp"
#include "engine/reference/reference_engine.hpp"
#include "warlife/error.hpp"

namespace warlife {

std::string_view to_string(EngineKind kind) {
  switch (kind) {
    case EngineKind::gl: return "gl";
    case EngineKind::cpu: return "cpu";
    case EngineKind::reference: return "reference";
    default: return "auto";
  }
}

std::vector<EngineKind> all_engines() { return {EngineKind::gl, EngineKind::cpu, EngineKind::reference}; }

std::vector<EngineKind> automatic_engines(const EngineOptions& options) {
  if (!options.device.empty()) return {EngineKind::gl};
  if (gl::has_hardware_device()) return {EngineKind::gl, EngineKind::cpu};
  return {EngineKind::cpu};
}

std::unique_ptr<Engine> make_engine(const WorldState& state, const EngineOptions& options, const Tuning& tuning) {
  assert(options.kind != EngineKind::automatic);
  if (options.threads < 0 || options.threads > max_threads) throw InputError("the number of threads is from 1 to 1024");
  if (options.kind == EngineKind::cpu) return make_cpu_engine(state, options.threads, tuning);
  if (options.kind == EngineKind::gl) return make_gl_engine(state, options.device, tuning);
  return make_reference_engine(state, tuning.slice);
}

std::unique_ptr<Batch> make_batch(const BatchPlan& plan, const EngineOptions& options, const Tuning& tuning) {
  assert(options.kind != EngineKind::automatic);
  if (options.kind == EngineKind::cpu) return make_cpu_batch(plan, tuning);
  if (options.kind == EngineKind::gl) return make_gl_batch(plan, options.device, tuning);
  return make_reference_batch(plan);
}

std::string device_of(const EngineOptions& options) {
  WorldState state{{1, 1}, Edges::wrap, 1, 0, {}};
  state.rules.add("Life");
  return make_engine(state, options)->device();
}

}  // namespace warlife
