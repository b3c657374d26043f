# A browser runs no study, but shows the games of one.
if(EMSCRIPTEN)
  warlife_library(lab SOURCES nursery.cpp game_stepper.cpp results.cpp study.cpp LINKS warlife_io nlohmann_json::nlohmann_json)
  return()
endif()

warlife_library(lab LINKS warlife_io nlohmann_json::nlohmann_json)

file(GLOB page CONFIGURE_DEPENDS page/*)
warlife_embed(warlife_lab page_files ${page})
