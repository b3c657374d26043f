#include "warlife/patch.hpp"

#include <algorithm>
#include <cassert>
#include <new>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/os/machine.hpp"

namespace warlife {
namespace {

/// Up to 64 bits from any position; those above `count` are unspecified.
std::uint64_t take_bits(const std::uint64_t* row, int bit, int count) {
  const int shift = bit % 64;
  const std::uint64_t low = row[bit / 64] >> shift;
  return shift + count > 64 ? low | row[bit / 64 + 1] << (64 - shift) : low;
}

/// Replaces `count` bits from `first` on. `source(done, count)` gives the next bits, at most a word's worth.
template <class Source>
void replace_bits(std::uint64_t* row, int first, int count, Source source) {
  for (int done = 0; done < count;) {
    const int shift = (first + done) % 64;
    const int length = std::min(64 - shift, count - done);
    const std::uint64_t mask = low_bits(length) << shift;
    std::uint64_t& word = row[(first + done) / 64];
    word = (word & ~mask) | (source(done, length) << shift & mask);
    done += length;
  }
}

void set_bits(std::uint64_t* row, int first, int count, bool value) {
  replace_bits(row, first, count, [=](int, int) { return value ? ~std::uint64_t{0} : 0; });
}

}  // namespace

Patch::Patch(Size size, int factions)
    : size_(size), planes_(planes_for(factions)), row_words_(ceil_div(size.width, 64)) {
  if (size.width < 0 || size.height < 0 || planes_ > max_planes)
    throw InputError("a patch has no negative side, and from 0 to 31 factions");
  if (!std::in_range<std::ptrdiff_t>(Planes::bytes(size, factions))) throw std::bad_alloc();
  const std::size_t bytes = Planes::bytes(size, factions);
  words_.reserve(bytes / 8);
  prefer_large_pages(words_.data(), bytes);
  words_.resize(bytes / 8);
}

int Patch::get(int x, int y) const {
  if (!Rect::of(size_).contains({x, y, 1, 1})) throw std::out_of_range("the cell is outside the patch");
  int state = 0;
  for (int plane = 0; plane < planes_; ++plane) {
    state |= static_cast<int>(has_bit(Planes::row(*this, y, plane)[x / 64], x % 64)) << plane;
  }
  return state;
}

void Patch::set(int x, int y, int state) { set_run(x, y, 1, state); }

void Patch::set_run(int x, int y, int length, int state) {
  if (!Rect::of(size_).contains({x, y, length, 1})) throw std::out_of_range("a cell is outside the patch");
  if (state < 0 || state > capacity()) throw std::out_of_range("the patch has no room for that state");
  for (int plane = 0; plane < planes_; ++plane) {
    set_bits(Planes::row(*this, y, plane), x, length, has_bit(state, plane));
  }
}

int Patch::highest_state() const {
  int highest = 0;
  for (int y = 0; y < size_.height && highest < capacity(); ++y) {
    for (int word = 0; word < row_words_; ++word) {
      // Finds the greatest of 64 states bit by bit from the top. `leaders` are the cells that may still be greatest.
      std::uint64_t leaders = ~std::uint64_t{0};
      int state = 0;
      for (int plane = planes_ - 1; plane >= 0; --plane) {
        const std::uint64_t ahead = leaders & Planes::row(*this, y, plane)[word];
        if (ahead == 0) continue;
        leaders = ahead;
        state |= 1 << plane;
      }
      highest = std::max(highest, state);
    }
  }
  return highest;
}

bool Patch::operator==(const Patch& other) const {
  if (size_ != other.size_) return false;
  for (int y = 0; y < size_.height; ++y) {
    for (int plane = 0; plane < std::max(planes_, other.planes_); ++plane) {
      for (int word = 0; word < row_words_; ++word) {
        if (word_of(*this, word, y, plane) != word_of(other, word, y, plane)) return false;
      }
    }
  }
  return true;
}

std::int64_t Planes::bytes(Size size, int factions) {
  return std::int64_t{8} * ceil_div(size.width, 64) * planes_for(factions) * size.height;
}

void copy_bits(const std::uint64_t* from, int from_bit, std::uint64_t* to, int to_bit, int count) {
  const int whole = from_bit % 64 == 0 && to_bit % 64 == 0 ? count / 64 * 64 : 0;
  std::copy_n(from + from_bit / 64, whole / 64, to + to_bit / 64);
  replace_bits(to, to_bit + whole, count - whole,
               [=](int done, int length) { return take_bits(from, from_bit + whole + done, length); });
}

void copy_cells(const Patch& from, Rect rect, Patch& to, Point corner) {
  assert(Rect::of(from.size()).contains(rect));
  assert(Rect::of(to.size()).contains({corner.x, corner.y, rect.width, rect.height}));
  for (int y = 0; y < rect.height; ++y) {
    for (int plane = 0; plane < Planes::count(to); ++plane) {
      std::uint64_t* target = Planes::row(to, corner.y + y, plane);
      if (plane < Planes::count(from)) {
        copy_bits(Planes::row(from, rect.y + y, plane), rect.x, target, corner.x, rect.width);
      } else {
        set_bits(target, corner.x, rect.width, false);
      }
    }
  }
}

Patch crop(const Patch& patch, Rect rect) {
  Patch part(rect.size(), patch.capacity());
  copy_cells(patch, rect, part, {});
  return part;
}

void overlay(const Patch& top, Patch& bottom) {
  assert(top.size() == bottom.size());
  for (int y = 0; y < top.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(top); ++word) {
      const std::uint64_t empty = cells_in_state(top, word, y, 0);
      for (int plane = 0; plane < Planes::count(bottom); ++plane) {
        std::uint64_t& target = Planes::row(bottom, y, plane)[word];
        target = (target & empty) | word_of(top, word, y, plane);
      }
    }
  }
}

