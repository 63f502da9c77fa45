#!/usr/bin/env bash
# package_test.sh BUILD_FOLDER: the npm tarball installs offline with no compiler, and needs only the C and C++ run times.
package=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
# shellcheck source=tests/install/common.sh
source "$package/../../tests/install/common.sh"

"$package/make-package" "$1" "$scratch"
mkdir tools user
ln -s "$(command -v node)" "$(command -v npm)" tools
bare() { env -i PATH="$scratch/tools" HOME="$scratch" LANEGL_SHADER_CACHE=off "$@"; }

cd user
echo '{}' >package.json
bare npm install --offline --loglevel=error "$scratch"/lanegl-*.tgz
installed=$PWD/node_modules/lanegl

cp "$package/examples/packed_vertex.js" .
bare node packed_vertex.js installed.png
node "$package/examples/packed_vertex.js" built.png
cmp installed.png built.png
expect "an import" "function" \
    "$(bare node --input-type=module --eval 'import {createCanvas} from "lanegl"; console.log(typeof createCanvas)')"

expect "a script for a browser" "WebGL2RenderingContext" "$(bare node --import lanegl/register \
    --print 'document.createElement("canvas").getContext("webgl2").constructor.name')"
expect "an AVIF's first pixel" "0,255,0,255" "$(bare node --print \
    'require("lanegl").decodeImage(fs.readFileSync(process.argv[1])).data.slice(0, 4).join()' "$models/green.avif")"
node "$package/test/chromium_page.js" "$installed"

expect "libraries from outside the package" "" "$(binaries_in "$installed/native" | xargs ldd | grep -F '=>' |
    grep -vF "=> $installed/" | grep -vE '^\s*lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so' || true)"
expect_private_libraries "$installed"
for file in LICENSE types/index.d.ts native/glx/libGLX_lanegl.so.0 node_modules/linkedom/LICENSE \
    third-party/{astc-encoder,onetbb,glslang,libwebp,libavif,dav1d,tiff,giflib,libstb,node-addon-api}.txt; do
    [[ -s $installed/$file ]] || fail "the package lacks $file"
done
