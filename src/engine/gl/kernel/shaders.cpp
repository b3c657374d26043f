#include "engine/gl/kernel/shaders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "circuit/cellwise.hpp"
#include "core/cells/planes.hpp"
#include "core/random/random.hpp"
#include "core/rules/rule.hpp"
#include "core/text.hpp"
#include "engine/gl/slab_layout.hpp"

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

std::string_view text_of(std::string_view file) {
  return std::ranges::find(shader_files(), file, &EmbeddedFile::name)->text;
}

/// The last file is the shader's main one.
ShaderSource assemble(const std::vector<std::string_view>& files, const std::string& definitions = "",
                      int group_size = 64) {
  std::string text = fmt::format(
      "#version 430 core\n{}{}layout(std140, binding = 0) uniform Settings {{\n{}}};\n{}", definitions,
      define(
          {{"GROUP_SIZE", group_size}, {"HALO_ROWS", halo_rows}, {"PAD_WORDS", pad_words}, {"TILE_BITS", tile_bits}}),
      text_of("settings"), text_of("dispatch"));
  for (const std::string_view file : files) text += text_of(file);
  return {files.back(), text, group_size};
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

std::string print_tally(const Circuit& circuit) {
  return print(circuit.tally, "Marks", "mark", "mark_cells", "Cells", "plane", 1);
}

/// The functions that shaders/circuit.glsl declares.
std::string print(const Circuit& circuit) {
  return "\nvoid share_tables() {}\n" + print(circuit.row, "Sums", "sum", "sum_row", "Cells", "plane", 3) +
         print(circuit.cell, "Cells", "plane", "next_cells", "Sums", "sum", 3, circuit.parameters) +
         print_tally(circuit);
}

std::string array(std::string_view name, const std::vector<std::uint32_t>& words) {
  return fmt::format("const uint {}[{}] = uint[]({}u);\n", name, words.size(), fmt::join(words, "u, "));
}

/// shaders/cellwise.glsl, with what it asks for.
std::string print(const CellwiseCircuit& circuit) {
  std::vector<FactionSet> entries;
  for (const CellwiseCircuit::Table& table : circuit.tables) entries.insert(entries.end(), table.begin(), table.end());
  return define({{"TABLES", static_cast<int>(circuit.tables.size())},
                 {"COLUMN_SUMS", circuit.column_sums()},
                 {"TIE_KEYS", circuit.tie_keys()}}) +
         array("tables", entries) + array("parameters", circuit.parameters) + std::string(text_of("cellwise")) +
         print(circuit.column, "Column", "sum", "sum_column", "Seen", "by", 3) +
         print(circuit.verdicts, "Outcomes", "of", "judge", "Column", "sum", 3,
               static_cast<int>(circuit.parameters.size()));
}

std::string define(const Circuit& circuit, int sums) {
  return define({{"FACTIONS", circuit.factions}, {"PLANES", circuit.planes}, {"SUMS", sums}}) +
         define_lists({{"EACH_FACTION", circuit.factions}});
}

std::string define_parcels() {
  return define({{"PARCEL_WORDS", parcel_words}, {"ENTRY_BITS", parcel_entry_bits}, {"MAX_PLANES", max_planes}});
}

/// A shader around shaders/pipeline.glsl, which makes up to `pass_depth` generations.
ShaderSource assemble_kernel(std::initializer_list<std::string_view> files, const std::string& definitions,
                             const RuleSet& rules, const Circuit& circuit, const KernelShape& shape, int pass_depth,
                             Edges edges) {
  const std::string constants = define({{"WORDS", shape.words},
                                        {"DEPTH", shape.depth},
                                        {"UNROLL", shape.unroll},
                                        {"FIXED_DEPTH", shape.fixed_depth},
                                        {"PREFETCH", shape.prefetch},
                                        {"RAGGED", shape.ragged},
                                        {"GROUP_IN_ONE_ROW", shape.group_in_one_row},
                                        {"PASS_DEPTH", pass_depth},
                                        {"KEEPS_RING", pass_depth > shape.depth},
                                        {"WORLD_FACTIONS", rules.size()},
                                        {"DEAD_EDGES", edges == Edges::dead},
                                        {"CHANCE", rules.has_chance()}});
  const std::string lists = define_lists({{"EACH_WORD", shape.words},
                                          {"EACH_STAGE", shape.depth},
                                          {"EACH_UNROLLED", shape.unroll},
                                          {"EACH_SLOT", shape.depth * (shape.words + 1)},
                                          {"EACH_TALLY", shape.depth * circuit.factions}});
  constexpr int cellwise_sums = 10;
  std::vector<std::string_view> all = {"slabs", "strips", "tiles", "circuit", "groups", "pipeline", "rows"};
  all.insert(all.end(), files);
  ShaderSource source =
      assemble(all, define(circuit, shape.cellwise ? cellwise_sums : circuit.sums()) + constants + lists + definitions,
               shape.group_size);
  source.text += shape.cellwise ? print(compile_cellwise_circuit(rules)) + print_tally(circuit) : print(circuit);
  return source;
}

}  // namespace

