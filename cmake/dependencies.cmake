# Finds each library, or else downloads a fixed version of it and builds that in. Their own CMake projects are not run,
# so they add no targets, options or install rules to a project that includes Carom. Without a network, set
# FETCHCONTENT_SOURCE_DIR_CAROM_<NAME> to a folder with the library's source.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Downloads the tag of a repository on GitHub, and sets `source` to its folder.
function(carom_fetch name repository tag sha256)
  message(STATUS "Carom builds its own ${name}, since none was found")
  FetchContent_Declare(carom_${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz
                       URL_HASH SHA256=${sha256} SOURCE_SUBDIR no-project)
  FetchContent_MakeAvailable(carom_${name})
  set(source ${carom_${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# Makes the target that the library's package would have made. Being imported, it is seen only within Carom.
function(carom_header_library target folder)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${folder})
endfunction()

function(carom_c_library target folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_library(${target} STATIC ${ARGN})
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

find_package(FastFloat QUIET)
if(NOT TARGET FastFloat::fast_float)
  carom_fetch(fast_float fastfloat/fast_float v8.0.2 e14a33089712b681d74d94e2a11362643bd7d769ae8f7e7caefe955f57f7eacd)
  carom_header_library(FastFloat::fast_float ${source}/include)
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
  carom_fetch(json nlohmann/json v3.11.3 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
  carom_header_library(nlohmann_json::nlohmann_json ${source}/include)
endif()

find_package(ZLIB QUIET)
set(carom_zlib_target ZLIB::ZLIB)
if(NOT ZLIB_FOUND)
  enable_language(C)
  carom_fetch(zlib madler/zlib v1.3.1 17e88863f3600672ab49182f217281b6fc4d3c762bde361935e436a95214d05c)
  carom_c_library(carom_zlib ${source} adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
  # The prefix keeps its functions apart from those of any other zlib in the same program.
  target_compile_definitions(carom_zlib PUBLIC $<BUILD_INTERFACE:Z_PREFIX>)
  set(carom_zlib_target carom_zlib)
endif()

if(NOT CAROM_APPS)
  return()
endif()

find_package(fmt 9 QUIET)
if(NOT TARGET fmt::fmt)
  carom_fetch(fmt fmtlib/fmt 12.1.0 ea7de4299689e12b6dddd392f9896f08fb0777ac7168897a244a6d6085043fea)
  carom_header_library(fmt::fmt ${source}/include)
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
endif()

find_package(PNG 1.6 QUIET)
set(carom_png_target PNG::PNG)
if(NOT PNG_FOUND)
  enable_language(C)
  carom_fetch(png pnggroup/libpng v1.6.58 a9d4df463d36a6e5f9c29bd6f4967312d17e996c1854f3511f833924eb1993cf)
  carom_c_library(carom_png ${source} png.c pngerror.c pngget.c pngmem.c pngpread.c pngread.c pngrio.c pngrtran.c
                  pngrutil.c pngset.c pngtrans.c pngwio.c pngwrite.c pngwtran.c pngwutil.c)
  configure_file(${source}/scripts/pnglibconf.h.prebuilt libpng/pnglibconf.h COPYONLY)
  target_include_directories(carom_png SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/libpng)
  # The vector code serves only reading, which Carom never does.
  target_compile_definitions(carom_png PRIVATE PNG_ARM_NEON_OPT=0 PNG_POWERPC_VSX_OPT=0)
  target_link_libraries(carom_png PUBLIC ${carom_zlib_target})
  set(carom_png_target carom_png)
endif()
