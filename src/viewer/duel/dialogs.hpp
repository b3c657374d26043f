#pragma once

#include "viewer/app.hpp"

namespace warlife::viewer {

Dialog new_match_dialog(const Match& match);
Dialog open_game_dialog(const App& app);
Dialog save_game_dialog(const App& app);
Dialog duel_rules_dialog();

/// Throws InputError, and then leaves the match as it was.
void open_game(App& app, const std::filesystem::path& file);

}  // namespace warlife::viewer
