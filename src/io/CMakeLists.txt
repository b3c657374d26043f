warlife_library(io
  SOURCES csv.cpp input_file.cpp load.cpp output_file_posix.cpp pattern.cpp pattern_world.cpp picture.cpp png.cpp
          rle_reader.cpp rle_writer.cpp save.cpp scenario_reader.cpp toml_value.cpp values.cpp
  LINKS warlife_world)
target_link_libraries(warlife_io PRIVATE tomlplusplus::tomlplusplus PNG::PNG)

# The first is the default.
set(scenarios war intrigue alliances sparks immigration life)
list(TRANSFORM scenarios REPLACE ".+" "${PROJECT_SOURCE_DIR}/scenarios/\\0.toml")
warlife_embed(warlife_io scenario_files ${scenarios})
