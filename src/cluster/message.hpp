#pragma once

// What ranks say to each other: orders, their arguments, and replies.

#include <exception>
#include <string>

#include "core/bytes.hpp"
#include "engine/engine.hpp"
#include "warlife/engines.hpp"

namespace warlife::cluster {

/// What the first rank asks of the others. It is the first value of each message on Channel::order.
enum class Order {
  quit,
  study,  ///< Until it is over, only Channel::chunks and Channel::results are used.

  // These are about one world, whose number follows. Each gets one reply.
  check_room,
  open,
  close,
  follow,
  prepare,
  step,
  audit,
  fill,
  write,
  read,
  summarise,
};

/// Values as bytes, between processes of one build. They are taken in the order in which they were put.
class Message {
 public:
  Message() = default;
  explicit Message(std::string bytes) : bytes_(std::move(bytes)) {}

  template <class... Values>
  static Message of(const Values&... values) {
    Message message;
    (message.put(values), ...);
    return message;
  }

  [[nodiscard]] const std::string& bytes() const& { return bytes_; }
  [[nodiscard]] std::string bytes() && { return std::move(bytes_); }

  template <class T>
  T take() {
    T value{};
    get(value);
    return value;
  }

 private:
  template <PlainValue T>
  void put(const T& value) {
    bytes_ += bytes_of(value);
  }

  template <PlainValue T>
  void get(T& value) {
    get_array(std::span(&value, 1));
  }

  /// A string, or a vector of numbers.
  template <std::ranges::contiguous_range List>
  requires(!PlainValue<List>) void put(const List& list) {
    put(list.size());
    append_array(bytes_, std::span(list.data(), list.size()));
  }

  template <std::ranges::contiguous_range List>
  requires(!PlainValue<List>) void get(List& list) {
    list.resize(take<std::size_t>());
    get_array(std::span(list.data(), list.size()));
  }

  template <class T>
  void get_array(std::span<T> values) {
    std::string_view rest = std::string_view(bytes_).substr(taken_);
    take_array(rest, values);
    taken_ += values.size_bytes();
  }

  void put(const Patch& cells);
  void get(Patch& cells);
  void put(const WorldParams& params);
  void get(WorldParams& params);
  void put(const EngineOptions& options);
  void get(EngineOptions& options);

  std::string bytes_;
  std::size_t taken_ = 0;
};

/// Runs the action, and packs what it returns or the error that it throws as a reply for another rank.
std::string pack_reply(const std::function<Message()>& action);

/// Returns the message in a reply of pack_reply(), or throws its error. The error names `rank`, unless that is 0.
Message unpack_reply(std::string bytes, int rank);

}  // namespace warlife::cluster
