warlife_library(lab
  SOURCES cell_measures.cpp census.cpp chances.cpp checkpoint.cpp conduct.cpp game.cpp identity.cpp json_parts.cpp
          profile.cpp ratings.cpp repeated_war.cpp report.cpp round_robin.cpp rule_list.cpp setting.cpp sketch.cpp
          standings.cpp statistics.cpp study.cpp survey.cpp team.cpp
  LINKS warlife_io nlohmann_json::nlohmann_json)

file(GLOB page CONFIGURE_DEPENDS page/*)
warlife_embed(warlife_lab page_files ${page})
