add_executable(warlife bench.cpp console.cpp devices.cpp duel.cpp main.cpp outputs.cpp progress.cpp run.cpp
                       terminal_posix.cpp verify.cpp view.cpp world_options.cpp)
target_link_libraries(warlife PRIVATE warlife_viewer CLI11::CLI11 nlohmann_json::nlohmann_json)
warlife_warnings(warlife)
