#!/usr/bin/env bash
# usage: tools.sh SOFT9 TRIANGLE_LESSON
# Each subcommand's results, exit statuses and messages.
set -euo pipefail
soft9=$(realpath "$1") triangle=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "line $LINENO failed"' ERR
cd "$work"

# expect STATUS TEXT ARGUMENT...
expect() {
    local status=0
    "$soft9" "${@:3}" >output 2>&1 || status=$?
    [[ $status == "$1" ]] && grep -qF -- "$2" output && return
    echo "line ${BASH_LINENO[0]}: expected status $1 and '$2', but got status $status and:"
    cat output
    exit 1
}

# picture FILE PIXEL   Two pixels, of which the first is red.
picture() {
    mkdir -p "$(dirname "$1")"
    echo "P3 2 1 255  255 0 0  $2" >"$1"
}

# ---- Every subcommand ----

expect 2 'usage: soft9 COMMAND'
expect 2 "there is no command 'dif'" dif
for command in run diff texture compile; do
    expect 0 "usage: soft9 $command" $command --help
    expect 2 "soft9 $command --help" $command
    expect 2 'there is no option --colour' $command --colour
done

# ---- run ----

expect 0 '3 frames saved' run --frames 3 --dump out/frames -- "$triangle"
"$triangle" --out first.png >/dev/null
expect 0 '1 same' diff first.png out/frames/frame_0001.png
expect 1 '1 different' diff first.png out/frames/frame_0002.png
touch out/frames/{notes.txt,frame_1.png}
expect 0 '1 frame saved' run --frames 2 --from 2 --dump out/frames -- "$triangle"
[[ $(LC_ALL=C ls out/frames | xargs) == 'frame_0002.png frame_1.png notes.txt' ]]
mkdir temporary
TMPDIR=$work/temporary "$soft9" run --frames 2 "$triangle"
rmdir temporary
expect 1 'ended before it presented frame 1' run --frames 1 -- true
expect 1 'ended with status 3' run -- sh -c 'exit 3'
expect 1 'still running after 1 s' run --timeout 1 -- sleep 600
expect 2 'cannot be started' run -- ./absent
expect 2 'must be a whole number from 1' run --frames 0 -- true
expect 2 'cannot be made' run --dump first.png/frames -- true
if SOFT9_DUMP=first.png/frames SDL_VIDEODRIVER=dummy "$triangle" 2>output; then false; fi
grep -q 'cannot be written' output

# ---- diff ----

picture a.ppm '0 0 100'
picture b.ppm '0 0 103'
expect 1 '1 of 2 pixels differ, by up to 3, between (1, 0) and (1, 0)' diff a.ppm b.ppm --diff difference.png
echo 'P3 2 1 255  207 207 207  224 0 0' >marked.ppm
expect 0 '1 same' diff marked.ppm difference.png
expect 1 '1 different' diff --tolerance 2 a.ppm b.ppm
expect 0 'within the tolerance' diff --tolerance 3 a.ppm b.ppm
expect 0 '1 same' diff --max-pixels 1 a.ppm b.ppm
expect 1 'it is 640 x 360, but the golden image is 2 x 1' diff a.ppm first.png
expect 1 '--update writes it' diff absent.ppm a.ppm
[[ ! -e absent.ppm ]]
expect 2 'there is no absent.ppm' diff a.ppm absent.ppm
head -c 200 first.png >short.png
expect 2 'short.png' diff --update first.png short.png
expect 0 '1 same' diff first.png first.png

odd='<b>&"é.ppm'
picture golden/same.ppm '1 2 3' && picture actual/same.ppm '1 2 3'
picture "golden/deep/$odd" '1 2 3' && picture "actual/deep/$odd" '1 2 4'
picture golden/gone.ppm '1 2 3' && picture actual/new.ppm '1 2 3'
expect 1 '1 same, 1 different, 1 new, 1 missing' diff golden actual --html r/page.html --junit r/junit.xml --diff r/d
[[ -f r/d/deep/$odd.png && ! -e golden/new.ppm ]]
grep -q 'tests="4" failures="3" errors="0"' r/junit.xml
grep -qF 'name="deep/&#60;b&#62;&#38;&#34;&#233;.ppm"' r/junit.xml
[[ $(grep -c '<b>' r/page.html) == 0 && $(grep -o 'data:image/png' r/page.html | wc -l) == 5 ]]
expect 1 '1 same, 2 updated, 1 missing' diff --update golden actual
rm golden/gone.ppm
expect 0 '3 same' diff golden actual
mkdir empty
expect 2 'there is no image' diff empty empty
expect 2 'golden is a folder and a.ppm is not' diff golden a.ppm

# ---- texture ----

expect 0 'first.png: PNG, 2D texture, 640 x 360, X8R8G8B8, 1 level' texture first.png
expect 0 'DDS, 2D texture, 64 x 32, DXT5, 7 levels' texture first.png --out small.dds --size 64x32 --format dxt5
expect 0 'level 6  1 x 1                16 bytes' texture small.dds
expect 0 '1024 x 512, X8R8G8B8, 2 levels' texture first.png -o two.dds --size pow2 --levels 2
expect 0 '2 levels' texture first.png -o point.dds --size pow2 --levels 2 --mip-filter point
expect 1 'more levels' diff two.dds point.dds
expect 0 'TGA' texture first.png -o copy.tga
expect 0 '1 same' diff first.png copy.tga
expect 0 'A8R8G8B8' texture a.ppm -o keyed.png --color-key ff0000
picture black.ppm '0 0 100' && sed -i 's/255 0 0/0 0 0/' black.ppm
expect 1 '1 different' diff black.ppm keyed.png
expect 0 '1 same' diff --ignore-alpha black.ppm keyed.png
expect 2 "there is no format 'DXT9'" texture a.ppm -o x.dds --format DXT9
expect 2 'must be like 256x128' texture a.ppm -o x.dds --size 4x-4
expect 2 'must end in' texture a.ppm -o x.gif
expect 2 'absent.png' texture absent.png

# ---- compile ----

mkdir headers
echo '#define TINT float4(SHADE, 0, 0, 1)' >headers/tint.h
printf '#include "tint.h"\nfloat4 paint(float4 c : COLOR) : COLOR { return c * TINT; }\n' >paint.hlsl
expect 0 '0.375' compile paint.hlsl -T ps_2_0 -E paint -I headers -D SHADE=0.375
"$soft9" compile paint.hlsl -T ps_2_0 -E paint -I headers -D SHADE --out paint.bin --listing paint.psh
expect 0 'ps_2_0' compile paint.bin
expect 0 'oC0' compile paint.psh
expect 1 'paint.hlsl(2,' compile paint.hlsl -T ps_2_0 -E paint -I headers -o paint.bin
expect 1 'for HLSL, give a --profile' compile paint.hlsl -I headers
head -c -4 paint.bin >short.bin
expect 2 'cut short' compile short.bin
echo 'float4 f() : COLOR { return 1; } technique Plain { pass { PixelShader = compile ps_2_0 f(); } }' >plain.fx
"$soft9" compile plain.fx -o plain.fxo
expect 0 'technique Plain' compile plain.fxo
expect 2 'absent.hlsl cannot be read' compile absent.hlsl
