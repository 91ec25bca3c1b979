# `make test-web` builds these itself. They are named here so that clang-tidy has their flags.
add_library(web_sources OBJECT EXCLUDE_FROM_ALL web/record.c ${PROJECT_SOURCE_DIR}/bindings/web/native/glue.c)
amble_compile(web_sources)
target_link_libraries(web_sources PRIVATE amble)
