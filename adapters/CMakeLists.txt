# Each adapter is built if its engine is found, and uses the core's public headers alone.
function(amble_adapter name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
    add_library(amble_${name} STATIC ${sources})
    amble_compile(amble_${name})
    amble_export(amble_${name} ${name})
    target_link_libraries(amble_${name} PUBLIC amble ${ARGN})
endfunction()

amble_adapter(conformance)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(ODE QUIET IMPORTED_TARGET GLOBAL ode)
endif()
if(ODE_FOUND)
    amble_adapter(ode PkgConfig::ODE)
else()
    amble_skip("the ODE adapter" "install ODE; on Debian, libode-dev")
endif()

if(TARGET Jolt::Jolt)
    amble_adapter(jolt Jolt::Jolt)
endif()

# Debian has neither Box2D 3 nor Box3D, so their absence is no skipped test. What they share is always built.
amble_adapter(box)
set(oldest_box2d 3.1)
foreach(engine box2d box3d)
    if(NOT TARGET ${engine}::${engine})
        find_package(${engine} ${oldest_${engine}} CONFIG QUIET)
    endif()
    if(TARGET ${engine}::${engine})
        # Box2D's package leaves out the math library.
        amble_adapter(${engine} amble_box ${engine}::${engine} $<$<BOOL:${UNIX}>:-lm>)
    else()
        message(STATUS "Leaving out the ${engine} adapter: add the engine to CMAKE_PREFIX_PATH")
    endif()
endforeach()
