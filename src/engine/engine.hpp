#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/cells/bands.hpp"
#include "core/cells/census.hpp"
#include "core/cells/rectangles.hpp"
#include "core/clock.hpp"
#include "engine/shades.hpp"
#include "warlife/error.hpp"
#include "warlife/event.hpp"
#include "warlife/fill.hpp"
#include "warlife/patch.hpp"
#include "warlife/rules.hpp"
#include "warlife/summary.hpp"

namespace warlife {

/// An engine cannot do what it was asked: a shader does not compile, a kernel fails its check, memory is lacking.
/// Unlike any other RunError it leaves the engine's cells and generation sound, so another engine can take them over.
class EngineUnfit : public RunError {
 public:
  using RunError::RunError;
};

/// Marks an error in which an engine has given a wrong result, so that its other results are in doubt too.
struct WrongResult {};

/// Such an error. It is an EngineUnfit if the wrong result has not become part of the world.
template <class Error = RunError>
class Wrong : public Error, public WrongResult {
 public:
  using Error::Error;
};

inline bool is_wrong_result(const std::exception& error) { return dynamic_cast<const WrongResult*>(&error) != nullptr; }

/// The device is gone, or has made wrong cells, and the world with it. No engine on it can be used again.
class DeviceLost : public RunError {
 public:
  using RunError::RunError;
};

/// An unbounded world has outgrown its engine's memory. The cells are sound, and another engine may have more room.
class OutOfMemory : public InputError {
 public:
  using InputError::InputError;
};

/// Makes an engine's world a run of rows out of a taller one. Its top and bottom are then no true edges, so each
/// generation spoils one more row at each, and the owner has to mend them.
struct Subdomain {
  int top = 0;  ///< The taller world's row that is row 0. Rows past its ends wrap round.
  int world_height = 0;

  /// The rows whose populations advance() gives.
  int first_counted = 0;
  int end_counted = 0;
};

/// All that decides a step, apart from the cells.
struct WorldParams {
  Size size;
  Edges edges = Edges::wrap;
  std::uint64_t seed = 1;
  std::int64_t generation = 0;
  RuleSet rules;
  std::optional<Subdomain> subdomain = {};

  [[nodiscard]] Rect range() const { return range_of(size, edges); }

  /// The subdomain, which for a whole world is all of it.
  [[nodiscard]] Subdomain rows() const { return subdomain.value_or(Subdomain{0, size.height, 0, size.height}); }

  // Fills and rolls go by the taller world's size and rows.
  [[nodiscard]] Size world_size() const { return {size.width, rows().world_height}; }
  [[nodiscard]] int world_row(int y) const { return wrap(rows().top + y, rows().world_height); }

  /// As for_each_piece() on rows that may pass the top and the bottom, but the second argument is the taller world's
  /// row.
  template <class Visitor>
  void for_each_piece_of_rows(int start, int end, Visitor visit) const {
    for_each_piece(start, end, size.height, edges, [&](int y, int own_y, int length) {
      const int first = rows().top + own_y;
      for_each_piece(first, first + length, rows().world_height, Edges::wrap,
                     [&](int at, int world_y, int count) { visit(y + at - first, world_y, count); });
    });
  }
};

/// A picture that has stayed on the device that drew it, for a window that can show it from there.
struct DevicePicture {
  int handle = 0;
};

/// Holds a world's cells, which start empty, and steps them. Arguments have been checked by the caller: rectangles
/// lie inside the world's range and the rules have every state. Where it speaks of occupied space or of a box of living
/// cells, fading cells count too.
class Engine {
 public:
  /// Gets the populations of the generations that have become known since its last call: whole rows, perhaps none.
  /// It may use the engine's const members, must not throw, and returns whether to go on.
  using SliceHandler = std::function<bool(std::span<const std::uint64_t> populations)>;

  explicit Engine(WorldParams params) : params_(std::move(params)) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  /// Its generation is the last complete one, which is what read() and summarise() show.
  [[nodiscard]] const WorldParams& params() const { return params_; }

  [[nodiscard]] virtual std::string device() const = 0;

  /// The name of the tuned kernel's shape, where an engine chooses among several and has done so.
  [[nodiscard]] virtual std::string kernel_shape() const { return {}; }

  /// The new rules need the same number of planes, and no cell is in a state that they lack.
  virtual void set_rules(const RuleSet& rules) { params_.rules = rules; }

  /// Goes on from another generation, with another seed. Every cell is then written anew.
  virtual void set_clock(std::int64_t generation, std::uint64_t seed) {
    params_.generation = generation;
    params_.seed = seed;
  }

  /// Becomes other rows of the same taller world. Every cell is then written anew.
  void set_subdomain(const Subdomain& subdomain) { params_.subdomain = subdomain; }

  /// An empty world of another size, which shares this one's rules, generation and kernels. Only an engine that an
  /// unbounded world is kept on needs it.
  [[nodiscard]] virtual std::unique_ptr<Engine> make_sibling(Size size) const;

  /// Compiles whatever pays for itself over this many generations.
  virtual void prepare(std::int64_t /*generations*/) {}

  /// Works in slices, even inside one generation, and calls the handler after each. If it says stop, unfinished
  /// work is dropped. On return the device is idle, and the handler has had every generation that was made. That
  /// holds too if it throws EngineUnfit, or InputError because the cells have outgrown the memory or the range.
  virtual void advance(std::int64_t generations, const SliceHandler& on_slice) = 0;

