# Sourced by the scripts that build magure: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${MAGURE_BUILD_DIR:-$root/build}
cores=$(getconf _NPROCESSORS_ONLN)
missing_packages=()

# Holds CMake from PyPI where the system's is too old.
tools_dir=$root/build-tools
cmake_version=$(sed -n 's/^cmake_minimum_required(VERSION \(.*\))/\1/p' "$root/CMakeLists.txt")
PATH=$tools_dir/cmake/data/bin:$PATH

on_mac() { [[ $OSTYPE == darwin* ]]; }
has_program() { command -v "$1" >/dev/null; }
has_library() { pkg-config --exists "$1" 2>/dev/null; }
has_package() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }
has_cmake() { cmake -P /dev/stdin <<<"cmake_minimum_required(VERSION $cmake_version)" &>/dev/null; }
has_pip() { python3 -m pip --version &>/dev/null; }

has_compiler() {
    local name

    for name in ${CC:-cc gcc-16 clang-22}; do
        "$name" -E -include stdio.h -x c "$root/cmake/compiler-check.in" &>/dev/null && return
    done
    return 1
}

# need DEBIAN_PACKAGE[=HOMEBREW_PACKAGE] TEST...: notes the package as missing unless the test
# passes. Homebrew's name is Debian's unless it is given, and - where macOS needs none.
need() {
    local debian=${1%=*} homebrew=${1#*=}

    "${@:2}" && return
    if on_mac; then
        [[ $homebrew == - ]] || brew list "$homebrew" &>/dev/null || missing_packages+=("$homebrew")
    else
        has_package "$debian" || missing_packages+=("$debian")
    fi
}

need_build_packages() {
    local module debian homebrew

    need 'gcc-16 | clang-22=gcc' has_compiler
    need libc6-dev=- has_compiler
    has_cmake || need python3-pip=python has_pip
    need ninja-build=ninja has_program ninja
    need pkgconf has_program pkg-config
    while read -r module debian homebrew; do
        need "$debian=$homebrew" has_library "${module/>=/ >= }"
    done < <(grep -v '^#' "$root/cmake/libraries.txt")
    need ca-certificates=- test -d /etc/ssl/certs
}

need_test_packages() {
    ! on_mac || { echo "The tests run on Linux only." >&2 && exit 1; }
    need_build_packages
    need parallel has_program parallel
    need librsvg2-bin has_program rsvg-convert
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120) list

    printf -v list '%s, ' "$@"
    list=${list%, }
    if on_mac; then
        printf '%s\n' "Install what is missing, then run this again:" "  brew install $*" >&2
        exit 1
    elif ! has_program apt-get; then
        echo "Install what Debian calls these packages, then run this again:" >&2
        printf '  %s\n' "$@" >&2
        exit 1
    fi
    if ((EUID != 0)); then
        if ! has_program sudo; then
            echo "There is no sudo. Run this as root, then run the script again:" >&2
            echo "  apt-get update; apt-get satisfy --no-install-recommends '$list'" >&2
            exit 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing what is missing, with apt-get as root: $list" >&2
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" satisfy -y --no-install-recommends "$list" >/dev/null
}

install_missing() {
    ((${#missing_packages[@]} == 0)) || install_packages "${missing_packages[@]}"
    missing_packages=()
    if ! has_cmake; then
        echo "Installing CMake $cmake_version or later with pip, into $tools_dir" >&2
        python3 -m pip install --quiet --upgrade --root-user-action ignore --target "$tools_dir" \
            "cmake>=$cmake_version"
        hash -r
    fi
}

# Makes a Python environment with the tools in .ci/requirements.txt, and puts it first on PATH.
use_python_tools() {
    local tools=$root/build-python-tools

    if ! cmp --silent "$root/.ci/requirements.txt" "$tools/installed.txt"; then
        python3 -m venv "$tools"
        "$tools/bin/pip" install --quiet --disable-pip-version-check -r "$root/.ci/requirements.txt"
        cp "$root/.ci/requirements.txt" "$tools/installed.txt"
    fi
    PATH=$tools/bin:$PATH
}

# configure [CMAKE_ARGUMENT...]: a folder that is configured already keeps its generator.
configure() {
    CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING "$@" >/dev/null
}

# build TARGET...
build() {
    echo "Building in $build_dir" >&2
    cmake --build "$build_dir" --parallel "$cores" --target "$@" >&2
}
