# shellcheck shell=bash
# Finds what ./dev needs, by the names of Debian's packages, and installs what is missing.

has_program() { command -v "$1" >/dev/null; }
has_header() { echo "#include <$1>" | c++ -x c++ -E - >/dev/null 2>&1; }

# Asks for the thing and not for the package, so that one installed in another way counts.
present() {
    case $1 in
    clang) has_program clang++ ;;
    doctest-dev) has_header doctest/doctest.h ;;
    emscripten) has_program em++ ;;
    g++-mingw-w64-x86-64-posix) has_program x86_64-w64-mingw32-g++-posix ;;
    g++-*) has_program "${1#g++-}-g++" ;;
    gcc-arm-none-eabi) has_program arm-none-eabi-g++ ;;
    gcc-riscv64-unknown-elf) has_program riscv64-unknown-elf-g++ ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libclang-rt-dev) echo 'int main() {}' | clang++ -x c++ -fsanitize=address -o /dev/null - 2>/dev/null ;;
    libenet-dev) has_header enet/enet.h ;;
    libmgba-dev) has_header mgba/core/core.h ;;
    libzstd-dev) has_header zstd.h ;;
    mgba-sdl) has_program mgba || has_program /usr/games/mgba ;;
    libgl-dev) pkg-config --exists gl 2>/dev/null ;;
    libimgui-dev) pkg-config --exists imgui 2>/dev/null ;;
    libnanoflann-dev) has_header nanoflann.hpp ;;
    libomp-dev) echo 'int main() {}' | clang++ -x c++ -include omp.h -fopenmp -o /dev/null - 2>/dev/null ;;
    libsdl2-dev) pkg-config --exists sdl2 2>/dev/null ;;
    libstb-dev) pkg-config --exists stb 2>/dev/null ;;
    libglm-dev) has_header glm/glm.hpp ;;
    libtbb-dev) has_header oneapi/tbb/version.h ;;
    lld) has_program wasm-ld ;;
    locales) [[ -f /usr/share/i18n/locales/de_DE ]] ;;
    libstdc++-arm-none-eabi-newlib) [[ -f $(arm-none-eabi-g++ -print-file-name=libstdc++_nano.a 2>/dev/null) ]] ;;
    ninja-build) has_program ninja ;;
    nlohmann-json3-dev) has_header nlohmann/json.hpp ;;
    nodejs) has_program node ;;
    qemu-system-misc) has_program qemu-system-riscv32 ;;
    qemu-user) has_program qemu-aarch64 ;;
    *) has_program "$1" ;;
    esac
}

as_root=()
((EUID == 0)) || as_root=(sudo)
lists_updated=false

# Runs apt-get, and waits for as long as another one holds a lock. Its own timeout covers only dpkg's lock, and not
# those on the package lists and the downloads.
apt_get() {
    local errors waiting=false
    until { errors=$("${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive \
        apt-get "$@" -qq -o DPkg::Lock::Timeout=10 2>&1 >&3); } 3>&2; do
        [[ $errors == *"Could not get lock"* ]] || { echo "$errors" >&2 && return 1; }
        $waiting || printf '%s\nWaiting for the lock. Ctrl-C gives up.\n' "$errors" >&2
        waiting=true
        sleep 1
    done
    [[ -z $errors ]] || echo "$errors" >&2
}

can_install() { [[ -f /etc/debian_version ]] && has_program "${as_root[0]:-apt-get}"; }

install_packages() {
    can_install || return
    echo "Installing with ${as_root[*]:+sudo }apt-get: $*" >&2
    # One unreachable source fails the update, though the packages may come from another.
    $lists_updated || apt_get update || true
    lists_updated=true
    apt_get install -y --no-install-recommends "$@"
}

# need PACKAGE... [--want PACKAGE...]. Installs all that are missing in one go, so call it once in a command.
# It exits if one before --want cannot be had, and goes on without those after it.
need() {
    local package seen=" " optional=false needed=() wanted=() lacking=()
    for package; do
        if [[ $package == --want ]]; then
            optional=true
        elif [[ $seen != *" $package "* ]] && ! present "$package"; then
            if $optional; then wanted+=("$package"); else needed+=("$package"); fi
        fi
        seen+="$package "
    done
    ((${#needed[@]} + ${#wanted[@]})) || return 0
    install_packages "${needed[@]}" "${wanted[@]}" && return

    # apt-get installs nothing if one package is not to be had, so find out which.
    if ((${#needed[@]})) && ! { ((${#wanted[@]})) && install_packages "${needed[@]}"; }; then
        echo "Missing, by their names in Debian: ${needed[*]}${wanted[*]:+ (and, if you like: ${wanted[*]})}" >&2
        echo "Install them, and run this again." >&2
        exit 1
    fi
    for package in "${wanted[@]}"; do
        install_packages "$package" || lacking+=("$package")
    done
    ((${#lacking[@]})) || return 0
    echo "Missing, by their names in Debian: ${lacking[*]}" >&2
    echo "Going on without them: the tests that use them will be skipped." >&2
}

want() { need --want "$@"; }

# want_newest FOLDER. The newest CMake and Dear ImGui, from conda-forge, for the checks that read $SLOOP_NEWEST.
# Delete the folder to get newer ones.
want_newest() {
    export SLOOP_NEWEST=$1
    [[ -x $1/bin/cmake && -f $1/include/imgui.h ]] && return
    if has_program micromamba; then
        echo "Installing with micromamba into $1: cmake imgui" >&2
        rm -rf "$1"
        micromamba create -q -y -p "$1" --override-channels -c conda-forge cmake imgui >&2 && return
    fi
    echo "Going on without the newest CMake and Dear ImGui, which come by micromamba: their tests will be skipped." >&2
}

# want_entt FOLDER. Debian 12 has no EnTT, so the release that the benchmarks are written for comes from conda-forge.
want_entt() {
    if [[ ! -f $1/lib/pkgconfig/entt.pc ]]; then
        if ! has_program micromamba; then
            echo "Skipping the install of EnTT 3.16, which needs micromamba. Benchmarks use one only if pkg-config finds it." >&2
            return 0
        fi
        echo "Installing with micromamba into $1: entt 3.16" >&2
        rm -rf "$1"
        micromamba create -q -y -p "$1" --override-channels -c conda-forge --no-deps entt=3.16 >&2
    fi
    export PKG_CONFIG_PATH=$1/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
}
