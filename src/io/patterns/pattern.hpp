#pragma once

// What the pattern formats have in common.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/input_file.hpp"
#include "warlife/sparse_patch.hpp"

namespace warlife {

/// Farther than any world, and small enough that sums of such numbers cannot overflow.
inline constexpr std::int64_t farthest = std::int64_t{1} << 50;

/// The rectangle around some cells, from `low` up to `high`.
struct Bounds {
  FarPoint low{farthest, farthest};
  FarPoint high{-farthest, -farthest};

  [[nodiscard]] bool empty() const { return low.x >= high.x; }
  [[nodiscard]] FarPoint size() const { return {high.x - low.x, high.y - low.y}; }
  void include(FarPoint from, FarPoint to);
};

/// What a pattern file says apart from its cells.
struct PatternHeader {
  std::string rule;        ///< As written, with any topology; empty if there is none.
  std::string rule_place;  ///< "file:line".
  std::int64_t generation = 0;
  std::optional<FarPoint> box;       ///< The size that the file claims.
  std::optional<FarPoint> position;  ///< Golly's coordinates for the file's own (0, 0).
  std::optional<Bounds> board;       ///< All the cells of a typed grid or an array, which can be a whole world.
  bool is_list = false;              ///< Whether the file gives each cell's coordinates.
  std::string title;                 ///< The name that the file gives the pattern.
  std::string comments;              ///< Those for people to read, line by line.
  std::string own_comments;          ///< The comments that warlife wrote, without own_comment_mark.
  bool states_are_factions = false;  ///< As in an array; in Golly's formats they may be ages or marks.
  std::vector<std::string> notes;    ///< For the user: what the reader has left out or had to guess.

  /// The rule without its topology.
  [[nodiscard]] std::string_view rule_name() const;

  /// Keeps a line of the comments, unless they are already long. LifeViewer's commands are left out.
  void add_comment(std::string_view line);

  /// The title, and the comments on the lines after it.
  [[nodiscard]] std::string description() const;

  /// The scenario in warlife's own comments. Those start with a line that repeats the rule's name. If the header's rule
  /// no longer matches that line, somebody has edited it, and the result is empty.
  [[nodiscard]] std::string_view own_scenario() const;
};

/// Starts each of warlife's own comments.
inline constexpr std::string_view own_comment_mark = "warlife: ";

struct Pattern {
  PatternHeader header;
  SparsePatch cells;  ///< The smallest rectangle around the living cells.
  FarPoint offset;    ///< Of that rectangle, from the file's own (0, 0).
};

/// What a file's state, from 1 to 255, becomes in the world. It throws InputError for a state that has no meaning.
using StateMap = std::function<int(int state)>;

/// Sees the header before any cell is read, and may refuse the file by throwing InputError.
using HeaderReader = std::function<StateMap(const PatternHeader& header)>;

/// State k stays state k, whatever the rule.
StateMap states_as_written(const PatternHeader& header);

/// Whether the rule is one such as LifeHistory or B36/S23Super, in which only the odd states are alive.
bool has_marked_states(const PatternHeader& header);

/// The rule's name without the suffix that marks states.
std::string_view unmarked_rule_name(const PatternHeader& header);

/// Reads any pattern format, told apart by content. Throws InputError.
Pattern parse_pattern(Text text, const HeaderReader& on_header);

/// Whether a word is one of Catagolue's codes, such as `xq4_153`.
bool is_apgcode(std::string_view word);

}  // namespace warlife
