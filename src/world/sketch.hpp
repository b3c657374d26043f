#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "engine/engine.hpp"

namespace warlife {

/// The previews of a huge, running world with edges, kept from one picture to the next. They are in sheets of a few
/// rows of pixels, at scales that are powers of two. Only the sheets that have come into view or that a pass has
/// reached are made again, and only for a limited time, so a picture may join sheets of different generations.
class Sketch {
 public:
  /// Works on the rectangles, the stalest sheets first. Their corners are multiples of the scale. A new sheet that has
  /// to wait is enlarged from a coarser one; if there is none, it is made however long that takes. Returns whether
  /// read() now gives anything new.
  bool renew(const Engine& engine, std::span<const Rect> rectangles, int scale, Seconds time);

  /// Whether the last renew() left no sheet waiting.
  [[nodiscard]] bool is_complete() const { return is_complete_; }

  /// As Engine::preview(), for a part of what has just been renewed.
  [[nodiscard]] std::vector<Shade> read(Rect rect, int scale, int levels) const;

  /// After an edit.
  void outdate();

 private:
  struct Place {
    int scale, row, column;

    auto operator<=>(const Place&) const = default;
  };

  struct Sheet {
    std::vector<Shade> shades;
    std::int64_t stamp = 0;      ///< Twice the generation, and 1 more if it shows the pass that began there.
    std::uint64_t last_use = 0;  ///< By the count of renewals.
  };

  /// A sheet that is to be made.
  struct Wanted {
    std::int64_t stamp;
    int row, column;

    auto operator<=>(const Wanted&) const = default;
  };

  void follow(const Engine& engine);
  [[nodiscard]] std::vector<Shade> enlarged(Place place) const;
  static Rect first_block(std::span<const Wanted> wanted, double most_sheets);
  void make(const Engine& engine, Rect block, int scale);
  void drop_unused(std::size_t in_view);

  std::map<Place, Sheet> sheets_;
  std::map<int, Seconds> sheet_times_;  ///< By scale.
  std::int64_t generation_ = 0;
  int factions_ = 0;
  std::uint64_t renewals_ = 0;
  bool is_complete_ = true;
};

}  // namespace warlife
