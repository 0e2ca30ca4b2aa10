#!/usr/bin/env bash
# Uses quadproof from outside the checkout, in each form in which it is distributed.
# Usage: install_test.sh CASE, with the variables that CMakeLists.txt sets.
#
# Only the packaging is under test, so nothing is optimized, and one further build serves as the
# library alone, the shared one, Clang's and the package's.
set -euo pipefail
SOURCE=$(realpath "$(dirname "$0")/..")
# shellcheck source=tests/install_checks.sh
. "$SOURCE/tests/install_checks.sh"
temporary_directory=$(mktemp -d)
trap 'rm -rf "$temporary_directory"' EXIT
cd "$temporary_directory"

prefix="$temporary_directory/moved here"

install_and_move() {
    run_quietly cmake --install "$1" --prefix "$temporary_directory/first"
    mv first "$prefix"
    check_no_absolute_paths "$prefix" "$SOURCE" "$1" "$temporary_directory"
}

test_moved_prefix() {
    install_and_move "$BUILD"
    check_prefix "$prefix" cc
    check_cxx_project "$prefix"
}

# The repository is made of the files as they are now, committed or not.
test_fetch_content() {
    mkdir origin
    cp -r "$SOURCE"/{CMakeLists.txt,cmake,lib,harness} origin
    local git=(env -i PATH="$PATH" git -C origin -c user.name=test -c user.email=test@example.com)
    run_quietly "${git[@]}" init --initial-branch main
    run_quietly "${git[@]}" add .
    run_quietly "${git[@]}" commit --message 'The files under test'
    check_user_workflow project/build/_deps/quadproof-build/bin/quadproof -DFETCH="file://$temporary_directory/origin"
}

build_second_tree() {
    run_quietly cmake -S "$SOURCE" -B "$SECOND_BUILD" --preset package -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$SECOND_CC" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "$@"
    run_quietly cmake --build "$SECOND_BUILD"
}

# pkg-config is made to report as missing the modules that only the harness, the bench and the tests need.
test_library_alone() {
    local module
    mkdir denied
    for module in yaml-0.1 fontconfig cglm cmocka egl osmesa; do
        printf 'Name: x\nDescription: x\nVersion: 0\nRequires: not-installed\n' >"denied/$module.pc"
    done
    rm -f "$SECOND_BUILD/CMakeCache.txt"
    PKG_CONFIG_PATH=$temporary_directory/denied${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH} \
        build_second_tree -DQUADPROOF_HARNESS=OFF
    install_and_move "$SECOND_BUILD"
    [[ ! -e $prefix/bin && ! -e $prefix/include/quadproof/test.h ]] || fail_test "the harness was installed"
    check_cxx_project "$prefix"
    check_symbols "$prefix"
    assert_error 'no component "test"' \
        cmake -S "$SOURCE/tests/consumer" -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
}

test_package() {
    build_second_tree -DQUADPROOF_HARNESS=ON
    run_quietly cpack --config "$SECOND_BUILD/CPackConfig.cmake"
    local depends name expected=(libfreetype6 libharfbuzz0b libyaml-0-2 fonts-dejavu-core)
    depends=$(dpkg-deb --field quadproof_*.deb Depends)
    dpkg-deb --extract quadproof_*.deb unpacked

    # The package depends on every driver that the program would load, and on nothing unknown.
    ! grep -qF libOSMesa.so.8 unpacked/usr/bin/quadproof || expected+=(libosmesa6)
    ! grep -qF libEGL.so.1 unpacked/usr/bin/quadproof || expected+=(libegl1 libegl-mesa0)
    for name in "${expected[@]}"; do
        [[ " $depends," == *" $name"[,\ ]* ]] || fail_test "$name is not in Depends: $depends"
    done
    printf 'Source: none\n' >control
    run_quietly dpkg-checkbuilddeps -I -d "$depends" control

    check_no_absolute_paths unpacked "$SOURCE" "$SECOND_BUILD"
    check_prefix "$temporary_directory/unpacked/usr" "$SECOND_CC"
}

"test_$1"
