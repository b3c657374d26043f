// Two enemies fight for 500 generations, and then make peace.

#include <warlife/files.hpp>

#include <iostream>

int main() try {
  warlife::Scenario scenario;
  scenario.size = {512, 512};
  scenario.fill = {0.4, warlife::Layout::territories};
  const int red = scenario.rules.add("Red", warlife::parse_rule("B34/S23"));
  const int blue = scenario.rules.add("Blue", warlife::parse_rule("B348/S23"));
  scenario.rules.set_relation(red, blue, warlife::Relation::enemy);

  warlife::World world(scenario);
  world.advance(500);
  warlife::RuleSet peace = world.rules();
  peace.set_relation(red, blue, warlife::Relation::neutral);
  world.set_rules(peace);
  world.advance(20);

  for (const int number : {red, blue}) {
    const warlife::Faction& faction = world.rules().faction(number);
    std::cout << faction.name << ", " << to_string(faction.rule) << ": " << world.history().latest()[number - 1]
              << '\n';
  }
  std::cout << world.digest() << '\n';
  warlife::save(world, "peace.png");
} catch (const warlife::InputError& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
