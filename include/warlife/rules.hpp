#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "warlife/error.hpp"

namespace warlife {

/// The most factions; and also the most states, since each fading stage takes the room of a faction.
inline constexpr int max_factions = 31;

/// The longest odds of a spontaneous birth: 1 in 10^15.
inline constexpr std::uint64_t max_odds = 1'000'000'000'000'000;

/// A birth set and a survival set. Bit n of each stands for a count of n, from 0 to 8. The default is B3/S23.
struct Rule {
  std::uint16_t birth = 0b1000;
  std::uint16_t survival = 0b1100;

  /// Hensel's letters, for counts that are not in the sets above and match only in some shapes. Bits 0 to 48 stand for
  /// 1c, 1e, 2a, 2c and so on to 7e, by count and then by alphabet. No count may have all of its letters here.
  std::uint64_t birth_letters = 0;
  std::uint64_t survival_letters = 0;

  /// As in Golly's Generations: a cell that does not survive fades through `states` - 2 stages before it is empty.
  int states = 2;

  bool is_wall = false;  ///< True of wall_rule alone.

  [[nodiscard]] constexpr bool has_letters() const { return (birth_letters | survival_letters) != 0; }
  [[nodiscard]] constexpr int stages() const { return states - 2; }

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the generated comparisons for a pointer
  auto operator<=>(const Rule&) const = default;
};

/// Terrain: its cells never change, it is never born, and it weighs 0 unless a one-way weight names it.
inline constexpr Rule wall_rule{0, 0x1ff, 0, 0, 2, true};

/// Reads `B3/S23`, `B3S23`, `S23/B3`, `23/3`, `B3`, `B2-a/S12`, `B2/S345/C4`, `345/2/4`, `g4b2s345`, `wall`, or a name
/// such as `HighLife`, in any letter case.
/// Throws InputError, naming the kind of rule where it is one that warlife does not simulate.
Rule parse_rule(std::string_view text);

/// `B.../S...` with ascending digits and any letters as Golly spells them, then `/C` and the states if it fades; or
/// `wall`.
std::string to_string(Rule rule);

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

struct Faction {
  std::string name;
  Rule rule;
  Colour colour;
  std::uint64_t spontaneous = 0;  ///< The X of a chance of 1 in X, up to max_odds; 0 is off.

  bool operator==(const Faction&) const = default;
};

/// Identifies a faction for as long as it exists. Its number, by contrast, falls when an earlier faction is removed.
enum class FactionId : std::uint32_t {};

enum class Relation : std::uint8_t { neutral, ally, enemy };

/// What happens in an empty cell when several factions qualify for a birth and tie for the greatest support.
enum class Ties {
  none,      ///< No normal birth.
  majority,  ///< The tied faction with the most own neighbours, if there is just one.
};

/// What a state stands for. Stage 0 is alive, and fading cells count from 1. An empty cell has faction 0.
struct CellKind {
  int faction = 0;
  int stage = 0;

  bool operator==(const CellKind&) const = default;
};

/// Factions and their diplomacy. Factions are numbered from 1. An empty cell's state is 0 and a living cell's is its
/// faction's number; then come the first faction's fading stages, the second's, and so on.
/// A number that names no faction throws std::out_of_range.
class RuleSet {
 public:
  /// Adds a faction with a colour of its own, neutral to all, and returns its number.
  /// Throws InputError if the name is empty or taken, or there are max_factions already.
  int add(std::string name, Rule rule = {});

  /// Removes a faction; those after it move down by one.
  void remove(int number);

  [[nodiscard]] int size() const { return static_cast<int>(factions_.size()); }
  [[nodiscard]] std::span<const Faction> factions() const { return factions_; }
  [[nodiscard]] const Faction& faction(int number) const { return factions_.at(number - 1); }
  Faction& faction(int number) { return factions_.at(number - 1); }
  [[nodiscard]] FactionId id(int number) const { return ids_.at(number - 1); }

  /// The number of states that are not empty: size(), unless factions fade.
  [[nodiscard]] int highest_state() const;

  /// Throws std::out_of_range past highest_state().
  [[nodiscard]] CellKind kind_of(int state) const;

  /// 0 for a stage past the faction's last.
  [[nodiscard]] int state_of(CellKind kind) const;

  /// The number of the faction with exactly this name, or with this id.
  [[nodiscard]] std::optional<int> find(std::string_view name) const;
  [[nodiscard]] std::optional<int> find(FactionId id) const;

  /// A faction is its own ally.
  [[nodiscard]] Relation relation(int first, int second) const;

  /// Sets the relation in both directions. Throws InputError if the two are the same faction.
  void set_relation(int first, int second, Relation relation);

  /// What a cell of faction `to` adds to the count of faction `from`: its one-way weight, or else the diplomacy's.
  /// Walls take no part in diplomacy, and count nobody else.
  [[nodiscard]] double weight(int from, int to) const;

  [[nodiscard]] std::optional<double> one_way_weight(int from, int to) const;
  [[nodiscard]] bool has_one_way_weights() const;

  /// Gives a one-way weight, which outlasts changes of the relation, or with none takes it away. Throws InputError if
  /// the two are the same faction, or the weight is not a multiple of 0.5 from -2 to 2.
  void set_weight(int from, int to, std::optional<double> weight);

  [[nodiscard]] Ties ties() const { return ties_; }
  void set_ties(Ties ties) { ties_ = ties; }

  /// Whether any faction has a spontaneous chance.
  [[nodiscard]] bool has_chance() const;

  /// Throws InputError unless a world can run these rules.
  void validate() const;

  /// Sentences on what is legal but probably not meant, such as allies that can never be born. Their wording may
  /// change.
  [[nodiscard]] std::vector<std::string> warnings() const;

  bool operator==(const RuleSet&) const = default;

 private:
  friend struct Access;

  std::vector<Faction> factions_;
  std::vector<FactionId> ids_;
  std::vector<std::vector<Relation>> relations_;
  std::vector<std::vector<std::optional<std::int8_t>>> one_way_halves_;
  Ties ties_ = Ties::none;
  std::uint32_t next_id_ = 1;
};

}  // namespace warlife
