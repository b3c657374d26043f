warlife_library(io
  SOURCES chart.cpp chunks.cpp csv.cpp gif.cpp golly_rule.cpp grid_writers.cpp input_file.cpp load.cpp
          macrocell_reader.cpp macrocell_writer.cpp output_file_posix.cpp pattern.cpp pattern_world.cpp picture.cpp
          plaintext_reader.cpp png.cpp rle_reader.cpp rle_writer.cpp save.cpp scenario_reader.cpp scenario_writer.cpp
          snapshot.cpp toml_value.cpp values.cpp video_posix.cpp
  LINKS warlife_world)
target_link_libraries(warlife_io PRIVATE tomlplusplus::tomlplusplus PNG::PNG ZLIB::ZLIB GIF::GIF)

# The first is the default.
set(scenarios war betrayal intrigue alliances empires blooms mingle sparks immigration life)
list(TRANSFORM scenarios REPLACE ".+" "${PROJECT_SOURCE_DIR}/scenarios/\\0.toml")
warlife_embed(warlife_io scenario_files ${scenarios})
