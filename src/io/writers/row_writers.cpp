// The formats that hold the cells row by row: RLE, plaintext and .npy.

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <functional>
#include <string>
#include <string_view>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "engine/engine.hpp"
#include "io/patterns/pattern.hpp"
#include "io/scenario/scenario_writer.hpp"
#include "io/writers/writers.hpp"
#include "warlife/patch.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// Turns cells into the body of an RLE, in lines of at most 70 characters.
class RunWriter {
 public:
  RunWriter(std::function<void(std::string_view)> output, bool two_states)
      : output_(std::move(output)), two_states_(two_states) {}

  /// Bands come from the top down; `origin` is the place of the pattern's first cell.
  void add_band(std::span<const Piece> pieces, Point origin);
  void finish();

 private:
  void add_run(Point start, int length, int state);
  void put(int count, char prefix, char letter);

  std::function<void(std::string_view)> output_;
  bool two_states_;
  Point at_;
  std::string line_;
};

std::string position_line(const Export& what, char mark) {
  const FarPoint corner = golly_place(what.world, what.region.corner());
  return fmt::format("{}CXRLE Pos={},{} Gen={}\n", mark, corner.x, corner.y, what.world.generation());
}

/// Writes a byte for each cell.
void write_bytes(const Export& what, OutputFile& output, char empty, char first_state, std::string_view row_end) {
  std::vector<std::uint8_t> states;
  std::string row;
  for_each_row_range(what.region, [&](Rect row_range) {
    states.resize(row_range.size().area());
    unpack_cells(what.world.read(row_range), states.data());
    for (auto first = states.begin(); first != states.end(); first += row_range.width) {
      row.resize(row_range.width);
      std::transform(first, first + row_range.width, row.begin(),
                     [=](int state) { return state == 0 ? empty : static_cast<char>(first_state + state - 1); });
      output.write(row += row_end);
    }
  });
}

/// Writes plaintext whose rows end at their last living cell. An empty row is one dot.
void write_short_rows(const Export& what, OutputFile& output) {
  int next = what.region.y;
  const auto skip_to = [&](int y) {
    for (; next < y; ++next) output.write(".\n");
  };
  for_each_occupied_band(WorldAccess::engine(what.world), what.region, [&](std::span<const Piece> pieces) {
    for (int y = 0; y < pieces.front().cells.size().height; ++y) {
      std::string row;
      for (const Piece& piece : pieces) {
        for_each_run(piece.cells, y, [&](int x, int length, int) {
          row.resize(piece.corner.x - what.region.x + x, '.');
          row.append(length, 'O');
        });
      }
      if (row.empty()) continue;
      skip_to(pieces.front().corner.y + y);
      output.write(row += '\n');
      ++next;
    }
  });
  skip_to(what.region.bottom());
}

}  // namespace

void RunWriter::add_band(std::span<const Piece> pieces, Point origin) {
  for (int y = 0; y < pieces.front().cells.size().height; ++y) {
    for (const Piece& piece : pieces) {
      for_each_run(piece.cells, y, [&](int x, int length, int state) {
        add_run({piece.corner.x + x - origin.x, piece.corner.y + y - origin.y}, length, state);
      });
    }
  }
}

void RunWriter::add_run(Point start, int length, int state) {
  if (start.y > at_.y) {
    put(start.y - at_.y, 0, '$');
    at_ = {0, start.y};
  }
  if (start.x > at_.x) put(start.x - at_.x, 0, two_states_ ? 'b' : '.');
  put(length, state > 24 ? 'p' : 0, two_states_ ? 'o' : static_cast<char>('A' + (state - 1) % 24));
  at_.x = start.x + length;
}

void RunWriter::finish() {
  put(1, 0, '!');
  output_(line_ + '\n');
}

void RunWriter::put(int count, char prefix, char letter) {
  std::array<char, 16> item{};
  char* end = count > 1 ? std::to_chars(item.data(), item.data() + item.size() - 2, count).ptr : item.data();
  if (prefix != 0) *end++ = prefix;
  *end++ = letter;
  if (line_.size() + (end - item.data()) > 70) {
    output_(line_ += '\n');
    line_.clear();
  }
  line_.append(item.data(), end);
}

std::string runs_text(const SparsePatch& cells, bool two_states) {
  std::string text;
  RunWriter writer([&](std::string_view line) { text += line; }, two_states);
  for_each_band(
      occupied_plots(cells), Rect::of(cells.size()), [&](Rect part) { return cells.read(part); },
      [&](std::span<const Piece> pieces) { writer.add_band(pieces, {}); });
  writer.finish();
  return text;
}

FarPoint golly_place(const World& world, Point cell) {
  return {world.centre().x + cell.x - world.size().width / 2, world.centre().y + cell.y - world.size().height / 2};
}

std::string golly_rule_and_grid(const Export& what) {
  const World& world = what.world;
  if (world.edges() == Edges::unbounded || what.region != Rect::of(world.size())) return what.rule_name;
  return fmt::format("{}:{}{},{}", what.rule_name, world.edges() == Edges::wrap ? 'T' : 'P', world.size().width,
                     world.size().height);
}

std::string own_comments(const Export& what, std::string_view mark) {
  std::string notes = fmt::format("{}Written by {}\n", mark, provenance(what.world));
  const std::string text = fmt::format("# rule {}\n{}", what.rule_name, scenario_text(what.world, what.world.rules()));
  for (std::string_view rest = text; !rest.empty();)
    notes += fmt::format("{}{}{}\n", mark, own_comment_mark, take_line(rest));
  return notes;
}

void write_rle(const Export& what, OutputFile& output) {
  output.write(position_line(what, '#') + own_comments(what, "#C "));
  output.write(
      fmt::format("x = {}, y = {}, rule = {}\n", what.region.width, what.region.height, golly_rule_and_grid(what)));
  RunWriter writer([&](std::string_view line) { output.write(line); }, what.world.rules().highest_state() == 1);
  for_each_occupied_band(WorldAccess::engine(what.world), what.region,
                         [&](std::span<const Piece> pieces) { writer.add_band(pieces, what.region.corner()); });
  writer.finish();
}

std::string plaintext_comments(const Export& what) {
  return fmt::format("!Rule: {}\n!Box: {},{}\n", golly_rule_and_grid(what), what.region.width, what.region.height) +
         position_line(what, '!') + own_comments(what, "!");
}

void write_plaintext(const Export& what, OutputFile& output) {
  output.write(plaintext_comments(what));
  constexpr std::int64_t most_in_whole_rows = 4096 * 4096;
  if (what.region.size().area() > most_in_whole_rows) return write_short_rows(what, output);
  write_bytes(what, output, '.', 'O', "\n");
}

void write_npy(const Export& what, OutputFile& output) {
  std::string header = fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}), }}",
                                   what.region.height, what.region.width);
  header.resize(npy_header_bytes - 11, ' ');  // less the ten bytes before it, and its line's end
  output.write(std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + '\n');
  write_bytes(what, output, 0, 1, "");
}

}  // namespace warlife
