#!/bin/sh
# Lists the project's C and C++ files, from its root.
find . \( -name '.?*' -o -path './build' -o -path './build-*' \) -prune -o \
    \( -name '*.[ch]' -o -name '*.[ch]pp' \) -print | sort
