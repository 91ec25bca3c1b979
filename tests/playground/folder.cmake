if(NOT TARGET amble_game)
    return()
endif()
amble_test_folder(playground amble_game)

find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
if(NOT XVFB_RUN OR NOT XDOTOOL)
    amble_skip("the tests of the playground's window" "install xvfb, xauth and xdotool")
    return()
endif()
foreach(part frames events)
    add_test(NAME playground_${part} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${XVFB_RUN} -a -s "-screen 0 640x400x24" tests/playground/${part}.sh $<TARGET_FILE:amble_cli>)
    # Two that start at once may pick one display. Mesa keeps memory until the process ends.
    set_tests_properties(playground_${part} PROPERTIES RESOURCE_LOCK display ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endforeach()
