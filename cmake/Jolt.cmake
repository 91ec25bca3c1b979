# Looks for Jolt, in CMAKE_PREFIX_PATH and in .deps/jolt. If it is there, C++ targets can link `Jolt::Jolt`.
include_guard(GLOBAL)
enable_language(CXX)
if(TARGET Jolt::Jolt) # The game's own.
    return()
endif()

# The glob makes an existing build look again after `make jolt`.
file(GLOB installed_jolt CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.deps/jolt/lib/cmake/Jolt)
find_package(Jolt CONFIG QUIET HINTS ${installed_jolt})
if(NOT TARGET Jolt::Jolt)
    amble_skip("the Jolt adapter and its side of the benchmark" "run make jolt")
    return()
endif()

# Jolt's definitions change the layout of its classes, and its package picks them by our build type. Where it holds
# one build of the library, they have to be that build's.
function(amble_match_jolt_build)
    get_target_property(builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(LENGTH builds build_count)
    if(NOT build_count EQUAL 1)
        return()
    endif()
    string(REGEX MATCHALL "\\$<CONFIG:[^>]*>" conditions "${definitions}")
    foreach(condition ${conditions})
        string(TOUPPER ${condition} upper)
        if(upper MATCHES "[:,]${builds}[,>]")
            string(REPLACE ${condition} 1 definitions "${definitions}")
        else()
            string(REPLACE ${condition} 0 definitions "${definitions}")
        endif()
    endforeach()
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endfunction()

# C sources in the same target have no use for Jolt's NDEBUG or its processor flags.
function(amble_keep_jolt_to_cxx property)
    get_target_property(values Jolt::Jolt ${property})
    if(values)
        set_target_properties(Jolt::Jolt PROPERTIES ${property} "$<$<COMPILE_LANGUAGE:CXX>:${values}>")
    endif()
endfunction()

amble_match_jolt_build()
amble_keep_jolt_to_cxx(INTERFACE_COMPILE_DEFINITIONS)
amble_keep_jolt_to_cxx(INTERFACE_COMPILE_OPTIONS)
