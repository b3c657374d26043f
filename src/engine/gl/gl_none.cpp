// The gl engine of a build without it: there are no devices, and asking for one fails.

#include "engine/gl/device/devices.hpp"
#include "engine/gl/gl_engine.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

[[noreturn]] void refuse() { throw RunError("this build has no gl engine; build with -DWARLIFE_GL=ON, or use cpu"); }

}  // namespace

std::unique_ptr<Engine> make_gl_engine(const WorldParams& /*params*/, std::string_view /*device*/,
                                       const Tuning& /*tuning*/) {
  refuse();
}
std::unique_ptr<Batch> make_gl_batch(const BatchPlan& /*plan*/, std::string_view /*device*/, const Tuning& /*tuning*/) {
  refuse();
}
std::vector<Tuning> gpu_shape_tunings(const WorldParams& /*params*/) { refuse(); }

std::function<void()> gl::make_copier(std::string_view /*device*/, std::int64_t /*bytes*/) { refuse(); }
std::vector<gl::DeviceInfo> gl::list_devices() { refuse(); }
std::string gl::device_in_turn(std::string_view /*wanted*/, int /*turn*/) { refuse(); }
gl::GpuSearch gl::find_gpu() { return {}; }
std::vector<std::string> gl::driver_log() { return {}; }

}  // namespace warlife
