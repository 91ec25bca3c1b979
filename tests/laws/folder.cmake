file(GLOB laws_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
list(FILTER laws_sources EXCLUDE REGEX "/(main|test_[^/]*)\\.c$")
add_library(laws_common STATIC ${laws_sources})
amble_compile(laws_common)
target_link_libraries(laws_common PUBLIC amble_cli_common)

add_executable(laws laws/main.c)
amble_compile(laws)
target_link_libraries(laws PRIVATE laws_common)

add_executable(laws_twins laws/test_twins.c)
amble_compile(laws_twins)
target_link_libraries(laws_twins PRIVATE laws_common PkgConfig::CMOCKA test_support)
add_test(NAME laws_twins COMMAND laws_twins)

# What `make test` tries. The laws that some worlds still break, as docs/soak.md counts, are tried where they hold.
add_test(NAME laws_aboard COMMAND laws aboard --worlds 300)
add_test(NAME laws_all_movers COMMAND laws turned mirrored scaled height way_out --worlds 300)
add_test(NAME laws_kinematic COMMAND laws rest side --worlds 300 --mover kinematic)
add_test(NAME laws_stairs COMMAND laws rate readbacks --worlds 1000 --mover kinematic --kind stairs)
add_test(NAME laws_box COMMAND laws side way_out height --box --worlds 300)
add_test(NAME laws_box_twins COMMAND laws aboard mirrored --box --worlds 300)
add_test(NAME laws_box_ladders COMMAND laws turned --box --kind ladder --mover pogo --first 11500 --worlds 200)
add_test(NAME laws_box_grooves COMMAND laws rate --box --kind groove --mover kinematic --first 10000 --worlds 3000)
