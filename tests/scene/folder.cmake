find_package(meshoptimizer REQUIRED)
amble_test_folder(scene amble_simulation meshoptimizer::meshoptimizer PkgConfig::GLIB PkgConfig::MAP_LIBRARIES)
