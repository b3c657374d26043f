add_executable(warlife bench.cpp console.cpp devices.cpp duel.cpp main.cpp outputs.cpp progress.cpp run.cpp studies.cpp
                       survey.cpp terminal_posix.cpp tournament.cpp tournament_tables.cpp verify.cpp view.cpp
                       world_options.cpp writing.cpp)
target_link_libraries(warlife PRIVATE warlife_viewer warlife_cluster CLI11::CLI11)
warlife_warnings(warlife)
