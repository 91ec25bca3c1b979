# The host's share of `make test-platforms`: the baked scenes, and the same program as an ordinary test.
add_executable(platforms_bake platforms/bake.c)
amble_compile(platforms_bake)
target_link_libraries(platforms_bake PRIVATE test_support amble_scene)

file(GLOB baked_paths CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/scenes/*.toml platforms/*.toml)
list(TRANSFORM baked_paths PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE baked_files)
add_custom_command(OUTPUT baked.c
    COMMAND platforms_bake ${CMAKE_CURRENT_BINARY_DIR}/baked.c ${baked_paths}
    DEPENDS platforms_bake ${baked_files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_custom_target(platforms_inputs DEPENDS baked.c amble_single)

# Built here only so that the warnings and the linter see them.
add_library(platforms_parts OBJECT platforms/no_files.c platforms/one_libm.c)
amble_compile(platforms_parts)
target_link_libraries(platforms_parts PRIVATE test_support)

add_executable(platforms_host platforms/main.c)
amble_compile(platforms_host)
target_link_libraries(platforms_host PRIVATE test_support amble_simulation)
add_test(NAME platforms_host COMMAND platforms_host WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
