#pragma once

#include <string>
#include <string_view>

namespace warlife {

/// One zstd frame.
std::string compress(std::string_view bytes);

/// Throws InputError if the frame is damaged or holds more than `limit` bytes.
std::string decompress(std::string_view frame, std::size_t limit);

}  // namespace warlife
