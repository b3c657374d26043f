#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "viewer/model/sim/pacer.hpp"
#include "viewer/model/sim/report.hpp"
#include "viewer/model/sim/timeline.hpp"

namespace warlife::viewer {

/// From this many generations a second, an unbounded world jumps if it must.
inline constexpr double least_jumping_speed = 1e4;

/// Steps a world at the chosen speed. It is paused, running, or heading for a generation. work() does the stepping, a
/// fraction of a second at a time, and returns early when an order arrives.
class Driver {
 public:
  struct Callbacks {
    std::function<void()> report;  ///< Called every slice.
    std::function<bool()> has_orders;
    std::function<bool()> records;
    std::function<bool()> follows;
    std::function<void()> add_frame;
  };

  explicit Driver(Callbacks callbacks) : callbacks_(std::move(callbacks)) {}

  /// Turns to another world, which runs if the last one did.
  void take_over(Timeline& timeline);
  void apply_request(const Request& request);
  void describe(Report& report) const;

  void run();
  void pause();
  void halt();                                    ///< Like pause(), but never steps further.
  void set_speed(double generations_per_second);  ///< 0 is unlimited.

  /// With `runs_on`, the world does not pause at the end.
  void fast_forward(std::int64_t generations, bool runs_on = false);

  /// The action may halt the world, which then goes on as it was.
  void interrupt(const std::function<void()>& action);

  /// Steps for a while, if steps are due. Returns how soon to call again; nothing while the world is paused.
  std::optional<Seconds> work();

  [[nodiscard]] bool is_moving() const { return running_ || fast_forward_; }

  [[nodiscard]] bool is_fast_forwarding() const { return fast_forward_.has_value(); }

  /// Whether the chosen speed takes less than half of the time.
  [[nodiscard]] bool has_time_to_spare() const { return running_ && speed_ != 0 && measured_rate_ > 2 * speed_; }

  /// Whether a B0 rule would make the picture flash, so that only even generations should be shown.
  [[nodiscard]] bool flickers() const;

  /// Whether the world is moving, and too large to count for every map.
  [[nodiscard]] bool shows_previews() const;

  /// For the next map. From close by it may be ahead of a slow world, and then takes a Lens.
  std::int64_t generation_to_show(Seconds frame);

  /// Call for each map. shown() is never behind the world.
  void show(std::int64_t of_map) { lead_ = of_map > generation() ? of_map : 0; }
  [[nodiscard]] std::int64_t shown() const { return running_ ? std::max(lead_, generation()) : generation(); }

  /// Brings the world to what is shown. Call before each order, so that it applies to what the user has seen.
  void catch_up();

 private:
  [[nodiscard]] Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] const World& world() const { return timeline().world(); }
  [[nodiscard]] std::int64_t generation() const { return world().generation(); }
  [[nodiscard]] bool jumps() const;
  [[nodiscard]] bool lags() const;
  [[nodiscard]] bool looks_ahead() const;
  [[nodiscard]] std::int64_t generations_per_advance() const;
  void advance(std::int64_t generations);
  Seconds keep_to_speed(std::int64_t most);

  Callbacks callbacks_;
  Timeline* timeline_ = nullptr;
  int map_scale_ = 1;
  bool reduce_flicker_ = true;

  bool running_ = false;
  std::optional<GenerationRange> fast_forward_;  ///< From where it began to where it ends.
  bool runs_on_ = false;                         ///< After the fast-forward.
  double speed_ = 0;
  Clock::time_point due_;        ///< When the next generation is due, at a limited speed.
  double measured_rate_ = 0;     ///< Generations a second during the last advance(),
  bool measured_jumps_ = false;  ///< and whether that jumped.
  int late_advances_ = 0;        ///< In a row.

  Pacer pacer_;
  bool is_paced_ = false;        ///< Whether the world has run on since the pacer started.
  std::int64_t last_depth_ = 0;  ///< The deepest pass that the last advance() allowed.
  std::int64_t lead_ = 0;
};

}  // namespace warlife::viewer
