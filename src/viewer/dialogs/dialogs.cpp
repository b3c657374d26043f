#include "viewer/dialogs/dialogs.hpp"

#include <algorithm>
#include <utility>

#include "viewer/actions.hpp"

namespace warlife::viewer {

void DialogHost::draw(App& app) {
  if (app.next_dialog) {
    dialog_ = std::exchange(app.next_dialog, std::nullopt);
    app.dialog_problem.clear();
    ++serial_;
  }
  if (!dialog_) return;
  const std::string name = "dialog " + std::to_string(serial_ % 2);  // one that follows another is a new window
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(em(dialog_->width), screen.x - em(1));
  ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - em(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.1), em(0.9)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  const bool is_shown = ImGui::BeginPopupModal(
      name.c_str(), nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(3);
  if (!is_shown) return;
  // This raises it over windows that have appeared since, such as the first world's minimap.
  if (ImGui::IsWindowFocused() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) ImGui::SetWindowFocus();
  heading(dialog_->title);
  ImGui::Spacing();
  if (dialog_->draw(app) || app.escaped() || app.next_dialog) {
    ImGui::CloseCurrentPopup();
    dialog_.reset();
  }
  ImGui::EndPopup();
}

bool confirm_row(App& app, const char* name, const std::function<bool()>& action) {
  if (!app.dialog_problem.empty()) paragraph(app.dialog_problem, colours::error);
  ImGui::Spacing();
  const bool confirmed = toggle(name, true) || app.entered();
  ImGui::SameLine();
  if (ImGui::Button("Cancel")) return true;
  return confirmed && app.attempt_in_dialog(action);
}

bool App::attempt_in_dialog(const std::function<bool()>& action) {
  try {
    dialog_problem.clear();
    return action();
  } catch (const std::runtime_error& error) {
    dialog_problem = error.what();
    focus(Field::dialog);
    return false;
  }
}

void offer_to_save(App& app, const char* question, const char* reason, const std::function<Dialog()>& saving,
                   const std::function<void()>& action) {
  app.show({question, 24, [=](App& shown) {
              paragraph(reason);
              ImGui::Spacing();
              if (toggle("Save…", true) || shown.entered()) shown.show(saving());
              ImGui::SameLine();
              const bool discards =
                  ImGui::Button("Discard") || pressed_keys(shown.input) == std::vector<std::string>{"D"};
              tooltip("Go on without saving  (D)");
              if (discards) action();
              ImGui::SameLine();
              return ImGui::Button("Cancel") || discards;
            }});
}

void unless_unsaved(App& app, const std::function<void()>& action) {
  if (!app.controller.has_unsaved_edits()) return action();
  offer_to_save(
      app, "Save your edits first?", "This world has edits that are in no file.",
      [&app, action] { return save_dialog(app, usual_save_kind(app), action); }, action);
}

void before_new_war(App& app, const std::function<void()>& action) {
  if (!app.controller.report().too_large_for_undo) return action();
  offer_to_save(
      app, "Save this war first?", "It is too large to keep beside a new one, so Undo will not bring it back.",
      [&app, action] { return save_dialog(app, SaveKind::snapshot, action); }, action);
}

void open_file(App& app, const std::string& file) {
  unless_unsaved(app, [&app, file] { app.controller.open_file(file); });
}

}  // namespace warlife::viewer
