#!/usr/bin/env bash
# trace_test.sh LANEGL: bench/replay on traces whose times are known, and on one that the command writes.
set -euo pipefail
root=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# task NAME MILLISECONDS AFTER REACHES
task() {
    printf '{"ph":"X","name":"%s","ts":0,"dur":1,"args":{"processor_ns":%d,"after":[%d],"reaches":%d}},\n' \
        "$1" $(($2 * 1000000)) "$3" "$4"
}

link() { printf '{"ph":"M","name":"link","args":{"after":[%d],"reaches":%d}},\n' "$@"; }

# milliseconds TRACE gives the times on 1, 2, 4 and 64 workers.
milliseconds() {
    "$root/bench/replay" "$1" --last 1 --hop 0 --overhead 0 --workers 2 4 64 | awk 'NR > 2 { print $2 }' | xargs
}

expect() {
    [[ $2 == "$3" ]] && return
    echo "$1: expected '$3', but got '$2'"
    exit 1
}

{
    echo [
    task calls 1 0 1
    for _ in {1..8}; do task geometry 2 1 2; done
    link 2 3
    task tile 5 3 4
    task tile 3 3 4
    printf '{"ph":"X","name":"cut of'
} >"$scratch/phases"
expect "two phases" "$(milliseconds "$scratch/phases")" "25.00 14.00 10.00 8.00"

{ echo [ && task calls 1 2 1 && task tile 1 1 2; } >"$scratch/cycle"
expect "a cycle" "$(milliseconds "$scratch/cycle" 2>&1 | grep -c 'wait for each other')" 1

LANEGL_THREADS=4 LANEGL_TRACE=$scratch/real-%p "$1" render "$root/examples/models/demo.glb" -o "$scratch/demo.png"
trace=("$scratch"/real-[0-9]*)
expect "traces" "${#trace[@]}" 1
expect "tasks" "$(grep -o '"name":"[a-z]*"' "${trace[0]}" | cut -d'"' -f4 | sort -u | xargs)" \
    "calls geometry link loop plan tile transfer"
expect "more workers are faster" "$(milliseconds "${trace[0]}" | awk '{ print ($1 > $2 && $2 > $4) }')" 1
