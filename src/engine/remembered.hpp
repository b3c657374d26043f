#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warlife {

/// What timing has found, such as the fastest shape of a kernel. It is a line of words in the user's cache, and losing
/// it costs only the time to find out again.
class Remembered {
 public:
  /// `question` has all that the answer depends on. `topic` names the folder.
  Remembered(const std::string& topic, const std::string& question);

  /// Empty if there is no answer.
  [[nodiscard]] std::vector<std::string> recall() const;

  void remember(const std::vector<std::string>& words) const;

 private:
  std::filesystem::path file_;
};

}  // namespace warlife
