add_test(NAME cli COMMAND tests/cli/commands.sh $<TARGET_FILE:amble_cli> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME cli_meshes COMMAND tests/cli/meshes.sh $<TARGET_FILE:amble_cli> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME cli_bench COMMAND amble-bench --json --characters 2 --ticks 20 --rounds 1 --sides amble,jolt,bullet)
set_tests_properties(cli_bench PROPERTIES PASS_REGULAR_EXPRESSION "\"amble\"[^\n]*\"metres\": [1-9][^\n]*\"faults\": 0")
