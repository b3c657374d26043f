// The table of formats, what each can hold, and what to know before one is written. A writer in io/writers takes the
// world as it is now. Pictures and animations are painted frame by frame, by a Film.

#include "io/save.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/limits.hpp"
#include "core/rules/factions.hpp"
#include "core/text.hpp"
#include "engine/engine.hpp"
#include "io/input_file.hpp"
#include "io/media/encoders.hpp"
#include "io/media/painter.hpp"
#include "io/output_file.hpp"
#include "io/values.hpp"
#include "io/writers/writers.hpp"
#include "warlife/error.hpp"
#include "warlife/version.hpp"
#include "world/world_access.hpp"

namespace warlife {

namespace {

struct Format {
  std::string_view extension;
  void (*write)(const Export&, OutputFile&);  ///< Null for a picture or an animation, which a Recording writes.
  std::string_view container = {};            ///< ffmpeg's name for a video.

  [[nodiscard]] bool is_pattern() const {
    return write == write_rle || write == write_macrocell || write == write_plaintext || write == write_npy;
  }
  [[nodiscard]] bool is_picture() const { return extension == ".png"; }
  [[nodiscard]] bool is_animation() const { return write == nullptr && !is_picture(); }
};

constexpr std::array<Format, 12> formats = {{{".rle", write_rle},
                                             {".mc", write_macrocell},
                                             {".cells", write_plaintext},
                                             {".rule", write_golly_rule},
                                             {".npy", write_npy},
                                             {".wol", write_snapshot},
                                             {".png", nullptr},
                                             {".svg", write_chart},
                                             {".gif", nullptr},
                                             {".mp4", nullptr, "mp4"},
                                             {".webm", nullptr, "webm"},
                                             {".mkv", nullptr, "matroska"}}};

const Format& format_of(const std::filesystem::path& file) {
  std::vector<std::string_view> extensions(formats.size());
  std::ranges::transform(formats, extensions.begin(), &Format::extension);
  return formats.at(
      in_context(file.string(), [&] { return parse_word(file.extension().string(), extensions, "extension"); }));
}

/// Why a pattern that would pass max_text_bytes is not written.
std::string too_large_to_open(const Format& format) {
  const bool spells_out_empty = format.write == write_npy || format.write == write_plaintext;
  return fmt::format(
      "too large: it would pass 512 MiB, which warlife cannot open again; save a region, {}an .mc, or a .wol snapshot",
      spells_out_empty ? "an .rle if few cells live, " : "");
}

/// Throws InputError unless the format can hold this. Returns the options with their defaults filled in.
SaveOptions checked_options(const std::filesystem::path& file, Size size, Edges edges, const RuleSet& rules,
                            SaveOptions options) {
  const Format& format = format_of(file);
  in_context(file.string(), [&] {
    const Rect region = options.region.value_or(Rect::of(size));
    if (region.empty()) throw InputError("the region is empty");
    check_inside(region, size, edges);
    options.region = region;
    if (format.is_picture()) options.zoom = checked_zoom(options.zoom, region.size(), 2048, most_scale(edges));
    if (format.is_animation() && (options.frames_per_second < 1 || options.frames_per_second > 60))
      throw InputError("frames a second run from 1 to 60");
    if (format.is_animation())
      options.zoom =
          checked_zoom(options.zoom, region.size(), format.container.empty() ? 640 : 1080, most_scale(edges));
    if (format.write == nullptr && needs_past(options.view)) {
      const std::int64_t pixels = picture_size(region.size(), std::min(1.0, options.zoom)).area();
      check_memory(pixels * Past::bytes_per_pixel, "the picture's past");
    }
    if (format.write == write_plaintext && rules.highest_state() > 1)
      throw InputError("plaintext holds only one faction, and no fading cells; write .rle or .mc");
    if (format.write == write_npy && npy_header_bytes + region.size().area() > max_text_bytes)
      throw InputError(too_large_to_open(format));
    if (format.write == write_golly_rule) check_golly_rule(rules, options.golly_rule = file.stem().string());
  });
  return options;
}

SaveOptions checked_options(const std::filesystem::path& file, const World& world, SaveOptions options) {
  if (!options.region) options.region = world.extent();
  return checked_options(file, world.size(), world.edges(), world.rules(), std::move(options));
}

bool has_legend(const SaveOptions& options) { return options.legend && options.view != View::factions; }

Export export_of(const World& world, const SaveOptions& checked) {
  return {world, checked.region.value(),
          checked.golly_rule.empty() ? golly_rule_name(world.rules()) : checked.golly_rule, checked.presentation};
}

}  // namespace

/// Frames of a world on their way to a file: all of them to an animation, or the last to a PNG.
class Film {
 public:
  /// Paints the first frame. The file must be a picture or an animation.
  Film(const World& world, const std::filesystem::path& file, const SaveOptions& options, Painter painter)
      : options_(checked_options(file, world, options)),
        output_(file),
        painter_(std::move(painter)),
        lettering_(legend_lettering(map_size())) {
    painter_.view = options_.view;
    painter_.theme = options_.theme;
    if (const Format& format = format_of(file); format.is_animation()) {
      const Animation animation{has_legend(options_) ? size_with_legend(map_size()) : map_size(),
                                options_.frames_per_second, provenance(world)};
      const std::string container(format.container);
      encoder_ = in_context(file.string(), [&] {
        return container.empty() ? make_gif_encoder(output_, animation)
                                 : make_video_encoder(output_, animation, container);
      });
    }
    add_frame(world);
  }

