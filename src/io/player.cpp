#include "io/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/input_file.hpp"
#include "io/link.hpp"
#include "io/output_file.hpp"
#include "warlife/files.hpp"

namespace warlife {
namespace {

/// Nothing if no link can hold it, or its generation is far.
std::optional<std::string> near_link(const Scenario& replay, const Presentation& presentation) try {
  const Link link{packed_for_link(replay), presentation};
  if (is_far(scenario_of(link))) return std::nullopt;
  return fragment_of(link);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

std::optional<std::filesystem::path> find_player() {
  // From a build or a zip; from an installed program; from an installed Python module.
  for (const char* way : {"web", "../share/warlife/web", "../../../../share/warlife/web"}) {
    const std::filesystem::path folder = full_path(program_folder() / way);
    if (std::error_code ignored; is_regular_file(folder / "warlife.js", ignored)) return folder;
  }
  return std::nullopt;
}

std::string player_address() {
  const std::optional<std::filesystem::path> folder = find_player();
  if (!folder) return "";
  const std::string path = (*folder / "index.html").generic_string();
  std::string address = path.starts_with('/') ? "file://" : "file:///";
  for (const char letter : path) {
    const bool is_plain = is_letter(letter) || is_digit(letter) || is_made_of({&letter, 1}, "/:.-_~");
    address += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return address;
}

std::string player_script() {
  const std::optional<std::filesystem::path> folder = find_player();
  if (!folder) throw InputError(fmt::format("this needs the player, which is not here; {}", getting_the_player));
  return "<script>" + read_text(*folder / "warlife.js").content + "</script>\n";
}

std::string snapshot_address(const World& world, const Presentation& presentation) {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / fmt::format("warlife-{:08x}.wol", std::random_device()());
  SaveOptions options;
  options.presentation = presentation;
  save(world, file, options);
  std::string letters = to_base64(read_input(file).content);
  remove(file);
  std::ranges::replace(letters, '-', '+');
  std::ranges::replace(letters, '_', '/');
  return "data:application/octet-stream;base64," + letters;
}

void check_page(const std::filesystem::path& file, Size size, Edges edges) {
  in_context(file.string(), [&] {
    if (edges != Edges::unbounded) check_browser_size(size);
    player_script();
  });
  OutputFile::check(file);
}

void save_page(const World& world, const Scenario& replay, Presentation presentation,
               const std::filesystem::path& file) {
  check_page(file, world.size(), world.edges());
  presentation.generation = world.generation();
  std::optional<std::string> source = near_link(replay, presentation);
  if (!source) source = snapshot_address(world, presentation);
  OutputFile output(file);
  output.write(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>warlife</title>\n"
      "<noscript>warlife needs JavaScript.</noscript>\n");
  output.write(fmt::format("<warlife-page src=\"{}\"></warlife-page>\n", *source));
  output.write(player_script() + "</html>\n");
  output.commit();
}

}  // namespace warlife
