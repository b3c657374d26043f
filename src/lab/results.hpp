#pragma once

// What the runs of each kind of study give. It is the same on every engine.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "warlife/patch.hpp"

namespace warlife::lab {

class StagedStudy;
struct Setting;

/// To tell whether a world still changes, it is compared with itself this many generations earlier. The periods of
/// common oscillators divide this number, so they count as still.
inline constexpr int stillness_lag = 12;

/// The number of cells in which two patches of the same size differ.
std::uint64_t differences(const Patch& first, const Patch& second);

enum class Finish {
  lively,
  frozen,   ///< Two or more factions live, but under 1% of their cells differ from stillness_lag generations before.
  extinct,  ///< The last two generations are empty; one is not enough under B0.
};

std::string_view to_string(Finish finish);

/// What decides a game: the share of the cells, the share of the ground, or the territory that has changed hands.
enum class Score { cells, ground, conquest };

/// A front stands if it has moved by no more than a square, or by no more than this many cells a generation.
inline constexpr double most_still_speed = 1.0 / 64;

/// Whether its games have the room and the time to tell a front that stands from one that moves.
bool can_show_truce(const Setting& setting);

/// How a game of a tournament ended. Factions count from 0.
struct GameResult {
  struct Side {
    double cells = 0;  ///< The mean population over the scored generations.

    /// In the last generation. A faction that has any also keeps those of its first squares that nobody now holds.
    double ground = 0;

    double net_taken =
        0;  ///< The squares that it has taken, less those that it has lost, as a fraction of all. Only reported.

    /// Its squares at the start and at the end. An empty square stays with whoever held it last, unless that faction
    /// has died out.
    double first_held = 0;
    double held = 0;

    double advance = 0;  ///< The cells by which its fronts must have moved, on average, to make that difference.

    /// The generation from which on it has no cells; -1 if it lives.
    std::int64_t extinction = -1;

    bool operator==(const Side&) const = default;
  };

  std::vector<Side> sides;  ///< Of each faction.
  Finish finish = Finish::lively;

  /// Whether, in the last quarter, some faction gained more ground than flickering fronts would explain.
  bool is_moving = false;

  std::int64_t generations = 0;  ///< Those that were played, which `play_on` may have made more than the setting's.

  int mover = -1;  ///< Of a game that is moving: the faction that gained the most.

  /// A checkpoint may lack the squares held, the advances, extinctions and the mover; or even all but the finish and
  /// the cells.
  bool has_holdings = false;
  [[nodiscard]] bool has_ground() const { return generations != 0; }

  [[nodiscard]] std::int64_t length(const Setting& setting) const;

  [[nodiscard]] double amount(int faction, Score score) const;

  /// The faction's fraction of all factions' amounts. If there is nothing, all shares are equal.
  [[nodiscard]] double share(int faction, Score score) const;

  /// The faction that has conquered the most; nothing if all fronts have stood, and several factions or none live.
  [[nodiscard]] std::optional<int> conqueror() const;

  bool operator==(const GameResult&) const = default;
};

/// How one soup ended under one rule. All but the last two are from 0 to 1, and cells are counted as a share of the
/// world.
struct Traits {
  double density = 0;
  double activity = 0;  ///< The cells that changed in the last step.
  double entropy = 0;
  double damage = 0;       ///< The cells that end up different if the middle cell starts flipped.
  double turnover = 0;     ///< The cells that differ from stillness_lag generations before.
  double settle_time = 0;  ///< The first generation of the cycle that the whole world ends in.
  double period = 0;       ///< That cycle's length; 0 if the world has not repeated.

  bool operator==(const Traits&) const = default;
};

struct FrontResult {
  double speed = 0;  ///< The cells a generation by which the first faction advances.

  bool operator==(const FrontResult&) const = default;
};

struct DropletResult {
  bool has_grown = false;

  bool operator==(const DropletResult&) const = default;
};

/// How good a war is to watch. Each part is from 0 to 1, and 0 if the war has the fault that it guards against.
struct Liveliness {
  double contest = 1;  ///< The weakest faction keeps a fair share.
  double order = 0;    ///< Factions form regions or waves, rather than noise.
  double motion = 0;   ///< Those regions move over tens of generations.
  double calm = 1;     ///< They neither flash from one generation to the next, nor are a flood or a desert.

  [[nodiscard]] double score() const { return contest * order * motion * calm; }
  bool operator==(const Liveliness&) const = default;
};

/// What kind of war it is, however good.
struct Manner {
  double density = 0;
  double grain = 0;     ///< The cells from one front to the next, along a row or a column.
  double pace = 0;      ///< The share of the world that changes hands in 48 generations, beyond flickering.
  double symmetry = 0;  ///< 1 if every two factions take as much from each other, and 0 if all takings go one way.

  /// The share of the world that one faction takes from another in stillness_lag generations, by taker and then giver.
  std::vector<double> takings = {};

  bool operator==(const Manner&) const = default;
};

/// How a search's candidate did, on average over the seeds. A war has liveliness, and a strong rule has speeds.
struct Merit {
  std::vector<double> speeds;  ///< Of its front against each opponent.
  Liveliness liveliness{0, 0, 0, 0};
  double score = 0;    ///< The least of the speeds, or else the mean score of the wars.
  Manner manner = {};  ///< Only if the search keeps kinds.

  bool operator==(const Merit&) const = default;
};

struct RunResult {
  using Fields = std::variant<std::monostate, GameResult, Traits, FrontResult, DropletResult, Merit>;

  Fields fields;
  std::string thumbnail = {};  ///< See ThumbnailFormat. Empty if the run has none.

  [[nodiscard]] bool is_done() const { return fields.index() != 0; }

  template <class Kind>
  [[nodiscard]] const Kind& as() const {
    return std::get<Kind>(fields);
  }

  bool operator==(const RunResult&) const = default;
};

using RunResults = std::vector<RunResult>;

/// The results of a chunk whose first run is `first`.
struct Finished {
  std::int64_t first = 0;
  RunResults results;
};

/// Packs a chunk's results for a checkpoint or for another rank: the first run's number, and then for each run how many
/// numbers it has, the length of its thumbnail, the numbers as doubles, and the thumbnail.
std::string to_bytes(const Finished& finished);

/// Runs that the study does not have come back as not done.
Finished finished_from(std::string_view bytes, const StagedStudy& study);

/// The layout of a thumbnail: a run in a few bytes, for the HTML report to draw. First come `samples` populations,
/// evenly spaced from the first generation to the last, with a byte for each faction. Then comes the cells of the last
/// generation, as planes of bits in reading order. The more runs a study has, the smaller its thumbnails are.
struct ThumbnailFormat {
  /// `runs` is the number of runs in one trial. If `cropped`, a thumbnail shows the world's top left corner; otherwise
  /// it samples the whole world, one cell in every `scale` along each axis.
  ThumbnailFormat(const Setting& setting, int factions, std::int64_t runs, int most_trials, bool cropped);

  Size pixels;
  int scale = 1;  ///< Cells from one pixel to the next.
  int planes = 1;
  int samples = 0;
  int trials = 1;  ///< Only this many of the first trials have thumbnails.
  std::int64_t generations;
  std::int64_t area;

  [[nodiscard]] std::int64_t sampled_generation(int sample) const { return generations * sample / (samples - 1); }

  /// Appends the populations once for each sample that falls on this generation. Generations must come in order.
  void add_populations(std::string& thumbnail, std::int64_t generation,
                       std::span<const std::uint64_t> populations) const;

  void add_cells(std::string& thumbnail, const Patch& cells) const;
};

}  // namespace warlife::lab
