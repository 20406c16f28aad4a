#!/bin/sh
# usage: list_exports.sh NM ARCHIVE
# Prints a module definition file that exports the API functions in the archive.
set -eu
echo EXPORTS
"$1" --defined-only --extern-only "$2" | sed -nE 's/^[0-9a-f]+ T _?((D3DX|D3DPERF_|Direct3D|DebugSet|soft9_).*)/\1/p'
