#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/app.hpp"

namespace warlife::viewer {

/// Shows the open dialog. App::next_dialog replaces it.
class DialogHost {
 public:
  void draw(App& app);
  [[nodiscard]] bool is_open() const { return dialog_.has_value(); }

 private:
  std::optional<Dialog> dialog_;
  int serial_ = 0;
};

/// Draws a dialog's last row: a button called `name`, and Cancel. That button or Enter runs the action, and any error
/// is shown in the dialog. Returns whether the dialog should close.
bool confirm_row(App& app, const char* name, const std::function<bool()>& action);

/// Asks whether to save before the action drops something. `saving` makes the dialog that saves it, and then acts.
void offer_to_save(App& app, const char* question, const char* reason, const std::function<Dialog()>& saving,
                   const std::function<void()>& action);

/// Runs the action, but first offers to save any unsaved edits.
void unless_unsaved(App& app, const std::function<void()>& action);
void open_file(App& app, const std::string& file);

/// Runs the action, but first offers to save a world that is too large to be kept for undo.
void before_new_war(App& app, const std::function<void()>& action);

/// Offers the unsaved work of viewers that have ended. Returns false if there is none.
bool offer_recovery(App& app);

enum class SaveKind { snapshot, scenario, replay, recipe, pattern, picture, recording, populations, page };

inline SaveKind usual_save_kind(const App& app) {
  return app.controller.suggests_recipe() ? SaveKind::recipe : SaveKind::snapshot;
}

Dialog open_dialog(const App& app);

/// `then` runs once the file has been saved. With it, only the kinds that keep all edits are offered.
Dialog save_dialog(const App& app, SaveKind kind, std::function<void()> then = {});

Dialog gallery_dialog(const App& app);
Dialog named_rules_dialog(const App& app);
Dialog ring_dialog(const App& app);
Dialog description_dialog(const App& app);
Dialog new_world_dialog(const App& app);
Dialog resize_dialog(const App& app);
Dialog go_to_dialog(const App& app);
Dialog settings_dialog();
Dialog help_dialog();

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
