cmake_minimum_required(VERSION 3.25)
project(Ottava VERSION 0.1.0 LANGUAGES CXX)

option(OTTAVA_CUDA "Build the CUDA back end if a toolkit is found" ON)
option(OTTAVA_OCTAVE "Build the Octave package" ${PROJECT_IS_TOP_LEVEL})
option(OTTAVA_MATLAB "Build the MATLAB toolbox" OFF)
option(OTTAVA_TESTS "Build the C++ tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Members left out of a designated initialiser take their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# GCC would note that it passes some arguments differently on aarch64 since its release 10.
add_compile_options($<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},aarch64>:-Wno-psabi>)
# Results must equal the host's, so nothing is contracted unless the code says so. Neither errno
# nor the exception flags are read, and keeping them would stop loops from being vectorised.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
# The loops that need more than -O2 ask for it, which halves the time of a build.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options($<$<CONFIG:>:-O2>)

include(cmake/dependencies.cmake)
include(cmake/units.cmake)
add_subdirectory(src)
add_subdirectory(hosts/cpp)
if(OTTAVA_OCTAVE)
  add_subdirectory(hosts/octave)
endif()
# Without MATLAB, the toolbox is built for Octave's MEX interface, to be tested.
if(OTTAVA_MATLAB OR (OTTAVA_OCTAVE AND OTTAVA_TESTS))
  add_subdirectory(hosts/mex)
endif()
if(OTTAVA_TESTS)
  find_package(GTest REQUIRED)
  add_subdirectory(tests/cpp)
  add_subdirectory(tests/library)
endif()
