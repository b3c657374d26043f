#pragma once

// What the pattern formats have in common.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "io/input_file.hpp"
#include "warlife/patch.hpp"

namespace warlife {

/// Farther than any world, and small enough that sums of such numbers cannot overflow.
inline constexpr std::int64_t farthest = std::int64_t{1} << 50;

/// A place or a size in a file, which may be far beyond any world.
struct FarPoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
};

/// The rectangle around some cells, from `low` up to `high`.
struct Bounds {
  FarPoint low{farthest, farthest};
  FarPoint high{-farthest, -farthest};

  [[nodiscard]] bool empty() const { return low.x >= high.x; }
  void include(FarPoint from, FarPoint to);
};

/// What a pattern file says apart from its cells.
struct PatternHeader {
  std::string rule;        ///< As written, with any topology; empty if there is none.
  std::string rule_place;  ///< "file:line".
  std::int64_t generation = 0;
  std::optional<FarPoint> box;       ///< The size that the file claims.
  std::optional<FarPoint> position;  ///< Golly's coordinates for the file's own (0, 0).
  std::string notes;                 ///< What warlife left in the comments, without their marks.

  /// The rule without its topology.
  [[nodiscard]] std::string_view rule_name() const;

  /// The notes are a line with the rule's name as it was written, then a scenario, which this gives. It is empty if
  /// somebody has changed the rule since.
  [[nodiscard]] std::string_view own_notes() const;
};

/// Starts each comment that belongs to the notes.
inline constexpr std::string_view note_mark = "warlife: ";

struct Pattern {
  PatternHeader header;
  Patch cells;      ///< The smallest rectangle around the living cells.
  FarPoint offset;  ///< Of that rectangle, from the file's own (0, 0).
};

/// What a file's state, from 1 to 255, becomes: a faction or 0. It throws InputError for a state that has no meaning.
using StateMap = std::function<int(int state)>;

/// Sees the header before any cell is read, and may refuse the file by throwing InputError.
using HeaderReader = std::function<StateMap(const PatternHeader& header)>;

/// State k is faction k, whatever the rule.
StateMap states_as_written(const PatternHeader& header);

inline constexpr std::string_view history_suffix = "history";

/// Whether the rule is one such as LifeHistory, in which only the odd states are alive.
bool has_marked_states(const PatternHeader& header);

/// Reads any pattern format, told apart by content. Throws InputError.
Pattern parse_pattern(const Text& text, const HeaderReader& on_header);

// For the formats' readers.

Pattern parse_rle(const Text& text, const HeaderReader& on_header);
Pattern parse_macrocell(const Text& text, const HeaderReader& on_header);
Pattern parse_plaintext(const Text& text, const HeaderReader& on_header);  ///< And Life 1.05.
Pattern parse_life106(const Text& text, const HeaderReader& on_header);

/// Takes from a comment line, which starts with `#` or `!`, whatever it says about the pattern.
void read_comment(const Text& text, std::string_view line, PatternHeader& header);

/// Two whole numbers with blanks or a comma between.
std::optional<FarPoint> read_pair(std::string_view text);

/// An empty pattern with room for these cells, if the limits allow.
Pattern blank_pattern(const Text& text, PatternHeader header, const Bounds& bounds, int highest_state);

/// Takes `length` cells of one state, from (x, y) rightwards. `place` is where the text says so.
using RunSink = std::function<void(FarPoint start, std::int64_t length, int state, const char* place)>;

/// Makes a pattern from a format's cells. `scan` is called twice: to measure them before any memory is taken, and to
/// draw them.
Pattern draw_pattern(const Text& text, PatternHeader header, const HeaderReader& on_header,
                     const std::function<void(const RunSink&)>& scan);

}  // namespace warlife
