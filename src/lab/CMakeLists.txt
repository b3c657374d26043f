warlife_library(lab LINKS warlife_io nlohmann_json::nlohmann_json)

file(GLOB page CONFIGURE_DEPENDS page/*)
warlife_embed(warlife_lab page_files ${page})
