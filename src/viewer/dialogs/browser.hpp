#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace warlife::viewer {

/// A folder's files, and a field for a name or a path.
class Browser {
 public:
  Browser(const std::filesystem::path& folder, std::string name);

  std::string name;

  /// Returns whether a file was double-clicked.
  bool draw(App& app);

  /// What the field names. Throws InputError if it is empty.
  [[nodiscard]] std::filesystem::path chosen() const;

  /// If the field names a folder, goes there and returns true.
  bool enter_chosen(App& app);

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    std::int64_t bytes = 0;
  };

  void enter(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string problem_;
};

}  // namespace warlife::viewer
