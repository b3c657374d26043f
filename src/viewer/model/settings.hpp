#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/link.hpp"
#include "viewer/model/sim/timeline.hpp"
#include "warlife/geometry.hpp"

namespace warlife::viewer {

/// What turning the wheel or sliding on a trackpad does.
enum class Scrolling { automatic, zooms, pans };

inline constexpr const char* settings_file_name = "settings.json";
inline constexpr int most_undo_megabytes = 1'000'000;

/// What the viewer remembers from one start to the next.
struct Settings {
  Size window{1280, 800};  ///< At a display scale of 1.
  double interface_scale = 1;
  Theme theme = Theme::night;
  bool grid = true;
  bool minimap = true;
  bool chart = true;
  bool side_panel = true;
  bool inspector = true;
  bool announcements = true;
  bool reduce_flicker = true;
  Scrolling scrolling = Scrolling::automatic;
  int undo_megabytes = usual_undo_budget / 1'000'000;
  std::vector<std::string> recent;  ///< The newest first.
  std::string player;               ///< The address of the page that links open; empty for the installed one.

  /// The whole address; without a player, only its fragment.
  [[nodiscard]] std::string link_to(const Link& link) const;

  /// What the user should know if those links will not open for a friend.
  [[nodiscard]] std::optional<std::string> remark_on_links() const;

  /// Moves the file to the front of `recent`.
  void remember(const std::filesystem::path& file);

  bool operator==(const Settings&) const = default;
};

/// The defaults stand in for a missing file and for any unusable value. Throws InputError if the file is not JSON.
Settings load_settings(const std::filesystem::path& file);

/// Saves those that differ from `before`. The rest stay as the file has them, since another viewer may have changed
/// them.
void save_settings(const Settings& settings, const std::filesystem::path& file, const Settings& before = {});

}  // namespace warlife::viewer
