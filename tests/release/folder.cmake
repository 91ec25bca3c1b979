amble_test_folder(release amble_simulation)

if(TARGET amble::ode)
    add_executable(release_old_program release/old/program.c)
    amble_compile(release_old_program)
    target_include_directories(release_old_program BEFORE PRIVATE release/0.1/include)
    target_link_libraries(release_old_program PRIVATE amble::simulation amble::ode amble::conformance)
    add_test(NAME release_old_program COMMAND release_old_program WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
