#!/usr/bin/env bash
# Runs winnow-demo, given as $1, the way a user with no display would.
# shellcheck source=tests/demo/checks.sh
source "$(dirname "$0")/checks.sh"
unset DISPLAY WAYLAND_DISPLAY

# Exits with $1, and names $2 in one line.
refuses() {
    local status=0
    "$demo" "${@:3}" 2>errors.txt || status=$?
    ((status == $1)) || fail "${*:3} exited with $status"
    [[ $(wc -l <errors.txt) == 1 && $(<errors.txt) == *"$2"* ]] || fail "${*:3}: $(<errors.txt)"
}

[[ $("$demo" --help) == *--heightmap* ]] || fail "--help"
[[ $("$demo" --version) == "winnow-demo "[0-9]* ]] || fail "--version"

refuses 2 "'--colour'" --colour
refuses 2 "'moon'" --scene moon
refuses 2 "--objects" --objects -1
refuses 2 "--size" --size 100
refuses 2 "'shadow'" --off fade,shadow
refuses 2 "given twice" --off fade --off shadows
refuses 2 "writes a PNG" --screenshot picture.JPG
refuses 2 "--map is for the maze" --scene battle --map level.map
refuses 1 "absent.glb" --headless --model absent.glb
refuses 1 "errors.txt is not a picture" --headless --heightmap errors.txt
refuses 1 "no/folder.png" --headless --screenshot no/folder.png
refuses 1 "the folder nowhere" --headless --program-folder nowhere
refuses 1 "errors.txt is not a folder" --headless --program-folder errors.txt
[[ $(ls) == errors.txt ]] || fail "a refused call left files behind"

printf 'height 1\r\nwidth 3\r\nmap\r\n..x\r\n' | iconv -t UTF-16 >"mÿ level.MAP"
refuses 1 "level.MAP:4: cell 3 is 'x'" --headless --map "mÿ level.MAP"

mkdir programs
said=$("$demo" --objects 3000 --size 160x90 --program-folder programs 2>errors.txt)
[[ $said == *winnow-demo.png* ]] || fail "it did not say where the picture is"
expect_png winnow-demo.png 160x90

"$demo" --headless --objects 3000 --size 160x90 --frames 30 --screenshot again.png --json run.json \
    --program-folder programs
cmp winnow-demo.png again.png || fail "the same flight gave another picture"
# A driver that offers no binaries leaves the folder empty.
[[ -z $(ls programs) ]] || expect_figure run.json programs_compiled 0
expect_figure run.json objects 3000
expect_figure run.json frames 30
(($(figure run.json listed) > 0 && $(figure run.json triangles) > 0)) || fail "nothing was drawn"
grep -q '"renderer":' run.json || fail "the report names no renderer"

printf 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\nl 1 3\n' >square.obj
"$demo" --headless --model square.obj --heightmap again.png --objects 777 --size 64x64 \
    --frames 1 --json run.json
expect_figure run.json model_triangles 2
expect_figure run.json objects 777

refuses 2 "give --level" --camera front
refuses 2 "give --level or --model" --clip walk
refuses 2 "--level is for the level scene" --model square.obj --level square.obj
refuses 1 "absent.glb" --headless --level absent.glb
"$demo" --headless --level square.obj --size 64x64 --frames 1 --json run.json 2>errors.txt
[[ $(<errors.txt) == "warning: square.obj: points and lines are left out" ]] || fail "$(<errors.txt)"
expect_figure run.json level_triangles 2
expect_figure run.json level_lights 0
expect_figure run.json triangles 2
(($(figure run.json shadow_triangles) >= 2)) || fail "the level casts no shadow"
