#!/bin/sh
# usage: lesson.sh SOFT9 LESSON GOLDEN [--update]
# A lesson draws exactly its picture in the docs. A failure leaves a report beside the program.
set -eu
soft9=$1 lesson=$2 golden=$3
shift 3
"$lesson" --out "$lesson.png"
"$soft9" diff --html "$lesson.html" "$@" "$golden" "$lesson.png"
