#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace warlife::viewer {

/// A folder's files, and a field for a name or a path.
class Browser {
 public:
  /// Files with the `unlisted` extensions, which a literal gives with spaces between, can only be typed.
  Browser(const std::filesystem::path& folder, std::string name, std::string_view unlisted = "");

  std::string name;

  /// Draws it with its buttons. When a file is chosen, `use` returns whether that is done with, and so does this.
  bool ask(App& app, const char* verb, const std::function<bool(const std::filesystem::path&)>& use);

  /// For `use`: false the first time that the file exists, so that the person is asked.
  bool may_write(const std::filesystem::path& file);

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    std::int64_t bytes = 0;
  };

  /// Returns whether a file was double-clicked.
  bool draw(App& app);
  [[nodiscard]] std::filesystem::path chosen() const;
  void enter(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string problem_;
  std::vector<std::string_view> unlisted_;
  std::optional<std::string> replaces_;  ///< The name that the question was asked about.
};

}  // namespace warlife::viewer
