#include "engine/comparison.hpp"

#include "engine/reference/reference_engine.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

TEST(Comparison, NamesTheFirstGenerationAndCellThatDiffer) {
  // Three cells become a block in either rule, and only then does the block die under B3/S2.
  const Scenario scenario = scenario_of(rules_of({"B3/S23"}), {12, 12}, {"AA", "A."}, {4, 6});
  const auto faulty = [](WorldParams params) {
    params.rules.faction(1).rule = parse_rule("B3/S2");
    return make_reference_engine(params);
  };
  const auto found = compare_with_reference(
      {faulty}, first_params(scenario), [&](Engine& engine) { populate(engine, scenario); }, 20, 9);
  EXPECT_EQ(found ? to_string(*found) : "", "in generation 2, cell (4, 6) is 0 and should be 1");
}

}  // namespace
}  // namespace warlife::test
