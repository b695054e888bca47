#!/bin/bash
# Plots, and completion in bash.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"
# shellcheck source=completion/parrun.bash
. "$PARRUN_SOURCE/completion/parrun.bash"

printf 'lo,hi,count\n0,1,10\n1,2,5\n' >'<b>&.csv'
prints '' copy '<b>&.csv' -o plot.svg
holds grep -qF '>&#60;b&#62;&#38;.csv: copy</text>' plot.svg
holds grep -qF 'M90.00 395V45.00H425.00V395Z' plot.svg
holds grep -qF 'M425.00 395V220.00H760.00V395Z' plot.svg
holds grep -q '<text x="425.0".*>1</text>' plot.svg
printf '%s\n' 0 1 1 | parrun 'histogram 2' --to svg >piped.svg
holds grep -qF 'M425.00 395V255.00H760.00V395Z' piped.svg
says 1 'finite' 'filter count > 10' '<b>&.csv' -o none.svg
seq 3 | says 1 'cannot be plotted' copy -o none.svg
says 1 'only written' copy plot.svg

# offers WORDS ARGUMENT...: the cursor is at the end of the last.
offers() {
    COMP_WORDS=(parrun "${@:2}")
    COMP_CWORD=$(($# - 1))
    _parrun parrun "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    equal "$1" "${COMPREPLY[*]}"
}

offers filter fil
offers filter -j 2 --json fil
offers devices dev
offers 'map x | stats' 'map x | sta'
offers transpose help tra
offers --output sum --outp
offers --dry-run --dr
offers npy sum --to np
offers pthread sum --backend = p
offers '' sum s
offers '' -o s

finish
