#pragma once

// The player is the browser's build of warlife: the folder `web`, with index.html and warlife.js. It is no part of this
// program, and is looked for beside it.

#include <filesystem>
#include <optional>
#include <string>

#include "warlife/world.hpp"

namespace warlife {

/// How to come by the player, as the end of a message.
inline constexpr const char* getting_the_player =
    "the released packages have it, and in a checkout `scripts/web --build` makes it";

std::optional<std::filesystem::path> find_player();

/// The `file:` address of its page; empty if there is no player.
std::string player_address();

/// A script element that defines the player's elements. Throws InputError if there is no player.
std::string player_script();

/// The world as it is now, as an address that the elements take for `src`.
std::string snapshot_address(const World& world, const Presentation& presentation);

/// Throws now any InputError that save_page() would throw for a world of this size.
void check_page(const std::filesystem::path& file, Size size, Edges edges);

/// Writes one HTML file that plays the world from its present generation, with no network. `replay` leads to that
/// world. The file holds it if a link could, so that the player can go back; and otherwise a snapshot.
void save_page(const World& world, const Scenario& replay, Presentation presentation,
               const std::filesystem::path& file);

}  // namespace warlife
