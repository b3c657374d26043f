#pragma once

#include <string>
#include <string_view>

#include "warlife/error.hpp"

namespace warlife {

/// Runs the action, and puts `where` (a file and line, or an option) in front of any InputError's message.
template <class Action>
decltype(auto) in_context(std::string_view where, Action action) {
  try {
    return action();
  } catch (const InputError& error) {
    if (where.empty()) throw;
    throw InputError(std::string(where) + ": " + error.what());
  }
}

}  // namespace warlife
