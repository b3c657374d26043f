#pragma once

// The reader of each pattern format, and what they share. Text comes to them without markup, its lines ended by \n.
// Where a reader takes a `part`, that is the text from where its format starts.

#include "io/patterns/pattern.hpp"

namespace warlife {

/// Takes out what forums, mail, web pages and source code put around a pattern: tags, code fences, entities, escaped
/// line ends, the `>` of quoting, marks or numbers before each line of RLE, and spaces other than ASCII's. Lines keep
/// their numbers unless a tag divides one.
void remove_markup(std::string& text);

inline constexpr std::string_view npy_signature = "\x93NUMPY";
inline constexpr std::string_view png_signature = "\x89PNG";

/// Where RLE starts amid other text: at its header, or else at its cells.
std::optional<std::size_t> find_rle(std::string_view text);
Pattern parse_rle(const Text& text, std::size_t start, const HeaderReader& on_header);

Pattern parse_macrocell(const Text& text, std::string_view part, const HeaderReader& on_header);
Pattern parse_mcell(const Text& text, std::string_view part, const HeaderReader& on_header);

/// Life 1.05 and 1.06, and XLife's files, which mix the two.
Pattern parse_life105(const Text& text, std::string_view part, const HeaderReader& on_header);
bool has_life105_blocks(std::string_view text);

bool is_dblife(std::string_view text);
Pattern parse_dblife(const Text& text, const HeaderReader& on_header);

std::optional<std::string_view> find_apgcode(std::string_view text);
Pattern parse_apgcode(const Text& text, std::string_view code, const HeaderReader& on_header);

/// Rows of symbols or of numbers; plaintext is one kind.
Pattern parse_grid(const Text& text, const HeaderReader& on_header);

Pattern parse_npy(const Text& file, const HeaderReader& on_header);
Pattern parse_png(const Text& file, const HeaderReader& on_header);

/// Takes from a comment line, which starts with `#` or `!`, whatever it says about the pattern.
void read_comment(const Text& text, std::string_view line, PatternHeader& header);

/// Two whole numbers with blanks or a comma between.
std::optional<FarPoint> read_pair(std::string_view text);

/// The state that a number in an array stands for. Throws InputError unless it is whole, and from 0 to 255.
int state_from(double number);

/// Takes `length` cells of one state, from (x, y) rightwards. `place` is where the text says so, or null.
using RunSink = std::function<void(FarPoint start, std::int64_t length, int state, const char* place)>;

/// Makes a pattern from a format's cells. `scan` is called twice: to measure them before any memory is taken, and to
/// draw them.
Pattern draw_pattern(const Text& text, PatternHeader header, const HeaderReader& on_header,
                     const std::function<void(const RunSink&)>& scan);

/// Hands the sink the runs of an array in which `state_at(x, y)` gives each cell.
template <class StateAt>
void scan_array(Size size, StateAt state_at, const RunSink& sink) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0, start = 0, state = 0; x <= size.width; ++x) {
      const int next = x < size.width ? state_at(x, y) : 0;
      if (next == state) continue;
      if (state != 0) sink({start, y}, x - start, state, nullptr);
      start = x;
      state = next;
    }
  }
}

}  // namespace warlife
