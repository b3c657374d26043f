// A PNG as a pattern: a pixel is a cell. In warlife's own pictures the palette says which faction each is. In any
// other, the border's colour is empty, and the other colours are factions in the order in which they first appear.

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "io/patterns/pattern_readers.hpp"
#include "io/values.hpp"

namespace warlife {
namespace {

struct Image {
  Size size;
  std::size_t pixel_bytes = 0;  ///< 1 with a palette, else 4 or 8 for RGBA.
  std::vector<std::uint8_t> pixels;
  std::vector<std::array<std::uint8_t, 4>> palette;

  [[nodiscard]] const std::uint8_t* at(int x, int y) const {
    return &pixels[(std::size_t{1} * y * size.width + x) * pixel_bytes];
  }

  /// A number for each colour; 0 for any that is fully transparent.
  [[nodiscard]] std::uint64_t colour(int x, int y) const {
    const std::uint8_t* channels = palette.empty() ? at(x, y) : palette.at(*at(x, y)).data();
    std::uint64_t colour = 0;
    pixel_bytes == 8 ? std::memcpy(&colour, channels, 8) : std::memcpy(&colour, channels, 4);
    return colour >> (pixel_bytes == 8 ? 48 : 24) == 0 ? 0 : colour;
  }
};

/// The content of the first chunk that has this type and starts with `start`, without that. The search ends
/// at a chunk that runs past the end of the file.
std::optional<std::string_view> find_chunk(std::string_view bytes, std::string_view type, std::string_view start = {}) {
  for (std::size_t at = 8; at + 12 <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
    if (length > bytes.size() - at - 12) break;
    const std::string_view content = bytes.substr(at + 8, length);
    if (bytes.substr(at + 4, 4) == type && content.starts_with(start)) return content.substr(start.size());
    at += length + 12;
  }
  return std::nullopt;
}

Image decode_png(std::string_view bytes) {
  // libpng takes as much memory as a chunk before the pixels claims, up to 2 GiB, before it finds the file too short.
  if (!find_chunk(bytes, "IDAT")) throw InputError("the PNG image is truncated or damaged: its pixels cannot be found");
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, void (*)(png_image*)> owner(&png, png_image_free);
  const auto require = [&](int status) {
    if (status == 0) throw InputError(fmt::format("the PNG image is truncated or damaged: {}", png.message));
  };
  require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  png.format = (png.format & (PNG_FORMAT_FLAG_COLORMAP | PNG_FORMAT_FLAG_LINEAR)) | PNG_FORMAT_RGBA;
  Image image{checked_size(png.width, png.height), PNG_IMAGE_PIXEL_SIZE(png.format), {}, {}};
  const std::int64_t pixel_bytes = image.size.area() * static_cast<std::int64_t>(image.pixel_bytes);
  // Deflate packs no more than 1032 bytes into one, and a pixel is at least a bit.
  if (image.size.area() / 8 / 1032 > std::ssize(bytes)) throw InputError("the PNG image is truncated");
  check_memory(pixel_bytes, "a picture of " + to_string(image.size));
  image.pixels.resize(pixel_bytes);
  image.palette.resize(image.pixel_bytes == 1 ? 256 : 0);
  require(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, image.palette.data()));
  return image;
}

struct OwnPalette {
  int factions;
  int shades;

