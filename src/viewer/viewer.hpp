#pragma once

#include <optional>

#include "viewer/model/controller.hpp"
#include "viewer/model/match.hpp"

namespace warlife::viewer {

struct ViewerOptions {
  EngineOptions engine;
  FirstLook look;
  std::optional<Size> window;                     ///< In place of the saved size.
  std::optional<MatchStart> duel = std::nullopt;  ///< To start with, while the world waits.
};

/// How smoothly it went.
struct Statistics {
  double running_seconds = 0;  ///< From the world's first step, while it ran. The next three are of that time.
  std::int64_t frames = 0;
  std::int64_t pictures = 0;
  double cells = 0;
  double slowest_answer = 0;  ///< Seconds from a key or the pointer to the end of the frame that took it in.
};

/// Shows the world in a window until that is closed. Throws RunError if there can be no window, and whatever stops
/// the first world from being made.
Statistics view(Opening opening, const ViewerOptions& options);

}  // namespace warlife::viewer
