#!/usr/bin/env bash
# Unpacks packages from a suite of Debian in a new folder, and installs nothing.
#
#     cmake/unpack-packages.sh FOLDER SUITE PACKAGE...     SUITE: bookworm-backports, stable, ...
#
# They come from the archive that this machine uses, through an apt list of their own.
# A PACKAGE written as src:NAME is a source package, and goes to FOLDER/src/NAME with its patches.
set -euo pipefail

give_up() {
    echo "$1" >&2
    exit 1
}

# Prints an apt line of the type $1 for the suite in each archive that the machine takes its own
# release from.
sources() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" | sort -u |
        sed "s|.*|$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & $suite main|"
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

(($# >= 3)) || give_up "usage: $0 FOLDER SUITE PACKAGE..."
folder=$1 suite=$2
shift 2
binaries=() source_names=()
for package; do
    [[ $package == src:* ]] && source_names+=("${package#src:}") || binaries+=("$package/$suite")
done
command -v apt-get >/dev/null || give_up "$1 comes from Debian, and there is no apt-get here."
mkdir -p "$(dirname "$folder")"
work=$(realpath "$(mktemp -d "$folder.XXXXXX")")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache,root}

{
    ((${#binaries[@]} == 0)) || sources deb
    ((${#source_names[@]} == 0)) || sources deb-src
} >"$work/sources.list"
[[ -s $work/sources.list ]] || give_up "apt has no source for this release of Debian."
echo "Unpacking $1 from $suite in $folder." >&2
private_apt update || true # another maker's archive has no such suite
(
    cd "$work"
    shopt -s nullglob
    ((${#binaries[@]} == 0)) || private_apt download "${binaries[@]}"
    for package in *.deb; do
        dpkg -x "$package" root
    done
    ((${#source_names[@]} == 0)) || private_apt source --download-only --only-source "${source_names[@]}"
    for package in *.dsc; do
        mkdir -p root/src
        # apt has checked it against the archive's signed index.
        dpkg-source -q --no-check --no-copy -x "$package" "root/src/${package%%_*}" >/dev/null
    done
)
mv -T "$work/root" "$folder"
