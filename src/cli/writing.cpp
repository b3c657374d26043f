#include "cli/writing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/console.hpp"

namespace warlife::cli {

void check_distinct(const Arguments& arguments, const std::string& option, const std::vector<std::string>& others) {
  const auto identity = [](const std::string& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  };
  for (const std::string& file : arguments.all(option)) {
    for (const std::string& other : others) {
      if (std::ranges::count(arguments.all(other), identity(file), identity) == 0) continue;
      throw InputError(fmt::format("{}: {} is given as {} too, and would be replaced", option, file, other));
    }
  }
}

bool attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::exception& error) {
    report_error(error.what());
    return false;
  }
}

bool attempt_to_write(const std::string& file, const std::function<void()>& write) {
  const bool written = attempt(write);
  if (written) tell("Wrote " + file);
  return written;
}

}  // namespace warlife::cli
