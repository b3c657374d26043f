#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/context.hpp"
#include "io/png.hpp"
#include "io/rle.hpp"
#include "io/values.hpp"
#include "warlife/files.hpp"

namespace warlife {
namespace {

struct Format {
  std::string_view extension;
  void (*write)(const World&, OutputFile&);
};

constexpr std::array<Format, 2> formats = {{
    {".rle", write_rle},
    {".png", [](const World& world, OutputFile& output) { write_png(draw(world), output); }},
}};

const Format& format_of(const std::filesystem::path& file) {
  std::vector<std::string_view> extensions(formats.size());
  std::ranges::transform(formats, extensions.begin(), &Format::extension);
  return formats.at(
      in_context(file.string(), [&] { return parse_word(file.extension().string(), extensions, "extension"); }));
}

}  // namespace

void save(const World& world, const std::filesystem::path& file) {
  const Format& format = format_of(file);
  OutputFile output(file);
  format.write(world, output);
  output.commit();
}

void check_save(const std::filesystem::path& file) {
  format_of(file);
  OutputFile::check(file);
}

}  // namespace warlife
