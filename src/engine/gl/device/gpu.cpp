#include "engine/gl/device/gpu.hpp"

#include <fmt/format.h>

#include "engine/gl/kernel/shaders.hpp"

namespace warlife::gl {

Gpu::~Gpu() { release_in(*context_, programs_); }

template <class Source>
const Program& Gpu::program(const std::string& key, Source source) {
  const auto found = programs_->find(key);
  return found != programs_->end() ? found->second : programs_->emplace(key, as_tuned(source(), tuning_)).first->second;
}

const Program& Gpu::fill() { return program("fill", fill_shader); }
const Program& Gpu::seam() { return program("seam", seam_shader); }
const Program& Gpu::shade() { return program("shade", shade_shader); }
const Program& Gpu::rolls() { return program("rolls", rolls_shader); }

const Program& Gpu::summary(int factions, int planes) {
  return program(fmt::format("summary {} {}", factions, planes), [=] { return summary_shader(factions, planes); });
}

void Gpu::check_once(int factions, int planes, const std::function<void()>& check) {
  if (!checked_.emplace(factions, planes).second) return;
  try {
    check();
  } catch (...) {
    checked_.erase({factions, planes});
    throw;
  }
}

}  // namespace warlife::gl