  /// The state that an entry stands for at a zoom of 1, where no cell has a faint shade.
  [[nodiscard]] std::optional<int> state(int entry) const {
    if (entry > factions * shades) return entry - factions * shades + factions;
    return entry % shades == 0 ? std::optional(entry / shades) : std::nullopt;
  }
};

/// If warlife drew the picture and the palette is still the same.
std::optional<OwnPalette> own_palette(std::string_view bytes) {
  using namespace std::string_view_literals;
  const auto chunk = find_chunk(bytes, "PLTE");
  if (!chunk || !find_chunk(bytes, "tEXt", "Software\0warlife "sv)) return std::nullopt;
  std::vector<Colour> palette(chunk->size() / 3);
  for (std::size_t index = 0; index < palette.size(); ++index)
    std::memcpy(static_cast<void*>(&palette[index]), &(*chunk)[3 * index], 3);
  for (int stages = 0; stages < max_factions; ++stages) {
    for (int factions = 1; factions + stages <= max_factions; ++factions) {
      const int shades = shades_for(factions, stages);
      if (std::ssize(palette) != 1 + factions * shades + stages) continue;
      std::vector<Colour> states;
      for (int number = 0; number <= factions; ++number) states.push_back(palette[number * shades]);
      states.insert(states.end(), palette.end() - stages, palette.end());
      if (palette == palette_for(states, factions)) return OwnPalette{factions, shades};
    }
  }
  return std::nullopt;
}

Pattern read_own_picture(const Text& file, const Image& image, OwnPalette palette, const HeaderReader& on_header) {
  using namespace std::string_view_literals;
  PatternHeader header;
  header.states_are_factions = true;
  int zoom = 1;
  const Text comments{file.name, std::string(find_chunk(file.content, "iTXt", "Comment\0\0\0\0\0"sv).value_or(""))};
  bool is_zoomed_out = false;
  for (std::string_view rest = comments.content; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (line.starts_with("!Zoom: ")) {
      const double pixels = in_context(file.name, [&] { return parse_zoom(line.substr(7)); });
      is_zoomed_out = pixels < 1;
      zoom = static_cast<int>(std::clamp(pixels, 1.0, 256.0));
    }
    if (line.starts_with('!')) read_comment(comments, line, header);
  }
  if (is_zoomed_out || std::ranges::any_of(image.pixels, [&](int entry) { return !palette.state(entry); }))
    throw InputError(file.name + ": this picture is zoomed out, so it does not hold the cells; save it with --zoom 1");
  const Size size{image.size.width / zoom, image.size.height / zoom};
  header.box = {size.width, size.height};
  return draw_pattern(file, std::move(header), on_header, [&](const RunSink& sink) {
    scan_array(
        size, [&](int x, int y) { return palette.state(*image.at(x * zoom, y * zoom)).value_or(0); }, sink);
  });
}

/// In the order in which they first appear.
std::vector<std::uint64_t> colours_in(const Image& image) {
  std::vector<std::uint64_t> colours;
  std::optional<std::uint64_t> last;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const std::uint64_t colour = image.colour(x, y);
      if (std::exchange(last, colour) == colour || std::ranges::count(colours, colour) != 0) continue;
      colours.push_back(colour);
      if (colours.size() <= max_factions + 1) continue;
      throw InputError(
          fmt::format("the image has more than {} colours, as a photograph or a smoothed drawing does; a "
                      "pattern has one for empty cells and one for each faction",
                      max_factions + 1));
    }
  }
  return colours;
}

std::map<std::uint64_t, std::int64_t> count_border_colours(const Image& image) {
  std::map<std::uint64_t, std::int64_t> counts;
  const auto [width, height] = image.size;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; x += y == 0 || y == height - 1 ? 1 : std::max(1, width - 1))
      ++counts[image.colour(x, y)];
  }
  return counts;
}

/// The colour of a map's open ground: a transparent one, or one that fills three fifths of it, or else the lightest.
std::uint64_t open_ground_of(const Image& image) {
  std::map<std::uint64_t, std::int64_t> counts;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) ++counts[image.colour(x, y)];
  }
  const int bits = image.pixel_bytes == 8 ? 16 : 8;
  const auto rank = [&](const auto& entry) {
    const auto channel = [&](int index) { return entry.first >> (bits * index) & ((1U << bits) - 1); };
    return std::tuple{entry.first == 0, 5 * entry.second >= 3 * image.size.area(),
                      channel(0) + channel(1) + channel(2)};
  };
  return std::ranges::max_element(counts, {}, rank)->first;
}

/// The greatest factor by which the image could be a smaller one with each pixel repeated.
int enlargement_of(const Image& image) {
  int side = std::gcd(image.size.width, image.size.height);
  for (int y = 0; y < image.size.height && side > 1; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (x > 0 && image.colour(x, y) != image.colour(x - 1, y)) side = std::gcd(side, x);
      if (y > 0 && image.colour(x, y) != image.colour(x, y - 1)) side = std::gcd(side, y);
    }
  }
  return side;
}

}  // namespace

Pattern parse_png(const Text& file, const HeaderReader& on_header) {
  const Image image = in_context(file.name, [&] { return decode_png(file.content); });
  if (const auto palette = own_palette(file.content); palette && image.pixel_bytes == 1)
    return read_own_picture(file, image, *palette, on_header);

  PatternHeader header;
  header.box = {image.size.width, image.size.height};
  header.states_are_factions = true;
  if (find_chunk(file.content, "acTL")) header.notes.push_back(file.name + ": the frames after the first are left out");
  std::vector<std::uint64_t> colours = in_context(file.name, [&] { return colours_in(image); });
  const auto border = count_border_colours(image);
  const auto commonest = std::ranges::max_element(border, {}, [](const auto& entry) { return entry.second; });
  const std::uint64_t empty = file.is_map ? open_ground_of(image) : border.contains(0) ? 0 : commonest->first;
  if (!file.is_map && border.size() > 1 && empty != 0)
    header.notes.push_back(file.name + ": the border has several colours, and its commonest is taken for empty");
  if (const int side = enlargement_of(image); side > 2 && colours.size() > 1) {
    header.notes.push_back(
        fmt::format("{}: each pixel is a cell, but the picture looks enlarged {} times", file.name, side));
  }
  std::erase(colours, empty);
  colours.insert(colours.begin(), empty);
  return draw_pattern(file, std::move(header), on_header, [&](const RunSink& sink) {
    const auto state_at = [&](int x, int y) {
      return static_cast<int>(std::ranges::find(colours, image.colour(x, y)) - colours.begin());
    };
    scan_array(image.size, state_at, sink);
  });
}

}  // namespace warlife
