# Run when installing. The manual links to headers, scenes and sources by their places in the project, so each of those
# goes to the same place beside the installed manual.
file(GLOB pages RELATIVE ${amble_source} ${amble_source}/README.md ${amble_source}/docs/*.md)
cmake_path(ABSOLUTE_PATH amble_manual BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
foreach(page ${pages})
    file(READ ${amble_source}/${page} text)
    string(REGEX MATCHALL "\\]\\([^)#:]+[)#]" links "${text}")
    # A list is not split inside brackets.
    string(REPLACE "](" "" links "${links}")
    cmake_path(GET page PARENT_PATH page_folder)
    foreach(link ${links})
        string(REGEX REPLACE "/?[)#]$" "" link ${link})
        cmake_path(APPEND page_folder ${link} OUTPUT_VARIABLE linked)
        cmake_path(NORMAL_PATH linked)
        cmake_path(GET linked PARENT_PATH folder)
        if(NOT linked MATCHES "^(docs|examples)/|^README.md$")
            file(INSTALL ${amble_source}/${linked} DESTINATION ${amble_manual}/${folder}
                PATTERN node_modules EXCLUDE)
        endif()
    endforeach()
endforeach()
