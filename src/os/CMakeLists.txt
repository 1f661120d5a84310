# Every call that differs between POSIX and Windows is here, behind the three headers.
if(WIN32)
  # Its macros would spill into the other files of a unit, so windows.h is compiled apart from them.
  carom_small_layer(os io files.cpp windows.cpp)
  set_source_files_properties(windows.cpp TARGET_DIRECTORY carom_io PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  carom_small_layer(os io files.cpp posix.cpp)
endif()
