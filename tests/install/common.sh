#!/usr/bin/env bash
# Sourced by the checks in this folder. Each runs in a scratch folder of its own.
set -euo pipefail
shopt -s inherit_errexit
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
project=$(dirname "$(dirname "$here")")
demo=$project/examples/models/demo.glb demo_size=96x96
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# expect WHAT EXPECTED ACTUAL
expect() { [[ $2 == "$3" ]] || fail "$1: expected" "$2" "but got" "$3"; }

# render_demo PICTURE COMMAND...
render_demo() { "${@:2}" render "$demo" --size "$demo_size" -o "$1"; }
