// Sets words of a buffer to one value. GL has a command for that, but some drivers, such as Mesa's for Intel, carry it
// out on the CPU. An invocation sets up to CLEARED_WORDS words, a group's width apart.
//
// Takes: u_value, for runs of u_width words that start u_stride apart, from word u_left on.
// Gives: the buffer at binding 0.

layout(std430, binding = 0) writeonly buffer Words { uint words[]; };

void main() {
  int span = GROUP_SIZE * CLEARED_WORDS;
  int groups_in_run = (u_width + span - 1) / span;
  int group = invocation() / GROUP_SIZE;
  int run_start = u_left + group / groups_in_run * u_stride;
  int first = group % groups_in_run * span + invocation() % GROUP_SIZE;
  for (int word = first; word < min(first + span, u_width); word += GROUP_SIZE) words[run_start + word] = uint(u_value);
}
