#!/bin/sh
# The core is built as docs/architecture.md draws it.

set -eu

below=
for layer in base math geometry world query motion movers modes character; do
    below="$below|$layer"
    if grep -n '#include "' "src/$layer"/*.[ch] | grep -vE "\"(${below#|})/"; then
        echo "src/$layer uses a layer above it"
        exit 1
    fi
done

if grep -nE '#include "(modes|motion|character)/' src/simulation/*.[ch]; then
    echo "the simulation must leave a character's state to the core"
    exit 1
fi

if grep -nE '(->|[a-z)]\.)mode = ' src/*/*.c | grep -E '^src/(motion|movers|modes|character)/' | grep -v '^src/modes/mode.c'; then
    echo "only amb_change_mode() may set the mode"
    exit 1
fi
