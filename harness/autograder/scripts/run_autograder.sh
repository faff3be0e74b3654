#!/usr/bin/env bash
# Gradescope runs this as root for each submission. What it prints is shown to staff only.
set -uo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
source=$root/source
arbiter=$source/arbiter/bin/arbiter
results=$root/results/results.json

# This stands unless grading comes to an end, so that there is always a result.
mkdir -p "$root/results"
cat >"$results" <<'JSON'
{"stdout_visibility": "hidden",
 "output": "The autograder did not finish. This is not your grade: please tell the course staff."}
JSON

# Without namespaces or Landlock, only these modes keep the program from the config and the result.
chmod 700 "$source" "$root/results" "$root/submission"
# It holds the results of the student's earlier submissions, hidden tests included.
[[ ! -e $root/submission_metadata.json ]] || chmod 600 "$root/submission_metadata.json"
chmod go-w "$root"
chmod +x "$source"/arbiter/bin/*
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/class"
cp -R "$root/submission" "$work/class/submission"

# Gradescope's own limit leaves no result at all, so ours comes a little sooner.
grade() {
    ARBITER_SECRET=$(cat "$source/secret.txt") timeout "$(($(cat "$source/seconds.txt") - 30))" \
        "$arbiter" grade "$source/$(cat "$source/config.txt")" "$work/class" --out "$work/out" \
        --layout plain --seed "$(cat "$source/seed.txt")" --sandbox "$1" 2>&1 | tee "$work/log"
}
grade auto
status=$?
if ((status == 2)) && grep -q 'cannot be contained' "$work/log"; then
    echo "This container offers neither namespaces nor Landlock. The submission runs as the unprivileged"
    echo "user nobody under seccomp, who can neither read the config nor write the result."
    grade user
    status=$?
fi
((status == 0)) || echo "Grading ended with status $status; what was not finished needs a look by staff."

"$arbiter" report "$work/out" --format gradescope >"$work/results.json" && cp "$work/results.json" "$results"
exit 0
