cmake_minimum_required(VERSION 3.21)
file(STRINGS include/amble/base.h amble_release REGEX "^#define AMBLE_VERSION_")
list(TRANSFORM amble_release REPLACE ".* " "")
list(JOIN amble_release . amble_release)
project(amble VERSION ${amble_release} DESCRIPTION "A character controller for 2D and 3D games" LANGUAGES C)

option(AMBLE_TOOLS "Build the scene reader, the amble program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_ADAPTERS "Build the adapters for the engines that are found" ${AMBLE_TOOLS})
option(AMBLE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_INSTALL "Make rules to install it" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_WERROR "Treat warnings as errors" OFF)
option(AMBLE_REQUIRE_ALL "Fail if an optional dependency is missing" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
if(AMBLE_TESTS)
    enable_testing()
endif()

include(cmake/Core.cmake)
include(cmake/Flags.cmake)
include(cmake/Optional.cmake)
include(cmake/Install.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS ${amble_core_patterns})

# Compiled once, for a shared library and a static one alike.
add_library(amble_objects OBJECT ${core_sources})
amble_compile(amble_objects)
set_target_properties(amble_objects PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(amble_objects PRIVATE include src)
target_compile_definitions(amble_objects PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:AMBLE_EXPORTS>)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL None)
    set_target_properties(amble_objects PROPERTIES UNITY_BUILD ON) # The checks' own builds, which are many.
endif()

function(amble_core target name)
    add_library(${target} ${ARGN} $<TARGET_OBJECTS:amble_objects>)
    amble_export(${target} ${name})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    if(UNIX)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

amble_core(amble amble)
set_target_properties(amble PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The scene reader and the tests use the core's private functions, which a shared library hides.
set(amble_whole amble)
if(BUILD_SHARED_LIBS AND (AMBLE_TOOLS OR AMBLE_TESTS))
    set(amble_whole amble_static)
    amble_core(amble_static static STATIC)
endif()

if(PROJECT_IS_TOP_LEVEL)
    file(GLOB_RECURSE core_headers include/*.h src/*.h)
    add_custom_command(OUTPUT single/amble.h single/amble.c
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=single -P ${PROJECT_SOURCE_DIR}/cmake/Amalgamate.cmake
        DEPENDS ${core_sources} ${core_headers} cmake/Amalgamate.cmake)
    add_custom_target(amble_single ALL DEPENDS single/amble.c)
endif()

if(AMBLE_ADAPTERS OR AMBLE_TOOLS)
    include(cmake/Jolt.cmake)
    add_subdirectory(adapters)
endif()

if(AMBLE_TOOLS)
    foreach(folder src/scene src/simulation apps/soak apps/cli apps/playground bench examples)
        add_subdirectory(${folder})
    endforeach()
endif()

if(AMBLE_TESTS)
    add_subdirectory(tests)
endif()

if(AMBLE_INSTALL)
    amble_install_package()
endif()
