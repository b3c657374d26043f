// Gathers the populations of a work group's strips, and adds them to the world's with one atomic operation each.
//
// Takes: WORLD_FACTIONS, and PASS_DEPTH, the most generations in a pass.
// Gives: begin_group(), add_to_group() and end_group(); the populations at binding 2, from u_counts_start on.

#include "palette.glsl"

layout(std430, binding = 2) buffer Populations { uint populations[]; };  // 64 bits each, by generation, then faction

#define GROUP_COUNTS (PASS_DEPTH * WORLD_FACTIONS)
shared uint group_counts[GROUP_COUNTS];

void begin_group() {
  for (int index = int(gl_LocalInvocationID.x); index < GROUP_COUNTS; index += GROUP_SIZE) group_counts[index] = 0u;
  share_tables();
  memoryBarrierShared();
  barrier();
}

// After a walk that started `done` generations into the pass.
void add_to_group(Pipeline pipeline, Palette palette, int done) {
  unrolled (stage < DEPTH) {
    // Mark m counts every state that has all the bits of state m + 1. Inclusion and exclusion, a bit at a time, leave
    // that state alone: with three factions, states 1 and 2 each lose the count of state 3.
    uint counts[FACTIONS];
    unrolled (mark < FACTIONS) counts[mark] = pipeline.stage[stage].tallies[mark];
    unrolled (plane < PLANES) unrolled (mark < FACTIONS) {
      const int wider = ((mark + 1) | (1 << plane)) - 1;
      counts[mark] -= wider != mark && wider < FACTIONS ? counts[min(wider, FACTIONS - 1)] : 0u;
    }
    // Factions count from 1. Stages before the first count nothing. Nor does an empty palette, whose faction is 0,
    // unless the driver is faulty; max() keeps even that within the array.
    int first = (done + stage - pipeline.first_stage) * WORLD_FACTIONS - 1;
    unrolled (place < FACTIONS) {
      if (counts[place] != 0u) atomicAdd(group_counts[first + max(palette.faction[place], 1)], counts[place]);
    }
  }
}

void end_group() {
  memoryBarrierShared();
  barrier();
  for (int index = int(gl_LocalInvocationID.x); index < GROUP_COUNTS; index += GROUP_SIZE) {
    uint count = group_counts[index];
    int low = 2 * (u_counts_start + index);
    bool carries = count != 0u && atomicAdd(populations[low], count) > ~count;
    if (carries) atomicAdd(populations[low + 1], 1u);
  }
}
