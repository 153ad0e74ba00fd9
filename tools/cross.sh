# shellcheck shell=bash disable=SC2154
# The body of `./dev cross`: the unit tests on other platforms and on the newest compilers. Sourced by ./dev.

cross_targets=(mingw wasm gcc-c++20 gcc-c++23 gcc-O2 clang-c++20 clang-c++23 clang-O2 libcxx macos)
mingw_packages=(g++-mingw-w64-x86-64-posix wine)
wasm_packages=(emscripten nodejs)

# cross [TARGET...] [SUITE...]. A suite is a folder of tests/.
cross() {
    local word target targets=() suites=() folders=() wanted=(nlohmann-json3-dev) status=0 tried=false
    for word; do
        if [[ " ${cross_targets[*]} " == *" $word "* ]]; then
            targets+=("$word")
        elif [[ -f tests/$word/meson.build && $word != toolchain ]]; then
            suites+=("$word")
        else
            echo "$word is neither a target (${cross_targets[*]}) nor a folder of unit tests in tests/" >&2
            return 2
        fi
    done
    ((${#targets[@]})) || targets=("${cross_targets[@]}")
    [[ " ${targets[*]} " != *" mingw "* ]] || wanted+=("${mingw_packages[@]}")
    [[ " ${targets[*]} " != *" wasm "* ]] || wanted+=("${wasm_packages[@]}")
    need g++ meson ninja-build pkg-config doctest-dev --want "${wanted[@]}"
    lend_headers doctest/doctest.h nlohmann/json.hpp

    for target in "${targets[@]}"; do
        echo "== $target"
        local compiler=c++ optimization=0 options=() runs=true
        if ! "prepare_${target%%-*}" "$target"; then
            echo "Skipping $target, whose toolchain is missing." >&2
            continue
        fi
        cross_test "cross/$target" || status=1
        tried=true
        ! $runs || folders+=("$builds/cross/$target")
    done
    $tried || return 1
    ((${#folders[@]} == 0)) || python3 tools/tally.py "${folders[@]}"
    return $status
}

# Offers the host's header-only libraries to another compiler, which must not see the rest of /usr/include.
lend_headers() {
    local header path lent=$builds/cross/include
    mkdir -p "$lent" "$builds/cross/pkgconfig"
    for header; do
        path=$(echo "#include <$header>" | c++ -x c++ -M - 2>/dev/null | grep -o "[^ ]*/$header") || continue
        ln -sfn "${path%/*}" "$lent/${header%/*}"
    done
    if [[ -d $lent/nlohmann ]]; then
        printf 'Name: nlohmann_json\nDescription: the copy of the host\nVersion: %s\n' \
            "$(pkg-config --modversion nlohmann_json)" >"$builds/cross/pkgconfig/nlohmann_json.pc"
    fi
}

all_present() {
    local package
    for package; do present "$package" || return; done
}

# Each prepare_ function sets the `compiler`, `optimization`, `options` and `runs` of its caller, or fails if the
# toolchain is missing.

prepare_mingw() {
    all_present "${mingw_packages[@]}" || return
    export WINEPREFIX=$builds/cross/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
    [[ -d $WINEPREFIX ]] || wine wineboot --init >/dev/null 2>&1
    options=(--cross-file tools/cross/mingw.ini)
}

prepare_wasm() {
    all_present "${wasm_packages[@]}" || return
    options=(--cross-file tools/cross/wasm.ini)
}

prepare_gcc() { prepare_conda g++ "${1#*-}"; }
prepare_clang() { prepare_conda clang++ "${1#*-}"; }

prepare_libcxx() {
    prepare_conda clang++ c++20 -stdlib=libc++ &&
        from_conda "$builds/cross/conda" include/c++/v1/version libcxx-devel
}

# zig brings Clang, libc++ and the headers of macOS. Nothing here can run what it builds.
prepare_macos() {
    local prefix=$builds/cross/zig
    from_conda "$prefix" bin/zig zig || return
    export PATH=$prefix/bin:$PWD/tools/cross:$PATH ZIG_GLOBAL_CACHE_DIR=$prefix/cache
    echo "zig $(zig version)"
    options=(--cross-file tools/cross/macos.ini)
    runs=false
}

# from_conda FOLDER FILE PACKAGE... Installs the packages unless the file is there. Delete the folder to get newer ones.
from_conda() {
    local verb=create
    [[ ! -e $1/$2 ]] || return 0
    has_program micromamba || { echo "This toolchain comes from conda-forge, by micromamba." >&2 && return 1; }
    echo "Installing with micromamba into $1: ${*:3}" >&2
    [[ ! -d $1/conda-meta ]] || verb=install
    micromamba $verb -q -y -p "$1" --override-channels -c conda-forge "${@:3}" >&2
}

# prepare_conda COMPILER c++20|c++23|O2 [FLAG]
prepare_conda() {
    local prefix=$builds/cross/conda standard=$2 flag=${3:-}
    # Some warnings, such as -Warray-bounds, come only from the optimiser.
    [[ $2 != O2 ]] || standard=c++20 optimization=2
    from_conda "$prefix" "bin/$1" gxx clangxx || return
    compiler=$prefix/bin/$1
    "$compiler" --version | sed -n 1p
    # Meson 1.0 has no name for C++23. doctest 2.4.9 includes <ciso646>, which newer libraries answer with a #warning.
    options=(-Dcpp_std=none "-Dcpp_args=-std=$standard -Wno-cpp $flag" "-Dcpp_link_args=-Wl,-rpath,$prefix/lib $flag")
}

# cross_test FOLDER. Builds and runs the caller's `suites`, or all.
cross_test() {
    local suite found programs=() chosen=()
    rm -f "$builds/$1/meson-logs/testlog.json"
    local -x CPLUS_INCLUDE_PATH=$builds/cross/include PKG_CONFIG_LIBDIR=$builds/cross/pkgconfig PKG_CONFIG_PATH=
    configure "$1" "$compiler" "${options[@]}" -Doptimization="$optimization" -Dtests=enabled -Dwerror=true || return
    for suite in "${suites[@]}"; do
        mapfile -t found < <(ninja -C "$builds/$1" -t targets all |
            sed -En "s#^(tests/$suite/.*): .*(_LINKER|CUSTOM_COMMAND).*#\1#p")
        ((${#found[@]})) || { echo "tests/$suite has nothing to build for this target." >&2 && return 1; }
        programs+=("${found[@]}")
        chosen+=(--suite "$suite")
    done
    compile "$1" -k 0 "${programs[@]}" || return
    $runs || { echo "The tests compiled and linked. They cannot run here." && return; }
    meson test -C "$builds/$1" --no-rebuild --print-errorlogs --timeout-multiplier 3 "${chosen[@]}"
}
