foreach(package tomlplusplus TinyGLTF nlohmann_json meshoptimizer draco tinyobjloader assimp PkgConfig)
    find_package(${package} REQUIRED)
endforeach()
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.70)
pkg_check_modules(MAP_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL expat zlib libzstd)

file(GLOB_RECURSE scene_sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(amble_scene STATIC ${scene_sources})
amble_export(amble_scene scene)
amble_compile(amble_scene)
target_compile_definitions(amble_scene PRIVATE _XOPEN_SOURCE=700)
target_include_directories(amble_scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble_scene PUBLIC ${amble_whole} PRIVATE
    tomlplusplus::tomlplusplus TinyGLTF::TinyGLTF nlohmann_json::nlohmann_json meshoptimizer::meshoptimizer draco::draco
    tinyobjloader::tinyobjloader assimp::assimp PkgConfig::GLIB PkgConfig::MAP_LIBRARIES)
