#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

#include "io/media/painter.hpp"
#include "viewer/model/sim/timeline.hpp"
#include "warlife/files.hpp"

namespace warlife::viewer {

/// A world to open.
struct Opening {
  std::string name;
  Scenario scenario;

  /// The arguments of `warlife view` that give this world; none if it was made in the viewer.
  std::vector<std::string> words;

  bool keeps_camera = false;  ///< Whether it is to be seen as the world before it was.
};

/// The Opening for a scenario that was loaded from `file`, which is a path, a built-in name or `-`.
Opening opening_of(const std::string& file, Scenario scenario);

enum class Saving {
  scenario,  ///< The rules and the cells as they are now.
  recipe,    ///< See Timeline::recipe().
  replay,    ///< The start, and everything that was done since.
  world,     ///< Whatever the file's extension says: a snapshot, a pattern, a picture or a chart.
  history,   ///< CSV.
  page,      ///< HTML that plays the war.
};

/// An open world: its timeline, its name, and which of its edits have been saved.
class Document {
 public:
  Document(Opening opening, const EngineOptions& options, std::int64_t undo_budget);

  /// Differs from that of every other document.
  [[nodiscard]] int serial() const { return serial_; }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool keeps_camera() const { return keeps_camera_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  Timeline& timeline() { return timeline_; }

  /// Those that the world has gone back from count too.
  [[nodiscard]] bool has_unsaved_edits() const { return saved_edit_ != furthest_edit(); }
  void mark_unsaved() { saved_edit_.reset(); }

  /// A file that holds the whole world, and that saving may replace without asking.
  struct Home {
    Saving what = Saving::world;
    std::filesystem::path file;
  };

  /// The last such file that was saved, or else the snapshot that was opened. An opened scenario or pattern is none,
  /// since its comments would be lost; nor is a recipe, once cells have been edited.
  [[nodiscard]] std::optional<Home> home() const;

  /// A picture has the painter's past.
  void save(Saving what, const std::filesystem::path& file, const SaveOptions& options = {},
            const Painter& painter = {});

  /// Call when a file has been overwritten. If it held this world, it no longer does.
  void forget(const std::filesystem::path& file);

  /// A copy of the world at another size, with the cells centred. Cells that do not fit are left out.
  [[nodiscard]] Opening resized(Size size, Edges edges) const;

  /// A new war at generation 0, with the rules, the walls and the coming events of this one.
  [[nodiscard]] Opening randomised(const Fill& fill, std::uint64_t seed, Size size, Edges edges) const;

  struct Command {
    std::string text;
    std::string file;  ///< The file that the command opens; empty if it needs none.
  };

  /// A shell command that shows this moment. If no file holds the edits so far, a replay is first saved in `folder`.
  Command command(Point at, double zoom, const std::filesystem::path& folder);

 private:
  /// Arguments of `warlife view` that reproduce this world at any generation from `generation` on, for as long as the
  /// journal's last edit is `edit`.
  struct Source {
    std::vector<std::string> words;
    int edit = -1;
    std::int64_t generation = 0;
  };

  [[nodiscard]] int last_edit() const { return timeline_.journal().last_edit(timeline_.now().entry); }
  [[nodiscard]] int furthest_edit() const { return timeline_.journal().last_edit(timeline_.furthest().entry); }
  [[nodiscard]] std::string replay_text() const;
  void save_scenario(const std::filesystem::path& file, const Presentation& presentation) const;

  static inline std::atomic<int> documents_made_ = 0;

  int serial_ = ++documents_made_;
  std::string name_;
  bool keeps_camera_;
  Source source_;
  std::optional<Home> home_;
  Timeline timeline_;
  std::optional<int> saved_edit_ = -1;  ///< What furthest_edit() was at the last save; nothing after mark_unsaved().
};

}  // namespace warlife::viewer
