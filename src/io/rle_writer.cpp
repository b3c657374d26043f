#include <fmt/format.h>

#include <array>
#include <charconv>

#include "core/strips.hpp"
#include "io/rle.hpp"
#include "io/runs.hpp"

namespace warlife {
namespace {

/// Writes runs in lines of at most 70 characters.
class RunWriter {
 public:
  RunWriter(OutputFile& output, bool two_states) : output_(output), two_states_(two_states) {}

  void add(int x, int y, int length, int state) {
    if (y > at_.y) {
      put(y - at_.y, 0, '$');
      at_ = {0, y};
    }
    if (x > at_.x) put(x - at_.x, 0, two_states_ ? 'b' : '.');
    put(length, state > 24 ? 'p' : 0, two_states_ ? 'o' : static_cast<char>('A' + (state - 1) % 24));
    at_.x = x + length;
  }

  void finish() {
    put(1, 0, '!');
    output_.write(line_ + '\n');
  }

 private:
  void put(int count, char prefix, char letter) {
    std::array<char, 16> item{};
    char* end = count > 1 ? std::to_chars(item.begin(), item.end() - 2, count).ptr : item.begin();
    if (prefix != 0) *end++ = prefix;
    *end++ = letter;
    if (line_.size() + (end - item.begin()) > 70) {
      output_.write(line_ += '\n');
      line_.clear();
    }
    line_.append(item.begin(), end);
  }

  OutputFile& output_;
  bool two_states_;
  Point at_;
  std::string line_;
};

}  // namespace

void write_rle(const World& world, OutputFile& output) {
  const auto [width, height] = world.size();
  const bool two_states = world.rules().size() == 1;
  output.write(fmt::format("#CXRLE Pos={},{} Gen={}\n", -(width / 2), -(height / 2), world.generation()));
  output.write(fmt::format("x = {0}, y = {1}, rule = {2}:{3}{0},{1}\n", width, height,
                           two_states ? to_string(world.rules().faction(1).rule) : "Warlife",
                           world.edges() == Edges::wrap ? 'T' : 'P'));
  RunWriter writer(output, two_states);
  for_each_strip(Rect::of(world.size()), [&](Rect strip) {
    const Patch cells = world.read(strip);
    for (int y = 0; y < strip.height; ++y) {
      for_each_run(cells, y, [&](int x, int length, int state) { writer.add(x, strip.y + y, length, state); });
    }
  });
  writer.finish();
}

}  // namespace warlife
