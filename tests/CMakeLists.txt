find_package(GTest REQUIRED)
add_custom_target(cpp_tests)

# carom_test(core SOURCES a_test.cpp LIBRARIES carom) makes the program core_tests, and one CTest test that runs it.
# With SHARDS 4, four CTest tests share its cases, so that they can run side by side.
function(carom_test name)
  cmake_parse_arguments(ARG "" "SHARDS" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_tests ${ARG_SOURCES})
  carom_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${carom_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE CAROM_SOURCE_DIR="${carom_SOURCE_DIR}")
  # Tests spend their time in the library, so optimising them only slows the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  # GoogleTest's headers take longer to compile than most tests do.
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${name}_tests PRIVATE ${ARG_LIBRARIES} GTest::gtest_main)
  add_dependencies(cpp_tests ${name}_tests)
  if(NOT ARG_SHARDS)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
    return()
  endif()
  math(EXPR last "${ARG_SHARDS} - 1")
  foreach(shard RANGE ${last})
    add_test(NAME ${name}_${shard} COMMAND ${name}_tests --gtest_brief=1)
    set_tests_properties(${name}_${shard} PROPERTIES
                         ENVIRONMENT "GTEST_TOTAL_SHARDS=${ARG_SHARDS};GTEST_SHARD_INDEX=${shard}")
  endforeach()
endfunction()

foreach(layer core recordings links scene measure io render live)
  add_subdirectory(${layer})
endforeach()

add_dependencies(cpp_tests write_schema)
add_test(NAME schema COMMAND write_schema --check ${carom_SOURCE_DIR}/schema/scene.schema.json)
