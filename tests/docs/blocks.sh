#!/bin/sh
# Usage: blocks.sh LANGUAGE PAGE
# Prints a page's fenced code in that language, with blank lines for the rest, so that line numbers hold.
awk -v start="\`\`\`$1" '/^```/ { inside = $0 == start; print ""; next } { print inside ? $0 : "" }' "$2"
