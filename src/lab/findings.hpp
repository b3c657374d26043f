#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>

#include "lab/rule_list.hpp"
#include "lab/studies/invasion.hpp"
#include "lab/studies/search.hpp"
#include "lab/studies/survey.hpp"
#include "lab/studies/tournament.hpp"

namespace warlife::lab {

using Json = nlohmann::ordered_json;

/// Receives a table one row at a time. The rows are JSON objects that all have the same keys.
using RowSink = std::function<void(const Json& row)>;

/// What a finished study shows, in each form that it is written in. Nothing here depends on the engine or the clock.
/// The study and its results must outlive it.
class Findings {
 public:
  virtual ~Findings() = default;

  [[nodiscard]] virtual Json json() const = 0;

  /// A row for each rule or faction, in each setting.
  virtual void list_results(const RowSink& sink) const = 0;

  /// A row for each game or soup, with the command that shows it.
  virtual void list_runs(const RowSink& sink) const = 0;

  /// The data of the HTML report. Its `kind` names the script in src/lab/page that draws it.
  [[nodiscard]] virtual Json page_data() const = 0;

  /// The scenario at that place of a search's ranking, counted from 0. Other studies have none.
  [[nodiscard]] virtual std::string scenario_text(std::size_t /*rank*/) const { return {}; }
};

struct Scoring {
  double margin = 0.05;  ///< By cells or ground, a game is a draw if each side's share is within this of a half.
  bool omit_frozen = false;
  Score score = Score::cells;  ///< tournament_plan() has the defaults that users get.

  /// Whether the game is left out of the ratings and the chances to win. A conquest never is.
  [[nodiscard]] bool omits(const GameResult& game) const {
    return omit_frozen && game.finish == Finish::frozen && !game.conqueror();
  }

  /// Whether a result from a checkpoint has all that this scoring needs.
  [[nodiscard]] bool can_score(const GameResult& game) const {
    if (score == Score::conquest || omit_frozen) return game.has_holdings;
    return score == Score::cells || game.has_ground();
  }
};

std::unique_ptr<Findings> findings_of(const RoundRobin& study, const RunResults& results, Scoring scoring,
                                      const RuleNames& names = {});
std::unique_ptr<Findings> findings_of(const RepeatedWar& study, const RunResults& results, Scoring scoring,
                                      const RuleNames& names = {});
std::unique_ptr<Findings> findings_of(const Survey& study, const RunResults& results);
std::unique_ptr<Findings> findings_of(const Invasion& study, const RunResults& results, const RuleNames& names = {});
std::unique_ptr<Findings> findings_of(const Search& search, const RunResults& results);

/// Throws InputError if save_findings() could not write this file, so that a study can fail before it starts.
void check_findings_file(const std::filesystem::path& file);

/// By extension: `.csv`, `.json`, or `.html` for a page that needs no other file.
void save_findings(const Findings& findings, const std::filesystem::path& file);

void save_json(const Json& value, const std::filesystem::path& file);

/// Writes as CSV the rows that `list` gives its sink. The first row's keys are the header.
void save_rows(const std::function<void(const RowSink&)>& list, const std::filesystem::path& file);

double rounded(double value, int decimals = 6);

Json merged(Json first, const Json& second);

/// A table's row: `own` without its `late` keys, then `middle`, and then those.
Json row_of(Json own, const Json& middle, std::initializer_list<const char*> late);

std::string_view to_string(Score score);

/// A faction's generation of extinction; null if it lives, or if a checkpoint does not say.
Json extinction_of(const GameResult& game, int faction);

/// A checkpoint may say that a game is moving, but not whose way.
bool knows_movers(std::span<const RunResult> games);

/// For a sentence: the first few items, such as "a, b and c", and then how many more there are.
std::string in_words(std::vector<std::string> items, std::string_view last_joint = " and ",
                     std::string_view joint = ", ");

/// A round percentage that never rounds to certainty, such as "over 99%".
std::string chance_text(double chance);

Json describe(const Setting& setting);
Json describe(const Seeds& seeds);

/// A search's candidate and its measures.
Json describe(const RuleSet& rules, const Merit& merit, const std::vector<Rule>& opponents);

/// What the HTML report needs to draw one setting's runs: the viewer's options, the thumbnail format, and each run's
/// thumbnail in base 64. A run without a thumbnail gets an empty string.
Json describe_runs(const Setting& setting, const ThumbnailFormat& format, std::span<const RunResult> results);

/// The options of `warlife tournament` that give this schedule and scoring.
std::string options_of(const Schedule& schedule, Scoring scoring);

}  // namespace warlife::lab
