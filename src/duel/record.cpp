#include "duel/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/link.hpp"
#include "io/output_file.hpp"
#include "io/scenario/toml_value.hpp"
#include "io/values.hpp"

namespace warlife::duel {
namespace {

constexpr std::size_t most_record_bytes = 4 << 20;

auto whole_number(int least, int most) {
  return [=](std::string_view text) { return static_cast<int>(parse_whole(text, least, most)); };
}

Point read_cell(const TomlValue& value) {
  const std::vector<TomlValue> parts = value.items();
  if (parts.size() != 2) value.fail("expected a cell, such as [4, 3]");
  const auto signed_number = [](std::string_view text) {
    const bool is_negative = text.starts_with('-');
    const auto size = static_cast<int>(
        std::min<std::uint64_t>(max_side, parse_whole(text.substr(is_negative ? 1 : 0), 0, UINT64_MAX)));
    return is_negative ? -size : size;  // clamped to max_side, which is still off any field
  };
  return {parts[0].as(signed_number), parts[1].as(signed_number)};
}

Terms read_terms(const TomlValue& root) {
  Terms terms;
  terms.side = root.get("side", whole_number(2, max_starting_side)).value_or(9);
  terms.autosize = root.get("autosize", parse_switch).value_or(true);
  terms.max_side = root.get("max_side", whole_number(2, max_field_side));
  terms.interval = root.get("interval", whole_number(1, max_interval)).value_or(0);
  const TomlValue whites = root.require("white", "white = [[4, 3], [5, 4], [3, 5], [4, 5], [5, 5]]");
  terms.cells = root.get("cells", whole_number(3, max_side)).value_or(static_cast<int>(whites.items().size()));
  (terms.cells < 3 || terms.cells > max_cells ? whites : root).blame([&] { terms.validate(); });
  return terms;
}

/// Plays a record's entries as it reads them, so that it can name the one that is illegal.
class Reader {
 public:
  /// A game that is longer than `most_generations` is refused.
  Reader(const TomlValue& root, std::optional<int> most_generations)
      : record_{read_terms(root), {}, false, {}}, game_(record_.terms), most_generations_(most_generations) {
    const bool unfinished = root.get("unfinished", parse_switch).value_or(false);
    place(*root.find("white"), white, unfinished && !root.find("black"));
    if (const auto blacks = root.find("black")) place(*blacks, black, unfinished);
    if (const auto moves = root.find("move")) {
      for (int number = 1; const TomlValue& table : moves->items()) move(table, number++);
    }
    record_.is_finished = !unfinished && game_.cells_to_place() == 0;
    while (most_generations && record_.is_finished && !game_.outcome()) game_.turn() ? game_.go_on() : step();
    if (const auto phase = root.find("phase")) {
      if (!record_.is_finished) phase->fail("the game is not finished");
      record_.phase = phase->as(whole_number(1, max_side)) - 1;
      phase->blame([&] { replay(record_); });
    }
  }

  [[nodiscard]] const Record& record() const { return record_; }

 private:
  void play(const Play& play) {
    game_.play(play);
    record_.plays.push_back(play);
  }

  void step() {
    if (game_.generation() == most_generations_)
      throw InputError(fmt::format("too large: a duel in a link lasts at most {} generations", game_.generation()));
    game_.step();
  }

  void place(const TomlValue& list, Side side, bool may_be_short) {
    const std::vector<TomlValue> cells = list.items();
    const int due = record_.terms.cells_of(side);
    if (std::ssize(cells) > due || (std::ssize(cells) < due && !may_be_short))
      list.fail(fmt::format("wrong number of cells: {} places {}, not {}", to_string(side), due, cells.size()));
    for (int number = 1; const TomlValue& cell : cells) {
      const Point at = read_cell(cell);
      in_context(fmt::format("{}: {}'s cell {}", cell.place(), to_string(side), number++), [&] { play(at); });
    }
  }

  /// Passes and steps until it is this player's turn at this generation. Throws InputError if that turn never comes.
  void advance_to_turn(int generation, Side player) {
    const int interval = record_.terms.interval;
    if (game_.cells_to_place() > 0) throw InputError("not due: the cells are not all placed");
    if (interval == 0) throw InputError("not due: a game without an interval is static, and has no moves");
    if (generation == 0 || generation % interval != 0)
      throw InputError(fmt::format("not due: moves are made after every {} generations", interval));
    while (!game_.outcome() && (game_.generation() < generation || (game_.turn() == white && player == black)))
      game_.turn() ? play(std::nullopt) : step();
    if (game_.outcome())
      throw InputError(fmt::format("after the end: the game was over at generation {}", game_.generation()));
    if (game_.generation() != generation || game_.turn() != player)
      throw InputError("out of turn: moves come in order, one each, White and then Black");
  }

