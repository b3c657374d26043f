// Copies a buffer, to find how fast a shader can move memory. GL has a command for that, but a GPU may hand it to a far
// slower unit. An invocation copies COPIED_FOURS times four words, a group's width apart.
//
// Takes: the buffer at binding 0, whose length is a multiple of what a group copies.
// Gives: the buffer at binding 1.

layout(std430, binding = 0) readonly buffer Source { uvec4 source[]; };
layout(std430, binding = 1) writeonly buffer Target { uvec4 target[]; };

void main() {
  int first = invocation() / GROUP_SIZE * GROUP_SIZE * COPIED_FOURS + invocation() % GROUP_SIZE;
  unrolled (four < COPIED_FOURS) target[first + four * GROUP_SIZE] = source[first + four * GROUP_SIZE];
}
