// NVIDIA's GLSL compiler runs only inside its driver, but it shares its back end with CUDA's.

#include <fmt/format.h>

#include <fstream>
#include <regex>
#include <set>
#include <sstream>

#include "compilers.hpp"
#include "core/clock.hpp"

namespace warlife::offline {
namespace {

constexpr std::string_view cuda = R"(
#define INLINE __device__ __forceinline__
#define GLOBAL
#define CONSTANT static __device__ const
#define SHARED
#define SHARED_IN_KERNEL __shared__
typedef unsigned uint;
INLINE uint atomicAdd(uint& word, uint more) { return atomicAdd(&word, more); }
INLINE uint atomicOr(uint& word, uint more) { return atomicOr(&word, more); }
#define findLSB(word) (__ffs(word) - 1)
#define findMSB(word) (31 - __clz(word))
#define bitCount __popc
#define barrier __syncthreads
#define gl_NumWorkGroups gridDim
#define gl_LocalInvocationID threadIdx
#define gl_WorkGroupID blockIdx
#define gl_GlobalInvocationID make_uint3(blockIdx.x * blockDim.x + threadIdx.x, 0, 0)
#define KERNEL(group_size) extern "C" __global__ void __launch_bounds__(group_size)
)";

/// What runs on the integer ALU. Multiply-adds, population counts and uniform instructions have units of their own.
std::vector<Instruction> parse_sass(const std::string& listing) {
  static const std::set<std::string> alu = {"LOP3",  "SHF", "SEL",   "ISETP",  "IADD3",     "LEA",  "PRMT",
                                            "PLOP3", "MOV", "IMNMX", "VIMNMX", "VIADDMNMX", "SGXT", "BMSK"};
  static const std::regex pattern(R"(\s+/\*[0-9a-f]{4,}\*/\s+(?:@!?\w+ )?([A-Z0-9_]+)[^;]*?(?:0x([0-9a-f]+))? ?;.*)");
  constexpr int instruction_bytes = 16;
  std::vector<Instruction> code;
  std::istringstream lines(listing);
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    if (!std::regex_match(line, match, pattern)) continue;
    const bool jumps = match[1] == "BRA" && match[2].matched;
    code.push_back({alu.contains(match[1]), jumps ? std::stoi(match[2], nullptr, 16) / instruction_bytes : -1});
  }
  return code;
}

}  // namespace

Compiled compile_for_nvidia(const std::string& glsl, const std::filesystem::path& folder, Nest nest) {
  std::ofstream(folder / "step.cu") << cuda << as_cxx(glsl, folder);
  const auto start = Clock::now();
  const std::string report = run_in(folder, "nvcc -w -cubin -arch=sm_90 -Xptxas -v -o step.cubin step.cu");
  const Seconds time = Clock::now() - start;
  return {count_main_loop(parse_sass(run_in(folder, "cuobjdump -sass step.cubin")), nest),
          number_in(report, R"(Used (\d+) registers)"), number_in(report, R"((\d+) bytes stack frame)") / 4,
          time.count()};
}

}  // namespace warlife::offline
