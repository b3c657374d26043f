// What NVIDIA's and AMD's compilers make of each GPU shape of the step kernel, and the rates that this allows.
// bench/kernels runs it.

#include <fmt/format.h>

#include <algorithm>

#include "compilers.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "engine/gl/kernel/kernel.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/gl/kernel/strips.hpp"
#include "engine/gl/parcels/homeland_watch.hpp"
#include "warlife/files.hpp"
#include "world/world_access.hpp"

namespace warlife::offline {
namespace {

constexpr Size world_size{65'536, 65'536};

struct Card {
  double instructions_per_second;
  double bytes_per_second;

  /// Cell updates a second, in units of 10^12, if the arithmetic units are always busy or the memory is at 85%.
  [[nodiscard]] double ceiling(double instructions, double bytes) const {
    return 32e-12 * std::min(instructions_per_second / instructions, 0.85 * bytes_per_second / bytes);
  }
};

constexpr Card h100{16.7e12, 3350e9};
constexpr Card rtx_4060{3.8e12, 272e9};
constexpr Card rx_6600{4.5e12, 224e9};

/// `planes` are those that the kernel reads and writes, and `rows` is a strip's height.
void report_shape(const std::string& name, const std::string& label, const std::string& glsl,
                  const gl::KernelShape& shape, int planes, int rows, const std::filesystem::path& folder) {
  const Nest nest{label.starts_with("front") ? 2 : 0, shape.cellwise ? 4 : 1};
  const Compiled nvidia = compile_for_nvidia(glsl, folder, nest);
  const Compiled amd = compile_for_amd(glsl, folder, nest);

  // A strip's halo rows are read and computed, but not written.
  const double with_halos = (rows + 2.0 * shape.depth) / rows;
  const double bytes = 4 * planes * (with_halos + 1) / shape.depth;
  const int words = shape.words * shape.depth * shape.unroll;
  const auto ceiling = [&](Card card, const Compiled& code) {
    return card.ceiling(code.instructions / words * with_halos, bytes);
  };
  fmt::print("{:<14}{:<13}{:>6.1f} |{:>7.1f}{:>6}{:>7} |{:>7.1f}{:>6}{:>7}{:>6.1f} |{:>7.2f}{:>7.2f}{:>7.2f}\n", name,
             label, bytes, nvidia.instructions / words, nvidia.registers, nvidia.spills, amd.instructions / words,
             amd.registers, amd.spills, amd.seconds, ceiling(h100, nvidia), ceiling(rtx_4060, nvidia),
             ceiling(rx_6600, amd));
  std::fflush(stdout);
}

void report(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  fmt::print(
      "Estimates from offline compilers, for each word of 32 cells and each generation of a world 65536 x 65536.\n"
      "A shape is words x generations. The ceilings leave out the rolls of spontaneous births,\n"
      "and a front's copying and signing.\n\n"
      "{:<33} | {:<19} | {:<25} | Ceiling, T cells/s\n"
      "Rule set      Shape         Bytes |    ALU  Regs Spills | Vector  Regs Spills     s |   H100   4060   6600\n",
      "", "NVIDIA, sm_90", "AMD, navi23");
  for (const std::string& name : names) {
    const bool is_builtin = std::ranges::count(builtin_scenarios(), name) != 0;
    WorldParams world = first_params(is_builtin ? builtin_scenario(name) : load_scenario(name));
    world.size = world_size;
    const Circuit circuit = compile_circuit(world.rules, Effort::thorough);
    const std::string stem = std::filesystem::path(name).stem().string();
    const gl::SlabLayout layout(world.size, circuit.factions, 1 << 30);
    for (const gl::KernelShape& shape : gl::candidate_shapes(circuit, world, GlShape::gpu, Effort::thorough, {})) {
      const gl::Strips strips =
          gl::cut_strips(shape, gl::operations_per_word(shape, circuit), layout, hits_per_cell(world.rules), 1e11, {});
      report_shape(stem, to_string(shape), gl::step_shader(world.rules, circuit, shape, world.edges).text, shape,
                   circuit.planes, strips.rows, folder);
    }
    if (!gl::can_sort(world.rules)) continue;

    const Circuit homeland = gl::homeland_circuit(world.rules, {});
    const gl::SortedShapes shapes = gl::sorted_shapes(homeland, circuit, world, GlShape::gpu, {});
    const int rows = gl::cut_parcels(shapes.front, shapes.homeland.depth, 1, layout, 1e11, {}).rows;
    report_shape(stem, "homeland " + to_string(shapes.homeland),
                 gl::homeland_shader(world.rules, homeland, shapes, world.edges).text, shapes.homeland, 1, rows,
                 folder);
    report_shape(stem, "front " + to_string(shapes.front),
                 gl::front_shader(world.rules, circuit, shapes, world.edges).text, shapes.front, circuit.planes, rows,
                 folder);
  }
}

}  // namespace
}  // namespace warlife::offline

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 2) throw std::runtime_error("usage: warlife_kernels FOLDER SCENARIO...");
  if (words.front() == "--amd") {
    warlife::offline::make_amd_pipeline(words.at(1));
  } else {
    warlife::offline::report(words.front(), {words.begin() + 1, words.end()});
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
