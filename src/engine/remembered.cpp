#include "engine/remembered.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <fstream>
#include <iterator>

#include "core/os/files.hpp"

namespace warlife {

Remembered::Remembered(const std::string& topic, const std::string& question)
    : file_(user_folder(UserFolder::cache) / topic /
            fmt::format("{:016x}", XXH3_64bits(question.data(), question.size()))) {}

std::vector<std::string> Remembered::recall() const {
  std::ifstream stream(file_);
  return {std::istream_iterator<std::string>(stream), {}};
}

void Remembered::remember(const std::vector<std::string>& words) const {
  std::error_code ignored;
  std::filesystem::create_directories(file_.parent_path(), ignored);
  std::ofstream(file_) << fmt::format("{}\n", fmt::join(words, " "));
}

}  // namespace warlife
