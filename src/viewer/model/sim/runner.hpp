#pragma once

#include <functional>
#include <future>
#include <memory>

#include "viewer/model/edit/tools.hpp"
#include "viewer/model/sim/document.hpp"
#include "viewer/model/sim/driver.hpp"
#include "viewer/model/sim/report.hpp"
#include "viewer/model/watch/action_finder.hpp"
#include "world/identify/identity.hpp"

namespace warlife::viewer {

/// Carries out the user's commands. Only the simulation's thread uses it.
class Runner {
 public:
  /// How the Runner reaches the Simulation that owns it.
  struct Callbacks {
    /// Sends the window a report if one is due, or in any case with `at_once`. Called every slice while there is work.
    std::function<void(bool at_once)> report;

    std::function<bool()> has_orders;       ///< Whether an order is waiting, so that stepping should stop.
    std::function<bool()> is_cancelled;     ///< Whether the user has cancelled the current order.
    std::function<void(std::string)> tell;  ///< Shows the user a notice.
  };

  Runner(EngineOptions options, Callbacks callbacks) : options_(std::move(options)), callbacks_(std::move(callbacks)) {}

  /// Null until a world has been opened.
  [[nodiscard]] Document* document() const { return document_.get(); }
  [[nodiscard]] Timeline& timeline() const { return document_->timeline(); }
  [[nodiscard]] const World& world() const { return timeline().world(); }
  [[nodiscard]] int world_number() const { return world_number_; }

  /// Changes whenever the cells or the rules do, other than by stepping.
  [[nodiscard]] int revision() const { return revision_; }

  /// Whether the world is replaying towards a moment, as for an undo. The states on the way are not shown.
  [[nodiscard]] bool is_seeking() const { return seeking_; }

  /// The commands that only start and stop the world are its own.
  [[nodiscard]] Driver& driver() { return driver_; }
  [[nodiscard]] const Driver& driver() const { return driver_; }

  /// Fills in the report, apart from its pictures.
  void describe(Report& report) const;

  /// Replaces the world by the one that `make` gives, showing `task` meanwhile. If this throws, the old world stays.
  void open(const std::string& task, const std::function<Opening()>& make);

  /// Replays an earlier viewer's journal on the world that has just been opened. See Timeline::recover().
  void recover(Journal journal, Timeline::Position position);

  /// These replace the world. The old one is kept for undo(), unless it is too large for the undo budget.
  void replace_world(const std::string& step, const std::string& task, const std::function<Opening()>& make);
  void resize(Size size, Edges edges);
  void randomise(const Fill& fill, std::uint64_t seed);

  void save(Saving what, const std::filesystem::path& file, const SaveOptions& options);

  /// Of the map. It is here so that a saved picture can have the same past.
  Painter& painter() { return painter_; }

  void set_undo_budget(std::int64_t bytes);
  void apply_request(const Request& request);

  void step();

  /// Steps without pictures, and pauses. Returns how long that took, less the compiling.
  Seconds step_to(std::int64_t target);

  void edit(Edit edit);

  /// Whether the world has gone with its device, and another engine can replay it.
  [[nodiscard]] bool is_lost() const;

  /// Replays a lost world, or takes back what there is of a change that has failed halfway, if one has.
  void repair();

  void undo();
  void redo();
  void step_back();
  void reset(bool keep_rules);

  /// Goes back, or forwards again. Past the furthest generation so far, it is a fast-forward.
  void go_to(std::int64_t target);

  /// Searches briefly for a lively war, with a progress bar. Nothing if that is cancelled.
  std::optional<Opening> find_surprise(std::uint64_t seed);

  /// What the objects in a selection are, or else all the living cells. Nothing if it is cancelled.
  std::optional<Identity> identify(std::optional<Rect> selection);

  [[nodiscard]] std::optional<ActionFinder::Find> find_action() { return action_finder_.next(world()); }
  void follow(std::optional<Follower> follower);

  /// Where the followed thing is. Once it is gone, the user is told and nothing is followed.
  std::optional<Place> locate_followed();

  /// Runs the action, while the window shows `name` as the task in progress.
  void run_task(std::string name, const std::function<void()>& action);

  /// While it records, the world runs no faster than the frames can be made.
  void start_recording(const std::filesystem::path& file, const SaveOptions& options);
  void finish_recording();

 private:
  struct ActiveRecording {
    std::filesystem::path file;
    Recording animation;
    int frames = 1;
  };

  /// A world that undo() or redo() goes to, by the step that replaced one world with another.
  struct OtherWorld {
    std::unique_ptr<Document> document;
    std::string step;
    int steps_committed = 0;  ///< A step can be redone only while the present world has no new undo step.
  };

  /// Returns the old one. A recording is finished, unless the new world has the same size and edges.
  std::unique_ptr<Document> switch_to(std::unique_ptr<Document> other);
  void close(std::unique_ptr<Document> document);
  void close(std::vector<OtherWorld>& worlds);
  void go_between_worlds(std::vector<OtherWorld>& from, std::vector<OtherWorld>& to);
  [[nodiscard]] bool can_undo_replacing() const { return timeline().undo_name().empty() && !earlier_worlds_.empty(); }
  [[nodiscard]] bool can_redo_replacing() const {
    return timeline().redo_name().empty() && !later_worlds_.empty() &&
           later_worlds_.back().steps_committed == timeline().steps_committed();
  }

  [[nodiscard]] std::int64_t generation() const { return world().generation(); }

  /// Pauses the world, and runs the action as a task with a progress bar, which `on_progress_` moves. With `seeks`, no
  /// pictures are made meanwhile.
  void run_cancellable(std::string name, bool seeks, const std::function<void()>& action);
  bool show_progress(double done);

  void add_frame();

  EngineOptions options_;
  Callbacks callbacks_;
  std::unique_ptr<Document> document_;
  std::vector<OtherWorld> earlier_worlds_;
  std::vector<OtherWorld> later_worlds_;
  std::vector<std::future<void>> closing_documents_;  ///< Old worlds that other threads are destroying.
  int world_number_ = 0;
  int revision_ = 0;
  std::int64_t undo_budget_ = usual_undo_budget;

  bool stroke_erases_ = false;  ///< Whether the stroke under way began on a cell of its own faction.
  Painter painter_;
  ActionFinder action_finder_;
  std::optional<Follower> follower_;

  std::optional<Task> task_;
  Timeline::ProgressCallback on_progress_ = std::bind_front(&Runner::show_progress, this);
  bool seeking_ = false;
  std::optional<ActiveRecording> recording_;
  Driver driver_{{[this] { callbacks_.report(false); }, callbacks_.has_orders,
                  [this] { return recording_.has_value(); }, [this] { return follower_.has_value(); },
                  [this] { add_frame(); }}};
};

}  // namespace warlife::viewer
