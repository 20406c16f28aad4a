#!/bin/sh
# usage: seal.sh COMPILER OBJCOPY OUTPUT PART [PART_BELOW...]
# Links a library's parts into one object, and makes its hidden symbols local.
set -eu
compiler=$1 objcopy=$2 output=$3 part=$4
shift 4
$compiler -r -nostdlib -o "$output" -Wl,--force-group-allocation -Wl,--whole-archive "$part" -Wl,--no-whole-archive "$@"
"$objcopy" --localize-hidden "$output"
