#!/usr/bin/env bash
# Runs a command on one of the drivers that the project is tested on. None needs a GPU.
#
#     tests/with-driver.sh DRIVER COMMAND...
#
#     llvmpipe, zink        the system's Mesa
#     llvmpipe26, zink26    Mesa 26 from conda-forge, in WINNOW_MESA26 (default: build/mesa26)
#     radeonsi, nouveau     Mesa's drivers for a Radeon RX 6800 and a GeForce RTX 2080 Ti, on a device
#                           that executes nothing, in WINNOW_DRM_SHIM (default: build/drm-shim)
#
# A driver is installed on its first use. Where it cannot be, this says why and exits with 77.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mesa26=${WINNOW_MESA26:-$root/build/mesa26}
shim=${WINNOW_DRM_SHIM:-$root/build/drm-shim}

usage() {
    sed -n '4,/^set/s/^# \?//p' "${BASH_SOURCE[0]}" >&2
    exit 2
}

unavailable() {
    echo "$*" >&2
    exit 77
}

install_mesa26() {
    command -v micromamba >/dev/null || return
    echo "Installing Mesa 26 in $mesa26." >&2
    micromamba create -y -q -p "$mesa26" -c conda-forge mesalib=26 mesa-llvmpipe mesa-lavapipe >&2
}

use_mesa26() {
    [[ -e $mesa26/lib/libEGL_mesa.so.0 ]] || install_mesa26 ||
        unavailable "Mesa 26 could not be put in $mesa26. Install micromamba, or set" \
            "WINNOW_MESA26 to a conda environment with mesalib, mesa-llvmpipe and mesa-lavapipe."
    export LD_LIBRARY_PATH=$mesa26/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    # Two versions of Mesa that share a cache resize its index under each other, and one crashes.
    # Nor does a cache tell subgroups of one width from those of another.
    local cache=${MESA_SHADER_CACHE_DIR:-$mesa26}/shader-cache${LP_NATIVE_VECTOR_WIDTH-}
    mkdir -p "$cache"
    export MESA_SHADER_CACHE_DIR=$cache
}

# $1 is the prefix that holds Mesa. Naming its files keeps a GPU's own driver out of the way.
use_llvmpipe() {
    local vendor=$1/share/glvnd/egl_vendor.d/50_mesa.json
    if [[ -e $vendor ]]; then
        export __EGL_VENDOR_LIBRARY_FILENAMES=$vendor
    fi
    export __GLX_VENDOR_LIBRARY_NAME=mesa LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe
}

use_zink() {
    local lavapipe=("$1"/share/vulkan/icd.d/lvp_icd*.json)
    use_llvmpipe "$1"
    export GALLIUM_DRIVER=zink MESA_LOADER_DRIVER_OVERRIDE=zink VK_DRIVER_FILES=${lavapipe[-1]}
    # Mesa's layer for choosing among GPUs complains on standard error where there is no desktop.
    export NODEVICE_SELECT=1
}

install_shim() {
    "$root/cmake/unpack-packages.sh" "$shim" bookworm-backports mesa-drm-shim mesa-libgallium \
        libegl-mesa0 libgbm1 libgl1-mesa-dri libdrm{2,-amdgpu1,-intel1,-nouveau2,-common}
}

# $1 is the kernel driver that the shim stands in for.
use_shim() {
    [[ -d $shim/usr ]] || install_shim ||
        unavailable "Mesa's drm-shim could not be put in $shim. It needs Debian 12's backports."
    local library=("$shim"/usr/lib/*/"lib$1_noop_drm_shim.so")
    [[ -e ${library[0]} ]] || unavailable "$shim has no shim for $1."
    unset LIBGL_ALWAYS_SOFTWARE GALLIUM_DRIVER MESA_LOADER_DRIVER_OVERRIDE
    export LD_PRELOAD=${library[0]}${LD_PRELOAD:+:$LD_PRELOAD}
    export LD_LIBRARY_PATH=${library[0]%/*}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    local missing
    missing=$(LD_PRELOAD='' ldd "${library[0]%/*}/libEGL_mesa.so.0" | awk '/not found/ { print $1 }')
    [[ -z $missing ]] || unavailable "The drivers in $shim need ${missing//$'\n'/ }, as in Debian 12."
    export __EGL_VENDOR_LIBRARY_FILENAMES=$shim/usr/share/glvnd/egl_vendor.d/50_mesa.json
    export MESA_SHADER_CACHE_DIR=${MESA_SHADER_CACHE_DIR:-$shim/shader-cache}
}

(($# >= 2)) || usage
case $1 in
llvmpipe)
    use_llvmpipe /usr
    ;;
zink)
    "$root/cmake/install-packages.sh" zink
    use_zink /usr
    ;;
llvmpipe26)
    use_mesa26
    use_llvmpipe "$mesa26"
    ;;
zink26)
    use_mesa26
    use_zink "$mesa26"
    ;;
radeonsi)
    use_shim amdgpu
    # Without its own thread, the driver's work is counted in the call that causes it.
    export AMDGPU_GPU_ID=navi21 AMD_DEBUG=useaco${AMD_DEBUG:+,$AMD_DEBUG} GALLIUM_THREAD=0
    ;;
nouveau)
    use_shim nouveau
    export NOUVEAU_CHIPSET=162 MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=450
    ;;
*) usage ;;
esac
shift
exec "$@"
