#include "engine/tuning.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>
#include <string_view>

namespace warlife {

bool is_noise_asked_for() {
  static const bool is_asked_for = [] {
    const char* value = std::getenv("WARLIFE_NOISE");
    return value != nullptr && std::string_view(value) == "1";
  }();
  return is_asked_for;
}

void fill_with_noise(std::span<std::uint64_t> words) {
  // Copying from random places in a table is far quicker than drawing each word.
  constexpr std::size_t run = 1024;
  static const auto table = [] {
    std::array<std::uint64_t, 2 * run> drawn{};
    std::ranges::generate(drawn, std::mt19937_64());
    return drawn;
  }();
  thread_local std::minstd_rand random;
  for (std::size_t done = 0; done < words.size(); done += run)
    std::copy_n(&table[random() % run], std::min(run, words.size() - done), &words[done]);
}

}  // namespace warlife
