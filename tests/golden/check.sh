#!/usr/bin/env bash
# Runs the golden program at every CPU level with 1, 2 and 7 threads, and with the fast paths off.
#
#   check.sh COMMAND...                  every run must print hashes.txt
#   check.sh --update COMMAND...         all runs must agree, and then replace hashes.txt
#   check.sh --random COUNT COMMAND...   all runs must agree on that many random scenes
#
# COMMAND is the program, after whatever runs it: `wine golden.exe`, say.
set -euo pipefail

stored=$(dirname "$0")/hashes.txt
mode=stored expected= arguments=()
case ${1:?the command that runs the golden program is missing} in
--update) mode=update && shift ;;
--random) mode=random arguments=(--random "$2") && shift 2 ;;
*) expected=$(tr -d '\r' <"$stored") ;;
esac

settings=(SOFT9_CPU={avx512,avx2,baseline}\ SOFT9_THREADS={1,2,7} SOFT9_FAST_PATHS=off)
status=0
for setting in "${settings[@]}"; do
    read -ra variables <<<"$setting"
    actual=$(env "${variables[@]}" "$@" "${arguments[@]}" | tr -d '\r')
    : "${expected:=$actual}"
    if [[ $actual != "$expected" ]]; then
        echo "With $setting these differ:" $(diff <(echo "$expected") <(echo "$actual") | awk '/^[<>]/ && !seen[$2]++ { print $2 }')
        status=1
    fi
done

if ((status == 0)); then
    echo "$(wc -l <<<"$expected") scenes are the same under ${#settings[@]} settings"
    [[ $mode != update ]] || echo "$expected" >"$stored"
elif [[ $mode == stored ]]; then
    echo "If every setting differs alike and the change is meant, look at the pictures and run: $0 --update $*"
fi
exit $status
