# For `make python`: packs into a wheel what build/ already holds, instead of compiling it all again.
cmake_minimum_required(VERSION 3.21)
project(carom_prebuilt LANGUAGES NONE)

set(built ${CMAKE_CURRENT_LIST_DIR}/../../../build)
install(PROGRAMS ${built}/bindings/python/_engine.${SKBUILD_SOABI}.so DESTINATION carom)
install(PROGRAMS ${built}/carom DESTINATION ${SKBUILD_SCRIPTS_DIR})
