# Each adapter is built if its engine is found, and uses the core's public headers alone.
function(amble_adapter name engine)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c ${name}/*.cpp)
    add_library(amble_${name} STATIC ${sources})
    add_library(amble::${name} ALIAS amble_${name})
    amble_compile(amble_${name})
    target_link_libraries(amble_${name} PUBLIC amble ${engine})
endfunction()

amble_adapter(conformance "")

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
