#pragma once

#include <stdexcept>

namespace warlife {

/// The caller's input cannot be used: a bad file or value, or a size past the limits or the machine's memory.
/// The message names the cause, and the file and line where there are any.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Good input could not be run: no device, a faulty driver, a full disk.
class RunError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace warlife
