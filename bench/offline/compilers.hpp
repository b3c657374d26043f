#pragma once

// GPU vendors' compilers, run without a GPU.

#include <filesystem>
#include <string>
#include <vector>

namespace warlife::offline {

/// What a compiler has made of the step kernel.
struct Compiled {
  double instructions = 0;  ///< Of the arithmetic units, once round the loop that walks down a strip.
  int registers = 0;
  int spills = 0;  ///< Registers that did not fit.
  double seconds = 0;
};

/// How the loop that walks down a strip is nested.
struct Nest {
  int outer_loops = 0;
  int inner_iterations = 1;  ///< Of a loop within it.
};

/// These work in the folder, and throw RunError.
Compiled compile_for_nvidia(const std::string& glsl, const std::filesystem::path& folder, Nest nest);
Compiled compile_for_amd(const std::string& glsl, const std::filesystem::path& folder, Nest nest);

int spills_on_intel(const std::string& glsl, const std::filesystem::path& folder);

/// The step kernel as C++. The caller defines what differs by vendor: INLINE, KERNEL(group_size), the address spaces
/// GLOBAL, CONSTANT, SHARED and SHARED_IN_KERNEL, and GLSL's built-in functions and variables.
std::string as_cxx(const std::string& glsl, const std::filesystem::path& folder);

/// For the child process of compile_for_amd(): makes a pipeline of a SPIR-V file, and prints its statistics.
void make_amd_pipeline(const std::filesystem::path& spirv);

/// Runs a shell command in a folder, and returns all that it has printed. Throws RunError if it fails.
std::string run_in(const std::filesystem::path& folder, const std::string& command);

/// The number that the pattern's first group matches.
int number_in(const std::string& text, const std::string& pattern);

/// An instruction, for finding the loop.
struct Instruction {
  bool is_counted = false;
  int jumps_to = -1;  ///< The index of the instruction that it branches to.
};

/// The counted instructions of the loop that walks down a strip, which has the most at its level.
double count_main_loop(const std::vector<Instruction>& code, Nest nest);

}  // namespace warlife::offline
