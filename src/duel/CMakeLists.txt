warlife_library(duel
  SOURCES cells.cpp computer.cpp game.cpp moves.cpp openings.cpp parting.cpp record.cpp replies.cpp score.cpp
  LINKS warlife_io)
target_link_libraries(warlife_duel PRIVATE tomlplusplus::tomlplusplus)
