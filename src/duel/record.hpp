#pragma once

#include <filesystem>

#include "duel/game.hpp"
#include "io/link.hpp"

namespace warlife::duel {

/// A game as its players' decisions.
struct Record {
  Terms terms;
  std::vector<Play> plays;   ///< One for each turn so far: every cell placed, every move, every pass.
  bool is_finished = false;  ///< Whether all further turns are passes; otherwise they are still to be played.
  std::optional<int> phase;  ///< The scored phase of a final cycle, if a person picked it.

  bool operator==(const Record&) const = default;
};

/// The game after the last play, or at its end if the record is finished. Throws InputError for an illegal play.
Game replay(const Record& record);

/// How the game ends if all further turns are passes. Throws InputError, naming the record, if cells are yet to place.
Outcome judge(Record record, std::string_view name);

/// Reads and checks a record, from a file or a link. The message of an InputError names the line and the move.
Record load_record(const std::filesystem::path& file);
Record parse_record(std::string_view text, std::string_view name);
Record record_of(const Link& link);

std::string record_text(const Record& record);
void save_record(const Record& record, const std::filesystem::path& file);

}  // namespace warlife::duel
