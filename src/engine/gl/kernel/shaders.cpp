#include "engine/gl/kernel/shaders.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "circuit/cellwise.hpp"
#include "circuit/printer.hpp"
#include "core/cells/planes.hpp"
#include "core/random/random.hpp"
#include "core/rules/rule.hpp"
#include "engine/gl/kernel/preprocessor.hpp"
#include "engine/gl/slab_layout.hpp"

namespace warlife::gl {
namespace {

using Names = std::vector<std::string>;

/// What a shader has besides its main file.
struct Parts {
  Constants constants = {};
  std::string before = {};  ///< Such as tables,
  std::string after = {};   ///< and the functions of circuits.
};

ShaderSource assemble(std::string_view name, Parts parts = {}, int group_size = 64) {
  parts.constants.insert({{"GROUP_SIZE", group_size},
                          {"HALO_ROWS", halo_rows},
                          {"PAD_WORDS", pad_words},
                          {"TILE_BITS", tile_bits},
                          {"MAX_PLANES", max_planes},
                          {"PARCEL_WORDS", parcel_words},
                          {"ZONES", note_zones}});
  const std::string text =
      fmt::format("#include \"dispatch.glsl\"\n{}#include \"{}.comp\"\n{}", parts.before, name, parts.after);
  return {name, "#version 430 core\n" + preprocess(text, parts.constants), group_size};
}

template <class Words>
std::string table(std::string_view name, const Words& words) {
  return fmt::format("const uint {}[{}] = uint[]({}u);\n", name, words.size(), fmt::join(words, "u, "));
}

/// The first `count` elements of each array.
Names elements(std::initializer_list<std::string_view> arrays, int count) {
  Names names;
  for (const std::string_view array : arrays) {
    for (int index = 0; index < count; ++index) names.push_back(fmt::format("{}[{}]", array, index));
  }
  return names;
}

/// A network as a function whose result is a struct with one array. `more_inputs` follow `inputs`.
std::string function(std::string_view heading, std::string_view array, const Network& network, Names inputs,
                     const Names& more_inputs = {}) {
  inputs.insert(inputs.end(), more_inputs.begin(), more_inputs.end());
  const Names outputs = elements({fmt::format("result.{}", array)}, static_cast<int>(network.outputs().size()));
  return fmt::format("{} {{\n  {} result;\n{}  return result;\n}}\n", heading, heading.substr(0, heading.find(' ')),
                     print_gates(network, inputs, outputs, "uint"));
}

std::string tally_function(const Circuit& circuit) {
  return function("Marks mark_cells(Cells cells)", "mark", circuit.tally, elements({"cells.plane"}, circuit.planes));
}

/// What shaders/circuit.glsl takes.
Parts parts_of(const Circuit& circuit) {
  return {{{"FACTIONS", circuit.factions},
           {"PLANES", circuit.planes},
           {"SUMS", circuit.sums()},
           {"PARAMETERS", circuit.parameters},
           {"RULE_BITS", circuit.parameters == 0 ? 0 : rule_bits}},
          "",
          "void share_tables() {}\n" +
              function("Sums sum_row(Cells west, Cells here, Cells east)", "sum", circuit.row,
                       elements({"west.plane", "here.plane", "east.plane"}, circuit.planes)) +
              function("Cells next_cells(Sums above, Sums middle, Sums below, Parameters parameters)", "plane",
                       circuit.cell, elements({"above.sum", "middle.sum", "below.sum"}, circuit.sums()),
                       elements({"parameters.bit"}, circuit.parameters)) +
              tally_function(circuit)};
}

/// The same through shaders/cellwise.glsl. Only the tally comes from the ordinary circuit.
Parts cellwise_parts_of(const RuleSet& rules, const Circuit& circuit) {
  const CellwiseCircuit cellwise = compile_cellwise_circuit(rules);
  const auto tables = static_cast<int>(cellwise.tables.size());
  std::vector<FactionSet> entries;
  for (const CellwiseCircuit::Table& each : cellwise.tables) entries.insert(entries.end(), each.begin(), each.end());
  entries.insert(entries.end(), cellwise.successors.begin(), cellwise.successors.end());
  Names parameters;
  for (const FactionSet word : cellwise.parameters) parameters.push_back(fmt::format("{}u", word));
  return {{{"FACTIONS", circuit.factions},
           {"PLANES", circuit.planes},
           {"SUMS", 10},
           {"PARAMETERS", 0},
           {"RULE_BITS", 0},
           {"HAS_SUCCESSORS", cellwise.successors != CellwiseCircuit::Table{}},
           {"TABLES", tables},
           {"COLUMN_SUMS", cellwise.column_sums()},
           {"TIE_KEYS", cellwise.tie_keys()}},
          table("tables", entries),
          "#include \"cellwise.glsl\"\n" +
              function("Column sum_column(Seen above, Seen middle, Seen below)", "sum", cellwise.column,
                       elements({"above.by", "middle.by", "below.by"}, tables)) +
              function("Outcomes judge(Column west, Column here, Column east)", "of", cellwise.verdicts,
                       elements({"west.sum", "here.sum", "east.sum"}, cellwise.column_sums()), parameters) +
              tally_function(circuit)};
}

/// What shaders/walk.glsl takes, with all that it includes.
Parts walk_parts(const WorldParams& world, const Circuit& circuit, const KernelShape& shape, int pass_depth) {
  const bool has_all_factions = circuit.factions == world.rules.size();
  Parts parts = shape.cellwise ? cellwise_parts_of(world.rules, circuit) : parts_of(circuit);
  parts.constants.insert({{"WORDS", shape.words},
                          {"RING", shape.words + 1},
                          {"DEPTH", shape.depth},
                          {"ROWS_AT_ONCE", shape.rows_at_once},
                          {"FIXED_DEPTH", shape.fixed_depth},
                          {"PREFETCH", shape.prefetch},
                          {"RAGGED", shape.ragged},
                          {"GROUP_IN_ONE_ROW", shape.group_in_one_row},
                          {"PASS_DEPTH", pass_depth},
                          {"IN_LAPS", pass_depth > shape.depth},
                          {"EXACT_NOTES", 0},
                          {"FADING", has_fading(world.rules)},
                          {"WORLD_FACTIONS", world.rules.size()},
                          {"LOADED_PLANES", has_all_factions ? circuit.planes : circuit.factions},
                          {"WEIGHTS", 0},
                          {"DEAD_EDGES", world.edges == Edges::dead},
                          {"CHANCE", world.rules.has_chance()}});
  return parts;
}

/// Adds the tables from which shaders/palette.glsl takes a circuit's parameters.
void add_data(Parts& parts, const RuleSet& rules, const Variants& variants) {
  std::vector<std::uint32_t> by_faction = {0};
  for (const Faction& faction : rules.factions()) by_faction.push_back(bits_of(faction.rule));
  parts.before += table("rules", by_faction);
  if (variants.weights.size() <= 1) return;
  std::vector<FactionSet> weighing;
  for (const int weight : variants.weights) {
    for (int faction = 0; faction <= max_factions; ++faction)
      weighing.push_back(faction >= 1 && faction <= rules.size() ? factions_weighing(rules, faction, weight) : 0);
  }
  parts.before += table("weighing", weighing);
  parts.constants["WEIGHTS"] = static_cast<int>(variants.weights.size());
}

}  // namespace

ShaderSource clear_shader() { return assemble("clear", {{{"CLEARED_WORDS", cleared_words}}}); }
ShaderSource copy_shader() { return assemble("copy", {{{"COPIED_FOURS", copied_words / 4}}}); }

ShaderSource fill_shader() {
  return assemble("fill", {{{"LIVING_STREAM", living_stream}, {"FACTION_STREAM", faction_stream}}});
}

ShaderSource seam_shader() { return assemble("seam"); }
ShaderSource rolls_shader() { return assemble("rolls"); }
ShaderSource shade_shader() { return assemble("shade"); }

ShaderSource summary_shader(int factions, int planes) {
  return assemble("summary", {{{"FACTIONS", factions},
                               {"PLANES", planes},
                               {"PIECE_WIDTH", summary_piece.width},
                               {"PIECE_HEIGHT", summary_piece.height}}});
}

ShaderSource step_shader(const WorldParams& world, const Circuit& circuit, const KernelShape& shape) {
  return assemble("step", walk_parts(world, circuit, shape, shape.depth), shape.group_size);
}

ShaderSource note_shader(int factions, int pass_depth) {
  return assemble("note", {{{"PLANES", planes_for(factions)}, {"PASS_DEPTH", pass_depth}}});
}

ShaderSource sort_shader(const SmallPalettes& palettes, const std::vector<KernelShape>& shapes) {
  std::vector<int> list_by_size;
  for (int size = 0; size <= most_in_small_palette; ++size) list_by_size.push_back(palettes.family_of_size(size));
  std::vector<int> parcels_in_group;
  parcels_in_group.reserve(shapes.size());
  for (const KernelShape& shape : shapes) parcels_in_group.push_back(shape.group_size * shape.words / parcel_words);
  return assemble("sort", {{{"LISTS", static_cast<int>(shapes.size())},
                            {"MOST_SMALL", most_in_small_palette},
                            {"PASS_DEPTH", shapes.front().depth}},
                           table("closures", palettes.closures) + table("list_by_size", list_by_size) +
                               table("parcels_in_group", parcels_in_group) +
                               fmt::format("#define SERVED_FACTIONS {}u\n", palettes.served)});
}

ShaderSource step_list_shader(const WorldParams& world, const SmallPalettes& palettes, const Circuit& circuit,
                              const std::vector<KernelShape>& shapes, int list) {
  Parts parts = walk_parts(world, circuit, shapes[list], shapes.front().depth);
  parts.constants["LISTS"] = static_cast<int>(shapes.size());
  parts.constants["LIST"] = list;
  parts.constants["EXACT_NOTES"] = static_cast<int>(circuit.factions > 1);
  if (circuit.parameters != 0) add_data(parts, world.rules, palettes.families.at(list).variants);
  parts.before += parts.constants["IN_LAPS"] != 0 ? "#include \"laps.glsl\"\n" : "#include \"walk.glsl\"\n";
  return assemble("step_list", parts, shapes[list].group_size);
}

ShaderSource batch_shader(const Circuit& circuit) {
  Parts parts = parts_of(circuit);
  parts.constants["STRIP_ROWS"] = batch_strip_rows;
  return assemble("batch", parts);
}

ShaderSource as_tuned(ShaderSource source, const Tuning& tuning) {
  if (tuning.on_shader) tuning.on_shader(source.name, source.text);
  return source;
}

}  // namespace warlife::gl
