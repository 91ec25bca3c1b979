#!/bin/sh
# Usage: structs.sh [INCLUDE-FOLDER]
# Prints src/binding/structs.h, from what clang sees in amble.h.
set -eu
folder=${1:-include}

cat <<END
// Written by \`tests/release/api.sh record\`, from the public headers: every struct of the core, and its members.
// clang-format off
#ifndef AMB_BINDING_STRUCTS_H
#define AMB_BINDING_STRUCTS_H
END
clang -fsyntax-only -I"$folder" -Xclang -ast-dump -Xclang -ast-dump-filter=amble -x c "$folder/amble/amble.h" | awk -F "'" '
    /^RecordDecl .* definition$/ {
        count = split($0, words, " ")
        record = words[count - 1]
        records = records " \\\n    X(" record ")"
        printf "\n\n#define AMB_IN_%s(X)", record
    }
    /^[|`]-FieldDecl / && $1 !~ /padding/ {
        count = split($1, words, " ")
        printf " \\\n    X(%s, %s, \"%s\")", record, words[count], $2
    }
    END { printf "\n\n#define AMB_STRUCTS(X)%s\n\n#endif\n", records }' | sed 1d
