#!/bin/sh
# Installs conda-forge's build of Jolt into .deps/jolt, where CMake looks for it.
set -eu

version=5.5.0
prefix=$(cd "$(dirname "$0")/.." && pwd)/.deps/jolt

for record in "$prefix/conda-meta/jolt-physics-$version"-*.json; do
    if [ -f "$record" ]; then
        echo "Jolt $version is in .deps/jolt."
        exit 0
    fi
done

for installer in micromamba mamba conda; do
    if command -v $installer >/dev/null; then
        echo "Installing Jolt $version from conda-forge into .deps/jolt with $installer."
        rm -rf "$prefix"
        exec $installer create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
            "jolt-physics=$version"
    fi
done

cat >&2 <<END
Jolt comes from conda-forge, which needs micromamba, mamba or conda, and none of them is on the path.
Install one (micromamba is a single file: see "Micromamba Installation" in the Mamba manual, or your system's
packages) and run 'make jolt' again. To use a Jolt of your own: make CMAKE_FLAGS=-DJolt_ROOT=/its/prefix
END
exit 1
