amble_test_folder(reach amble_soak)
add_test(NAME reach_cli COMMAND tests/reach/command.sh $<TARGET_FILE:amble_cli> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
