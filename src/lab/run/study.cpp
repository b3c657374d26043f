#include "lab/run/study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/bytes.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::lab {

void check_runs(double runs) {
  constexpr double bytes_each = 800;
  const double bounded = std::min(runs, 1e15);
  check_memory(static_cast<std::int64_t>(bounded * bytes_each),
               fmt::format("a study of {} runs", with_commas(static_cast<std::uint64_t>(bounded))));
}

std::string to_bytes(const Finished& finished) {
  std::string bytes = bytes_of(finished.first);
  for (const auto& [values, thumbnail] : finished.results) {
    bytes +=
        bytes_of(static_cast<std::uint32_t>(values.size())) + bytes_of(static_cast<std::uint32_t>(thumbnail.size()));
    append_array<double>(bytes, values);
    bytes += thumbnail;
  }
  return bytes;
}

Finished finished_from(std::string_view bytes) {
  Finished finished{take_value<std::int64_t>(bytes), {}};
  while (!bytes.empty()) {
    const auto value_count = take_value<std::uint32_t>(bytes);
    const auto thumbnail_bytes = take_value<std::uint32_t>(bytes);
    std::string_view values = take_bytes(bytes, sizeof(double) * value_count);
    RunResult& result = finished.results.emplace_back(
        RunResult{std::vector<double>(value_count), std::string(take_bytes(bytes, thumbnail_bytes))});
    take_array<double>(values, result.values);
  }
  return finished;
}

}  // namespace warlife::lab
