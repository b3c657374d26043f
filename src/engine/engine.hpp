#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "warlife/fill.hpp"
#include "warlife/patch.hpp"
#include "warlife/rules.hpp"
#include "warlife/summary.hpp"

namespace warlife {

/// All that decides a step, apart from the cells.
struct WorldState {
  Size size;
  Edges edges = Edges::wrap;
  std::uint64_t seed = 1;
  std::int64_t generation = 0;
  RuleSet rules;
};

/// Holds a world's cells, which start empty, and steps them. Arguments have been checked by the caller: rectangles
/// lie inside the world and states name factions.
class Engine {
 public:
  /// Gets the populations of the generations that have become known since its last call: whole rows, perhaps none.
  /// It may use the engine's const members, must not throw, and returns whether to go on.
  using SliceHandler = std::function<bool(std::span<const std::uint64_t> populations)>;

  explicit Engine(WorldState state) : state_(std::move(state)) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Its generation is the last complete one, which is what read() and summarise() show.
  [[nodiscard]] const WorldState& state() const { return state_; }

  [[nodiscard]] virtual std::string device() const = 0;

  /// The new rules need the same number of planes, and no cell is in a state that they lack.
  virtual void set_rules(const RuleSet& rules) { state_.rules = rules; }

  /// Goes on from another generation, with another seed. Every cell is then written anew.
  void set_clock(std::int64_t generation, std::uint64_t seed) {
    state_.generation = generation;
    state_.seed = seed;
  }

  /// Compiles whatever pays for itself over this many generations.
  virtual void prepare(std::int64_t /*generations*/) {}

  /// Works in slices, even inside one generation, and calls the handler after each. If it says stop, unfinished
  /// work is dropped. On return the device is idle, and the handler has had every generation that was made.
  virtual void advance(std::int64_t generations, const SliceHandler& on_slice) = 0;

  virtual void fill(const Fill& fill, std::uint64_t seed) = 0;
  virtual void write(Point corner, const Patch& cells) = 0;
  [[nodiscard]] virtual Patch read(Rect rect) const = 0;
  [[nodiscard]] virtual Summary summarise(Rect rect, int scale) const = 0;

  /// Counts the cells as they are now.
  [[nodiscard]] std::vector<std::uint64_t> count(Rect rect) const;
  [[nodiscard]] std::vector<std::uint64_t> count() const { return count(Rect::of(state_.size)); }

  /// Advances without a break and returns all the rows of populations.
  std::vector<std::uint64_t> step(std::int64_t generations);

 protected:
  void count_generations(int generations) { state_.generation += generations; }

  /// A summary of the right size, all zero.
  [[nodiscard]] Summary blank_summary(Rect rect, int scale) const;

 private:
  WorldState state_;
};

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

}  // namespace warlife
