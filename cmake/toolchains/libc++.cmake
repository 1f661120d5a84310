# Clang with libc++, the compiler and the library of macOS.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
# The system's fmt was built against libstdc++.
set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)
