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
  struct Renewal {
    std::uint64_t version = 0;  ///< It changes whenever a sheet of that scale has been made.
    bool is_complete = true;    ///< Whether no sheet is left waiting.
  };

  /// Works on the rectangles, the stalest sheets first. Their corners are multiples of the scale. A new sheet that has
  /// to wait is enlarged from a coarser one; if there is none, it is made however long that takes. With `is_strict`, as
  /// for pictures that become a past, so is every sheet that is older than the generation before.
  Renewal renew(const Engine& engine, std::span<const Rect> rectangles, int scale, Seconds time,
                bool is_strict = false);

  /// As Engine::preview(), for a part of what has just been renewed.
  [[nodiscard]] std::vector<Shade> read(Rect rect, int scale, int levels) const;

  /// After an edit.
  void outdate();

 private:
  struct Place {
    int scale, row, column;

    auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs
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

    auto operator<=>(const Wanted&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs
  };

  void follow(const Engine& engine);
  [[nodiscard]] std::vector<Shade> enlarged(Place place) const;
  static Rect first_block(std::span<const Wanted> wanted, double most_sheets);
  void make(const Engine& engine, Rect block, int scale);
  void drop_unused(std::size_t in_view);

  std::map<Place, Sheet> sheets_;
  std::map<int, Seconds> sheet_times_;  ///< By scale.
  std::map<int, std::uint64_t> versions_;
  std::int64_t generation_ = 0;
  std::int64_t generation_before_ = 0;  ///< Of those that it has seen.
  int factions_ = 0;
  std::uint64_t renewals_ = 0;
};

}  // namespace warlife
