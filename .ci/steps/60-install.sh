#!/usr/bin/env bash
# A build inside the tree passes tests and installs what programs need, and no stray symbol.
# packages: g++ binutils
. .ci/common.sh

work=$root/build-ci/install
prefix=$work/prefix
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

install_from_a_copy() {
    rm -rf "$work"
    mkdir -p "$work/source"
    project_files '*' | tar -cf - --null -T - | tar -C "$work/source" -xf -
    cd "$work/source"
    autoreconf -fi
    ./configure --quiet --enable-vulkan --prefix="$prefix" CC="$(cached gcc)" CFLAGS=-O0
    build
    # The whole suite runs in other steps. These reach the static and the shared library.
    build check check_PROGRAMS=tests/core/job_test TESTS='tests/core/job_test tests/cli/arrays.sh'
    build install
    cd "$work"
}

check_files() {
    local file
    for file in lib/libparrun.{a,so} lib/pkgconfig/parrun.pc include/parrun.h bin/parrun \
        bin/parcc share/man/man1/par{run,cc}.1; do
        [[ -s $prefix/$file ]] || fail "$file is not installed."
    done
    diff -r "$root/lib/include/parrun" "$prefix/include/parrun"
    LD_LIBRARY_PATH=$prefix/lib "$prefix/bin/parrun" --version
}

check_headers_stand_alone() {
    local header
    for header in "$prefix"/include/parrun/*.h; do
        gcc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" -x c "$header"
        g++ -std=c++11 -pedantic -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" -x c++ \
            "$header"
    done
}

# check_example NAME EXPECTED: builds it as C, as C++ and fully static, and runs each.
check_example() {
    local source=$root/examples/$1.c flags static_flags program output
    local warnings=(-pedantic -Wall -Wextra -Werror)
    read -ra flags < <(pkg-config --cflags --libs parrun)
    read -ra static_flags < <(pkg-config --static --cflags --libs parrun)
    gcc -std=c99 "${warnings[@]}" "$source" "${flags[@]}" -o "$1-c"
    g++ -std=c++11 "${warnings[@]}" -x c++ "$source" "${flags[@]}" -o "$1-c++"
    gcc -std=c99 "${warnings[@]}" -static "$source" "${static_flags[@]}" -o "$1-static"
    for program in "$1"-{c,c++,static}; do
        output=$(LD_LIBRARY_PATH=$prefix/lib "./$program")
        [[ $output == "$2" ]] || fail "$program printed '$output', not '$2'."
    done
}

vulkan_symbols() {
    nm "$1" | grep -E ' (parrun_(vk|vulkan|backend_vulkan|spirv)|vk[A-Z])'
}

check_symbols() {
    vulkan_symbols query-static >/dev/null || fail 'The default backends link no Vulkan code.'
    if vulkan_symbols embedded-static || grep -a libvulkan embedded-static; then
        fail 'A program that opens only the pool links Vulkan code.'
    fi
    local symbols
    symbols=$(nm --defined-only --extern-only --just-symbols "$prefix/lib/libparrun.a")
    if grep -v '^parrun_' <<<"$symbols"; then
        fail 'The archive has symbols without the prefix.'
    fi
}

install_from_a_copy
check_files
check_headers_stand_alone
check_example embedded 'The last pixel is 255.'
check_example query 'The upper half sums to 374999750000.'
check_symbols