  void move(const TomlValue& table, int number) {
    table.allow_keys({"generation", "player", "add", "remove", "pass"});
    const int generation = table.require("generation", "generation = 3").as(whole_number(0, 1'000'000'000));
    const auto player = static_cast<Side>(table.require("player", "player = \"white\"").as([](std::string_view text) {
      return parse_word(text, {"white", "black"}, "player");
    }));
    const auto added = table.find("add");
    const auto removed = table.find("remove");
    const bool passes = table.get("pass", parse_switch).value_or(false);
    const Play cell = added || removed ? Play(read_cell(added ? *added : *removed)) : std::nullopt;
    in_context(
        fmt::format("{}: move {} ({} at generation {})", table.place(), number, to_string(player), generation), [&] {
          if (static_cast<int>(added.has_value()) + static_cast<int>(removed.has_value()) + static_cast<int>(passes) !=
              1)
            throw InputError("give one of add = [x, y], remove = [x, y] and pass = true");
          advance_to_turn(generation, player);
          if (!cell || !game_.field().contains({cell->x, cell->y, 1, 1})) return play(cell);
          const std::optional<Side> owner = game_.cells().at(*cell);
          if (added && owner)
            throw InputError(fmt::format("({}, {}) is occupied by {}", cell->x, cell->y, to_string(*owner)));
          if (removed && owner != other(player))
            throw InputError(
                fmt::format("({}, {}) has no cell of {}'s to remove", cell->x, cell->y, to_string(other(player))));
          play(cell);
        });
  }

  Record record_;
  Game game_;
  std::optional<int> most_generations_;
};

Record read_record(std::string_view text, std::string_view name, std::optional<int> most_generations) {
  if (text.size() > most_record_bytes) throw InputError(fmt::format("{}: too large: a record is at most 4 MiB", name));
  const toml::table document = TomlValue::parse(text, name);
  const TomlValue root(document, name);
  root.allow_keys(
      {"side", "autosize", "max_side", "interval", "cells", "white", "black", "move", "unfinished", "phase"});
  return Reader(root, most_generations).record();
}

}  // namespace

Game replay(const Record& record) {
  Game game(record.terms);
  for (const Play& play : record.plays) {
    while (!game.turn() && !game.outcome()) game.step();
    game.play(play);
  }
  while (record.is_finished && !game.outcome()) game.go_on();
  if (record.phase && game.outcome()) game.pick_phase(*record.phase);
  return game;
}

Record parse_record(std::string_view text, std::string_view name) { return read_record(text, name, std::nullopt); }

Outcome judge(Record record, std::string_view name) {
  if (const Game game = replay(record); game.cells_to_place() > 0) {
    throw InputError(fmt::format("{}: wrong number of cells: {} has {} more to place", name,
                                 to_string(game.turn().value_or(black)), game.cells_to_place()));
  }
  record.is_finished = true;
  return replay(record).outcome().value();
}

Record load_record(const std::filesystem::path& file) {
  if (is_link(file.string())) return record_of(parse_link(file.string()));
  const Text text = read_text(file);
  return parse_record(text.content, text.name);
}

Record record_of(const Link& link) {
  constexpr int most_generations = 5000;
  if (!link.is_duel()) throw InputError("the link holds a war, not a duel; `warlife view LINK` opens it");
  return read_record(unpacked_text(link), "the link", most_generations);
}

std::string record_text(const Record& record) {
  const Terms& terms = record.terms;
  std::array<std::vector<std::string>, 2> placed;
  std::string moves;
  Game game(terms);
  for (const Play& play : record.plays) {
    while (!game.turn() && !game.outcome()) game.step();
    const Side player = game.turn().value_or(white);
    const std::string cell = play ? fmt::format("[{}, {}]", play->x, play->y) : "";
    if (game.generation() == 0) {
      placed[player].push_back(cell);
    } else if (play || (!record.is_finished && &play == &record.plays.back())) {
      const std::string action = !play ? "pass = true" : (game.cells().at(*play) ? "remove = " : "add = ") + cell;
      moves += fmt::format("\n[[move]]\ngeneration = {}\nplayer = \"{}\"\n{}\n", game.generation(),
                           lower_case(to_string(player)), action);
    }
    game.play(play);
  }
  std::string text = fmt::format("side = {}\nautosize = {}\n", terms.side, terms.autosize);
  if (terms.max_side) text += fmt::format("max_side = {}\n", *terms.max_side);
  if (terms.interval != 0) text += fmt::format("interval = {}\n", terms.interval);
  if (!record.is_finished) text += fmt::format("unfinished = true\ncells = {}\n", terms.cells);
  if (record.phase) text += fmt::format("phase = {}\n", *record.phase + 1);
  text += fmt::format("white = [{}]\n", fmt::join(placed[white], ", "));
  if (!placed[black].empty()) text += fmt::format("black = [{}]\n", fmt::join(placed[black], ", "));
  return text + moves;
}

void save_record(const Record& record, const std::filesystem::path& file) {
  OutputFile output(file);
  output.write(record_text(record));
  output.commit();
}

}  // namespace warlife::duel
