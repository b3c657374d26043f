warlife_library(core
  SOURCES chance.cpp fill_plan.cpp history.cpp limits.cpp machine_linux.cpp patch.cpp rule.cpp rule_set.cpp
          scenario.cpp text.cpp
  LINKS fmt::fmt)
target_include_directories(warlife_core SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
