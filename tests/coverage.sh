#!/bin/sh
# usage: coverage.sh BUILD_FOLDER
# Prints the share of each library's lines that the tests have reached, and lists the others in BUILD_FOLDER/unreached.txt.
# A line that is compiled several times, as kernels and inline functions are, counts once.
# Generated sources are not counted.
set -eu
cd "$1"
find lib -name '*.gcno' -exec gcov --stdout {} + 2>/dev/null | awk -F : '
    $2 + 0 == 0 && $3 == "Source" {
        file = $4
        counts = sub(/^(\.\.\/)+(lib\/\.\.\/)?/, "", file) && file ~ /^(d3d9|d3dx|raster)\//
    }
    !counts || $1 !~ /[0-9#]/ || $2 + 0 == 0 { next }
    {
        place = file ":" $2 + 0
        reached[place] += $1 !~ /#/
        if (!reached[place])
            source[place] = substr($0, length($1 $2) + 3)
    }
    END {
        sorted = "sort -t : -k 1,1 -k 2,2n >unreached.txt"
        printf "" | sorted
        for (place in reached) {
            folder = substr(place, 1, index(place, "/") - 1)
            lines[folder]++
            if (reached[place])
                hits[folder]++
            else
                print place ":" source[place] | sorted
        }
        split("d3d9 d3dx raster", folders, " ")
        for (i = 1; i in folders; i++)
            printf "%-7s %5.1f%% of %d lines\n", folders[i], 100 * hits[folders[i]] / lines[folders[i]], lines[folders[i]]
    }'
echo "The lines that were not reached are in $1/unreached.txt"
