// The spontaneous births in the rows that a pipeline's stages are about to make.
//
// Takes: with CHANCE, the lists of rolls.comp at bindings 4 and 5, which it leaves empty.
// Gives: Hits and take_hits().

#include "cells.glsl"
#include "hits.glsl"

struct StageHits {
  Cells born[RING];
  uint cancelled[RING];  // the cells with more than one
};
struct Hits { StageHits stage[DEPTH]; };

#if CHANCE
layout(std430, binding = 4) buffer Heads { uint heads[]; };
layout(std430, binding = 5) readonly buffer Links { uvec2 links[]; };
#endif

Hits take_hits(int iteration, int first_stage) {
  Hits hits;
#if CHANCE
  unrolled (stage < DEPTH) unrolled (word < RING) {
    hits.stage[stage].born[word] = no_cells();
    hits.stage[stage].cancelled[word] = 0u;
  }
  uvec2 link = uvec2(heads[iteration * u_strips + invocation()], 0u);
  if (link.x != 0u) {
    heads[iteration * u_strips + invocation()] = 0u;
    do {
      link = links[link.x];
      int slot = hit_slot(link.y) + first_stage * RING;
      unrolled (stage < DEPTH) unrolled (word < RING) {
        uint cell = slot == stage * RING + word ? hit_cell(link.y) : 0u;
        hits.stage[stage].cancelled[word] |= cell & alive(hits.stage[stage].born[word]);
        unrolled (plane < PLANES) hits.stage[stage].born[word].plane[plane] |= cell & spread(link.y, plane);
      }
    } while (link.x != 0u);
  }
#endif
  return hits;
}
