#!/bin/sh
# Usage: make.sh FOLDER MAKEFILE
# Runs a submission's Makefile, and takes the one program that it makes, tests aside, for the player.
set -fu
make -s -C "$1" -f "$2" </dev/null || exit 1
IFS='
'
set --
# shellcheck disable=SC2044 # split at line ends alone
for file in $(find . -type f ! -name '*.so' ! -name '*.o'); do
    if [ "$(head -c 4 "$file" | tr -d '\177\000')" = ELF ]; then
        set -- "$@" "$file"
    fi
done
if [ $# -gt 1 ]; then
    # shellcheck disable=SC2046 # a line each
    set -- $(printf '%s\n' "$@" | grep -iv 'test[^/]*$')
fi
if [ $# -ne 1 ]; then
    printf 'review its Makefile makes %s programs, and not one: %s\n' $# "$(printf '%s ' "$@")" >.arbiter/findings
else
    cp "$1" .arbiter/player
fi
