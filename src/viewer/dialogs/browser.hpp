#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace warlife::viewer {

/// A folder's files, and a field for a name or a path.
class FileBrowser {
 public:
  /// `unlisted` is a string literal of extensions, separated by spaces. Such files are hidden, but their names can be
  /// typed.
  FileBrowser(const std::filesystem::path& folder, std::string name, std::string_view unlisted = "");

  std::string name;

  /// Draws the browser and its buttons, and calls `use` when a file is chosen. `use` and this function both return
  /// whether the dialog should close.
  bool ask(App& app, const char* verb, const std::function<bool(const std::filesystem::path&)>& use);

  /// For `use` to call. The first time for a file that exists it returns false, and the browser asks whether to replace
  /// it.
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
  std::optional<std::string> replaces_;  ///< The name of the file that the user has been asked about replacing.
};

}  // namespace warlife::viewer
