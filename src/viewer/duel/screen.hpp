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

/// Such as "You win, 4 to 0". The game must have been scored.
std::string verdict_of(const Match& match);

/// The players with their colours, cells and points.
void draw_scores(const Match& match);

/// The phases of a cycle as pictures, for a person to pick from.
void draw_phases(Match& match);

}  // namespace warlife::viewer
