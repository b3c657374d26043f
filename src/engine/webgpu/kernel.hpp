#pragma once

#include "engine/tuning.hpp"
#include "engine/webgpu/cells.hpp"
#include "engine/webgpu/wgsl.hpp"

namespace warlife::webgpu {

/// A rule set, ready to step worlds with the same edges and a width that is as ragged.
class Kernel {
 public:
  /// A quick one makes one generation to a pass.
  Kernel(const WorldParams& world, Effort effort, const Tuning& tuning);

  [[nodiscard]] const Shape& shape() const { return shape_; }

  /// Queues a pass from the cells' present copy into the other, which adds each generation's tallies to `counts`.
  void queue_pass(const Cells& cells, const Buffer& counts, int first_count) const;

 private:
  Kernel(const WorldParams& world, const Circuit& circuit, Effort effort, const Tuning& tuning);

  std::optional<CellwiseCircuit> cellwise_;
  Shape shape_;
  Program step_;
  const Program* seam_ = nullptr;
  int planes_;
  Buffer tables_;
};

/// Worlds with equal keys can use the same kernels.
std::string key_of_kernels(const WorldParams& world);

}  // namespace warlife::webgpu
