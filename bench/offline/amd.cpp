// Mesa's Vulkan driver for AMD compiles for any chip that RADV_FORCE_FAMILY names, without one being there. It prints
// its listing to standard error and may abort, so it runs in a child process.

#include <fmt/format.h>
#include <vulkan/vulkan.h>

#include <fstream>
#include <map>
#include <regex>
#include <span>
#include <sstream>

#include "compilers.hpp"
#include "core/clock.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"
#include "warlife/error.hpp"

namespace warlife::offline {
namespace {

/// Vulkan's uniform and storage buffers share their numbers, so the settings move behind the buffers.
constexpr std::uint32_t settings_binding = 7;

void succeed(VkResult result) {
  if (result < 0) throw RunError(fmt::format("Vulkan has failed with error {}", static_cast<int>(result)));
}

template <class Info>
Info info_of(VkStructureType type) {
  Info info{};
  info.sType = type;
  return info;
}

VkDevice open_device() {
  auto application = info_of<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
  application.apiVersion = VK_API_VERSION_1_1;
  auto instance_info = info_of<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
  instance_info.pApplicationInfo = &application;
  VkInstance instance = nullptr;
  succeed(vkCreateInstance(&instance_info, nullptr, &instance));
  std::uint32_t count = 1;
  VkPhysicalDevice chip = nullptr;
  succeed(vkEnumeratePhysicalDevices(instance, &count, &chip));
  if (count == 0) throw RunError("Mesa's Vulkan driver for AMD is missing");

  const char* extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  auto device_info = info_of<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
  device_info.enabledExtensionCount = 1;
  device_info.ppEnabledExtensionNames = &extension;
  VkDevice device = nullptr;
  succeed(vkCreateDevice(chip, &device_info, nullptr, &device));
  return device;
}

VkPipelineLayout make_layout(VkDevice device) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (std::uint32_t binding = 0; binding <= settings_binding; ++binding) {
    const auto type =
        binding == settings_binding ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    bindings.push_back({binding, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr});
  }
  auto set_info = info_of<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  set_info.bindingCount = settings_binding + 1;
  set_info.pBindings = bindings.data();
  VkDescriptorSetLayout set = nullptr;
  succeed(vkCreateDescriptorSetLayout(device, &set_info, nullptr, &set));
  auto layout_info = info_of<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
  layout_info.setLayoutCount = 1;
  layout_info.pSetLayouts = &set;
  VkPipelineLayout layout = nullptr;
  succeed(vkCreatePipelineLayout(device, &layout_info, nullptr, &layout));
  return layout;
}

/// The vector instructions count.
std::vector<Instruction> parse_listing(const std::string& listing) {
  std::vector<Instruction> code;
  std::map<std::string, int> labels;
  std::istringstream lines(listing.substr(listing.rfind("disasm:")));
  for (std::string line; std::getline(lines, line);) {
    std::string name;
    std::string operand;
    std::istringstream(line) >> name >> operand;
    if (name.starts_with("BB") && name.ends_with(':')) {
      labels[name.substr(0, name.size() - 1)] = static_cast<int>(code.size());
    } else if (line.starts_with('\t')) {
      const bool jumps_back = name.find("branch") != std::string::npos && labels.contains(operand);
      code.push_back({name.starts_with("v_"), jumps_back ? labels[operand] : -1});
    }
  }
  return code;
}

}  // namespace

void make_amd_pipeline(const std::filesystem::path& spirv) {
  std::vector<std::uint32_t> words(std::filesystem::file_size(spirv) / 4);
  std::ifstream(spirv, std::ios::binary).read(reinterpret_cast<char*>(words.data()), 4 * std::ssize(words));
  VkDevice device = open_device();
  auto module_info = info_of<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
  module_info.codeSize = 4 * words.size();
  module_info.pCode = words.data();
  auto pipeline_info = info_of<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
  pipeline_info.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
  pipeline_info.layout = make_layout(device);
  pipeline_info.stage = info_of<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
  pipeline_info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  pipeline_info.stage.pName = "main";
  succeed(vkCreateShaderModule(device, &module_info, nullptr, &pipeline_info.stage.module));

  auto executable = info_of<VkPipelineExecutableInfoKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR);
  const auto start = Clock::now();
  succeed(vkCreateComputePipelines(device, nullptr, 1, &pipeline_info, nullptr, &executable.pipeline));
  fmt::print("Milliseconds = {:.0f}\n", 1000 * Seconds(Clock::now() - start).count());

  std::uint32_t count = 64;
  std::vector statistics(
      count, info_of<VkPipelineExecutableStatisticKHR>(VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR));
  const auto get_statistics = reinterpret_cast<PFN_vkGetPipelineExecutableStatisticsKHR>(
      vkGetDeviceProcAddr(device, "vkGetPipelineExecutableStatisticsKHR"));
  succeed(get_statistics(device, &executable, &count, statistics.data()));
  for (const auto& statistic : std::span(statistics).first(count))
    fmt::print("{} = {}\n", statistic.name, statistic.value.u64);
}

Compiled compile_for_amd(const std::string& glsl, const std::filesystem::path& folder, Nest nest) {
  std::string text = "#version 450" + glsl.substr(glsl.find('\n'));
  const std::string_view settings = "std140, binding = 0";
  text.replace(text.find(settings), settings.size(), fmt::format("std140, binding = {}", settings_binding));
  std::ofstream(folder / "step.comp") << text;
  run_in(folder, "glslangValidator -V -o step.spv step.comp");
  const auto compile = [&](std::string_view debug) {
    return run_in(folder, fmt::format("VK_ICD_FILENAMES=$(echo /usr/share/vulkan/icd.d/radeon_icd*.json | tr ' ' :) "
                                      "RADV_FORCE_FAMILY=navi23 RADV_DEBUG={} {} --amd step.spv",
                                      debug, shell_word(std::filesystem::read_symlink("/proc/self/exe").string())));
  };
  const std::string report = compile("nocache");  // timed without the listing
  return {count_main_loop(parse_listing(compile("nocache,shaders")), nest), number_in(report, R"(\nVGPRs = (\d+))"),
          number_in(report, R"(Spilled VGPRs = (\d+))"), number_in(report, R"(Milliseconds = (\d+))") / 1000.0};
}

}  // namespace warlife::offline
