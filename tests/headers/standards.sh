#!/usr/bin/env bash
# usage: standards.sh INCLUDE_FLAG...
# The public headers compile without a warning in every language standard, alone, together and beside a port's shim.
set -euo pipefail
cd "$(dirname "$0")"
flags=("$@" -fsyntax-only -Wall -Wextra -Wpedantic -Werror)

check() {
    "$@" "${flags[@]}" || {
        echo "failed: $*"
        exit 1
    }
}

for compiler in cc clang-22; do
    for standard in c99 c11 c17 c23; do
        check $compiler -std=$standard program.c beside_shim.c
    done
    for standard in c++98 c++11 c++14 c++17 c++20 c++23 c++26; do
        check $compiler -std=$standard program.cpp -x c++ beside_shim.c
    done
    check $compiler -DUNICODE program.c program.cpp
    check $compiler -DCINTERFACE -x c++ program.c
done

for header in ../../d3d9/include/{d3d9*,soft9,native/*}.h ../../d3dx/include/d3dx9*.h; do
    echo "#include <$(basename "$header")>" | check cc -std=c99 -x c -
done
