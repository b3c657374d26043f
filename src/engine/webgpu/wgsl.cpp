// A step kernel is a pipeline, as on gl. A row goes into stage 0, and each stage hands the next one a row that is one
// generation later and one row higher. A stage keeps the sums of its last two rows. So only the first generation is
// read, and only the last is written.
//
// It is printed as straight-line code with a variable for each word, since browsers' compilers put arrays in memory
// and check each index.

#include "engine/webgpu/wgsl.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "circuit/printer.hpp"
#include "core/cells/planes.hpp"
#include "core/text.hpp"

namespace warlife {
std::span<const EmbeddedFile> wgsl_files();
}

namespace warlife::webgpu {
namespace {

using Names = std::vector<std::string>;

std::string_view file_text(std::string_view name) {
  return std::ranges::find(wgsl_files(), name, &EmbeddedFile::name)->text;
}

std::string start_of_text(Coding coding) {
  return fmt::format("const PLANES = {};\nconst FACTIONS = {};\n{}", coding.planes, coding.factions,
                     file_text("common"));
}

std::string start_of_step(Coding coding, const Shape& shape) {
  return start_of_text(coding) + fmt::format("const WORDS = {};\nconst RAGGED = {};\nconst DEAD_EDGES = {};\n{}",
                                             shape.words, shape.is_ragged, shape.has_dead_edges, file_text("strip"));
}

Names concatenated(std::initializer_list<Names> lists) {
  Names all;
  for (const Names& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Names elements(std::string_view array, int count) {
  Names names(count);
  for (int index = 0; index < count; ++index) names[index] = fmt::format("{}[{}]", array, index);
  return names;
}

/// A function that returns the network's outputs as an array.
std::string function(std::string_view head, const Network& network, const Names& inputs) {
  const auto count = static_cast<int>(network.outputs().size());
  return fmt::format("fn {0} -> array<u32, {1}> {{\n  var made = array<u32, {1}>();\n{2}  return made;\n}}\n", head,
                     count, print_gates(network, inputs, elements("made", count), "let"));
}

class StepPrinter {
 public:
  StepPrinter(const Circuit& circuit, const Shape& shape) : circuit_(circuit), shape_(shape), ring_(shape.words + 1) {}

  std::string print() && {
    line("@compute @workgroup_size(64)\nfn main(@builtin(global_invocation_id) id: vec3u) {{");
    line("if invocation(id) >= settings.invocations {{ return; }}");
    line("let strip = strip_at(invocation(id));");
    for (int word = 0; word < ring_; ++word) line("let columns{0} = columns_of(strip, {0});", word);
    for (int stage = 0; stage < shape_.depth; ++stage) {
      Stage& own = stages_.emplace_back();
      for (int word = 0; word < ring_; ++word) {
        own.above.push_back(variables(circuit_.sums()));
        own.middle.push_back(variables(circuit_.sums()));
      }
      own.tallies = variables(circuit_.factions);
    }

    line("let row_words = PLANES * settings.stride;");
    line("var start = start_of((strip.top - {} + 16 * settings.height) % settings.height, 0);", shape_.depth);
    line("for (var first = strip.top - {0}; first < strip.bottom + {0}; first += {1}) {{", shape_.depth,
         shape_.rows_at_once);
    const std::vector<Stage> carried = stages_;
    for (int row = 0; row < shape_.rows_at_once; ++row) take_row(fmt::format("(first + {})", row));
    for (int stage = 0; stage < shape_.depth; ++stage) {
      for (int word = 0; word < ring_; ++word) {
        assign(carried[stage].above[word], stages_[stage].above[word]);
        assign(carried[stage].middle[word], stages_[stage].middle[word]);
      }
    }
    line("}}");
    for (int count = 0; const Stage& stage : stages_) {
      for (const std::string& tally : stage.tallies)
        line("atomicAdd(&counts[settings.first_count + {}], {});", count++, tally);
    }
    return std::move(text_) + "}\n";
  }

 private:
  /// For each word of the ring, its planes or its sums.
  using Line = std::vector<Names>;

  struct Stage {
    Line above;
    Line middle;
    Names tallies;
  };

  template <class... Values>
  void line(fmt::format_string<Values...> pattern, Values&&... values) {
    text_ += fmt::format(pattern, std::forward<Values>(values)...) + '\n';
  }

  std::string value(const std::string& expression) {
    line("let v{} = {};", ++names_, expression);
    return fmt::format("v{}", names_);
  }

  Names variables(std::size_t count) {
    Names made(count);
    for (std::string& name : made) line("var {} = 0u;", name = fmt::format("v{}", ++names_));
    return made;
  }

  void assign(const Names& targets, const Names& values) {
    for (std::size_t index = 0; index < targets.size(); ++index) line("{} = {};", targets[index], values[index]);
  }

  Names apply(const Network& network, const Names& inputs) {
    Names outputs = variables(network.outputs().size());
    line("{{\n{}}}", print_gates(network, inputs, outputs, "let"));
    return outputs;
  }

  /// Empties what lies beyond a dead edge.
  void keep_within_edges(Line& cells, const std::string& row) {
    if (!shape_.has_dead_edges) return;
    const std::string is_inside = value(fmt::format("if_within({}, 0, settings.height)", row));
    for (std::size_t word = 0; word < cells.size(); ++word) {
      const std::string mask = value(fmt::format("columns{} & {}", word, is_inside));
      for (std::string& plane : cells[word]) plane = value(fmt::format("{} & {}", plane, mask));
    }
  }

  Line load(const std::string& row) {
    Line cells(ring_);
    for (int plane = 0; plane < circuit_.planes; ++plane) {
      const std::string at = value(fmt::format("start + {} * settings.stride", plane));
      for (int word = 0; word < shape_.words; ++word)
        cells[word].push_back(value(fmt::format("source[{} + strip.left + {}]", at, word)));
      cells.back().push_back(
          value(fmt::format("(source[{0} + strip.east] & 0xffffu) | (source[{0} + strip.west] & 0xffff0000u)", at)));
    }
    line("start = select(start + row_words, 1, start > (settings.height - 1) * row_words);");
    keep_within_edges(cells, row);
    return cells;
  }

  /// Gives the next generation of the row above. The last stage has no use for the word that closes the ring.
  Line run_stage(Stage& stage, const Line& cells, int words) {
    Line made;
    for (int word = 0; word < words; ++word) {
      Names west;
      Names east;
      for (int plane = 0; plane < circuit_.planes; ++plane) {
        const std::string& here = cells[word][plane];
        west.push_back(value(fmt::format("({} << 1u) | ({} >> 31u)", here, cells[(word + ring_ - 1) % ring_][plane])));
        east.push_back(value(fmt::format("({} >> 1u) | ({} << 31u)", here, cells[(word + 1) % ring_][plane])));
      }
      Names below = apply(circuit_.row, concatenated({west, cells[word], east}));
      made.push_back(apply(circuit_.cell, concatenated({below, stage.middle[word], stage.above[word]})));
      stage.above[word] = std::exchange(stage.middle[word], std::move(below));
    }
    return made;
  }

  void tally(const Stage& stage, const Line& cells, const std::string& row) {
    std::vector<Names> counted(circuit_.factions);
    for (int word = 0; word < shape_.words; ++word) {
      const std::string mask = shape_.is_ragged ? fmt::format(" & columns{}", word) : "";
      for (int mark = 0; const std::string& marked : apply(circuit_.tally, cells[word]))
        counted[mark++].push_back(fmt::format("countOneBits({}{})", marked, mask));
    }
    const std::string is_own = value(fmt::format("if_within({}, strip.top, strip.bottom)", row));
    for (int mark = 0; mark < circuit_.factions; ++mark)
      line("{} += ({}) & {};", stage.tallies[mark], fmt::join(counted[mark], " + "), is_own);
  }

  void take_row(const std::string& first_row) {
    Line cells = load(first_row);
    std::string row;
    for (int stage = 0; stage < shape_.depth; ++stage) {
      row = value(fmt::format("{} - {}", first_row, stage + 1));
      cells = run_stage(stages_[stage], cells, stage + 1 == shape_.depth ? shape_.words : ring_);
      keep_within_edges(cells, row);
      tally(stages_[stage], cells, row);
    }
    line("if if_within({}, strip.top, strip.bottom) != 0u {{", row);
    for (int plane = 0; plane < circuit_.planes; ++plane) {
      const std::string at = value(fmt::format("start_of({}, {}) + strip.left", row, plane));
      for (int word = 0; word < shape_.words; ++word) line("result[{} + {}] = {};", at, word, cells[word][plane]);
    }
    line("}}");
  }

  const Circuit& circuit_;
  Shape shape_;
  int ring_;
  std::vector<Stage> stages_;
  std::string text_;
  int names_ = 0;
};

}  // namespace

std::string shader_text(std::string_view name, Coding coding) {
  const bool counts_pixels = name == "summary" || name == "shade";
  return fmt::format("{}{}{}", start_of_text(coding), counts_pixels ? file_text("pixels") : "", file_text(name));
}

std::string step_shader(const Circuit& circuit, const Shape& shape) {
  return start_of_step(Coding(circuit), shape) + StepPrinter(circuit, shape).print();
}

std::string cellwise_shader(const CellwiseCircuit& cellwise, const Circuit& circuit, const Shape& shape) {
  const auto tables = static_cast<int>(cellwise.tables.size());
  const int sums = cellwise.column_sums();
  Names parameters;
  for (const FactionSet word : cellwise.parameters) parameters.push_back(fmt::format("{}u", word));
  return start_of_step(Coding(circuit), shape) +
         fmt::format("const TABLES = {};\nconst TIE_KEYS = {};\nalias Column = array<u32, {}>;\n", tables,
                     cellwise.tie_keys(), sums) +
         function("sum_column(above: array<u32, TABLES>, middle: array<u32, TABLES>, below: array<u32, TABLES>)",
                  cellwise.column,
                  concatenated({elements("above", tables), elements("middle", tables), elements("below", tables)})) +
         function("judge(west: Column, here: Column, east: Column)", cellwise.verdicts,
                  concatenated({elements("west", sums), elements("here", sums), elements("east", sums), parameters})) +
         function("mark_cells(planes: array<u32, PLANES>)", circuit.tally, elements("planes", circuit.planes)) +
         std::string(file_text("cellwise"));
}

}  // namespace warlife::webgpu
