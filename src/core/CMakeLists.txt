warlife_library(core LINKS fmt::fmt PkgConfig::zstd Threads::Threads ${CMAKE_DL_LIBS}
                           $<$<PLATFORM_ID:Windows>:winmm>)
target_include_directories(warlife_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_include_directories(warlife_core SYSTEM PRIVATE ${UTF8_INCLUDE_DIR})
