#!/usr/bin/env bash
# wheel_test.sh WHEEL PYTHON...: installs the wheel offline in a new environment of each interpreter, which must have
# NumPy and pip, and runs the example and reads other formats there.
set -e
wheel=$(realpath --canonicalize-existing "$1")
mapfile -t pythons < <(realpath --no-symlinks "${@:2}")
# shellcheck source=tests/install/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
unset PYTHONPATH LD_LIBRARY_PATH
export LANEGL_SHADER_CACHE=$scratch/cache

for python in "${pythons[@]}"; do
    rm -rf "an environment" samples
    "$python" -m venv --system-site-packages --without-pip "an environment"
    installed="$scratch/an environment/bin/python"
    "$installed" -m pip install --quiet --no-index "$wheel"
    "$installed" "$project/examples/data_loader.py" "$demo" --output samples
    [[ -s samples/batch_0.npz ]] || fail "the example wrote no batch"
    "$installed" "$here/consumer/read_formats.py" "$models"
    echo "${wheel##*/} works on $("$installed" --version)"
done

package=$(echo "$scratch/an environment"/lib/python*/site-packages/lanegl)
[[ -f $package/py.typed && -f $package/_native.pyi ]] || fail "the package has no types"
expect_self_contained "$package" "$package"
expect_private_libraries "$package/lib"
expect_licenses "$(echo "$package"-*.dist-info)/licenses/third-party" nanobind robin-map
