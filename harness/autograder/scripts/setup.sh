#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Arbiter is already compiled, so only the
# students' compilers and libraries are installed.
set -euo pipefail
source=${AUTOGRADER_ROOT:-/autograder}/source

missing=()
while read -r tool package; do
    command -v "$tool" >/dev/null || missing+=("$package")
done <"$source/toolchains.txt"
if ((${#missing[@]} > 0)); then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libc6-dev "${missing[@]}"
fi
while read -r library package; do
    # A pinned version may not be the one that is there.
    [[ $package != *[=\<\>]* ]] && python3 -I -c "import $library" 2>/dev/null && continue
    if ! python3 -m pip --version >/dev/null 2>&1; then
        apt-get update </dev/null
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-pip </dev/null
    fi
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install "$package" </dev/null
    python3 -I -c "import $library"
done <"$source/libraries.txt"
chmod +x "$source"/arbiter/bin/*
"$source/arbiter/bin/arbiter" --version
