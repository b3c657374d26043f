#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/media/picture.hpp"
#include "io/output_file.hpp"

namespace warlife {

/// Turns pictures of one size into an animation. Failures throw RunError.
class Encoder {
 public:
  virtual ~Encoder() = default;
  virtual void add(const Picture& frame) = 0;
  virtual void finish() = 0;
};

struct Animation {
  Size size;
  int frames_per_second;
  std::string remark;  ///< Stored as the file's comment.
};

/// `software` and `comment` are stored as texts of those names; the comment only if it is not empty.
void write_png(const Picture& picture, const std::string& software, const std::string& comment, OutputFile& output);

/// Browsers show a frame of less than 2/100 s for 1/10 s.
inline constexpr int most_gif_frames_per_second = 50;

std::unique_ptr<Encoder> make_gif_encoder(OutputFile& output, const Animation& animation);

/// Runs ffmpeg, which chooses the codec for the container. Throws InputError if it is not installed.
std::unique_ptr<Encoder> make_video_encoder(OutputFile& output, const Animation& animation,
                                            const std::string& container);

/// A running ffmpeg. It ignores Ctrl-C, so that it can still finish the file, and ends when its input does.
class Ffmpeg {
 public:
  virtual ~Ffmpeg() = default;

  /// Writes to its standard input. Returns false if it has died.
  virtual bool feed(std::span<const std::byte> bytes) = 0;

  /// Ends its input and waits for it. Returns whether it has written the whole output, which remains to be committed.
  virtual bool finish() = 0;

  /// After a failure: the first thing that it said, unless that has gone to our standard error.
  virtual std::string complaint() { return {}; }
};

/// `options` are all its arguments but the last, which names the output. Returns null if ffmpeg is not installed.
std::unique_ptr<Ffmpeg> start_ffmpeg(const std::vector<std::string>& options, OutputFile& output);

}  // namespace warlife
