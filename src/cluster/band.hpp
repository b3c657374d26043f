#pragma once

#include <array>

#include "cluster/link.hpp"
#include "engine/engine.hpp"
#include "warlife/engines.hpp"
#include "warlife/geometry.hpp"

namespace warlife::cluster {

/// How a world is cut into bands of whole rows, one for each of the first ranks.
struct Partition {
  Partition(Size world_size, int ranks, EngineKind engine);

  Size world;
  int bands;  ///< Each has at least two rows, unless there is only one.

  /// The rows of a halo, and so the most generations between two exchanges. A band has at least twice as many.
  int depth;

  [[nodiscard]] Rect cells(int band) const;
};

/// One rank's rows of a world, on any engine.
///
/// Halos are exchanged at intervals of up to `depth` generations, and each exchange overlaps the stepping. The band
/// sends its outer rows to its neighbours. While those travel it steps all its own rows without any halo, which leaves
/// up to `depth` rows wrong at the top and at the bottom. Each of those edges is then recomputed on a second, small
/// engine, from the neighbour's halo and 2 * `depth` of the band's own rows as they were before the interval.
class Band {
 public:
  /// `options.kind` must not be `automatic`.
  Band(Link& link, const WorldParams& world, const EngineOptions& options);

  /// Throws InputError unless the node has memory for the bands of all its ranks. Every rank must call this before any
  /// makes its band, since that would lower the free memory.
  static void check_room(const RankInfo& rank_info, const WorldParams& world, const EngineOptions& options);

  /// The engine that holds the band's cells. Its row 0 is the band's first row.
  [[nodiscard]] Engine& engine() const { return *body_; }

  /// Takes over the world's rules, generation and seed.
  void follow(const WorldParams& world);

  void prepare(std::int64_t generations);

  /// Makes one exchange interval, and returns the populations in each generation. Every band must make the same. It
  /// sends and receives its halos even if it then throws, so that no neighbour waits for ever.
  std::vector<std::uint64_t> step_interval(int generations);

  void audit() const;

 private:
  struct Side {
    bool is_top;
    int neighbour;  ///< Or -1 at a dead edge of the world.
    Channel outward;
    Channel inward;
    Patch old_rows;                   ///< The band's outer 2 * depth rows before the interval.
    std::optional<std::string> halo;  ///< The neighbour's rows or its error, once they have arrived.
  };

  /// Polls the link without waiting. Returns whether every halo has been sent and received.
  bool poll_halos();

  void recompute_edge(Side& side, std::int64_t generation, int generations, std::vector<std::uint64_t>& populations);

  Link& link_;
  Partition partition_;
  Rect cells_;
  std::array<Side, 2> sides_;
  std::unique_ptr<Engine> body_;
  std::unique_ptr<Engine> edge_;
};

}  // namespace warlife::cluster
