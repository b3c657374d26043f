find_package(benchmark REQUIRED)

add_executable(warlife_benchmarks workloads.cpp)
target_link_libraries(warlife_benchmarks PRIVATE warlife_io benchmark::benchmark)
target_compile_definitions(warlife_benchmarks PRIVATE WARLIFE_WORKLOADS="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
warlife_warnings(warlife_benchmarks)
