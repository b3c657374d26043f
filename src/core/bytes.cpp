#include "core/bytes.hpp"

#include <zstd.h>

#include "warlife/error.hpp"

namespace warlife {

std::string compress(std::string_view bytes) {
  constexpr int quickest = 1;
  std::string frame(ZSTD_compressBound(bytes.size()), 0);
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), quickest);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return frame.substr(0, size);
}

std::string decompress(std::string_view frame, std::size_t limit) {
  std::string bytes(limit, 0);
  const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0) throw InputError("damaged: a chunk cannot be unpacked");
  bytes.resize(size);
  return bytes;
}

}  // namespace warlife
