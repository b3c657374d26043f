#pragma once

#include <array>
#include <map>

#include "viewer/model/camera.hpp"
#include "viewer/model/settings.hpp"
#include "viewer/model/sim/simulation.hpp"

namespace warlife::viewer {

/// The speeds that can be chosen, in generations a second; 0 is unlimited. Those after it jump, and only an unbounded
/// world has them.
inline constexpr std::array<double, 18> speeds = {1,    2,    5, 10,  20,  30,  60,  120, 250,
                                                  1000, 5000, 0, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
inline constexpr int full_speed = 11;
static_assert(speeds[full_speed] == 0 && speeds[full_speed + 1] == least_jumping_speed);

constexpr int speed_count(Edges edges) { return edges == Edges::unbounded ? int{speeds.size()} : full_speed + 1; }

/// The least zoom at which the pointer picks out one cell.
inline constexpr double inspecting_zoom = 4;

/// The window's side of the viewer, apart from drawing: the last report, the camera, the tools, and every command that
/// the user can give. Only close() waits for the simulation.
class Controller {
 public:
  /// Unsaved work and changed settings are kept in `config_folder`, unless that is empty.
  Controller(const EngineOptions& options, Settings saved, const std::function<void()>& wake,
             const std::filesystem::path& config_folder = {});

  Settings settings;
  Camera camera;
  Tools tools;
  View view = View::factions;
  Request::ChartView chart_view;
  std::optional<Point> hovered;  ///< The cell under the pointer, unwrapped.
  std::optional<Notice> notice;
  Clock::time_point notice_time;
  std::optional<Identity> identity;  ///< The answer of identify(), until the user closes it.

  /// Takes in what the simulation has sent. Returns whether there was anything.
  bool receive();

  /// Waits for the last orders and any recording, and throws if one of them fails. Unsaved work is left for the next
  /// viewer, unless the user `discards` it.
  void close(bool discards = true);

  /// These write in the background, and only what has changed since the last call.
  void keep_settings(const Settings& lasting);
  void keep_duel(const Match& match);

  /// Why unsaved work is not being kept, if it is not.
  [[nodiscard]] std::optional<std::string> autosave_problem() const;

  /// The unsaved work of viewers that have ended.
  [[nodiscard]] std::vector<Leftover> leftovers() const;
  void recover(const Leftover& leftover);

  /// The duel to start. Throws InputError.
  MatchStart recover_duel(const Leftover& leftover);

  /// Tells the simulation what is to be shown.
  void send(double frame_seconds);

  [[nodiscard]] const Report& report() const { return *report_; }
  [[nodiscard]] bool has_world() const { return report_->world_number != 0; }
  [[nodiscard]] std::uint64_t orders_given() const { return orders_given_; }
  [[nodiscard]] bool is_waiting() const { return report_->orders_done < orders_given_; }

  // These already include the effect of orders that the report does not show yet.
  [[nodiscard]] const RuleSet& rules() const { return rules_; }
  [[nodiscard]] bool is_running() const { return running_; }
  [[nodiscard]] bool has_unsaved_edits() const {
    return report_->has_unsaved_edits || report_->orders_done < last_edit_order_;
  }

  /// The faction that is edited, placed and stamped.
  [[nodiscard]] int faction() const { return rules_.find(faction_id_).value_or(1); }
  void choose_faction(int number) { faction_id_ = rules_.id(number); }

  /// In the chosen theme.
  [[nodiscard]] Colour colour(const RuleSet& rules, int state) const;
  [[nodiscard]] Colour colour(int state) const { return colour(rules_, state); }

  /// The pinned cell, or else the one under the pointer if cells are large enough to tell apart.
  [[nodiscard]] std::optional<Point> inspected() const;

  /// A folded side panel unfolds for what the user has asked to be told. Folding it drops that.
  [[nodiscard]] bool has_side_panel() const {
    return settings.side_panel || identity || tools.pinned() || tools.tool() == Tool::inspect;
  }
  void toggle_side_panel();

  /// Shows the user a notice.
  void tell(std::string text, bool is_error = false);

  /// Shows the first few notes in one notice.
  void tell_notes(const std::vector<std::string>& notes);

  /// Runs the action, and shows any InputError or RunError as a notice. Returns whether it succeeded.
  bool attempt(const std::function<void()>& action);

  /// With `until`, the world is fast-forwarded to that generation and paused. Otherwise it goes on to the generation
  /// of its link, if it has one and that is not far.
  void open(const std::string& task, std::function<Opening()> make, std::optional<std::int64_t> until = {});

  /// The generation of a link that was too far to go to unasked, until the world has been there.
  [[nodiscard]] std::optional<std::int64_t> far_generation() const {
    return far_world_ == report_->world_number && far_generation_ > report_->generation ? far_generation_
                                                                                        : std::nullopt;
  }

  void open_file(const std::string& file);
  void open_text(std::string text);  ///< What the clipboard holds.
  void open_surprise(std::uint64_t seed);
  void resize(Size size, Edges edges);

  /// Fills the selection at random. Without one, or if it is the whole world, this starts a new war.
  void randomise(const Fill& fill, std::uint64_t seed);

  /// Makes the factions hunt in a ring, all with the `rule` if there is one. With a `seed` they start a new war, which
  /// runs.
  void make_ring(std::optional<Rule> rule, std::optional<std::uint64_t> seed = {});

  /// Whether the world is a new war of the user's, which its recipe gives exactly.
  [[nodiscard]] bool suggests_recipe() const {
    return report_->has_unsaved_edits && report_->recipe == Recipe::whole && !report_->is_edited &&
           report_->orders_done >= last_edit_order_;
  }

  /// The file that saving may replace without asking.
  [[nodiscard]] std::optional<Document::Home> home() const;

  /// `then` runs if the file was written, and nothing has been edited meanwhile. The camera is saved too.
  void save(Saving what, const std::filesystem::path& file, SaveOptions options = {},
            const std::function<void()>& then = {});
  void start_recording(const std::filesystem::path& file, const SaveOptions& options);
  void finish_recording();

  /// Options that save the cells on the screen as a picture of at most `longest_side` pixels. If the view crosses a
  /// seam, they cover its largest part.
  [[nodiscard]] SaveOptions view_options(int longest_side) const;

  using TextSink = std::function<void(const std::string&)>;
  void copy_command(const TextSink& sink);
  void copy_link(const TextSink& sink);
  void copy_selection(const TextSink& sink, bool cut);
  void lift_selection();

  /// Turns or flips the selection where it is.
  void turn_selection(Symmetry symmetry);

  /// Whether the last thing that the user did was to turn the selection, so that take_back_turns() applies.
  [[nodiscard]] bool has_just_turned() const {
    return unturned_ && last_turn_order_ == orders_given_ && tools.selection() == turned_;
  }
  void take_back_turns();

  /// Finds out what the selection is, or else the whole pattern.
  void identify();

  void set_running(bool running);
  [[nodiscard]] int speed() const { return speed_; }  ///< An index into `speeds`.
  void set_speed(int index);
  void step();
  void step_back();
  void fast_forward(std::int64_t generations);
  void go_to_generation(std::int64_t generation);
  void cancel();
  void reset(bool keep_rules);
  void undo();
  void redo();
  void set_undo_megabytes(int megabytes);

  /// Sends the edit, if there is one. Throws InputError at once for a change of the rules that cannot be made.
  void edit(std::optional<Edit> edit);

  /// An event that names the chosen faction, for the caller to fill in.
  [[nodiscard]] Event faction_event() const;

  /// In a soup the new faction gets colonies, where the camera sees them.
  void add_faction();

  /// What the brush sets: the chosen faction, or with the Wall tool a wall, which the first stroke may have to add.
  [[nodiscard]] int brush_faction() const;

  /// Whether the user has placed cells in any world so far.
  [[nodiscard]] bool has_placed() const { return has_placed_; }

  /// Fits the camera to the living cells, as the last overview shows them.
  void fit_pattern();

  /// Takes the camera to the next busy front.
  void find_action();

  /// The camera follows a spaceship or a front, until the user moves it. See Follower.
  void follow();
  void stop_following();
  [[nodiscard]] bool is_following() const { return is_following_; }

  /// Whether the whole extent is on the screen.
  [[nodiscard]] bool sees_everything() const;

  /// The pace and the camera that a link to this moment has. A camera that the user has not moved is left out, so that
  /// the war suits another's screen.
  [[nodiscard]] Presentation linked_presentation() const;

  /// For what a window does with the Runner that is no command above.
  void order_always(Simulation::Order action);

 private:
  /// The action is skipped if no world is open.
  void order(Simulation::Order action);
  /// The action is refused if another world has been opened by the time that it is carried out.
  void order_this_world(Simulation::Order action);
  void order_repeatable(Simulation::Order action);
  void undo_or_redo(void (Runner::*action)());
  [[nodiscard]] Presentation presentation() const;
  bool tell_of_failed_writes();
  void show_new_world(const Report& before);
  void announce(const Report& before);

  std::shared_ptr<const Report> report_ = std::make_shared<const Report>();
  std::uint64_t orders_given_ = 0;
  std::uint64_t last_edit_order_ = 0;  ///< The number of the last order that edits the world.
  RuleSet rules_;
  bool running_ = false;
  int speed_ = full_speed;
  int users_speed_ = speed_;  ///< The last that was not a scenario's own.
  FactionId faction_id_{};
  std::map<int, Camera> earlier_cameras_;  ///< By document, for undoing the replacing of a world.
  Moment lifted_at_;
  bool is_following_ = false;
  std::optional<Rect> unturned_;  ///< The selection before and after the last turns.
  Rect turned_;
  std::uint64_t last_turn_order_ = 0;

  /// Where the selection lay before and after an undo step of turns, by the moments at its two ends.
  struct Turn {
    std::array<Moment, 2> moments;
    std::array<Rect, 2> selections;
  };
  std::vector<Turn> turns_;
  bool has_placed_ = false;
  std::optional<std::int64_t> far_generation_;
  int far_world_ = 0;  ///< The number of the world that it is of.

  std::filesystem::path config_folder_;
  Settings kept_settings_;     ///< The last that were given to the writer.
  Settings written_settings_;  ///< The writer's thread has these.
  bool told_autosave_problem_ = false;
  bool told_settings_problem_ = false;
  BackgroundWriter settings_writer_;
  Autosave duel_autosave_;
  Autosave world_autosave_;
  Simulation simulation_;
};

}  // namespace warlife::viewer
