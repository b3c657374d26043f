#pragma once

#include <string>
#include <string_view>

#include "viewer/model/controller.hpp"

namespace warlife::viewer {

/// The words for what each window does in its own way. These are the desktop's.
struct WindowWords {
  std::string_view new_war = "Ctrl+5";
  std::string_view randomise = "Edit > Randomise";
  std::string_view keeping = "To keep this war, choose File > Save the recipe.";
  std::string_view diplomacy =
      "Add a faction, or pause and drag from one faction's dot to another's to change who hunts whom.";
  std::string_view looking = "Scroll to zoom in, and point at a cell to learn why it lives or dies.";
  std::string_view inspecting = "Point at a cell, and the side panel tells why it lives or dies.";
  std::string_view running = "Press Enter to run, or Space for one step.";
  std::string_view patterns =
      "F fits the pattern to the map, T follows a spaceship, and Ctrl+I tells what the pattern is.";
};

/// One line on what to try next. It follows from the world and the tools as they are, so it never asks for what has
/// been done.
std::string advice_for(const Controller& controller, const WindowWords& words = {});

}  // namespace warlife::viewer
