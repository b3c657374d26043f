#include "engine/gl/shaders.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "core/planes.hpp"
#include "core/random.hpp"
#include "engine/gl/band_layout.hpp"

namespace warlife {

std::span<const EmbeddedFile> shader_files();

namespace gl {
namespace {

std::string define(std::initializer_list<std::pair<const char*, int>> constants) {
  std::string text;
  for (const auto& [name, value] : constants) text += fmt::format("#define {} {}\n", name, value);
  return text;
}

/// Macros that repeat their argument for 0, 1, 2 ... Drivers give up unrolling a long loop, and its arrays then leave
/// the registers.
std::string define_lists(std::initializer_list<std::pair<const char*, int>> lists) {
  std::string text;
  for (const auto& [name, count] : lists) {
    text += fmt::format("#define {}(action)", name);
    for (int index = 0; index < count; ++index) text += fmt::format(" action({})", index);
    text += '\n';
  }
  return text;
}

ShaderSource assemble(std::initializer_list<std::string_view> files, const std::string& definitions = "",
                      int group_size = 64) {
  std::string text =
      "#version 430 core\n" + definitions +
      define(
          {{"GROUP_SIZE", group_size}, {"HALO_ROWS", halo_rows}, {"PAD_WORDS", pad_words}, {"TILE_BITS", tile_bits}});
  const auto include = [&](std::string_view name) {
    text += std::ranges::find(shader_files(), name, &EmbeddedFile::name)->text;
  };
  include("dispatch");
  std::ranges::for_each(files, include);
  return {text, group_size};
}

/// A network as a GLSL function from structs to a struct, each of which holds one array. Its last inputs may be
/// `parameters`, a global array.
std::string print(const Network& network, std::string_view result, std::string_view result_array, std::string_view name,
                  std::string_view argument, std::string_view argument_array, int arguments, int parameters = 0) {
  std::vector<std::string> values(network.size(), "0u");
  const std::size_t each = (network.input_nodes().size() - parameters) / arguments;
  for (std::size_t input = 0; input < network.input_nodes().size(); ++input) {
    values[network.input_nodes()[input]] = input < each * arguments
                                               ? fmt::format("in{}.{}[{}]", input / each, argument_array, input % each)
                                               : fmt::format("parameters[{}]", input - each * arguments);
  }
  std::string text = fmt::format("\n{} {}(", result, name);
  for (int index = 0; index < arguments; ++index)
    text += fmt::format("{}{} in{}", index == 0 ? "" : ", ", argument, index);
  text += ") {\n";
  for (int index = 0; index < network.size(); ++index) {
    const Node& node = network.nodes()[index];
    if (node.op == Op::input) continue;
    constexpr std::array symbols = {"", "& ", "| ", "^ ", "& ~"};
    values[index] = fmt::format("g{}", index);
    text += fmt::format("  uint g{} = {} {}{};\n", index, values[node.first], symbols.at(static_cast<int>(node.op)),
                        values[node.second]);
  }
  text += fmt::format("  {} result;\n", result);
  for (std::size_t index = 0; index < network.outputs().size(); ++index) {
    const Signal output = network.outputs()[index];
    text += fmt::format("  result.{}[{}] = {}{};\n", result_array, index, output.inverted() ? "~" : "",
                        values[output.node()]);
  }
  return text + "  return result;\n}\n";
}

/// The functions that shaders/circuit.glsl declares.
std::string print(const Circuit& circuit) {
  return print(circuit.row, "Sums", "sum", "sum_row", "Cells", "plane", 3) +
         print(circuit.cell, "Cells", "plane", "next_cells", "Sums", "sum", 3, circuit.parameters) +
         print(circuit.tally, "Marks", "mark", "mark_cells", "Cells", "plane", 1);
}

std::string define(const Circuit& circuit) {
  return define({{"FACTIONS", circuit.factions}, {"PLANES", circuit.planes}, {"SUMS", circuit.sums()}}) +
         define_lists({{"EACH_FACTION", circuit.factions}});
}

}  // namespace

ShaderSource fill_shader() {
  return assemble(
      {"bands", "random", "fill"},
      define({{"MAX_PLANES", max_planes}, {"LIVING_STREAM", living_stream}, {"FACTION_STREAM", faction_stream}}));
}

ShaderSource seam_shader() { return assemble({"bands", "seam"}); }
ShaderSource wake_shader() { return assemble({"wake"}); }
ShaderSource rolls_shader() { return assemble({"bands", "random", "strips", "rolls"}); }

ShaderSource summary_shader(int factions) {
  return assemble({"bands", "summary"}, define({{"FACTIONS", factions},
                                                {"PLANES", planes_for(factions)},
                                                {"PIECE_WIDTH", summary_piece.width},
                                                {"PIECE_HEIGHT", summary_piece.height}}) +
                                            define_lists({{"EACH_FACTION", factions}}));
}

ShaderSource step_shader(const Circuit& circuit, const KernelShape& shape, Edges edges, bool chance) {
  const std::string constants = define({{"WORDS", shape.words},
                                        {"DEPTH", shape.depth},
                                        {"UNROLL", shape.unroll},
                                        {"DEAD_EDGES", edges == Edges::dead},
                                        {"CHANCE", chance}});
  const std::string lists = define_lists({{"EACH_WORD", shape.words},
                                          {"EACH_STAGE", shape.depth},
                                          {"EACH_UNROLLED", shape.unroll},
                                          {"EACH_SLOT", shape.depth * (shape.words + 1)},
                                          {"EACH_TALLY", shape.depth * circuit.factions}});
  ShaderSource source =
      assemble({"bands", "strips", "circuit", "step"}, define(circuit) + constants + lists, shape.group_size);
  source.text += print(circuit);
  return source;
}

ShaderSource batch_shader(const Circuit& circuit) {
  ShaderSource source = assemble(
      {"circuit", "batch"}, define(circuit) + define({{"RULE_BITS", rule_bits}, {"STRIP_ROWS", batch_strip_rows}}) +
                                define_lists({{"EACH_PARAMETER", circuit.parameters}}));
  source.text += print(circuit);
  return source;
}

}  // namespace gl
}  // namespace warlife
