#!/usr/bin/env bash
# The portable folder's report, with stand-ins for the programs that fail, crash and hang.
set -euo pipefail
# shellcheck source=tests/packaging/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$work"

export HOME="$work/home of [alice]" USER=alice HOSTNAME=desk7.example.org TOKEN=hunter2 DRI_PRIME=1
folder=$HOME/winnow-portable
mkdir -p "$folder"/{bin,lib}
cp "$root/cmake/portable-run.sh" "$folder/run.sh"
cp "$root/cmake/portable-report.sh" "$folder/lib/report.sh"
cp "$root/demo/examples/temple.gltf" "$folder"
cat >stand-in <<'END'
#!/usr/bin/env bash
call="${0##*/} $*"
echo "Called: $call, on '${WINNOW_DEVICE-}'"
case $call in
*--device\ absent*) echo "winnow-bench: --device 'absent' names none" && exit 1 ;;
*--list) printf '%s  a case\n' hangs crashes fails sound && echo "rare  a case (only when named)" ;;
*--help) printf 'Scenes:\n  hangs: a scene\n    its own: a\n  sound: a scene\n  level: yours\n\n' ;;
*--driver-details*) echo "GL_RENDERER: Mock GPU" ;;
*hangs*) printf '[       OK ] first\n[ RUN      ] second\n' && trap '' TERM && sleep 60 ;;
*crashes*) echo "driver: error: last words" && kill -SEGV $$ ;;
*fails*) echo "$0 of $USER at $HOSTNAME, or desk7, in $PWD, built in /home/bob/src" && exit 3 ;;
*floods*) head -c 3000000 /dev/zero ;;
esac
[[ $call != *--debug-messages* ]] || echo "driver: performance: a stall"
while (($#)); do
    case $1 in
    --level) [[ -s $2 ]] || exit 4 ;;
    --json | --screenshot) echo '{}' >"$2" ;;
    esac
    shift
done
END
chmod +x stand-in
for program in winnow-{bench,demo} test_{hangs,crashes,fails,floods,sound}; do
    cp stand-in "$folder/bin/$program"
done

mkdir stubs
printf '#!/bin/sh\necho alice\n' >stubs/id
chmod +x stubs/id
PATH=$PWD/stubs:$PATH

report() {
    status=0
    "$folder/run.sh" report "$@" >out 2>&1 || status=$?
}

says() {
    grep -qE -- "$2" "winnow-report/$1" || fail "$1 does not say '$2': $(<"winnow-report/$1")"
}

for wrong in --device=absent --seconds=soon --output=no/folder.tar.gz --device --other; do
    report "$wrong"
    [[ $status == 2 && -z $(find . -name '*.tar.gz') ]] || fail "$wrong was taken: $(<out)"
done

report --seconds 20 --device mock
((status == 1)) || fail "it exited with $status: $(<out)"
tar -xzf winnow-report-*.tar.gz
grep -q '^Running on Mock GPU' out || fail "it did not name the GPU: $(<out)"
says summary.txt '^Device: +Mock GPU'
says summary.txt '^Set: +DRI_PRIME=1'
says summary.txt '^Steps: 12 passed, 2 failed, 2 crashed, 3 cut short, 0 not run, in 1?[0-9] s of 20'
says summary.txt '^pictures/hangs +cut short'
says summary.txt '^benchmark/crashes +crashed .* SIGSEGV'
says summary.txt '^benchmark/fails +failed .* exit status 3'
says summary.txt '^tests/test_hangs +cut short .* 1 tests passed, then second'
says driver/debug-messages.txt '^sound: performance: a stall'
for step in {pictures,benchmark}/{sound,level}; do
    says "$step.txt" '--device mock'
    says "$step.json" '{}'
done
says tests/test_sound.txt "on 'mock'"
! grep -r -e --debug-messages winnow-report/benchmark || fail "a timed run had a debug context"
(($(wc -c <winnow-report/tests/test_floods.txt) < 300000)) || fail "a flood was kept"
! gzip -dc winnow-report-*.tar.gz | grep -aE "alice|bob|desk7|example|hunter2|$work" ||
    fail "the archive holds private words"

# An interrupted run keeps what it has.
rm -r winnow-report*
"$folder/run.sh" report --output cut.tar.gz >out 2>&1 &
timeout 60 sh -c 'until grep -q driver/devices out; do sleep 0.1; done'
sleep 0.5
kill $!
wait $! || true
tar -xzf cut.tar.gz
says summary.txt '^The run was interrupted'
says summary.txt '^driver/details +passed'
says summary.txt '^tests/test_sound +not run'
