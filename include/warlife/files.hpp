#pragma once

// Reading and writing files; docs/formats.md describes each format. Bad input throws InputError, whose message names
// the file, the line and the cause. So does a file that cannot be created. A write that fails later throws RunError.
// Either way an old file stays as it was.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warlife/scenario.hpp"
#include "warlife/world.hpp"

namespace warlife {

/// The names of the built-in scenarios, the default first.
std::vector<std::string> builtin_scenarios();
Scenario builtin_scenario(std::string_view name);

/// How a pattern becomes a world. A scenario or a snapshot opens as it is.
struct LoadOptions {
  /// Replaces a pattern's own rule, which is then not read, so that the cells of an unsupported rule can be loaded.
  std::optional<Rule> pattern_rule;

  /// The world's size. A pattern that names no grid is then on a torus, unless `edges` says otherwise.
  std::optional<Size> size = {};

  std::optional<Edges> edges = {};
};

/// Opens a scenario, a pattern or a snapshot, told apart by content. `-` is standard input. If no such file exists, the
/// name is taken as a built-in scenario or an apgcode. It may also be a link, whose generation is then in the
/// scenario's `presentation`. Show the user the scenario's notes().
Scenario load_scenario(const std::filesystem::path& file, const LoadOptions& options = {});

struct SaveOptions {
  /// The cells that a pattern, an array or a picture covers; by default the world's extent. A snapshot is always whole.
  std::optional<Rect> region;

  /// Pixels to a cell: a whole number such as 8, or one over a whole number. 0 picks one that suits a screen.
  double zoom = 0;

  int frames_per_second = 25;  ///< From 1 to 60.

  /// The rule that a pattern names: the stem of a `.rule` file saved beside it. Empty makes one up.
  std::string golly_rule;

  /// Of pictures and animations. A view that shows the past knows only what a Recording has seen.
  View view = View::factions;
  Theme theme = Theme::night;
  bool legend = true;  ///< Whether a view other than `factions` has its legend below it.

  Presentation presentation = {};  ///< What a snapshot opens with in the viewer.
};

/// Writes the world in the format that the extension names.
void save(const World& world, const std::filesystem::path& file, const SaveOptions& options = {});

/// Throws now any InputError that save() would throw for a world of this size and these rules, so that a long run can
/// fail early. It does not look for ffmpeg.
void check_save(const std::filesystem::path& file, Size size, const RuleSet& rules, const SaveOptions& options = {},
                Edges edges = Edges::wrap);

/// Writes CSV: a row for each generation, and a column for each faction that ever took part. A later faction with an
/// earlier one's name is headed `Red (2)`.
void save_history(const History& history, const std::filesystem::path& file);

/// Whether the extension is that of a GIF or a video.
bool is_animation(const std::filesystem::path& file);

/// An animation, whose first frame is the world as it is now. The file appears only when finish() succeeds, after
/// which any call throws InputError. Video needs ffmpeg. A PNG keeps only the last frame, which can then show the past.
class Recording {
 public:
  Recording(const World& world, const std::filesystem::path& file, const SaveOptions& options = {});
  Recording(Recording&& other) noexcept;
  Recording& operator=(Recording&& other) noexcept;
  ~Recording();

  /// The region that is being recorded must still lie inside the world.
  void add_frame(const World& world);
  void finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warlife
