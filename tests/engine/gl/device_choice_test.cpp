#include "engine/gl/device/device_choice.hpp"

#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;

gl::DeviceInfo gpu_named(int number, const std::string& name) {
  return {number, name, name == "broken" ? "its driver does not start" : "", "", name != "llvmpipe"};
}

/// Notes which of its devices are opened.
struct Machine {
  Machine& with(const std::string& name, const gl::DeviceSigns& signs = {}) {
    names.push_back(name);
    candidates.push_back(
        gl::candidate_with(name == "llvmpipe" ? gl::DeviceSigns{"EGL_MESA_device_software", ""} : signs));
    return *this;
  }

  gl::Describer describer() {
    opened.clear();
    return [this](int number) {
      if (!candidates[number].problem.empty()) return gpu_named(number, "broken");
      opened += std::to_string(number);
      return gpu_named(number, names[number]);
    };
  }

  std::optional<int> choose(std::string_view wanted = "", std::string_view prime = "") {
    return gl::choose_device(candidates, wanted, prime, describer());
  }

  std::vector<int> best_gpus(std::string_view wanted = "") { return gl::best_gpus(candidates, wanted, describer()); }

  std::vector<std::string> names;
  std::vector<gl::Candidate> candidates;
  std::string opened;
};

gl::DeviceSigns intel() { return {"EGL_EXT_device_drm", "i915", {"0000:00:02.0", "8086:9bc4", true}}; }
gl::DeviceSigns amd() { return {"EGL_EXT_device_drm", "amdgpu", {"0000:0a:00.0", "1002:73ff"}}; }
gl::DeviceSigns nvidia() { return {"EGL_NV_device_cuda EGL_EXT_device_drm", "nvidia", {"0000:01:00.0", "10de:1eb8"}}; }
gl::DeviceSigns nvidia_in_mesa() { return {"EGL_EXT_device_drm", "nvidia", nvidia().bus}; }

TEST(DeviceChoice, TellsCardsFromIntegratedGpus) {
  for (const char* name :
       {"NVIDIA H100 80GB HBM3/PCIe/SSE2", "GeForce GTX 1060/PCIe/SSE2", "NV167", "AMD Radeon Pro W6800",
        "AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)", "Radeon RX 580 Series (polaris10)",
        "AMD Radeon Graphics (radeonsi, navi31)", "AMD Radeon Graphics (radeonsi, gfx1201, LLVM 19.1.7)",
        "AMD Radeon Graphics (gfx1100, LLVM 15.0.6)", "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)"})
    EXPECT_TRUE(gl::is_discrete(gpu_named(0, name))) << name;
  for (const char* name : {"Mesa Intel(R) Xe Graphics (TGL GT2)", "AMD Radeon Graphics (renoir, LLVM 15.0.6)",
                           "AMD Radeon RX Vega 10 Graphics (raven)", "AMD Radeon 780M (radeonsi, phoenix)",
                           "AMD Radeon Graphics (radeonsi, gfx1103_r1)", "AMD Radeon Graphics (radeonsi, gfx1150)",
                           "Mesa Intel(R) Arc(tm) Graphics (MTL)", "NVIDIA Tegra Orin (nvgpu)/integrated", "llvmpipe"})
    EXPECT_FALSE(gl::is_discrete(gpu_named(0, name))) << name;
}

TEST(DeviceChoice, TakesACardThenAnyGpuThenSoftwareAndOpensNoOther) {
  Machine laptop;
  laptop.with("llvmpipe").with("Mesa Intel(R) UHD Graphics", intel()).with("NVIDIA T4", nvidia());
  EXPECT_EQ(laptop.choose("intel"), 1);
  EXPECT_EQ(laptop.choose("radeon"), std::nullopt);
  EXPECT_EQ(laptop.choose("7"), std::nullopt);
  EXPECT_EQ(laptop.choose("0"), 0);
  EXPECT_EQ(laptop.opened, "0");
  for (const auto& [number, opened] : {std::pair{2, "2"}, {1, "21"}, {0, "210"}}) {
    EXPECT_EQ(laptop.choose(), number);
    EXPECT_EQ(laptop.opened, opened);
    laptop.names[number] = "broken";
  }
  EXPECT_EQ(laptop.choose(), std::nullopt);
}

TEST(DeviceChoice, OpensAGpuOfUnknownKindUntilItFindsACard) {
  Machine desktop;
  desktop.with("Mesa Intel(R) UHD Graphics", intel()).with("AMD Radeon Graphics (renoir)", amd());
  desktop.with("AMD Radeon RX 6600", amd()).with("AMD Radeon RX 6600", amd());
  EXPECT_EQ(desktop.choose(), 2);
  EXPECT_EQ(desktop.opened, "12");
}

TEST(DeviceChoice, NeverOpensMesasEntryForAnNvidiaCard) {
  Machine server;
  server.with("crash", nvidia_in_mesa()).with("NVIDIA T4", nvidia()).with("llvmpipe");
  for (const char* wanted : {"", "llvm", "0"}) {
    server.choose(wanted, "pci-0000_01_00_0");
    EXPECT_THAT(server.opened, testing::Not(testing::HasSubstr("0"))) << wanted;
  }
  EXPECT_THAT(server.best_gpus(), ElementsAre(1));
}

TEST(DeviceChoice, HonoursDriPrimeUnlessADeviceIsNamed) {
  Machine machine;
  machine.with("NVIDIA T4", nvidia()).with("Mesa Intel(R) UHD Graphics", intel()).with("AMD Radeon RX 6600", amd());
  machine.with("llvmpipe");
  for (const auto& [prime, number] : {std::pair{"0", 1},
                                      {"1", 0},
                                      {"2", 2},
                                      {"2!", 2},
                                      {"9", 2},
                                      {"pci-0000_0a_00_0", 2},
                                      {"8086:9BC4", 1},
                                      {"pci-0000_07_00_0", 0},
                                      {"yes", 0}}) {
    EXPECT_EQ(machine.choose("", prime), number) << prime;
    EXPECT_EQ(machine.opened, std::to_string(number)) << prime;
  }
  EXPECT_EQ(machine.choose("radeon", "0"), 2);
  EXPECT_EQ(Machine().with("llvmpipe").choose("", "1"), 0);
}

TEST(DeviceChoice, DealsRanksOnlyTheBestKindOfGpu) {
  Machine node;
  node.with("Mesa Intel(R) UHD Graphics", intel()).with("llvmpipe");
  EXPECT_THAT(node.best_gpus(), ElementsAre(0));
  node.with("NVIDIA T4", nvidia()).with("NVIDIA H100", nvidia());
  EXPECT_THAT(node.best_gpus(), ElementsAre(2, 3));
  EXPECT_EQ(node.opened, "");
  node.with("broken", amd()).with("AMD Radeon Graphics (renoir)", amd()).with("AMD Radeon RX 6600", amd());
  EXPECT_THAT(node.best_gpus(), ElementsAre(2, 3, 6));
  EXPECT_THAT(node.best_gpus("graphics"), ElementsAre(0, 5));
  EXPECT_THAT(node.best_gpus("3"), ElementsAre());
  EXPECT_THAT(node.best_gpus("llvm"), ElementsAre());
}

}  // namespace
}  // namespace warlife::test