void erase_under(const Patch& top, Patch& bottom) {
  for (int y = 0; y < top.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(top); ++word) {
      const std::uint64_t kept = cells_in_state(top, word, y, 0);
      for (int plane = 0; plane < Planes::count(bottom); ++plane) Planes::row(bottom, y, plane)[word] &= kept;
    }
  }
}

std::uint64_t cells_in_state(const Patch& patch, int word, int y, int state) {
  std::uint64_t cells = state > patch.capacity() ? 0 : ~std::uint64_t{0};
  for (int plane = 0; plane < Planes::count(patch); ++plane) {
    const std::uint64_t bits = Planes::row(patch, y, plane)[word];
    cells &= has_bit(state, plane) ? bits : ~bits;
  }
  return cells;
}

Patch transformed(const Patch& cells, Symmetry symmetry) {
  const Size size = symmetry.transpose ? Size{cells.size().height, cells.size().width} : cells.size();
  Patch result(size, cells.capacity());
  for (int y = 0; y < cells.size().height; ++y) {
    for_each_run(cells, y, [&](int start, int length, int state) {
      for (int x = start; x < start + length; ++x) {
        const Point to = symmetry.transpose ? Point{y, x} : Point{x, y};
        result.set(symmetry.mirror_x ? size.width - 1 - to.x : to.x, symmetry.mirror_y ? size.height - 1 - to.y : to.y,
                   state);
      }
    });
  }
  return result;
}

Patch renumbered(const Patch& cells, const std::vector<int>& states, int factions) {
  Patch result(cells.size(), std::max(factions, std::ranges::max(states)));
  for (int number = 1; number < std::ssize(states); ++number) {
    const int state = states[number];
    for (int y = 0; y < cells.size().height; ++y) {
      for (int plane = 0; plane < Planes::count(result); ++plane) {
        if (!has_bit(state, plane)) continue;
        std::uint64_t* row = Planes::row(result, y, plane);
        for (int word = 0; word < Planes::row_words(cells); ++word) row[word] |= cells_in_state(cells, word, y, number);
      }
    }
  }
  return result;
}

Patch recoloured(const Patch& cells, int state) { return renumbered(cells, std::vector(cells.capacity() + 1, state)); }

Rect living_box(const Patch& cells) {
  Rect box;
  for (int y = 0; y < cells.size().height; ++y)
    for_each_run(cells, y, [&](int x, int length, int) { box = hull(box, {x, y, length, 1}); });
  return box;
}

}  // namespace warlife
