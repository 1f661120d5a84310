# Embeds scenes/*.json in the library carom_builtin_scenes. Editing or adding a scene makes the build run this again.
file(GLOB scene_files CONFIGURE_DEPENDS ${carom_SOURCE_DIR}/scenes/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})

set(scene_entries "")
foreach(scene_file IN LISTS scene_files)
  get_filename_component(scene_name ${scene_file} NAME_WE)
  file(READ ${scene_file} scene_json)
  string(APPEND scene_entries "BuiltinScene{\"${scene_name}\", R\"json(${scene_json})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/builtin_scenes.inc CONTENT "@scene_entries@" @ONLY)

carom_layer(builtin_scenes ${CMAKE_CURRENT_LIST_DIR}/builtin_scenes.cpp)
target_include_directories(carom_builtin_scenes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
