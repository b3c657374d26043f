#include "core/edges.hpp"

#include "core/rules/factions.hpp"

namespace warlife {

bool needs_edges(const RuleSet& rules) { return rules.has_chance() || has_b0(rules); }

std::string_view edges_phrase(Edges edges) {
  if (edges == Edges::unbounded) return "in an unbounded world";
  return edges == Edges::wrap ? "on a torus" : "with dead edges";
}

}  // namespace warlife
