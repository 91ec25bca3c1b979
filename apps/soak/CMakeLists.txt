find_package(Threads REQUIRED)

file(GLOB soak_sources CONFIGURE_DEPENDS *.c)
add_library(amble_soak STATIC ${soak_sources})
amble_compile(amble_soak)
target_compile_definitions(amble_soak PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(amble_soak PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(amble_soak PUBLIC amble_simulation Threads::Threads)
