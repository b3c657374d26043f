#pragma once

// What depends on a world's edges, above all on their being unbounded.

#include <string_view>

#include "warlife/scenario.hpp"

namespace warlife {

/// The first of the columns or rows that cells can have, and their number. An unbounded world has max_side of them,
/// centred on its frame.
constexpr int first_in_range(int side, Edges edges) { return edges == Edges::unbounded ? side / 2 - max_side / 2 : 0; }
constexpr int range_length(int side, Edges edges) { return edges == Edges::unbounded ? max_side : side; }

/// All the places that cells can have.
constexpr Rect range_of(Size size, Edges edges) {
  return {first_in_range(size.width, edges), first_in_range(size.height, edges), range_length(size.width, edges),
          range_length(size.height, edges)};
}

/// Whether life can arise in empty space, by B0 or by chance, and so would fill an unbounded world.
bool needs_edges(const RuleSet& rules);

/// Such as "on a torus", to follow a size.
std::string_view edges_phrase(Edges edges);

}  // namespace warlife
