# What the amble program shares with the playground and the benchmark.
set(common_sources files.c options.c summary.c)
add_library(amble_cli_common STATIC ${common_sources})
amble_compile(amble_cli_common)
target_compile_definitions(amble_cli_common PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(amble_cli_common PUBLIC amble_soak)

add_executable(amble_cli check.c looks.c main.c play.c plot.c reach.c reach_map.c reach_report.c replay.c run.c set.c soak.c trace_file.c)
amble_compile(amble_cli)
set_target_properties(amble_cli PROPERTIES OUTPUT_NAME amble RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(amble_cli PRIVATE amble_cli_common)
