#pragma once

// A war or a duel in the fragment of an address. docs/formats.md defines the format. A link may be a stranger's, so its
// length, the memory that it takes and the way to its generation are all bounded.

#include <array>
#include <string>
#include <string_view>

#include "warlife/scenario.hpp"

namespace warlife {

/// Browsers and their histories take addresses of about twice this.
inline constexpr std::size_t max_link_letters = 500'000;

/// The most cells along a side of a world in a browser, and so in a link.
inline constexpr int max_browser_side = 16'384;

/// What a link's war is called.
inline constexpr const char* linked_name = "link";

struct Link {
  std::string packed;              ///< A scenario or a duel's record, from one of the two functions below.
  Presentation presentation = {};  ///< Of a war.

  /// Of a duel, for White and Black: `person`, `friend` or the computer's level. Of a war they are empty.
  std::array<std::string, 2> players = {};

  [[nodiscard]] bool is_duel() const { return !players[0].empty(); }
};

/// These throw InputError for what no link can hold.
std::string packed_for_link(std::string_view text);
std::string packed_for_link(const Scenario& scenario);

/// From the `#` on.
std::string fragment_of(const Link& link);

/// Whether a text is an address with such a fragment, or the fragment alone.
bool is_link(std::string_view text);

/// These throw InputError.
Link parse_link(std::string_view address);
std::string unpacked_text(const Link& link);
Scenario scenario_of(const Link& link);

/// Throws InputError if a browser cannot have a world of this size.
void check_browser_size(Size size);

/// The same, but the frame of an unbounded world with no fill costs nothing, and may have any size.
void check_browser_size(const Scenario& scenario);

/// Whether the way to the generation of the scenario's presentation is so long that the user must be asked first.
bool is_far(const Scenario& scenario);

}  // namespace warlife