ShaderSource fill_shader() {
  return assemble(
      {"slabs", "random", "fill"},
      define({{"MAX_PLANES", max_planes}, {"LIVING_STREAM", living_stream}, {"FACTION_STREAM", faction_stream}}));
}

ShaderSource seam_shader() { return assemble({"slabs", "seam"}); }
ShaderSource rolls_shader() { return assemble({"slabs", "random", "strips", "tiles", "rolls"}); }

ShaderSource summary_shader(int factions) {
  return assemble({"slabs", "summary"}, define({{"FACTIONS", factions},
                                                {"PLANES", planes_for(factions)},
                                                {"PIECE_WIDTH", summary_piece.width},
                                                {"PIECE_HEIGHT", summary_piece.height}}) +
                                            define_lists({{"EACH_FACTION", factions}}));
}

ShaderSource shade_shader() { return assemble({"shade"}); }

ShaderSource step_shader(const RuleSet& rules, const Circuit& circuit, const KernelShape& shape, Edges edges) {
  return assemble_kernel({"walk", "step"}, "", rules, circuit, shape, shape.depth, edges);
}

ShaderSource sort_shader() { return assemble({"tiles", "parcels", "sort"}, define_parcels()); }

ShaderSource homeland_shader(const RuleSet& rules, const Circuit& circuit, const SortedShapes& shapes, Edges edges) {
  std::vector<std::uint32_t> by_state = {0};
  for (const Faction& faction : rules.factions()) by_state.push_back(bits_of(faction.rule));
  const std::string definitions = define_parcels() + define({{"PARAMETERS", circuit.parameters}}) +
                                  define_lists({{"EACH_PARAMETER", circuit.parameters}}) + array("rules", by_state);
  return assemble_kernel({"walk", "parcels", "homeland"}, definitions, rules, circuit, shapes.homeland,
                         shapes.homeland.depth, edges);
}

ShaderSource front_shader(const RuleSet& rules, const Circuit& circuit, const SortedShapes& shapes, Edges edges) {
  return assemble_kernel({"parcels", "front"}, define_parcels(), rules, circuit, shapes.front, shapes.homeland.depth,
                         edges);
}

ShaderSource batch_shader(const Circuit& circuit) {
  ShaderSource source =
      assemble({"circuit", "batch"}, define(circuit, circuit.sums()) +
                                         define({{"RULE_BITS", rule_bits}, {"STRIP_ROWS", batch_strip_rows}}) +
                                         define_lists({{"EACH_PARAMETER", circuit.parameters}}));
  source.text += print(circuit);
  return source;
}

ShaderSource as_tuned(ShaderSource source, const Tuning& tuning) {
  if (tuning.on_shader) tuning.on_shader(source.name, source.text);
  return source;
}

}  // namespace gl
}  // namespace warlife
