#!/usr/bin/env bash
# Builds and runs a program outside the checkout in each way that docs/building.md offers, from the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$root/tests/package/game" game
git clone -q "$root" clone

# Packaging is the same at every level of optimisation, and this one compiles soonest.
quick=(-Doptimization=g -Ddebug=false)

quietly() {
    "$@" >log 2>&1 || { cat log && false; }
}

# expect_frame WAY PROGRAM
expect_frame() {
    local printed
    printed=$("$2")
    echo "$1: $printed"
    [[ $printed == "left ff8000, right 0040ff" ]]
}

echo "Installing a tarball"
quietly meson setup clone/build clone -Dtests=disabled
quietly meson dist -C clone/build --no-tests --formats gztar
tar xf clone/build/meson-dist/soft9-*.tar.gz
quietly meson setup installing soft9-*/ "${quick[@]}" --prefix "$work/prefix" --libdir lib -Dtests=disabled \
    -Ddefault_library=both -Ddxvk_aliases=true
quietly meson install -C installing
rm -r installing soft9-*/
prefix/bin/soft9 --version

for library in prefix/lib/libsoft9_d3d{,x}9; do
    if { nm -D --defined-only $library.so && nm -g --defined-only $library.a; } |
        awk 'NF == 3 { print $3 }' | grep -vE '^(D3DX|D3DPERF_|Direct3D|DebugSet|soft9_)'; then
        echo "$library exports these, which are not part of the API"
        exit 1
    fi
done

# shellcheck disable=SC2046
(
    export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig LD_LIBRARY_PATH=$work/prefix/lib
    cc game/game.c -o shared $(pkg-config --cflags --libs soft9-d3d9 soft9-d3dx9)
    expect_frame pkg-config ./shared

    quietly cmake -S game -B with_cmake
    quietly cmake --build with_cmake
    expect_frame CMake with_cmake/game

    cc game/game.c -o as_dxvk $(pkg-config --cflags --libs-only-L dxvk-d3d9) -ldxvk_d3d9 -lsoft9_d3dx9
    expect_frame "DXVK's names" ./as_dxvk

    rm prefix/lib/*.so*
    cc game/game.c -o static $(pkg-config --static --cflags --libs soft9-d3d9 soft9-d3dx9)
    expect_frame static ./static
)

echo "Building a subproject"
mkdir game/subprojects
cat >game/subprojects/soft9.wrap <<END
[wrap-git]
url = file://$work/clone
revision = head

[provide]
dependency_names = soft9-d3d9, soft9-d3dx9
END
quietly meson setup with_meson game "${quick[@]}" --force-fallback-for soft9
quietly ninja -C with_meson
expect_frame subproject with_meson/game
