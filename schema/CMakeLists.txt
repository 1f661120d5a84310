add_executable(write_schema write_schema.cpp)
carom_configure(write_schema)
target_compile_options(write_schema PRIVATE -O0)
target_link_libraries(write_schema PRIVATE carom_io nlohmann_json::nlohmann_json)
if(NOT CAROM_TESTS)
  set_target_properties(write_schema PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_custom_target(schema COMMAND write_schema --write ${CMAKE_CURRENT_SOURCE_DIR}/scene.schema.json)
