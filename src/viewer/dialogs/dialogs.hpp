#pragma once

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

/// Offers the unsaved work of viewers that have ended. Returns false if there is none.
bool offer_recovery(App& app);

enum class SaveKind { snapshot, scenario, replay, pattern, picture, recording, populations };

Dialog open_dialog(const App& app);

/// `then` runs once the file has been saved. With it, only the kinds that keep all edits are offered.
Dialog save_dialog(const App& app, SaveKind kind, std::function<void()> then = {});

Dialog gallery_dialog(const App& app);
Dialog named_rules_dialog(const App& app);
Dialog new_world_dialog(const App& app);
Dialog resize_dialog(const App& app);
Dialog go_to_dialog(const App& app);
Dialog settings_dialog();
Dialog help_dialog();

}  // namespace warlife::viewer
