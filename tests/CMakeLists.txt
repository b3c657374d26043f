find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

warlife_sources(tests *_test.cpp)
warlife_sources(system_support support/system_*.cpp)
warlife_program(warlife_tests support/support.cpp ${system_support} ${tests})
target_include_directories(warlife_tests PRIVATE .)
target_link_libraries(warlife_tests PRIVATE warlife_viewer_model warlife_cluster warlife_glad GTest::gmock_main
                                            rapidcheck PNG::PNG)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT WIN32)
  find_library(ZYDIS_LIBRARY Zydis REQUIRED)
  target_sources(warlife_tests PRIVATE engine/cpu/avx512_emulated.cpp)
  target_link_libraries(warlife_tests PRIVATE ${ZYDIS_LIBRARY})
endif()
# The tests' own code is not where the time goes, and it compiles twice as fast so.
target_compile_options(warlife_tests PRIVATE -O0)
add_dependencies(warlife_tests warlife)
gtest_discover_tests(warlife_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)

set(program $<TARGET_FILE:warlife>)
if(CMAKE_CROSSCOMPILING)
  set(program ${PROJECT_BINARY_DIR}/emulated/warlife)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  # Past a limit on a file's size, Wine should report a full disk and not be killed.
  file(GENERATE OUTPUT ${program}
       CONTENT "#!/bin/sh\ntrap '' XFSZ\nexec '${emulator}' '$<TARGET_FILE:warlife>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
target_compile_definitions(warlife_tests PRIVATE WARLIFE_PROGRAM="${program}" WARLIFE_SOURCE="${PROJECT_SOURCE_DIR}"
                                                 WARLIFE_OWN_WINDOW="${PROJECT_BINARY_DIR}/warlife_own_window"
                                                 WARLIFE_FAKE_GPU="${CMAKE_CURRENT_BINARY_DIR}/fake_gpu")
if(WIN32)
  warlife_program(warlife_ffmpeg support/ffmpeg_windows.cpp ${system_support})
  target_include_directories(warlife_ffmpeg PRIVATE .)
  set_target_properties(warlife_ffmpeg PROPERTIES OUTPUT_NAME ffmpeg RUNTIME_OUTPUT_DIRECTORY ../emulated)
endif()
if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_dependencies(warlife_tests warlife_own_window warlife_fake_gpu)

# The GL engine's tests again, on a second driver: Zink, over Mesa's software Vulkan.
add_test(NAME Zink.GlTests COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engine/gl/zink.sh ${PROJECT_BINARY_DIR})
set_tests_properties(Zink.GlTests PROPERTIES TIMEOUT 1200 COST 1000)

find_library(EGL_LIBRARY libEGL.so.1 REQUIRED)
add_library(warlife_fake_gpu MODULE support/fake_gpu.cpp)
target_compile_options(warlife_fake_gpu PRIVATE -fno-sanitize=all) # like a real driver
set_target_properties(warlife_fake_gpu PROPERTIES OUTPUT_NAME EGL SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY fake_gpu)
target_compile_definitions(warlife_fake_gpu PRIVATE WARLIFE_REAL_EGL="${EGL_LIBRARY}")
warlife_warnings(warlife_fake_gpu)

find_package(glfw3 REQUIRED)
add_executable(warlife_own_window support/own_window.cpp)
target_link_libraries(warlife_own_window PRIVATE warlife::warlife glfw)
warlife_warnings(warlife_own_window)

add_executable(warlife_example ${PROJECT_SOURCE_DIR}/docs/example/example.cpp)
target_link_libraries(warlife_example PRIVATE warlife::warlife)
warlife_warnings(warlife_example)
if(WARLIFE_SANITIZE)
  set(example_flags -fsanitize=${WARLIFE_SANITIZE})
endif()
add_test(NAME Install.EverythingWorksFromItsPrefix
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                 -DCMAKE_CXX_FLAGS=${example_flags})
