// Opens every shader. Work is numbered along x, and the last group may have invocations to spare.
//
// The host defines the constants in capitals, and adds two things to GLSL. It reads each #include once. And it writes
// the body of `unrolled (i < COUNT)` out COUNT times, with a number for i: drivers give up unrolling a long loop, and
// its arrays then leave the registers.
//
// A file's "Takes" and "Gives" name what is particular to it, and leave out what its includes take and give.
//
// Three depths: DEPTH is a pipeline's, PASS_DEPTH the most that a pass can have, and u_depth that of this pass.
//
// Takes: GROUP_SIZE.
// Gives: the settings, whose names start with u_; invocation() and has_work().

layout(local_size_x = GROUP_SIZE) in;

layout(std140, binding = 0) uniform Settings {
#include "settings.glsl"
};

int invocation() { return u_first_invocation + int(gl_GlobalInvocationID.x); }
bool has_work() { return invocation() < u_invocations; }
