if(EMSCRIPTEN)
  set(left_out EXCLUDE media/fonts_)
endif()
warlife_library(io ${left_out} LINKS warlife_world)
target_link_libraries(warlife_io PRIVATE tomlplusplus::tomlplusplus PNG::PNG ZLIB::ZLIB GIF::GIF PkgConfig::fonts)
target_include_directories(warlife_io SYSTEM PRIVATE ${UTF8_INCLUDE_DIR})

# The first is the default.
set(scenarios war betrayal intrigue alliances empires blooms mingle sparks spirals herds cycle flames eddies
              currents marble fleets waves strongholds storms immigration life)
list(TRANSFORM scenarios REPLACE ".+" "${PROJECT_SOURCE_DIR}/scenarios/\\0.toml")
warlife_embed(warlife_io scenario_files ${scenarios})
