#include "engine/gl/device/device_choice.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace warlife::gl {
namespace {

bool is_device_number(std::string_view wanted) {
  return !wanted.empty() && std::ranges::all_of(wanted, is_digit) && wanted.size() < 3;
}

bool has_in_name(const DeviceInfo& device, std::string_view wanted) {
  return lower_case(device.name).find(lower_case(wanted)) != std::string::npos;
}

DeviceKind kind_of(const DeviceInfo& device) {
  if (!device.hardware) return DeviceKind::software;
  return is_discrete(device) ? DeviceKind::discrete : DeviceKind::integrated;
}

/// The numbers of those that may be opened, and that are not software.
std::vector<int> gpus_among(const std::vector<Candidate>& candidates) {
  std::vector<int> gpus;
  for (int number = 0; number < std::ssize(candidates); ++number) {
    if (candidates[number].problem.empty() && candidates[number].kind != DeviceKind::software) gpus.push_back(number);
  }
  return gpus;
}

std::optional<int> named_by_prime(const std::vector<Candidate>& candidates, std::string_view prime) {
  std::vector<int> gpus = gpus_among(candidates);
  if (prime.ends_with('!')) prime.remove_suffix(1);
  if (gpus.empty() || prime.empty()) return std::nullopt;
  if (is_device_number(prime)) {
    std::stable_partition(gpus.begin(), gpus.end(), [&](int gpu) { return candidates[gpu].bus.is_default; });
    return gpus[std::min<std::size_t>(std::stoi(std::string(prime)), gpus.size() - 1)];
  }
  for (const int gpu : gpus) {
    std::string tag = "pci-" + candidates[gpu].bus.address;
    std::ranges::replace_if(
        tag, [](char letter) { return letter == ':' || letter == '.'; }, '_');
    if (lower_case(prime) == tag || lower_case(prime) == candidates[gpu].bus.ids) return gpu;
  }
  return std::nullopt;
}

}  // namespace

bool is_discrete(const DeviceInfo& device) {
  // AMD's integrated GPUs end in "Graphics", as in "Radeon RX Vega 10 Graphics". So do Intel's Arc cards, and AMD's
  // where the system's list of names is older than the card; the chip's name then tells.
  constexpr std::array cards = {"nvidia",    "geforce",     "quadro",  "tesla",   "instinct", "firepro",
                                "navi",      "gfx1100",     "gfx1101", "gfx1102", "gfx120",   "arc(tm) a",
                                "arc(tm) b", "arc(tm) pro", "(dg1)",   "(dg2)",   "(bmg"};
  constexpr std::array radeon_cards = {" rx ", " pro ", " vii", " r9 "};
  const auto has = [&](const char* word) { return has_in_name(device, word); };
  if (!device.hardware || has("tegra")) return false;
  const bool is_nouveau = device.name.starts_with("NV");
  return is_nouveau || std::ranges::any_of(cards, has) ||
         (has("radeon") && !has("graphics") && std::ranges::any_of(radeon_cards, has));
}

Candidate candidate_with(const DeviceSigns& signs) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(split(signs.egl_extensions, ' '), name) != 0;
  };
  if (has("EGL_MESA_device_software")) return {DeviceKind::software};
  if (has("EGL_NV_device_cuda") || signs.kernel_driver == "nouveau") return {DeviceKind::discrete, signs.bus};
  // Mesa lists every card, even one whose kernel driver it cannot use. Some versions crash on opening that.
  if (signs.kernel_driver == "nvidia")
    return {DeviceKind::discrete, signs.bus, "it is Mesa's entry for a card that only NVIDIA's driver can use"};
  if (signs.kernel_driver != "i915" && signs.kernel_driver != "xe") return {DeviceKind::unknown, signs.bus};
  const bool is_in_processor = signs.bus.address == "0000:00:02.0";
  return {is_in_processor ? DeviceKind::integrated : DeviceKind::discrete, signs.bus};
}

std::optional<int> choose_device(const std::vector<Candidate>& candidates, std::string_view wanted,
                                 std::string_view prime, const Describer& describe) {
  const std::optional<int> named = is_device_number(wanted) ? std::stoi(std::string(wanted))
                                                            : named_by_prime(candidates, wanted.empty() ? prime : "");
  if (named && *named < std::ssize(candidates) && describe(*named).problem.empty()) return named;
  if (is_device_number(wanted)) return std::nullopt;

  std::optional<int> best;
  DeviceKind best_kind = DeviceKind::software;
  for (const DeviceKind kind :
       {DeviceKind::discrete, DeviceKind::unknown, DeviceKind::integrated, DeviceKind::software}) {
    for (int number = 0; number < std::ssize(candidates); ++number) {
      const bool may_be_better = !best || kind < best_kind;
      if (candidates[number].kind != kind || number == named || !may_be_better) continue;
      const DeviceInfo device = describe(number);
      const DeviceKind found = kind == DeviceKind::unknown ? kind_of(device) : kind;
      if (!device.problem.empty() || !has_in_name(device, wanted) || (best && found >= best_kind)) continue;
      best = number;
      best_kind = found;
    }
  }
  return best;
}

std::vector<int> best_gpus(const std::vector<Candidate>& candidates, std::string_view wanted,
                           const Describer& describe) {
  if (is_device_number(wanted)) return {};
  std::vector<int> discrete;
  std::vector<int> others;
  for (const int number : gpus_among(candidates)) {
    DeviceKind kind = candidates[number].kind;
    if (kind == DeviceKind::unknown || !wanted.empty()) {
      const DeviceInfo device = describe(number);
      if (!device.problem.empty() || !device.hardware || !has_in_name(device, wanted)) continue;
      if (kind == DeviceKind::unknown) kind = kind_of(device);
    }
    (kind == DeviceKind::discrete ? discrete : others).push_back(number);
  }
  return discrete.empty() ? others : discrete;
}

}  // namespace warlife::gl
