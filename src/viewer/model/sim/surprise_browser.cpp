#include "viewer/model/sim/surprise.hpp"

namespace warlife::viewer {

std::optional<Opening> surprise(std::uint64_t /*seed*/, const Timeline::ProgressCallback& /*on_progress*/) {
  throw InputError("the lab needs the desktop program");
}

}  // namespace warlife::viewer
