// Pictures into files: PNG by libpng, GIF by giflib, and video by a pipe to ffmpeg.

#include "io/media/encoders.hpp"

#include <fmt/format.h>
#include <gif_lib.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

/// A whole PNG text chunk, made by hand: libpng's simplified interface, which needs no longjmp, cannot write text.
std::string text_chunk(std::string_view type, std::string_view keyword, const std::string& text) {
  const auto big_endian = [](std::uint64_t number) {
    return std::string{static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
                       static_cast<char>(number)};
  };
  const std::string body = std::string(type).append(keyword) + '\0' + text;
  return big_endian(body.size() - 4) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

class GifEncoder final : public Encoder {
 public:
  GifEncoder(OutputFile& output, const Animation& animation)
      : output_(output), frames_per_second_(std::min(animation.frames_per_second, most_gif_frames_per_second)) {
    int error = 0;
    gif_.reset(EGifOpen(this, collect, &error));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), animation.size.width, animation.size.height, 8, 0, nullptr));
    constexpr std::array<char, 3> loop_for_ever = {1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), loop_for_ever.size(), loop_for_ever.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
    check(EGifPutComment(gif_.get(), animation.remark.c_str()));
  }

  void add(const Picture& frame) override {
    // Delays are in hundredths of a second, so each frame ends at the hundredth nearest to its true end.
    const auto end_of = [&](std::int64_t frames) {
      return (100 * frames + frames_per_second_ / 2) / frames_per_second_;
    };
    ++frames_;
    const auto delay = static_cast<int>(end_of(frames_) - end_of(frames_ - 1));
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    // Each frame has its own colours, since factions come and go.
    std::array<GifColorType, 256> colours{};
    for (std::size_t index = 0; index < frame.palette.size(); ++index) {
      colours.at(index) = {frame.palette[index].red, frame.palette[index].green, frame.palette[index].blue};
    }
    const ColorMapObject map{colours.size(), 8, false, colours.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, frame.size.width, frame.size.height, false, &map));
    std::vector<GifPixelType> pixels = frame.pixels;
    check(EGifPutLine(gif_.get(), pixels.data(), static_cast<int>(pixels.size())));
  }

  void finish() override {
    gif_.reset();
    output_.write(pending_);
  }

 private:
  /// giflib's output callback. It only buffers the bytes, since a write can throw, and no exception may pass through C.
  static int collect(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
    static_cast<GifEncoder*>(gif->UserData)->pending_.append(reinterpret_cast<const char*>(bytes), count);
    return count;
  }

  void check(int status) {
    if (status == GIF_ERROR) throw RunError(std::string("the GIF cannot be made: ") + GifErrorString(gif_->Error));
    output_.write(pending_);
    pending_.clear();
  }

  OutputFile& output_;
  int frames_per_second_;
  std::int64_t frames_ = 0;
  std::string pending_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr,
                                                            [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }};
};

std::vector<std::string> ffmpeg_options(const Animation& animation, const std::string& container) {
  // Players expect even sides and 4:2:0, and guess the colour matrix unless it is named. The options for speed are for
  // several codecs; each codec ignores those that it does not know.
  const std::string options = fmt::format(
      "-nostdin -loglevel error -xerror -y -f rawvideo -pixel_format rgb24 -video_size {}x{} -framerate {} "
      "-i pipe:0 -vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv "
      "-preset veryfast -deadline realtime -cpu-used 8 -f {} -metadata",
      animation.size.width, animation.size.height, animation.frames_per_second, container);
  const std::vector<std::string_view> parts = split(options, ' ');
  std::vector<std::string> words(parts.begin(), parts.end());
  words.push_back("comment=" + animation.remark);
  return words;
}

class VideoEncoder final : public Encoder {
 public:
  VideoEncoder(OutputFile& output, const Animation& animation, const std::string& container)
      : name_(output.name()), ffmpeg_(start_ffmpeg(ffmpeg_options(animation, container), output)) {
    if (!ffmpeg_) throw InputError("video needs ffmpeg, which is not installed; a .gif needs nothing");
  }

  void add(const Picture& frame) override {
    std::vector<Colour> pixels(frame.pixels.size());
    for (std::size_t index = 0; index < pixels.size(); ++index) pixels[index] = frame.palette[frame.pixels[index]];
    if (!ffmpeg_->feed(std::as_bytes(std::span(pixels)))) fail();
  }

  void finish() override {
    if (!ffmpeg_->finish()) fail();
  }

 private:
  [[noreturn]] void fail() const {
    const std::string complaint = ffmpeg_->complaint();
    throw RunError(name_ + ": ffmpeg could not write it" + (complaint.empty() ? "" : ": " + complaint));
  }

  std::string name_;
  std::unique_ptr<Ffmpeg> ffmpeg_;
};

}  // namespace

void write_png(const Picture& picture, const std::string& software, const std::string& comment, OutputFile& output) {
  static_assert(sizeof(Colour) == 3);
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.size.width;
  image.height = picture.size.height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(picture.palette.size());
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0, picture.palette.data()) ==
      0) {
    throw RunError(std::string("the PNG cannot be made: ") + image.message);
  }
  constexpr std::size_t after_header = 33;
  output.write(std::string_view(bytes).substr(0, after_header));
  output.write(text_chunk("tEXt", "Software", software));
  // The four zero bytes are iTXt's fields for uncompressed text with no language and no translated keyword.
  if (!comment.empty()) output.write(text_chunk("iTXt", "Comment", std::string(4, 0) + comment));
  output.write(std::string_view(bytes).substr(after_header, size - after_header));
}

std::unique_ptr<Encoder> make_gif_encoder(OutputFile& output, const Animation& animation) {
  return std::make_unique<GifEncoder>(output, animation);
}

std::unique_ptr<Encoder> make_video_encoder(OutputFile& output, const Animation& animation,
                                            const std::string& container) {
  return std::make_unique<VideoEncoder>(output, animation, container);
}

}  // namespace warlife
