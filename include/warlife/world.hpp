#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "warlife/engines.hpp"
#include "warlife/history.hpp"
#include "warlife/scenario.hpp"
#include "warlife/summary.hpp"

namespace warlife {

/// A running war: cells on an engine, the rules, and the history. Every engine gives the same cells and history.
/// Use a world from one thread at a time. Bad arguments throw InputError and change nothing; a failing device
/// throws RunError. A GL context of the caller's own, from EGL or GLX, is current again when a call returns.
class World {
 public:
  /// The scenario is not needed afterwards. Events of its first generation have happened when this returns.
  explicit World(const Scenario& scenario, const EngineOptions& options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// A world of its own with the same cells, rules, history and events to come, on the same kind of engine.
  [[nodiscard]] World copy() const;

  [[nodiscard]] Size size() const;
  [[nodiscard]] Edges edges() const;
  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] FarPoint centre() const;  ///< As in the scenario.

  /// The smallest rectangle that holds Rect::of(size()) and the living cells. Only an unbounded world's can be larger.
  [[nodiscard]] Rect extent() const;

  /// What these three return is valid until the next call that is not const.
  [[nodiscard]] const RuleSet& rules() const;
  [[nodiscard]] const History& history() const;
  [[nodiscard]] std::span<const Event> events() const;  ///< Still to come; advance() applies each in its generation.

  /// The generation that read() and summarise() show.
  [[nodiscard]] std::int64_t generation() const;

  /// The engine in use, never `automatic`, and what it runs on. With `automatic`, advance() may move to a faster one.
  [[nodiscard]] EngineKind engine() const;
  [[nodiscard]] std::string device() const;

  /// Why `automatic` has fallen back to `cpu` on a machine with a GPU; otherwise empty. The fallback can happen in any
  /// call that is not const, when a shader, its check or the GPU's memory fails. The cells and the history are kept.
  [[nodiscard]] std::string fallback_reason() const;

  /// Compiles the kernels that are worth their cost over this many generations, so that advance() need not. Optional.
  void prepare(std::int64_t generations);

  /// Steps that many generations, or until `keep_going` returns false. `keep_going` is called about every 20 ms, even
  /// inside one generation of a huge world. It may use the const members, though the history may be a little behind.
  /// A world that outgrows the memory or its range throws InputError, and stays whole at its last generation.
  void advance(std::int64_t generations, const std::function<bool()>& keep_going = {});

  /// As advance(), but the `hash` engine leaves generations out, of the work and of the history. A regular pattern then
  /// goes through billions of them in a moment. `automatic` takes that engine for an unbounded world while it is the
  /// faster. On any other engine this is advance().
  void jump(std::int64_t generations, const std::function<bool()>& keep_going = {});

  /// Takes effect from the next step. Pass an edited copy of rules(): factions are matched by id, and the cells of
  /// a removed one become empty. An unbounded world refuses B0 and spontaneous births.
  void set_rules(const RuleSet& edited);

  /// Replaces every cell. Outside the frame of an unbounded world they become empty.
  void fill(const Fill& fill, std::uint64_t seed);

  /// Replaces the cells under the patch, which must lie inside the world, or the range of an unbounded one.
  void write(Point corner, const Patch& cells);

  /// Applies an event now, whatever its generation.
  void apply(const Event& event);

  /// Replaces the events to come. They must be in order of generation, and none before the world's.
  void schedule(std::vector<Event> events);

  /// Starts again from a scenario, reusing the world's memory and kernels where they suit. If the scenario is a
  /// snapshot that turns out to be damaged, the old cells are then lost.
  void restart(const Scenario& scenario);

  /// The rectangle must lie where write() allows.
  [[nodiscard]] Patch read(Rect rect) const;

  /// One pixel for each `scale` by `scale` cells, with `scale` from 1 to max_scale.
  [[nodiscard]] Summary summarise(Rect rect, int scale) const;

  /// 16 hexadecimal digits that depend on the size of the extent and the cells in it, and on nothing else. Its time
  /// follows the extent's width times the rows with living cells, which after a long jump can be beyond any wait.
  [[nodiscard]] std::string digest() const;

 private:
  friend struct WorldAccess;
  struct State;

  World();

  std::unique_ptr<State> state_;
};

}  // namespace warlife