  /// As advance(), but an engine that keeps a tree leaves generations out. It calls the handler for each that it lands
  /// on, with that one's row alone.
  virtual void jump(std::int64_t generations, const SliceHandler& on_slice) { advance(generations, on_slice); }

  /// Of an engine that keeps its cells as a tree; nothing of any other. Such a world may have far more cells than can
  /// be gone through, so it is copied by read_sparse() and lay().
  [[nodiscard]] virtual std::optional<Spread> tree_spread() const { return std::nullopt; }
  [[nodiscard]] bool keeps_tree() const { return tree_spread().has_value(); }

  /// Holds windows of the latest pass against the reference, as advance() does now and then. Throws RunError if one
  /// differs, or ever has.
  virtual void audit() const {}

  /// Throws InputError if the memory cannot hold such a fill of a part, where that depends on the cells.
  virtual void check_room_for(const Fill& /*fill*/, Size /*part*/, int /*factions*/) const {}

  /// Leaves the walls, and shares all other cells among the other factions.
  void fill(const Fill& fill, std::uint64_t seed);

  /// The same, given walls_in(). One that has failed halfway can be repeated with those.
  void fill_around(const Placement& walls, const Fill& fill, std::uint64_t seed);

  /// Replaces every cell, as a fill of a world with this many factions does.
  virtual void fill_among(const Fill& fill, std::uint64_t seed, int factions) = 0;
  void clear() { fill_among({0, Layout::mixed}, 0, 1); }

  virtual void write(Point corner, const Patch& cells) = 0;

  /// Doing it again changes nothing more.
  virtual void lay(Point corner, const SparsePatch& cells, Placement::Mode mode);

  /// Takes the cells of another engine with the same size and rules. Its own must be empty.
  virtual void copy_cells_of(const Engine& other);

  [[nodiscard]] virtual Patch read(Rect rect) const = 0;
  [[nodiscard]] virtual SparsePatch read_sparse(Rect rect) const;
  [[nodiscard]] Summary summarise(Rect rect, int scale) const {
    return count_states(rect, scale, params_.rules.size());
  }

  /// A summary with a count for each of the first so many states.
  [[nodiscard]] virtual Summary count_states(Rect rect, int scale, int states) const = 0;

  /// The summary's pixels as shades, row by row.
  [[nodiscard]] virtual std::vector<Shade> shade(Rect rect, int scale, int levels) const;

  /// The same, but quicker and less exact. From least_preview_scale on, an engine may judge each pixel by a few of its
  /// rows, and show the rows_ahead() as the pass under way has left them.
  [[nodiscard]] virtual std::vector<Shade> preview(Rect rect, int scale, int levels) const {
    return shade(rect, scale, levels);
  }
  [[nodiscard]] virtual int rows_ahead() const { return 0; }

  /// The shades in their colours, if the engine can draw them on its device; otherwise null. The palette has the
  /// background, and then each faction's `levels` + 1 colours.
  [[nodiscard]] virtual std::shared_ptr<const DevicePicture> draw(Rect /*rect*/, int /*scale*/, int /*levels*/,
                                                                  std::span<const Colour> /*palette*/) const {
    return nullptr;
  }

  /// For each square of ground in a rectangle of whole ones, row by row: the faction with the most cells in it, or 0
  /// if it is empty or tied. Walls hold none.
  [[nodiscard]] virtual std::vector<std::uint8_t> holders(Rect rect) const;

  /// Rectangles that do not overlap, outside which no cell of `within` lives. In an unbounded world they are runs of
  /// plots. Throws InputError if a tree has too many.
  [[nodiscard]] virtual std::vector<Rect> occupied_regions(Rect /*within*/) const { return {Rect::of(params_.size)}; }

  /// The smallest rectangle that holds `least` and the living cells.
  [[nodiscard]] virtual Rect living_box(Rect least) const;

  /// Counts the cells as they are now.
  [[nodiscard]] virtual std::vector<std::uint64_t> count_in(Rect rect) const;
  [[nodiscard]] std::vector<std::uint64_t> count() const { return count_in(params_.range()); }

  /// Advances without a break and returns all the rows of populations.
  std::vector<std::uint64_t> step(std::int64_t generations);

 protected:
  void count_generations(std::int64_t generations) { params_.generation += generations; }

  [[nodiscard]] WorldParams params_with(Size size) const;

  /// A summary of the right size, all zero.
  [[nodiscard]] static Summary blank_summary(Rect rect, int scale, int states);

 private:
  WorldParams params_;
};

// Going through an engine's cells without going through the empty space between them.

using RectVisitor = std::function<void(Rect)>;

/// Visits rectangles of a few megabytes, in no particular order, that hold all the living cells of `within`.
void for_each_occupied_part(const Engine& engine, Rect within, const RectVisitor& visit);

/// The same in reading order, as for_each_band() does.
void for_each_occupied_band(const Engine& engine, Rect within, const BandVisitor& visit);

inline Rect living_box(const Engine& engine) { return engine.living_box({}); }

/// The living cells, cropped to their box.
Placement living_cells_of(const Engine& engine);

/// The cells of the walls alone.
Placement walls_in(const Engine& engine);

/// The most cells along the side of a picture's pixel.
constexpr int most_scale(Edges edges) { return edges == Edges::unbounded ? max_range >> 6 : max_scale; }

/// As Engine::shade(), up to most_scale(). Above max_scale, every living cell counts as changing.
std::vector<Shade> shades_of(const Engine& engine, Rect rect, int scale, int levels);

/// As World::extent().
Rect extent_of(const Engine& engine);

}  // namespace warlife
