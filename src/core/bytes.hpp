#pragma once

// Values as bytes, for snapshots, checkpoints and messages between ranks. Each is stored as it lies in memory, with no
// length or padding around it, so numbers are lowest byte first.

#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "warlife/error.hpp"

namespace warlife {

static_assert(std::endian::native == std::endian::little, "stored numbers are lowest byte first");

template <class T>
concept PlainValue = std::is_trivially_copyable_v<T>;

template <PlainValue T>
void append_array(std::string& bytes, std::span<const T> values) {
  if (!values.empty()) bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

/// Name the type where it is part of a format: `bytes_of<std::uint64_t>(rows)`.
template <PlainValue T>
std::string bytes_of(const T& value) {
  std::string bytes;
  append_array(bytes, std::span(&value, 1));
  return bytes;
}

// These take from the front of `bytes`, and throw InputError if there are too few.

inline std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw InputError("damaged: a part of it is too short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <PlainValue T>
void take_array(std::string_view& bytes, std::span<T> values) {
  const std::string_view taken = take_bytes(bytes, values.size_bytes());
  if (!taken.empty()) std::memcpy(static_cast<void*>(values.data()), taken.data(), taken.size());
}

template <PlainValue T>
T take_value(std::string_view& bytes) {
  T value{};
  take_array(bytes, std::span(&value, 1));
  return value;
}

/// One zstd frame.
std::string compress(std::string_view bytes);

/// Throws InputError if the frame is damaged or holds more than `limit` bytes.
std::string decompress(std::string_view frame, std::size_t limit);

}  // namespace warlife
