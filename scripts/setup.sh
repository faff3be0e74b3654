# shellcheck shell=bash disable=SC2034
# What the other scripts share: the packages, and the build in build/. Source it from the project's root.

BUILD_PACKAGES=(g++ cmake ninja-build pkg-config libboost-dev libboost-filesystem-dev
    libboost-program-options-dev libyaml-cpp-dev libsqlite3-dev libsqlitecpp-dev
    nlohmann-json3-dev libfmt-dev libssl-dev
    libzstd-dev libseccomp-dev libarchive-dev libkainjow-mustache-dev libeigen3-dev libicu-dev libcsv-dev
    libmicrohttpd-dev libpugixml-dev libcmark-gfm-dev libcmark-gfm-extensions-dev libjs-highlight.js node-diff)
LANGUAGE_PACKAGES=(gcc g++ make fp-compiler fp-units-rtl default-jdk-headless python3 python3-ipython)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev python3-pytest python3-pytest-xdist python3-hypothesis
    python3-selenium python3-jsonschema python3-yaml groff-base dpkg-dev file git rsync sqlite3 unzip
    gnugo grhino time python3-numpy nginx-light curl nodejs rustc golang-go)
# Ubuntu has chromium only as a snap. The tests that need these are skipped where they are missing.
if grep -qsx ID=debian /etc/os-release; then
    TEST_PACKAGES+=(chromium chromium-driver firefox-esr runsc)
fi
LLVM=19
LINT_PACKAGES=(git "clang-format-$LLVM" "clang-tidy-$LLVM" shellcheck flake8 mypy python3-numpy)

install_packages() {
    local package missing=() elevate=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu; make sure that you have the likes of: $*" >&2
        return
    fi
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || elevate=(sudo)
    "${elevate[@]}" apt-get update -qq >&2
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Debian has no Gymnasium, and its test is skipped without one.
install_gymnasium() {
    if [[ ! -d build/gymnasium ]] && command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$PWD/build/gymnasium" --channel conda-forge gymnasium >&2
    fi
}

# Arguments are further CMake options. ARBITER_WERROR=ON makes warnings errors from then on.
configure() {
    local generator=()
    [[ -f build/CMakeCache.txt ]] || generator=(-G Ninja)
    cmake -S . -B build "${generator[@]}" --log-level=WARNING -DARBITER_TESTS=ON \
        ${ARBITER_WERROR:+"-DARBITER_WERROR=$ARBITER_WERROR"} "$@" >&2
}

build() {
    cmake --build build --parallel "$(nproc)" "$@" >&2
}
