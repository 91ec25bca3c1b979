#!/bin/sh
# Usage: links.sh FOLDER. Every link of the manual there leads somewhere.
set -eu
cd "$1"
for page in README.md docs/*.md; do
    grep -oE '\]\([^)#:]+[)#]' "$page" | tr -d ']()#' | while read -r link; do
        [ -e "$(dirname "$page")/$link" ] || { echo "$1/$page links to $link, which is not there" && exit 1; }
    done
done
