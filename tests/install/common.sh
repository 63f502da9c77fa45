#!/usr/bin/env bash
# Sourced by the checks in this folder. Each runs in a scratch folder of its own.
set -euo pipefail
shopt -s inherit_errexit
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
project=$(dirname "$(dirname "$here")")
demo=$project/examples/models/demo.glb demo_size=96x96
# shellcheck disable=SC2034
models=$here/models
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

# binaries_in FOLDER prints the path of each ELF file, and fails if there is none.
binaries_in() { LC_ALL=C grep --recursive --files-with-matches --text --perl-regexp '^\x7fELF[\x01\x02]{2}\x01' "$1"; }

# expect_self_contained PREFIX FOLDER...: the binaries in the folders load nothing from outside PREFIX but the run times.
expect_self_contained() {
    local outside
    outside=$(find "${@:2}" -type f \( -name lanegl -o -name lanegl-import -o -name '*.so*' \) -exec ldd {} + |
        grep -F ' => ' | grep -vF " => $1/" | grep -vE '^\slib(c|m|gcc_s|stdc\+\+)\.so' || true)
    expect "libraries that are not carried" "" "$outside"
}

# expect_licenses FOLDER NAME...: it has those, and the licences of all that the engine and the scene library hold.
expect_licenses() {
    local name
    for name in llvm glslang spirv-tools draco xsimd astc-encoder onetbb tiff giflib libstb libjpeg-turbo zlib libzstd \
        libavif dav1d libyuv meshoptimizer assimp pugixml common-licenses/Apache-2.0 "${@:2}"; do
        compgen -G "$1/$name*" >/dev/null || fail "there is no licence for $name"
    done
}

# expect_private_libraries FOLDER: what the package carries cannot be taken for a host's own library, whether by its
# file name or, for the AVIF decoder and what comes with liblanegl into the host's scope, by a symbol's name.
expect_private_libraries() {
    local binaries binary engine library original
    binaries=$(binaries_in "$1")
    while read -r binary; do
        expect "public sonames of $binary" "" "$(objdump --private-headers "$binary" | grep -E '^ +SONAME' | grep -v lanegl)"
    done <<<"$binaries"
    engine=$(grep -m 1 '/liblanegl\.so' <<<"$binaries")
    {
        ldd "$engine" | sed -n 's/.* => \(.*-lanegl\.so.*\) (0x.*/\1/p' | grep . &&
            grep -E '/lib(avif|dav1d)-lanegl\.so' <<<"$binaries"
    } | while read -r library; do
        original=${library##*/}
        original=$(c++ -print-file-name="${original/-lanegl/}")
        [[ -f $original ]] || fail "there is no $original to compare with"
        expect "symbols that $library shares with $original" "" \
            "$(comm -12 <(exported_by "$library") <(exported_by "$original"))"
    done
}

exported_by() { nm --dynamic --defined-only --format=just-symbols "$1" | sort; }
