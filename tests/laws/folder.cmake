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

# The laws that `make test` tries on the first worlds.
foreach(law IN ITEMS)
    add_test(NAME laws_${law} COMMAND laws ${law} --worlds 300)
endforeach()
