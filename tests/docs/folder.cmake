# The manual's code compiles, its scene loads, its links lead somewhere, and its keys are the library's.
set(manual_sources "")
foreach(page README docs/guide docs/tiles docs/moves docs/networking docs/engines docs/reach docs/simulation)
    cmake_path(GET page FILENAME name)
    add_custom_command(OUTPUT manual_${name}.c
        COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/blocks.sh c ${PROJECT_SOURCE_DIR}/${page}.md > manual_${name}.c
        DEPENDS ${PROJECT_SOURCE_DIR}/${page}.md docs/blocks.sh)
    list(APPEND manual_sources manual_${name}.c)
endforeach()
add_library(manual OBJECT ${manual_sources})
amble_compile(manual)
target_compile_options(manual PRIVATE -Wno-missing-prototypes)
target_link_libraries(manual PRIVATE amble)

add_executable(docs_keys docs/keys.c)
amble_compile(docs_keys)
target_link_libraries(docs_keys PRIVATE amble)
add_test(NAME docs COMMAND tests/docs/pages.sh $<TARGET_FILE:amble_cli> $<TARGET_FILE:docs_keys>
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME layers COMMAND tests/docs/layers.sh WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
