#!/usr/bin/env bash
# Which GPU the programs take, on mock machines and on this one: choice.sh BENCH DEMO MOCK-EGL
set -euo pipefail
bench=$1 demo=$2 mock=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    printf '%s\n' "$call: $*" "$(<out)" "$(<err)" >&2
    exit 1
}

# Runs [VARIABLE=VALUE...] COMMAND... on the machine $1: letters of mock_egl.c, or "this".
on() {
    local machine=(-u LIBGL_ALWAYS_SOFTWARE -u DRI_PRIME -u __NV_PRIME_RENDER_OFFLOAD
        MOCK_DEVICES="$1" LD_PRELOAD="$mock" ASAN_OPTIONS="${ASAN_OPTIONS-}:verify_asan_link_order=0")
    [[ $1 != this ]] || machine=()
    call=$* status=0
    env "${machine[@]}" "${@:2}" >out 2>err || status=$?
}

ran_on() {
    ((status == 0)) || fail "it exited with $status"
    grep -qx "GL_RENDERER: $1" out || fail "it did not run on $1"
    if [[ ${2-} ]]; then grep -qF -- "$2" err; else [[ ! -s err ]]; fi || fail "it should say '${2-}'"
}

refused() {
    [[ $status == 1 && ! -s out ]] || fail "it went on"
    grep -qF -- "$1" err || fail "it did not say '$1'"
}

listed() {
    ((status == 0)) || fail "it exited with $status"
    [[ $(sed '/^$/,$d' out) == "$(printf '%s\n' "$@")" ]] || fail "the list is wrong"
}

details=("$bench" --driver-details)
intel='Mesa Intel(R) Xe Graphics' radeon='AMD Radeon RX 6800' llvmpipe='llvmpipe (LLVM 15.0.6, 256 bits)'
geforce='NVIDIA GeForce RTX 3060/PCIe/SSE2' h200='NVIDIA H200/PCIe/SSE2'

# With nothing asked for, the first GPU that works, and the CPU last.
on nixs "${details[@]}" && ran_on "$geforce"
on h "${details[@]}" && ran_on "$h200"
on oyxas "${details[@]}" && ran_on "$radeon"
on os "${details[@]}" && ran_on "$llvmpipe"
on '' "${details[@]}" && refused "no EGL driver offers OpenGL 4.5"

# The list has each GPU once, and marks the one that would be taken.
for program in "$bench" "$demo"; do
    on nixs DRI_PRIME=0 "$program" --device list
    listed " 0  $geforce, at pci-0000_01_00_0 10de:2520" \
        " 1  $intel, at pci-0000_00_02_0 8086:9a49 [default]" " 2  $llvmpipe, on the CPU"
    on nixs "$program" --device radeon
    refused "--device 'radeon' names none. The devices are 0: $geforce; 1: $intel; 2: $llvmpipe"
done
on hH "$bench" --device list && listed " 0  $h200 [default]" " 1  $h200"
on oys "$bench" --device list
listed " 0  a GPU, at pci-0000_00_02_0 8086:0116: has no OpenGL 4.5" \
    " 1  a GPU, at pci-0000_01_00_0 10de:2520: has no driver" " 2  $llvmpipe, on the CPU [default]"

# --device takes a number, or a part of a name or of an address, and beats the variables.
on nixs "${details[@]}" --device 1 && ran_on "$intel"
on nixs "${details[@]}" --device INTEL && ran_on "$intel"
on nixs "${details[@]}" --device llvm && ran_on "$llvmpipe"
on ins "${details[@]}" --device 3060 && ran_on "$geforce"
on ibas "${details[@]}" --device "$radeon" && ran_on "$radeon"
on iabs "${details[@]}" --device 0b_00 && ran_on "$radeon XT"
on ias LIBGL_ALWAYS_SOFTWARE=1 DRI_PRIME=0 "${details[@]}" --device amd && ran_on "$radeon"
on nixs "${details[@]}" --device 3 && refused "'3' names none"
on iabs "${details[@]}" --device amd && refused "more than one, so give its number"
on hH "${details[@]}" --device "$h200" && refused "more than one"
on oas "${details[@]}" --device 0 && refused "'0' has no OpenGL 4.5"

# DRI_PRIME counts from the display's GPU, wherever EGL lists that.
on ias DRI_PRIME=1 "${details[@]}" && ran_on "$radeon"
on ais DRI_PRIME=1 "${details[@]}" && ran_on "$radeon"
on ais DRI_PRIME=0 "${details[@]}" && ran_on "$intel"
on nixs DRI_PRIME=1 "${details[@]}" && ran_on "$geforce"
on ixns DRI_PRIME=1 "${details[@]}" && ran_on "$geforce"
on nixas DRI_PRIME=2 "${details[@]}" && ran_on "$radeon"
on abs DRI_PRIME=1 "${details[@]}" && ran_on "$radeon XT"
for value in '2!' pci-0000_0b_00_0 1002:03bf '1002:3BF!' 0x1002:0x03bf; do
    on iabs DRI_PRIME="$value" "${details[@]}" && ran_on "$radeon XT"
done
on ips DRI_PRIME=platform-57000000_gpu "${details[@]}" && ran_on Tegra
on ais DRI_PRIME= "${details[@]}" && ran_on "$radeon"
for value in 2 -1 10de:2520 pci-0000_0b_00_0 nonsense; do
    on ias DRI_PRIME=$value "${details[@]}" && ran_on "$intel" "DRI_PRIME=$value names no GPU"
done
on s DRI_PRIME=0 "${details[@]}" && ran_on "$llvmpipe" "DRI_PRIME=0 names no GPU"

on ixns __NV_PRIME_RENDER_OFFLOAD=1 "${details[@]}" && ran_on "$geforce"
on ixns __NV_PRIME_RENDER_OFFLOAD=0 "${details[@]}" && ran_on "$intel"
on ias __NV_PRIME_RENDER_OFFLOAD=1 "${details[@]}" && ran_on "$intel" "OFFLOAD=1 names no GPU"

# Even where NVIDIA's driver, which ignores the variable, would answer first.
on ias LIBGL_ALWAYS_SOFTWARE=1 DRI_PRIME=1 "${details[@]}" && ran_on "$llvmpipe"
on nixs LIBGL_ALWAYS_SOFTWARE=true "${details[@]}" && ran_on "$llvmpipe"
on nixs LIBGL_ALWAYS_SOFTWARE=0 "${details[@]}" && ran_on "$geforce"
on h LIBGL_ALWAYS_SOFTWARE=1 "${details[@]}" && refused "LIBGL_ALWAYS_SOFTWARE is set"

# On this machine, the device that the list marks is the one that is taken.
on this "${details[@]}"
grep -qx 'GL_MAX_COMPUTE_WORK_GROUP_SIZE: [1-9][0-9]* [1-9][0-9]* [1-9][0-9]*' out || fail "no limits"
grep -qx GL_ARB_indirect_parameters out || fail "no extensions"
usual=$(grep '^GL_RENDERER: ' out)
on this "$demo" --device list
on this "${details[@]}" --device "$(awk '/ \[default\]$/ { print $1 }' out)"
grep -qxF "$usual" out || fail "it is not $usual"
