#include <sys/wait.h>

#include <cstdlib>

#include "core/os/files.hpp"
#include "support/system.hpp"

namespace warlife::test {

void set_variable(const std::string& name, const std::optional<std::string>& value) {
  value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
}

std::string path_for_bash(const std::filesystem::path& file) { return file.string(); }

int run_bash(const std::filesystem::path& script) {
  const int status = std::system(("bash " + shell_word(script.string())).c_str());
  return WEXITSTATUS(status);
}

}  // namespace warlife::test