  void add_frame(const World& world) {
    const Rect region = options_.region.value();
    check_inside(region, world.size(), world.edges());
    Picture frame = enlarged(std::move(painter_.paint(world, {&region, 1}, cells_per_pixel(options_.zoom)).front()),
                             pixels_per_cell(options_.zoom));
    if (has_legend(options_)) add_legend(frame, painter_.legend(), lettering_);
    if (encoder_) return encoder_->add(frame);
    last_frame_ = std::move(frame);
    software_ = fmt::format("{}, generation {}", provenance(world), world.generation());
    // This lets warlife open the picture as the world that it shows, which only the usual colours allow.
    if (options_.view == View::factions && options_.theme == Theme::night)
      comment_ = fmt::format("!Zoom: {}\n", options_.zoom) + plaintext_comments(export_of(world, options_));
  }

  void finish() {
    encoder_ ? encoder_->finish() : write_png(last_frame_, software_, comment_, output_);
    output_.commit();
  }

 private:
  [[nodiscard]] Size map_size() const { return picture_size(options_.region.value().size(), options_.zoom); }

  SaveOptions options_;  ///< With their defaults filled in.
  OutputFile output_;
  Painter painter_;
  Lettering lettering_;
  std::unique_ptr<Encoder> encoder_;  ///< Null for a PNG.

  // What a PNG will hold.
  Picture last_frame_;
  std::string software_;
  std::string comment_;
};

std::string provenance(const World& world) { return fmt::format("warlife {}, seed {}", version, world.seed()); }

void save(const World& world, const std::filesystem::path& file, const SaveOptions& options) {
  save_with_past(world, file, options, {});
}

void save_with_past(const World& world, const std::filesystem::path& file, const SaveOptions& options,
                    const Painter& painter) {
  WorldAccess::audit(world);
  const Format& format = format_of(file);
  if (format.write == nullptr) return Film(world, file, options, painter).finish();
  const SaveOptions checked = checked_options(file, world, options);
  OutputFile output(file);
  if (format.is_pattern()) output.set_limit(max_text_bytes, file.string() + ": " + too_large_to_open(format));
  format.write(export_of(world, checked), output);
  output.commit();
}

void check_save(const std::filesystem::path& file, Size size, const RuleSet& rules, const SaveOptions& options,
                Edges edges) {
  checked_options(file, size, edges, rules, options);
  if (format_of(file).write == nullptr && has_legend(options))
    legend_lettering({}).glyphs_of("?");  // throws without a font
  OutputFile::check(file);
}

bool is_animation(const std::filesystem::path& file) {
  const auto format = std::ranges::find(formats, lower_case(file.extension().string()), &Format::extension);
  return format != formats.end() && format->is_animation();
}

struct Recording::State : Film {
  using Film::Film;
};

Recording::Recording(const World& world, const std::filesystem::path& file, const SaveOptions& options) {
  if (format_of(file).write != nullptr) throw InputError(file.string() + ": not the name of an animation");
  state_ = std::make_unique<State>(world, file, options, Painter());
}

Recording::Recording(Recording&& other) noexcept = default;
Recording& Recording::operator=(Recording&& other) noexcept = default;
Recording::~Recording() = default;

void Recording::add_frame(const World& world) {
  if (!state_) throw InputError("the recording is finished");
  state_->add_frame(world);
}

void Recording::finish() {
  const std::unique_ptr<State> state = std::move(state_);
  if (!state) throw InputError("the recording is finished");
  state->finish();
}

std::int64_t saving_bytes(const std::filesystem::path& file, Size size, const RuleSet& rules,
                          const SaveOptions& options) {
  // Reading a range of rows, compressing it and making a chunk of it each copy it, and the compressor has tables.
  const Size rows{size.width, std::min(size.height, rows_at_a_time(size.width))};
  if (file.empty()) return 2 * Planes::bytes(rows, rules.highest_state());
  const std::int64_t for_cells = 8 * Planes::bytes(rows, rules.highest_state()) + (3 << 20);
  const std::string extension = lower_case(file.extension().string());
  // A macrocell's writer remembers lines, up to a bound.
  if (extension == ".mc") return for_cells + std::min<std::int64_t>(size.area() * rules.highest_state() * 4, 128 << 20);
  if (!is_animation(file) && extension != ".png") return for_cells;
  const Size region = options.region.value_or(Rect::of(size)).size();
  const Size pixels = picture_size(region, checked_zoom(options.zoom, region, 2048, most_scale(Edges::unbounded)));
  return for_cells + 4 * pixels.area() + std::min<std::int64_t>(pixels.area(), 1 << 20) * 8;
}

std::vector<std::string> saving_warnings(const World& world, const std::filesystem::path& file,
                                         const SaveOptions& options) {
  std::vector<std::string> warnings;
  const std::string extension = lower_case(file.extension().string());
  const bool is_for_golly = extension == ".rle" || extension == ".mc" || extension == ".rule";
  if (is_for_golly && has_b0(world.rules()))
    warnings.push_back(fmt::format("{}: {}", file.string(), golly_b0_caveat(world.rules(), extension == ".rule")));
  if (extension == ".gif" && options.frames_per_second > most_gif_frames_per_second)
    warnings.push_back(fmt::format("{} will play at {} frames a second, the most for a GIF", file.string(),
                                   most_gif_frames_per_second));
  return warnings;
}

}  // namespace warlife
