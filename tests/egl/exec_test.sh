#!/usr/bin/env bash
# exec_test.sh CMAKE BUILD_FOLDER EGL_TEST: checks `lanegl exec` and `lanegl info` in an install that has been moved.
set -euo pipefail
cmake=$1 build=$2 egl_test=$3
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $2 == "$3" ]] && return
    printf '%s: expected\n%s\nbut got\n%s\n' "$@" >&2
    exit 1
}

status_of() { "$@" >/dev/null 2>&1 && echo 0 || echo $?; }

"$cmake" --install "$build" --prefix "$scratch/first" >/dev/null
prefix="$scratch/moved here"
mv "$scratch/first" "$prefix"
lanegl=$prefix/bin/lanegl
expect "files that libglvnd would find by itself" "" "$(find "$prefix" -path '*glvnd*')"

ln -s "$lanegl" "$scratch/link"
LD_DEBUG=files "$scratch/link" exec -- "$egl_test" "contexts are LaneGL's*" 2>"$scratch/loader.log"
loaded=$(sed -n 's/.*calling init: \(.*lanegl\.so.*\)/\1/p' "$scratch/loader.log")
expect "drivers loaded from the install" 1 "$(grep -cF "$prefix/" <(grep libEGL_lanegl <<<"$loaded"))"
expect "libraries loaded from elsewhere" "" "$(grep -vF "$prefix/" <<<"$loaded" || true)"

# shellcheck disable=SC2016
words=('[a,b]' ++ -- --help '' 'two words' '$HOME' info)
expect "arguments" "$(printf '<%s>' "${words[@]}")" "$("$lanegl" exec -- printf '<%s>' "${words[@]}")"
expect "arguments without --" "<--help>" "$("$lanegl" exec printf '<%s>' --help)"
expect "the program's status" 7 "$(status_of "$lanegl" exec -- sh -c 'exit 7')"
expect "a missing program" 127 "$(status_of "$lanegl" exec -- "$scratch/absent")"
expect "a file that is no program" 126 "$(status_of "$lanegl" exec -- "$scratch/loader.log")"
expect "no program" 2 "$(status_of "$lanegl" exec --)"

flags=$(cat "$(dirname "$0")/../../frontends/egl/chromium-flags.txt")
expect "Chromium's flags" "$(printf '%s\n' --headless "$flags" -- page)" \
    "$("$lanegl" exec --chromium -- printf '%s\n' --disable-gpu --headless -- page)"

# sentences TEST: what the driver says during a test of refused requests.
sentences() { "$lanegl" exec -- "$egl_test" "$1" 2>&1 | grep '^LaneGL: ' | cut -d , -f 1 || true; }
expect "an ordinary program" "" "$(sentences "contexts are LaneGL's*")"
for way in "an X11 display" "a native display" "a config for windows" "a window surface"; do
    expect "$way" "LaneGL: the program asked for a window" "$(sentences "asking for $way")"
done
expect "another API" "LaneGL: the program asked for OpenGL ES 1 or OpenVG" \
    "$(sentences "asking for a config for OpenGL ES 1")"
expect "a missing call" "LaneGL: the program called glAccum" "$(sentences "asking for a call that no API has")"
remedies() { "$lanegl" exec "$@" -- "$egl_test" "asking for OpenGL 4.1" 2>&1 | grep -o -e '--gl-version 4.1' -e 'All tests passed'; }
expect "OpenGL 4.1" $'--gl-version 4.1\nAll tests passed' "$(remedies)"
expect "OpenGL 4.1, reported" "All tests passed" "$(remedies --gl-version 4.1)"
expect "both options" 4.6 "$("$lanegl" exec --gl-version=4.6 --chromium -- sh -c 'printenv LANEGL_GL_VERSION')"
platforms() { env -u MUJOCO_GL -u PYOPENGL_PLATFORM "$@" "$lanegl" exec -- printenv MUJOCO_GL PYOPENGL_PLATFORM || true; }
expect "Python's platforms" $'egl\negl' "$(platforms)"
expect "a platform that the user chose" osmesa "$(platforms MUJOCO_GL=osmesa)"
for version in 3.2 4.7 41 4.1x --; do
    expect "version $version" 2 "$(status_of "$lanegl" exec --gl-version "$version" -- true)"
done
expect "a newer version" "LaneGL: the program asked for another version of OpenGL ES" \
    "$(sentences "asking for OpenGL ES 3.1 alone")"
expect "a program that settles for less" "" "$(sentences "asking for each version from the newest down")"

# libglvnd keeps a GLX vendor only if it accepts it, and then asks no other. There is no X server here to go further.
glx='import ctypes, sys
ctypes.CDLL("libGLX.so.0")
sys.exit("/lanegl/glx/libGLX_lanegl" not in open("/proc/self/maps").read())'
expect "the GLX vendor" 0 "$(status_of "$lanegl" exec -- python3 -c "$glx")"
expect "the search path" "$prefix/lib/lanegl/glx" "$(LD_LIBRARY_PATH='' "$lanegl" exec -- printenv LD_LIBRARY_PATH)"
expect "the caller's search path" "/a:$prefix/lib/lanegl/glx" \
    "$(LD_LIBRARY_PATH=/a "$lanegl" exec -- printenv LD_LIBRARY_PATH)"

refusals() { "$lanegl" exec -- "$egl_test" "a refused call*" 2>&1 | grep -c '^LaneGL: error 0x0500: glEnable: ' || true; }
expect "errors printed by default" 0 "$(LANEGL_DEBUG='' refusals)"
expect "errors printed on request" 1 "$(LANEGL_DEBUG=1 refusals)"

expect "threads" "Threads: 3" "$(LANEGL_THREADS=3 "$lanegl" info | grep Threads)"
expect "an unknown ISA" 1 "$(LANEGL_ISA=mmx status_of "$lanegl" info)"

mkdir "$scratch/planted"
echo "not a library" | tee "$scratch"/planted/{libstdc++.so.6,libtbb.so.12,libz.so.1} >/dev/null
cd "$scratch/planted"
for command in "$lanegl" "$build/bin/lanegl"; do
    expect "$command among planted libraries" 0 "$(status_of "$command" exec -- "$egl_test" "contexts are LaneGL's*")"
done
