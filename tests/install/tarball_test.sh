#!/usr/bin/env bash
# tarball_test.sh TARBALL CHECK...: unpacks the tarball under another name, and runs those checks of `use` on it.
tarball=$(realpath "$1")
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

mkdir "moved here"
tar -xf "$tarball" -C "moved here" --strip-components=1
"$here/use" "$scratch/moved here" "${@:2}"
