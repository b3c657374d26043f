#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <regex>
#include <sstream>

#include "compilers.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::offline {

std::string run_in(const std::filesystem::path& folder, const std::string& command) {
  const int status =
      std::system(fmt::format("cd {} && {{ echo; {}; }} >printed 2>&1", shell_word(folder.string()), command).c_str());
  std::stringstream printed;
  printed << std::ifstream(folder / "printed").rdbuf();
  if (status != 0) throw RunError(fmt::format("`{}` has failed:{}", command, printed.str().substr(0, 3000)));
  return printed.str();
}

int number_in(const std::string& text, const std::string& pattern) {
  std::smatch match;
  if (!std::regex_search(text, match, std::regex(pattern))) throw RunError("a compiler has not printed " + pattern);
  return std::stoi(match[1]);
}

double count_main_loop(const std::vector<Instruction>& code, Nest nest) {
  struct Loop {
    int first;
    int last;
    std::int64_t count;
  };
  std::vector<Loop> loops;
  for (int last = 0; last < std::ssize(code); ++last) {
    const int first = code[last].jumps_to;
    if (first < 0 || first > last) continue;
    loops.push_back({first, last, std::count_if(code.begin() + first, code.begin() + last, [](Instruction each) {
                       return each.is_counted;
                     })});
  }
  if (loops.empty()) throw RunError("the compiled kernel has no loop");
  Loop main = std::ranges::max(loops, {}, &Loop::count);
  for (int level = 0; level < nest.outer_loops; ++level) {
    std::erase_if(loops, [&](const Loop& loop) { return loop.first <= main.first || loop.last >= main.last; });
    if (loops.empty()) throw RunError("the compiled kernel has too few loops");
    main = std::ranges::max(loops, {}, &Loop::count);
  }
  // The compiler may have unrolled the inner loop. If not, that holds most of the main one.
  std::int64_t inner = 0;
  for (const Loop& loop : loops) {
    if (loop.first > main.first && loop.last < main.last && 3 * loop.count > main.count)
      inner = std::max(inner, loop.count);
  }
  return static_cast<double>(main.count + (nest.inner_iterations - 1) * inner);
}

}  // namespace warlife::offline
