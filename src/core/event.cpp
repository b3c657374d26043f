#include "warlife/event.hpp"

#include <fmt/format.h>

#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife {

void Event::apply(RuleSet& rules) const {
  RuleSet edited = rules;
  const auto number_of = [&](const std::string& wanted) {
    if (const auto number = edited.find(wanted)) return *number;
    throw InputError(fmt::format("there is no faction {} at generation {}", in_quotes(wanted), generation));
  };
  if (change == Change::remove && (rule || colour || spontaneous || name))
    throw InputError("a faction that is removed takes no rule, colour, chance or name");
  if (name && faction.empty()) throw InputError("say which faction gets the new name");
  if (seed && !fill) throw InputError("a seed here is that of a fill, and there is no fill");
  if (change == Change::edit && !faction.empty()) number_of(faction);
  if (change == Change::add) edited.add(faction, rule.value_or(Rule{}));
  if (change == Change::remove) edited.remove(number_of(faction));
  if (rule || colour || spontaneous) {
    const int only = faction.empty() ? 0 : number_of(faction);
    for (int number = 1; number <= edited.size(); ++number) {
      if (only != 0 && number != only) continue;
      Faction& changed = edited.faction(number);
      changed.colour = colour.value_or(changed.colour);
      if (only == 0 && changed.rule.is_wall) continue;
      if (rule) set_rule(changed, *rule);
      changed.spontaneous = spontaneous.value_or(changed.spontaneous);
    }
  }
  for (const Treaty& treaty : treaties)
    edited.set_relation(number_of(treaty.first), number_of(treaty.second), treaty.relation);
  for (const Treaty& treaty : treaties) {
    if (edited.relation(number_of(treaty.first), number_of(treaty.second)) != treaty.relation)
      throw InputError(
          fmt::format("{} and {} are given two relations", in_quotes(treaty.first), in_quotes(treaty.second)));
  }
  for (const Weight& weight : weights) edited.set_weight(number_of(weight.from), number_of(weight.to), weight.value);
  edited.set_ties(ties.value_or(edited.ties()));
  if (name) edited.faction(number_of(faction)).name = *name;
  edited.validate();
  rules = std::move(edited);
}

}  // namespace warlife
