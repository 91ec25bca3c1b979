#!/bin/sh
# Lists the project's C and C++ files, from its root.
find . \( -name '.?*' -o -name node_modules -o -path './build' -o -path './build-*' -o -path './tests/release/0.1' \) -prune -o \
    \( -name '*.[ch]' -o -name '*.[ch]pp' \) -print | sort
