#pragma once

#include <functional>
#include <future>
#include <random>
#include <tuple>

#include "duel/computer.hpp"
#include "duel/record.hpp"

namespace warlife::viewer {

/// The computer's level, or nothing for a person.
using Player = std::optional<duel::Level>;

/// The computer for the name of a level, and otherwise a person.
Player player_named(std::string_view name);

struct MatchStart {
  duel::Record record;
  std::array<Player, 2> players = {std::nullopt, duel::Level::medium};  ///< White and Black in the first game.
  std::uint64_t seed = std::random_device()();
  bool is_unsaved = false;  ///< Whether the record's plays are in no file.

  /// A record does not say who played it, so a person who faces the computer takes the colour that is on turn.
  void give_turn_to_person();
};

/// A friend is a person at this screen.
MatchStart match_of(const Link& link);

/// A person against the gentle level, on terms that suit a first game.
MatchStart newcomer_match();

/// Games of the duel between two players, who swap colours after each. The computer thinks on a thread of its own.
class Match {
 public:
  /// The field at one point of the game.
  struct Frame {
    duel::Cells cells;
    Rect field;
    int generation = 0;
    duel::Play play;  ///< The play that led to this frame, if one did.
  };

  /// `wake` is called from the computer's thread when it has finished thinking, so that update() should be called.
  Match(const MatchStart& start, std::function<void()> wake);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;
  ~Match() { stop_thinking(); }

  [[nodiscard]] const duel::Game& game() const { return game_; }
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] duel::Record record() const;

  /// Whether a person has played in this game since it was opened or last saved.
  [[nodiscard]] bool has_unsaved_plays() const { return can_take_back() && plays_ != saved_plays_; }

  /// What starts this game again where it is, with the same players.
  [[nodiscard]] MatchStart restarted() const {
    return {record(), {players_[seat_of(duel::white)], players_[seat_of(duel::black)]}, seed_};
  }

  void save(const std::filesystem::path& file);

  /// Which player, 0 or 1, has this colour now. Player 0 is White in the first game.
  [[nodiscard]] int seat_of(duel::Side side) const { return (side + games_) % 2; }
  [[nodiscard]] const std::array<Player, 2>& players() const { return players_; }
  [[nodiscard]] int game_number() const { return games_ + 1; }
  [[nodiscard]] int total(int seat) const;

  [[nodiscard]] bool is_persons_turn() const { return game_.turn() && is_person(*game_.turn()); }

  [[nodiscard]] duel::Play last_play() const { return plays_.empty() ? std::nullopt : plays_.back(); }

  /// Who made the last play, if it was a pass.
  [[nodiscard]] std::optional<duel::Side> last_pass() const;

  /// Whether a person has yet to pick the phase of a cycle.
  [[nodiscard]] bool awaits_phase() const;
  [[nodiscard]] bool is_scored() const { return game_.outcome() && !awaits_phase(); }

  /// The field in a phase of the cycle that ended the game.
  [[nodiscard]] const Frame& phase(int number) const;

  /// Collects the computer's plays, or starts it thinking. Returns whether proceed() has something to do.
  bool update();

  /// Steps the field once, or makes one of the computer's plays.
  void proceed();

  /// Makes a person's play. Throws InputError if it is illegal.
  void play(const duel::Play& play);
  void pick_phase(int number);

  [[nodiscard]] bool can_take_back() const;

  /// Goes back to just before a person's last decision.
  void take_back();

  void ask_for_hint();
  [[nodiscard]] bool is_thinking() const { return search_.valid(); }

  /// What duel::advise() gives for the rest of the turn; empty if nobody has asked.
  [[nodiscard]] std::vector<duel::Play> hint() const { return is_persons_turn() ? plan_ : std::vector<duel::Play>(); }

  /// Why the hint is good.
  [[nodiscard]] const std::string& hint_reason() const { return hint_reason_; }

  /// Asks for a hint, which update() then follows, for the rest of a person's starting cells.
  void place_for_person();

  /// How many generations after this one the players next move; 1 in a static game.
  [[nodiscard]] int generations_to_move(int generation) const;

  /// What the cells of a frame have become by then, if nobody plays.
  duel::Cells preview(duel::Cells cells, const Frame& frame);

  void next_game();

 private:
  [[nodiscard]] bool is_person(duel::Side side) const { return !players_.at(seat_of(side)); }
  void restart(const duel::Record& record);
  void make(const duel::Play& play);
  void step();
  void think();
  void stop_thinking();

  std::array<Player, 2> players_;
  std::uint64_t seed_;
  std::function<void()> wake_;
  int games_ = 0;                ///< How many games are over.
  std::array<int, 2> totals_{};  ///< Each player's points from those games.

  duel::Game game_;
  std::vector<duel::Play> plays_;
  std::vector<duel::Play> saved_plays_;
  std::vector<duel::Side> sides_;  ///< Who made each play.
  std::optional<int> phase_;
  std::vector<Frame> frames_;
  std::tuple<duel::Shape, Rect, Rect, int> previewed_;  ///< What the last preview() was of.
  duel::Cells preview_;

  std::vector<duel::Play> plan_;  ///< The computer's next plays, or a hint, for the side on turn.
  std::string hint_reason_;
  bool follows_hint_ = false;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> search_is_done_ = false;
  std::future<std::pair<std::vector<duel::Play>, std::string>> search_;  ///< Gives a plan, and for a person its reason.
};

}  // namespace warlife::viewer
