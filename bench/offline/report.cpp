// What NVIDIA's, AMD's and Intel's compilers make of each GPU shape of the step kernel, and the rates that this allows.
// bench/kernels runs it.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compilers.hpp"
#include "core/cells/planes.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "engine/gl/kernel/plan.hpp"
#include "engine/gl/kernel/strips.hpp"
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

/// `rows` is a strip's height.
void report_program(const std::string& name, const gl::KernelPlan& plan, const gl::ProgramPlan& program, int rows,
                    const std::filesystem::path& folder) {
  const gl::KernelShape& shape = program.shape;
  const std::string& glsl = program.source.text;
  const std::string label =
      (plan.sorting ? fmt::format("{} at {}", program.factions, to_string(shape)) : to_string(shape));
  const int planes = planes_for(program.factions);
  const Nest nest{plan.walks_in_laps(program) ? 2 : 0, shape.cellwise ? 4 : 1};
  const Compiled nvidia = compile_for_nvidia(glsl, folder, nest);
  const Compiled amd = compile_for_amd(glsl, folder, nest);

  // A strip's halo rows are read and computed, but not written.
  const double with_halos = (rows + 2.0 * shape.depth) / rows;
  const double bytes = 4 * planes * (with_halos + 1) / shape.depth;
  const int words = shape.words * shape.depth * shape.rows_at_once;
  const auto ceiling = [&](Card card, const Compiled& code) {
    return card.ceiling(code.instructions / words * with_halos, bytes);
  };
  fmt::print("{:<14}{:<15}{:>6.1f} |{:>7.1f}{:>6}{:>7} |{:>7.1f}{:>6}{:>7}{:>6.1f} |{:>7} |{:>7.2f}{:>7.2f}{:>7.2f}\n",
             name, label, bytes, nvidia.instructions / words, nvidia.registers, nvidia.spills, amd.instructions / words,
             amd.registers, amd.spills, amd.seconds, spills_on_intel(glsl, folder), ceiling(h100, nvidia),
             ceiling(rtx_4060, nvidia), ceiling(rx_6600, amd));
  std::fflush(stdout);
}

void report(const std::filesystem::path& folder, const std::vector<std::string>& names) {
  fmt::print(
      "Estimates from offline compilers, for each word of 32 cells and each generation of a world 65536 x 65536.\n"
      "A shape is words x generations; \"2 at\" marks a sorted kernel's program for palettes of 2 factions.\n"
      "The ceilings leave out the rolls of spontaneous births, and the copying of a program that walks in laps.\n\n"
      "{:<35} | {:<19} | {:<25} | Intel  | Ceiling, T cells/s\n"
      "Rule set      Shape           Bytes |    ALU  Regs Spills | Vector  Regs Spills     s | Spills |   H100   4060  "
      " 6600\n",
      "", "NVIDIA, sm_90", "AMD, navi23");
  for (const std::string& name : names) {
    const bool is_builtin = std::ranges::count(builtin_scenarios(), name) != 0;
    WorldParams world = first_params(is_builtin ? builtin_scenario(name) : load_scenario(name));
    world.size = world_size;
    const std::string stem = std::filesystem::path(name).stem().string();
    const gl::SlabLayout layout(world.size, world.rules.highest_state(), 1 << 30);
    Tuning tuning;
    tuning.shape = GlShape::gpu;
    for (const gl::KernelPlan& plan : gl::dense_plans(world, Effort::thorough, tuning)) {
      const gl::ProgramPlan& program = plan.programs.front();
      const gl::Strips strips =
          gl::cut_strips(program.shape, program.word_operations, layout, hits_per_cell(world.rules), 1e11, {});
      report_program(stem, plan, program, strips.height, folder);
    }
    if (!gl::can_sort(world.rules)) continue;

    std::set<std::pair<int, std::string>> reported;
    for (const gl::KernelPlan& plan : gl::sorted_plans(world, tuning)) {
      const int rows = gl::cut_parcels(plan, plan.shape().depth, layout, 1e11, {}).height;
      for (const gl::ProgramPlan& program : plan.programs) {
        if (reported.emplace(program.factions, to_string(program.shape)).second)
          report_program(stem, plan, program, rows, folder);
      }
    }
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
