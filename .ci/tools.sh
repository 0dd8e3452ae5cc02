# shellcheck shell=bash
# What the scripts in this folder share: installing their tools, and building for Windows.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/ttt-ci
windows=x86_64-pc-windows-gnu

# Each argument is COMMAND:PACKAGE. Installs Debian's or Ubuntu's package where the command is missing.
from_apt() {
    local need missing=() as_root=()
    for need; do command -v "${need%%:*}" >/dev/null || missing+=("${need#*:}"); done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs conda-forge's packages in $cache/NAME, once. The arguments after NAME are micromamba's.
from_conda() {
    local prefix=$cache/$1
    shift
    [[ -e $prefix/installed ]] && return
    if ! command -v micromamba >/dev/null; then
        echo "$0 needs micromamba, to install $* from conda-forge" >&2
        return 1
    fi
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    touch "$prefix/installed"
}

# Runs a cargo command for Windows. Where rustup cannot add the target, the standard library is built from source.
cargo_windows() {
    local command=$1 version source start
    shift
    from_apt x86_64-w64-mingw32-gcc:gcc-mingw-w64-x86-64-win32
    version=$(rustc -V | cut -d' ' -f2)
    source=$cache/rust-src-$version
    if [[ -d $(rustc --print sysroot)/lib/rustlib/$windows ]] ||
        { [[ ! -e $source/installed ]] && timeout 60 rustup target add "$windows"; }; then
        cargo "$command" --locked --target "$windows" "$@"
        return
    fi
    from_conda "rust-src-$version" --no-deps "rust-src=$version"
    local library=$source/lib/rustlib/src/rust/library
    for start in rsbegin rsend; do
        [[ -e $source/$start.o ]] ||
            RUSTC_BOOTSTRAP=1 rustc --target "$windows" --emit=obj -O -o "$source/$start.o" "$library/rtstartup/$start.rs"
    done
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-L $source" \
        cargo "$command" --locked -Zbuild-std --target "$windows" "$@"
}
