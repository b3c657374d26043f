#pragma once

#include "viewer/app.hpp"

namespace warlife::viewer {

/// Shows App::next_dialog, one at a time.
class DialogHost {
 public:
  void draw(App& app);
  [[nodiscard]] bool is_open() const { return dialog_.has_value(); }

 private:
  std::optional<Dialog> dialog_;
  int serial_ = 0;
};

/// The last row of a dialog. If the first button is pressed, or Enter, it tries the action, and shows any error in the
/// dialog. Returns whether the dialog is done with.
bool confirm_row(App& app, const char* name, const std::function<bool()>& action);

/// Asks first if there are unsaved edits.
void unless_unsaved(App& app, const std::function<void()>& action);
void open_file(App& app, const std::string& file);

enum class SaveKind { snapshot, scenario, replay, pattern, picture, recording, populations };

Dialog open_dialog(const App& app);
Dialog save_dialog(const App& app, SaveKind kind, std::function<void()> then = {});
Dialog gallery_dialog();
Dialog new_world_dialog(const App& app);
Dialog resize_dialog(const App& app);
Dialog go_to_dialog(const App& app);
Dialog settings_dialog();
Dialog help_dialog();

}  // namespace warlife::viewer
