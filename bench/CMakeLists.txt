find_package(benchmark REQUIRED)

add_executable(warlife_benchmarks workloads.cpp)
target_link_libraries(warlife_benchmarks PRIVATE benchmark::benchmark)
add_executable(warlife_ratios ratios.cpp)
add_executable(warlife_duels duels.cpp)

foreach(target warlife_benchmarks warlife_ratios warlife_duels)
  target_link_libraries(${target} PRIVATE warlife_duel)
  target_compile_definitions(${target} PRIVATE WARLIFE_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
  warlife_warnings(${target})
endforeach()

find_package(Vulkan REQUIRED)
add_executable(warlife_kernels offline/amd.cpp offline/cxx.cpp offline/intel.cpp offline/listing.cpp
                               offline/nvidia.cpp offline/report.cpp)
target_link_libraries(warlife_kernels PRIVATE warlife_io Vulkan::Vulkan)
warlife_warnings(warlife_kernels)
