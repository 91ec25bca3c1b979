# The sources of the core, which needs nothing but a C compiler.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH amble_root)
set(amble_core_patterns base math geometry world query motion movers modes character camera level triggers net planar units reach binding)
list(TRANSFORM amble_core_patterns REPLACE ".+" "${amble_root}/src/\\0/*.c")
