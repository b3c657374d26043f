#include "io/save_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "engine/occupied.hpp"
#include "io/media/encoders.hpp"
#include "io/media/painter.hpp"
#include "io/patterns/pattern.hpp"
#include "warlife/error.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// Whether this machine can open a pattern of these cells, which takes memory for the whole rectangle around them.
bool has_memory_to_open(const World& world, const SaveOptions& options) {
  if (world.edges() != Edges::unbounded) return true;
  const Rect living = intersection(living_box(WorldAccess::engine(world)), options.region.value_or(world.extent()));
  try {
    check_pattern_memory(living.size(), world.rules().size());
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::int64_t saving_bytes(const std::filesystem::path& file, Size size, const RuleSet& rules,
                          const SaveOptions& options) {
  // Reading a range of rows, compressing it and making a chunk of it each copy it, and the compressor has tables.
  const Size rows{size.width, std::min(size.height, rows_at_a_time(size.width))};
  if (file.empty()) return 2 * Planes::bytes(rows, rules.size());
  const std::int64_t for_cells = 8 * Planes::bytes(rows, rules.size()) + (3 << 20);
  if (!is_animation(file) && lower_case(file.extension().string()) != ".png") return for_cells;
  const Size region = options.region.value_or(Rect::of(size)).size();
  const Size pixels = picture_size(region, checked_zoom(options.zoom, region, 2048));
  return for_cells + 4 * pixels.area() + std::min<std::int64_t>(pixels.area(), 1 << 20) * 8;
}

std::int64_t past_bytes(Size region, const SaveOptions& checked) {
  const std::int64_t spots = picture_size(region, std::min(1.0, checked.zoom)).area();
  return needs_past(checked.view) ? spots * Past::bytes_per_spot : 0;
}

std::vector<std::string> saving_warnings(const World& world, const std::filesystem::path& file,
                                         const SaveOptions& options) {
  std::vector<std::string> warnings;
  const std::string extension = lower_case(file.extension().string());
  if ((extension == ".rle" || extension == ".mc" || extension == ".cells") && !has_memory_to_open(world, options)) {
    warnings.push_back(
        fmt::format("{}: its cells are too far apart for warlife to open it in this machine's memory; "
                    "a .wol snapshot has no such limit",
                    file.string()));
  }
  const bool is_for_golly = extension == ".rle" || extension == ".mc" || extension == ".rule";
  if (is_for_golly && has_b0(world.rules()))
    warnings.push_back(fmt::format("{}: {}", file.string(), golly_b0_caveat(world.rules(), extension == ".rule")));
  if (extension == ".gif" && options.frames_per_second > most_gif_frames_per_second)
    warnings.push_back(fmt::format("{} will play at {} frames a second, the most for a GIF", file.string(),
                                   most_gif_frames_per_second));
  return warnings;
}

std::string_view golly_b0_caveat(const RuleSet& rules, bool is_rule_tree) {
  if (is_rule_tree || rules.size() > 1) return "Golly's rule trees keep empty space empty, so it will run B0 otherwise";
  return has_bit(rules.faction(1).rule.survival, 8)
             ? "under a rule with B0 and S8 Golly takes the cells as inverted, so it runs another world than warlife"
             : "under a rule with B0 Golly shows every odd generation inverted";
}

}  // namespace warlife
