#!/usr/bin/env bash
# Unpacks packages from another suite of Debian in a new folder, and installs nothing.
#
#     cmake/unpack-packages.sh FOLDER SUITE PACKAGE...     SUITE: bookworm-backports, stable, ...
#
# They come from the archive that this machine uses, through an apt list of their own.
set -euo pipefail

give_up() {
    echo "$1" >&2
    exit 1
}

# Prints an apt line for the suite in each archive that the machine takes its own release from.
sources() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $release" | sort -u |
        sed "s|.*|deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & $suite main|"
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

(($# >= 3)) || give_up "usage: $0 FOLDER SUITE PACKAGE..."
folder=$1 suite=$2
shift 2
command -v apt-get >/dev/null || give_up "$1 comes from Debian, and there is no apt-get here."
mkdir -p "$(dirname "$folder")"
work=$(realpath "$(mktemp -d "$folder.XXXXXX")")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache}

sources >"$work/sources.list"
[[ -s $work/sources.list ]] || give_up "apt has no source for this release of Debian."
echo "Unpacking $1 from $suite in $folder." >&2
private_apt update || true # another maker's archive has no such suite
(cd "$work" && private_apt download "${@/%//$suite}")
for package in "$work"/*.deb; do
    dpkg -x "$package" "$work/root"
done
mv -T "$work/root" "$folder"
