#!/bin/bash
# The stages on streams of many pieces, on any number of threads.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

counting 1000003 u32 | parrun copy --type u32 -o n.npy
for threads in 1 2 7; do
    prints 500002500003 sum n.npy -j $threads
    prints 1000003 'count x == i' -j $threads < <(cat n.npy)
    prints '999990 / 1000000' 'filter x % 10 == 0 | filter i >= 99999' n.npy -j $threads
    prints 599997 'filter x % 3 == 0 | take 200000 | max' n.npy -j $threads
    prints 299999 'take 300000 | max' n.npy -j $threads
    prints 333335 'filter x % 3 == 0 | copy | count x == 3 * i' n.npy -j $threads
    holds cmp <(seq 1 2 1000002) <(parrun 'filter x % 2' n.npy -j $threads)
    parrun 'cast f32 | map sin(x) * 1000 | stats' n.npy -j $threads >>answers
done
parrun 'cast f32 | map sin(x) * 1000 | stats' < <(cat n.npy) >>answers
equal 2 "$(sort -u answers | wc -l)"
# A larger file is used where it lies in the kernel's cache.
counting 4000000 f64 >large.raw
prints 4000000 'count x == i' --type f64 large.raw -j 3
equal "$(parrun 'std sin(x)' --type f64 large.raw)" "$(parrun 'std sin(x)' --type f64 < <(cat large.raw))"

near 288676.14495 0.0001 std n.npy
prints 500001 mean n.npy
prints 1000002 'mean | map x * 2' n.npy
prints 'x / 1000002' 'stats | map max - min' n.npy
prints '' 'take 0' n.npy

# Rows are longer than a piece.
equal '3 300000' "$(counting 900000 u32 | parrun copy --type u32 --shape 3x300000 |
    awk -F, '{ print NF }' | uniq -c | xargs)"

printf '0.5\n1.5\n-3\n300\n' | prints 'x / 0 / 2 / 0 / 255' 'map x | cast u8'

# Endless input ends with a full take, or when the reader of the output has gone.
yes 2 | prints 10 'take 5 | sum'
prints 0 'filter x == 0 | take 5 | sum' --type f32 /dev/zero
equal 0 "$(env --default-signal=PIPE parrun copy --type u8 /dev/zero 2>errors | head -n 1)"
equal '' "$(<errors)"

# Memory does not grow with the stream.
peak_after() { # BYTES ARGUMENT...
    mkfifo pipe
    parrun "${@:2}" -j 2 pipe >/dev/null &
    { yes 1,23456789 | head -c "$1" && awk '/VmHWM/ { print $2 }' "/proc/$!/status" >&3; } 3>&1 >pipe
    wait $!
    rm pipe
}
for arguments in 'sum --type u8' 'copy --from csv'; do
    read -ra words <<<"$arguments"
    small=$(peak_after 11000000 "${words[@]}")
    large=$(peak_after 88000000 "${words[@]}")
    holds test "$large" -lt $((small + 30000))
done

# A file that shrinks while it is read fails like one that was short, and the next goes on.
for pipeline in sum 'copy | filter x > 0'; do
    truncate -s 100G shrinking.raw
    parrun -q "$pipeline" --type f32 -j 3 shrinking.raw /dev/null >/dev/null 2>errors &
    until ! kill -0 $! || find "/proc/$!/fd" -lname '*/shrinking.raw' | grep -q .; do :; done
    sleep 0.2
    truncate -s 0 shrinking.raw
    wait $!
    equal '1 parrun: shrinking.raw: was cut short while it was being read' "$? $(<errors)"
done

# Left to itself, a small job does not even load the Vulkan loader.
LD_DEBUG=files parrun sum n.npy 2>&1 | grep -c libvulkan >loads
equal 0 "$(<loads)"

finish
