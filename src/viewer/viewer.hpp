#pragma once

#include <optional>

#include "viewer/model/controller.hpp"
#include "viewer/model/match.hpp"

namespace warlife::viewer {

struct ViewerOptions {
  EngineOptions engine;
  std::optional<std::int64_t> until;              ///< A generation to fast-forward to, and pause at.
  std::optional<Size> window;                     ///< In place of the saved size.
  std::optional<MatchStart> duel = std::nullopt;  ///< A duel to start in, instead of showing the world.
  std::optional<Theme> theme = std::nullopt;      ///< In place of the saved one.

  /// Asked a few times a second. Once it is true the window closes without a question, and leaves any unsaved work for
  /// the next viewer.
  std::function<bool()> was_interrupted = [] { return false; };
};

/// How smoothly the viewer ran.
struct Statistics {
  double running_seconds = 0;  ///< How long the world was running. The next three are counted in that time.
  std::int64_t frames = 0;
  std::int64_t pictures = 0;
  double cells = 0;
  double slowest_answer = 0;  ///< Seconds from a key or the pointer to the end of the frame that took it in.
};

/// Shows the world in a window until that is closed. Throws RunError if there can be no window, and whatever stops
/// the first world from being made.
Statistics view(Opening opening, const ViewerOptions& options);

}  // namespace warlife::viewer
