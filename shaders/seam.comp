// Continues each row of a torus across its left and right sides, by at least 16 cells, for a step kernel whose strips
// do not divide the width. An invocation takes one plane of one row.
//
// Takes and gives: a slab at binding 0.

#include "slabs.glsl"

layout(std430, binding = 0) buffer Slab { uint cells[]; };

void main() {
  if (!has_work()) return;
  int start = word_index(0, invocation(), 0);
  int last = start + (u_width >> 5);
  int spare = u_width & 31;

  // The first and the last 32 cells; a narrower world repeats within them.
  uint head = cells[start] & low_bits(u_width);
  uint end = cells[last] & low_bits(spare);
  uint tail = u_width >= 32 ? cells[last - 1] >> spare : 0u;
  if (spare != 0) tail |= end << (32 - spare);
  for (int period = u_width; period < 32; period *= 2) {
    head |= head << period;
    tail |= tail >> period;
  }

  cells[start - 1] = tail;
  cells[last] = end | head << spare;
  if (spare != 0) cells[last + 1] = head >> (32 - spare);
}
