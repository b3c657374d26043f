#include "engine/gl/kernel/plan.hpp"

#include "circuit/palette.hpp"
#include "circuit/small_palettes.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/gl/kernel/strips.hpp"

namespace warlife::gl {

std::string KernelPlan::name() const {
  std::string text;
  for (const ProgramPlan& program : programs) text += (text.empty() ? "" : "+") + to_string(program.shape);
  return text;
}

bool can_sort(const RuleSet& rules) {
  const bool empty_stays_empty = !rules.has_chance() && closed_palette(rules, 0) == 0;
  return empty_stays_empty && !has_fading(rules) && !SmallPalettes(rules).families.empty();
}

std::vector<KernelPlan> dense_plans(const WorldParams& world, Effort effort, const Tuning& tuning) {
  const Circuit circuit = tuning.circuit(world.rules, effort);
  std::vector<KernelPlan> plans;
  for (const KernelShape& shape : candidate_shapes(circuit, world, tuning.shape.value(), effort, tuning)) {
    plans.push_back(
        {{{circuit.factions, shape, operations_per_word(shape, circuit), step_shader(world, circuit, shape)}},
         std::nullopt,
         circuit.births_from_empty});
  }
  return plans;
}

std::vector<KernelPlan> sorted_plans(const WorldParams& world, const Tuning& tuning) {
  const SmallPalettes palettes(world.rules);
  std::vector<Circuit> circuits;
  circuits.reserve(palettes.families.size() + 1);
  // The later programs have too little to do to repay a long search.
  const auto effort = [&] { return circuits.size() < 2 ? Effort::thorough : Effort::quick; };
  for (const PaletteFamily& family : palettes.families) {
    circuits.push_back(family.is_uniform() ? tuning.circuit(family.first, effort())
                                           : tuning.seen(compile_data_circuit(family.first, family.variants)));
  }
  circuits.push_back(tuning.circuit(world.rules, effort()));

  std::vector<KernelPlan> plans;
  for (const std::vector<KernelShape>& shapes : sorted_shapes(circuits, world, tuning.shape.value(), tuning)) {
    KernelPlan& plan = plans.emplace_back(KernelPlan{});
    plan.sorting = {note_shader(world.rules.size(), shapes.front().depth), sort_shader(palettes, shapes)};
    for (int list = 0; list < std::ssize(shapes); ++list) {
      const Circuit& circuit = circuits[list];
      plan.programs.push_back({circuit.factions, shapes[list], operations_per_word(shapes[list], circuit),
                               step_list_shader(world, palettes, circuit, shapes, list)});
    }
  }
  return plans;
}

}  // namespace warlife::gl
