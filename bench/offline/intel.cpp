// Mesa's compiler for Intel runs only with a GPU. Intel's own, for OpenCL, does not need one, and has the same 128
// registers of 32 bytes to give out. It says whether they were enough.

#include <fstream>
#include <regex>

#include "compilers.hpp"

namespace warlife::offline {
namespace {

constexpr std::string_view opencl = R"(
#define INLINE __attribute__((always_inline))
#define GLOBAL __global
#define CONSTANT __constant
#define SHARED __local
#define SHARED_IN_KERNEL __local
INLINE uint atomicAdd(__global uint& word, uint more) { return atomic_add(&word, more); }
INLINE uint atomicAdd(__local uint& word, uint more) { return atomic_add(&word, more); }
INLINE uint atomicOr(__global uint& word, uint more) { return atomic_or(&word, more); }
#define findLSB(word) int(31 - clz((word) & -(word)))
#define findMSB(word) int(31 - clz(word))
#define bitCount popcount
#define barrier() barrier(CLK_LOCAL_MEM_FENCE)
#define gl_NumWorkGroups uint2(get_num_groups(0))
#define gl_LocalInvocationID uint2(get_local_id(0))
#define gl_WorkGroupID uint2(get_group_id(0))
#define gl_GlobalInvocationID uint2(get_global_id(0))
#define KERNEL(group_size) __kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void
)";

}  // namespace

int spills_on_intel(const std::string& glsl, const std::filesystem::path& folder) {
  std::ofstream(folder / "step.clcpp") << opencl << as_cxx(glsl, folder);
  const std::string report = run_in(
      folder,
      "clang-14 -w -c -cl-std=CLC++ -target spir64 -emit-llvm -O1 -Xclang -disable-llvm-passes -o step.bc "
      "step.clcpp && llvm-spirv-14 -o step.spv step.bc && ocloc compile -spirv_input -device tgllp -file step.spv");
  return report.find("spilled") == std::string::npos ? 0 : number_in(report, R"(spilled around (\d+))");
}

}  // namespace warlife::offline
