#pragma once

#include <cstdint>
#include <string>

#include "warlife/error.hpp"

/// Each target defines this. InputError is the one way out that is not a fault.
void try_input(const std::string& bytes);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    try_input(std::string(data, data + size));
  } catch (const warlife::InputError&) {
    return 0;
  }
  return 0;
}
