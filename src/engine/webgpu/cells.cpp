#include "engine/webgpu/cells.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/access.hpp"
#include "core/cells/planes.hpp"
#include "engine/webgpu/wgsl.hpp"

namespace warlife::webgpu {
namespace {

/// What an invocation of summary.wgsl takes at most, since drivers cut long loops short.
constexpr int words_in_a_chunk = 512;

constexpr int most_summary_words = 1 << 23;

/// One buffer for whatever is on its way to or from the host.
const Buffer& scratch(std::int64_t words) {
  static Buffer buffer;
  if (buffer.words() < words) buffer = Buffer(static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(words)));
  return buffer;
}

int words_of_row(const Patch& cells) { return 2 * Planes::row_words(cells) * Planes::count(cells); }

}  // namespace

const Program& program(std::string_view name, Coding coding) {
  static std::map<std::pair<std::string_view, Coding>, Program> compiled;
  if (!compiled.contains({name, coding})) compiled.emplace(std::pair(name, coding), shader_text(name, coding));
  return compiled.at({name, coding});
}

Cells::Cells(Size size, Coding coding)
    : size_(size),
      coding_(coding),
      stride_(round_up(ceil_div(size.width, 32), most_strip_words) + 4),
      now_(std::int64_t{stride_} * coding.planes * size.height),
      other_(now_.words()) {}

void Cells::write(Point corner, const Patch& cells) const {
  const Rect rect = moved(Rect::of(cells.size()), corner);
  if (rect.empty()) return;
  const Program& insert = program("insert", coding_);
  for_each_row_range(rect, [&](Rect rows) {
    const Buffer& buffer = scratch(words_of_row(cells) * rows.height + 1);
    send_commands();  // which may still need what the buffer has
    buffer.write(0, Planes::row(cells, rows.y - rect.y, 0), words_of_row(cells) * rows.height);
    Settings own = settings();
    own.across = ceil_div(rect.right(), 32) - rect.x / 32;
    own.invocations = own.across * coding_.planes * rows.height;
    own.rect = rows;
    own.patch_planes = Planes::count(cells);
    insert.dispatch({.source = &buffer, .result = &now_}, own);
  });
}

Patch Cells::read(const Buffer& copy, Rect rect) const {
  Patch cells(rect.size(), (1 << coding_.planes) - 1);
  if (rect.empty()) return cells;
  const Program& extract = program("extract", coding_);
  for_each_row_range(rect, [&](Rect rows) {
    Settings own = settings();
    own.across = 2 * Planes::row_words(cells);
    own.invocations = words_of_row(cells) * rows.height;
    own.rect = rows;
    const Buffer& buffer = scratch(own.invocations);
    extract.dispatch({.source = &copy, .result = &buffer}, own);
    Reading(buffer, own.invocations).finish(Planes::row(cells, rows.y - rect.y, 0));
  });
  return cells;
}

Settings Cells::for_pixels(Rect rect, int scale) const {
  Settings own = settings();
  own.across = ceil_div(rect.width, scale);
  own.invocations = own.across * ceil_div(rect.height, scale);
  own.rect = rect;
  own.scale = scale;
  return own;
}

void Cells::summarise(Rect rect, int scale, Summary& summary) const {
  if (rect.empty()) return;
  const auto states = static_cast<int>(summary.counts(0, 0).size());
  const Program& add_up = program("summary", {states, coding_.planes});
  const int pixel_rows = std::clamp(most_summary_words / summary.size().width / (states + 1), 1, summary.size().height);
  for (int top = 0; top < summary.size().height; top += pixel_rows) {
    Settings own =
        for_pixels(intersection(rect, {rect.x, rect.y + top * scale, rect.width, pixel_rows * scale}), scale);
    const int words = own.invocations * (states + 1);
    own.rows = std::max(1, words_in_a_chunk / (std::min(scale, rect.width) / 32 + 2));
    own.chunks = ceil_div(std::min(scale, rect.height), own.rows);
    own.invocations *= own.chunks;
    const Buffer& buffer = scratch(words);
    buffer.clear(words);
    add_up.dispatch({.source = &now_, .extra = &other_, .counts = &buffer}, own);
    Reading(buffer, words).finish(Access::pixel(summary, 0, top));
  }
}

const Buffer& Cells::shade(Rect rect, int scale, int levels) const {
  const Program& reduce = program("shade", coding_);
  Settings own = for_pixels(rect, scale);
  own.levels = levels;
  const Point last{own.across - 1, own.invocations / own.across - 1};
  for (int place = 0; place < 4; ++place)
    own.level_steps[place] = scale_of_pixel(rect.size(), scale, place % 2 * last.x, place / 2 * last.y, levels).step();
  const Buffer& buffer = scratch(own.invocations);
  reduce.dispatch({.source = &now_, .extra = &other_, .result = &buffer}, own);
  return buffer;
}

}  // namespace warlife::webgpu
