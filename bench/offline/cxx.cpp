// A shader as C++, for CUDA and for OpenCL. Its settings, buffers and functions become the members of a struct, which
// lives in registers once all is inlined.

#include <fmt/format.h>

#include <fstream>
#include <regex>
#include <sstream>

#include "compilers.hpp"

namespace warlife::offline {
namespace {

/// As much of GLSL as the step kernel uses.
constexpr std::string_view prelude = R"(
struct alignas(16) uvec4 {
  uint v[4];
  uvec4() = default;
  INLINE uvec4(uint a) : v{a, a, a, a} {}
  INLINE uint& operator[](int i) { return v[i]; }
};
struct alignas(8) uvec2 {
  uint x, y;
  uvec2() = default;
  INLINE uvec2(uint a, uint b) : x(a), y(b) {}
};
struct ivec2 {
  int x, y;
  INLINE ivec2(int a) : x(a), y(a) {}
  INLINE ivec2(int a, int b) : x(a), y(b) {}
  INLINE ivec2 operator>>(int bits) const { return {x >> bits, y >> bits}; }
};
INLINE ivec2 operator+(int a, ivec2 b) { return {a + b.x, a + b.y}; }
#define memoryBarrierShared()
)";

}  // namespace

std::string as_cxx(const std::string& glsl, const std::filesystem::path& folder) {
  static const std::regex group(R"(layout\(local_size_x = (\d+)\) in;)");
  static const std::regex buffer(R"(layout\(std430.*?(readonly )?(writeonly )?buffer \w+ \{ (\w+) (\w+)\[\]; \};)");
  static const std::regex shared(R"(shared (\w+) (\w+)(\[.*\]);)");
  static const std::regex prototype(R"(^\w+ \w+\([^{]*\);$)");
  static const std::regex function(R"(\w+ \w+\(.*\) \{.*)");
  std::string globals;
  std::string settings;
  std::string members;
  std::string parameters;
  std::string setup;
  std::string group_size;
  bool in_settings = false;
  std::ofstream(folder / "step.glsl") << glsl.substr(glsl.find('\n'));  // without its #version
  std::istringstream lines(run_in(folder, "cpp -P step.glsl"));
  std::smatch match;
  for (std::string line; std::getline(lines, line);) {
    // Only what starts at the margin is declared at the top level. Long lines would overflow std::regex's stack.
    if (line.starts_with("layout(std140") || (in_settings && line == "};")) {
      in_settings = !in_settings;
    } else if (in_settings) {
      settings += line + '\n';
    } else if (line.starts_with("const ")) {
      const std::size_t values = line.find("uint[](");
      globals += fmt::format("CONSTANT{}{{{}}};\n", line.substr(5, values - 5),
                             line.substr(values + 7, line.size() - values - 9));
    } else if (line.starts_with(' ') || line.size() > 300) {
      members += line + '\n';
    } else if (std::regex_match(line, match, group)) {
      group_size = match[1];
    } else if (std::regex_match(line, match, shared)) {
      members += fmt::format("SHARED {}* {};\n", match.str(1), match.str(2));
      setup +=
          fmt::format("SHARED_IN_KERNEL {0} {1}{2};\nshader.{1} = {1};\n", match.str(1), match.str(2), match.str(3));
    } else if (std::regex_match(line, match, buffer)) {
      const std::string pointer =
          fmt::format("GLOBAL {}{}* {}", match[1].matched ? "const " : "", match.str(3), match.str(4));
      members += pointer + ";\n";
      parameters += ", " + pointer;
      setup += fmt::format("shader.{0} = {0};\n", match.str(4));
    } else if (std::regex_match(line, function)) {
      members += "INLINE " +
                 std::regex_replace(line, std::regex(R"(inout (\w+)|\bmain\b)"),
                                    line.starts_with("void main") ? "run" : "$1&") +
                 '\n';
    } else {
      members += std::regex_replace(line, prototype, "") + '\n';
    }
  }
  return fmt::format(
      "{}{}struct Settings {{\n{}}};\nstruct Shader : Settings {{\n{}}};\n"
      "KERNEL({}) make_pass(Settings settings{}) {{\nShader shader;\n(Settings&)shader = "
      "settings;\n{}shader.run();\n}}\n",
      prelude, globals, settings, members, group_size, parameters, setup);
}

}  // namespace warlife::offline
