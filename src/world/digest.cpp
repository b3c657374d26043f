// The digest that docs/formats.md defines. It spells out every row that has a living cell, at the extent's full width.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "engine/engine.hpp"
#include "world/sparse_hash.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Roughly, and fixed, so that a short run has a digest on every machine or on none.
constexpr double bytes_hashed_per_second = 4e9;
constexpr double weight_of_a_zero = 0.125;
constexpr double weight_of_reading = 2;
constexpr Seconds least_patience{2};
constexpr double patience_for_stepping = 3;

struct TooLong {};

class Digester {
 public:
  Digester(Rect extent, double most_bytes) : extent_(extent), next_row_(extent.y), bytes_left_(most_bytes) {
    const std::array<std::int32_t, 2> sides = {extent.width, extent.height};
    add(sides.data(), sizeof sides);
  }

  void add_band(std::span<const Piece> pieces) {
    const Piece& first = pieces.front();
    for (int y = 0; y < first.cells.size().height; ++y) {
      // Empty high planes are left out, so that factions without cells do not show.
      auto planes = static_cast<std::uint8_t>(Planes::count(first.cells));
      const auto is_empty = [&](const Piece& piece) {
        return std::ranges::all_of(row_of(piece, y, planes - 1), [](auto word) { return word == 0; });
      };
      while (planes > 0 && std::ranges::all_of(pieces, is_empty)) --planes;
      if (planes == 0) continue;
      add_zeros(first.corner.y + y - next_row_);
      next_row_ = first.corner.y + y + 1;
      add(&planes, 1);
      for (int plane = 0; plane < planes; ++plane) add_row(pieces, y, plane);
    }
  }

  std::string finish() {
    add_zeros(extent_.bottom() - next_row_);
    return fmt::format("{:016x}", hash_.value());
  }

 private:
  static std::span<const std::uint64_t> row_of(const Piece& piece, int y, int plane) {
    return {Planes::row(piece.cells, y, plane), static_cast<std::size_t>(Planes::row_words(piece.cells))};
  }

  void add_row(std::span<const Piece> pieces, int y, int plane) {
    int words = 0;
    for (const Piece& piece : pieces) {
      const int first = (piece.corner.x - extent_.x) / 64;
      add_zeros(8 * (first - words));
      add(row_of(piece, y, plane).data(), row_of(piece, y, plane).size_bytes());
      words = first + Planes::row_words(piece.cells);
    }
    add_zeros(8 * (ceil_div(extent_.width, 64) - words));
  }

  void spend(double bytes) {
    if ((bytes_left_ -= bytes) < 0) throw TooLong();
  }

  void add_zeros(std::size_t count) {
    spend(weight_of_a_zero * static_cast<double>(count));
    hash_.add_zeros(count);
  }

  void add(const void* bytes, std::size_t count) {
    spend(static_cast<double>(count));
    hash_.add(bytes, count);
  }

  SparseHash hash_;
  Rect extent_;
  int next_row_;
  double bytes_left_;
};

std::string digest_of(const Engine& engine, double most_bytes) {
  const Rect extent = extent_of(engine);
  const Spread spread = engine.tree_spread().value_or(Spread{});
  const double cells_in_rows = static_cast<double>(spread.least_rows) * extent.width;
  const double cells_in_plots = static_cast<double>(spread.plots) * plot_side * plot_side;
  if ((weight_of_a_zero * cells_in_rows + weight_of_reading * cells_in_plots) / 8 > most_bytes) throw TooLong();
  Digester digester(extent, most_bytes);
  for_each_occupied_band(engine, extent, [&](std::span<const Piece> pieces) { digester.add_band(pieces); });
  return digester.finish();
}

}  // namespace

std::string World::digest() const {
  return digest_of(WorldAccess::engine(*this), std::numeric_limits<double>::infinity());
}

std::optional<std::string> affordable_digest(const World& world) {
  if (world.edges() != Edges::unbounded) return world.digest();
  const Seconds patience = std::max(least_patience, patience_for_stepping * WorldAccess::stepping_time(world));
  try {
    return digest_of(WorldAccess::engine(world), patience.count() * bytes_hashed_per_second);
  } catch (const TooLong&) {
    return std::nullopt;
  } catch (const InputError&) {  // a tree has too many plots
    return std::nullopt;
  }
}

}  // namespace warlife
