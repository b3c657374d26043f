#pragma once

#include "viewer/app.hpp"

namespace warlife::viewer {

/// The window while a duel is on: the board, and a panel beside it.
class DuelScreen {
 public:
  /// Returns how soon the screen must be drawn again if there is no input; nothing if it need not be.
  std::optional<Seconds> draw(App& app, bool takes_keys);

  [[nodiscard]] static std::string title_of(const Match& match);

 private:
  void handle_keys(App& app);
  void skip(Match& match);
  void browse(const Match& match, int frames);
  std::optional<Seconds> pace(Match& match);
  void draw_board(App& app, ImVec2 corner, ImVec2 size) const;
  void draw_turn(App& app);
  void draw_replay(const Match& match);

  bool previews_ = true;
  std::optional<int> shown_;  ///< The earlier frame that is being looked at; nothing for the present.
  bool replaying_ = false;
  bool skipping_ = false;  ///< Whether to run without pauses until a person is on turn.
  std::size_t frames_seen_ = 0;
  Clock::time_point last_change_;
};

Dialog new_match_dialog(const Match& match);
Dialog open_game_dialog(const App& app);

/// `then` runs once the game has been saved.
Dialog save_game_dialog(const App& app, std::function<void()> then = {});

/// Runs the action, but first offers to save a game in which a person has played.
void unless_game_unsaved(App& app, const std::function<void()>& action);

Dialog duel_rules_dialog();

/// Throws InputError, and then leaves the match as it was.
void open_game(App& app, const std::filesystem::path& file);

}  // namespace warlife::viewer
