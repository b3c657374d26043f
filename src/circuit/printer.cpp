#include "circuit/printer.hpp"

#include <fmt/format.h>

#include <array>
#include <cassert>

namespace warlife {

std::string print_gates(const Network& network, std::span<const std::string> inputs,
                        std::span<const std::string> outputs, std::string_view declaration) {
  assert(inputs.size() == network.input_nodes().size() && outputs.size() == network.outputs().size());
  std::vector<std::string> values(network.size(), "0u");
  for (std::size_t input = 0; input < inputs.size(); ++input) values[network.input_nodes()[input]] = inputs[input];
  std::string text;
  for (int index = 0; index < network.size(); ++index) {
    const Node& node = network.nodes()[index];
    if (node.op == Op::input) continue;
    constexpr std::array symbols = {"", "& ", "| ", "^ ", "& ~"};
    values[index] = fmt::format("g{}", index);
    text += fmt::format("  {} g{} = {} {}{};\n", declaration, index, values[node.first],
                        symbols.at(static_cast<int>(node.op)), values[node.second]);
  }
  for (std::size_t index = 0; index < outputs.size(); ++index) {
    const Signal output = network.outputs()[index];
    text += fmt::format("  {} = {}{};\n", outputs[index], output.inverted() ? "~" : "", values[output.node()]);
  }
  return text;
}

}  // namespace warlife
