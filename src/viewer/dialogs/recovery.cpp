// The offer of work that an earlier viewer left unsaved.

#include <fmt/format.h>

#include "core/text.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/duel/screen.hpp"

namespace warlife::viewer {
namespace {

std::string age_text(std::filesystem::file_time_type time) {
  const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(decltype(time)::clock::now() - time).count();
  if (minutes < 2) return "a moment ago";
  if (minutes < 2 * 60) return fmt::format("{} minutes ago", minutes);
  if (minutes < 48 * 60) return fmt::format("{} hours ago", minutes / 60);
  return fmt::format("{} days ago", minutes / (24 * 60));
}

std::string details_of(const Leftover& leftover) {
  if (!leftover.problem.empty()) return leftover.problem;
  if (leftover.summary.is_duel) return "Left " + age_text(leftover.time);
  return fmt::format("Left at generation {}, {}", with_commas(leftover.summary.generation), age_text(leftover.time));
}

void recover(App& app, const Leftover& leftover) {
  if (leftover.summary.is_duel) {
    return unless_game_unsaved(app, [&app, leftover] {
      app.controller.attempt([&] { app.start_duel(app.controller.recover_duel(leftover)); });
      if (app.in_duel) app.controller.set_running(false);
    });
  }
  unless_unsaved(app, [&app, leftover] {
    app.in_duel = false;
    app.controller.recover(leftover);
  });
}

class RecoveryDialog {
 public:
  explicit RecoveryDialog(std::vector<Leftover> leftovers) : leftovers_(std::move(leftovers)) {}

  bool operator()(App& app) {
    paragraph("A window ended before its edits were saved.");
    for (std::size_t index = 0; index < leftovers_.size(); ++index) {
      ImGui::PushID(static_cast<int>(index));
      const bool closes = draw_row(app, index);
      ImGui::PopID();
      if (closes) return true;
    }
    ImGui::Separator();
    if (!app.dialog_problem.empty()) paragraph(app.dialog_problem, colours::error);
    paragraph("What you leave is offered again at the next start, and under File > Recover.", colours::quiet);
    ImGui::Spacing();
    return toggle("Not now", false) || leftovers_.empty();
  }

 private:
  /// Returns whether the dialog should close.
  bool draw_row(App& app, std::size_t index) {
    const Leftover leftover = leftovers_[index];
    const bool is_sound = leftover.problem.empty();
    ImGui::Separator();
    heading(elided(is_sound ? leftover.summary.name : "Cannot be recovered", ImGui::GetContentRegionAvail().x));
    paragraph(details_of(leftover), colours::quiet);
    if (doomed_ == leftover.file) {
      if (toggle("Keep it", true)) doomed_.clear();
      ImGui::SameLine(0, em(6));  // out of the way of a double click on Discard
      if (toggle("Discard for good", false)) discard(app, index);
      return false;
    }
    const bool is_usual = index == 0 && doomed_.empty();
    if (is_sound && (toggle("Recover", is_usual) || (is_usual && app.entered()))) {
      recover(app, leftover);
      return true;
    }
    if (is_sound) ImGui::SameLine();
    if (toggle("Discard…", false)) doomed_ = leftover.file;
    return false;
  }

  void discard(App& app, std::size_t index) {
    app.attempt_in_dialog([&] {
      claim(leftovers_[index])->remove();
      leftovers_.erase(leftovers_.begin() + static_cast<std::ptrdiff_t>(index));
      return false;
    });
    doomed_.clear();
  }

  std::vector<Leftover> leftovers_;
  std::filesystem::path doomed_;  ///< The file whose discarding has yet to be confirmed.
};

}  // namespace

bool offer_recovery(App& app) {
  std::vector<Leftover> leftovers = app.controller.leftovers();
  if (leftovers.empty()) return false;
  app.show({"Recover unsaved work?", 26, RecoveryDialog(std::move(leftovers))});
  return true;
}

}  // namespace warlife::viewer
