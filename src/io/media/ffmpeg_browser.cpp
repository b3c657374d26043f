#include "io/media/encoders.hpp"
#include "warlife/error.hpp"

namespace warlife {

std::unique_ptr<Ffmpeg> start_ffmpeg(const std::vector<std::string>& /*options*/, OutputFile& /*output*/) {
  throw InputError("recordings need the desktop program");
}

}  // namespace warlife
