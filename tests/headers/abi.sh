#!/usr/bin/env bash
# usage: abi.sh INCLUDE_FLAG...
# Holds every size, offset, constant, GUID, vtable slot and parameter list of our headers against mingw-w64's.
#
# The list of facts is derived from our headers, and each is a constant expression that clang evaluates on both
# sides. A name that mingw-w64 lacks cannot be compared. abi_differences.txt lists where it is wrong.
set -euo pipefail
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >system.h <<'END'
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
END
cat >api.h <<'END'
#ifdef _WIN32
#include <windows.h>
#undef DEFINE_GUID
#define DEFINE_GUID(name, a, b, c, ...) static const GUID name = {a, b, c, {__VA_ARGS__}}
#endif
#include <d3dx9.h>
END

# list_facts HEADER FLAG...
list_facts() {
    {
        clang-22 -x c "$@" -fsyntax-only -Xclang -ast-dump=json | jq -rf "$here/abi_facts.jq"
        clang-22 -x c "$@" -E -dM | awk '$2 !~ /\(/ && NF > 2 { print $2 }'
    } | sort -u
}

# evaluate FLAG...   Prints "fact<tab>value" for each fact that is a number with these headers.
evaluate() {
    awk '{ print "const double fact_" NR " = VALUE(" $0 ");" }' facts >all.c
    local compile=(clang-22 "$@" -include api.h -w -ferror-limit=0 -fno-spell-checking -fno-caret-diagnostics
        '-DVALUE(x)=(__builtin_classify_type(x) == 8 ? (x) * 1.0 : (unsigned)((x) * 1))')
    { "${compile[@]}" -fsyntax-only all.c 2>&1 || true; } | sed -nE 's/^all.c:([0-9]+):.*error.*/\1d/p' >not_numbers.sed
    sed -f not_numbers.sed all.c | "${compile[@]}" -x c - -S -emit-llvm -o - |
        sed -nE 's/^@fact_([0-9]+) = .* double ([^,]+),.*/\1 \2/p' |
        awk 'NR == FNR { fact[NR] = $0; next } { print fact[$1] "\t" $2 }' facts -
    clang-22 -x c api.h "$@" -fsyntax-only -Xclang -ast-dump=json -Xclang -ast-dump-filter=3D |
        jq -rf "$here/abi_signatures.jq"
}

# compare TITLE OURS THEIRS
compare() {
    join -t $'\t' <(sort -u "$2") <(sort -u "$3") >joined
    sed -E '/^(#|$)/d' "$here/abi_differences.txt" >known
    awk -F '\t' '$2 != $3' joined | { grep -vEf known || true; } >different
    echo "$1: $(wc -l <joined) facts compared, $(wc -l <different) differ"
    awk -F '\t' '{ print "  " $1 " is " $2 " here and " $3 " in mingw-w64" }' different
    [[ ! -s different && $(wc -l <joined) -gt 4000 ]]
}

comm -23 <(list_facts api.h "$@") <(list_facts system.h) >facts

# Both architectures have the same headers.
mingw=(-isystem /usr/x86_64-w64-mingw32/include)
status=0
for arch in i686 x86_64; do
    evaluate --target=$arch-w64-mingw32 "${mingw[@]}" >theirs
    evaluate --target=$arch-w64-mingw32 "$@" "${mingw[@]}" >ours
    compare "Windows $arch" ours theirs || status=1
done
evaluate -fshort-wchar "$@" >ours
compare "This system" ours theirs || status=1
exit $status
