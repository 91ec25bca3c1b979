# Records that a part is left out for want of a dependency: a line when configuring and a skipped test, or an error
# under AMBLE_REQUIRE_ALL.
function(amble_skip part remedy)
    if(AMBLE_REQUIRE_ALL)
        message(FATAL_ERROR "Cannot build ${part}, and AMBLE_REQUIRE_ALL is on: ${remedy}")
    endif()
    message(STATUS "Leaving out ${part}: ${remedy}")
    if(AMBLE_TESTS)
        add_test(NAME "${part} (${remedy})" COMMAND ${CMAKE_COMMAND} -E false)
        set_tests_properties("${part} (${remedy})" PROPERTIES SKIP_RETURN_CODE 1)
    endif()
endfunction()
