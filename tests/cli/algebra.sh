#!/bin/bash
# The stages transpose, matmul, fft and ifft.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

printf '1 2 3\n4 5 6\n' >wide.txt
printf '1 0\n0 1\n2 -1\n' >tall.txt
printf '\xef\xbb\xbfp;q\r\n0,5;0\r\n0;1\r\n2;-1\r\n' >'my matrix.csv'
printf '1\n2\n3\n' >column.txt
printf '1 10\n' >row.txt
counting 12 u8 | parrun copy --type u8 --shape 2x2x3 -o stack.npy
counting 12 f32 | parrun copy --type f32 --shape 2x3x2 -o floats.npy
npy '<f4' '0, 3' '' >empty.npy

header_has() { # TEXT FILE
    holds grep -qaF "$1" "$2"
}

prints '1,4 / 2,5 / 3,6' transpose wide.txt
prints '1,2,3' transpose column.txt
prints '1,2,3 / 4,5,6' 'transpose | transpose' wide.txt
equal '0 1 2 6 7 8 3 4 5 9 10 11' "$(parrun transpose stack.npy --to raw | od -An -tu1 | xargs)"
prints '0 / 1 / 2' transpose --type u8 < <(counting 3 u8)
parrun transpose empty.npy -o out.npy
header_has '(3, 0)' out.npy
says 2 "'transpose' takes no argument" 'transpose wide.txt'
printf 'a,b\n1,x\n2,y\n' >text.csv
says 1 text.csv transpose text.csv

prints '7,-1 / 16,-1' 'matmul tall.txt' wide.txt
prints '6.5,-1 / 14,-1' 'matmul "my matrix.csv"' wide.txt
prints '6.5,-1 / 14,-1' 'matmul my matrix.csv' wide.txt
prints '14 / 32' 'matmul column.txt' wide.txt
prints '7 / -1' 'matmul tall.txt' column.txt
prints 14 'matmul column.txt' column.txt
prints '1,10 / 2,20 / 3,30' 'matmul row.txt' column.txt
prints '4 / -1 / 13 / -1 / 22 / -1 / 31 / -1' 'matmul tall.txt | take 8' stack.npy
prints '10 / 13 / 28 / 40 / 172 / 193 / 244 / 274' 'matmul floats.npy | take 8' stack.npy
prints '16 / 22 / 34 / 49 / 52 / 58 / 124 / 139' 'matmul floats.npy | take 8' wide.txt
counting 6 u8 | parrun copy --type u8 --shape 2x1x1x3 -o rows.npy
prints '10 / 13 / 28 / 31 / 28 / 40 / 100 / 112' 'matmul floats.npy | take 8' rows.npy
counting 9 u8 | parrun copy --type u8 --shape 3x1x3 -o three.npy
says 1 'a stack of 3 where matmul?s file has one of 2' 'matmul floats.npy' three.npy
parrun 'matmul floats.npy' stack.npy -o out.npy
header_has "f4', 'fortran_order': False, 'shape': (2, 2, 2)" out.npy
parrun 'matmul tall.txt' empty.npy -o out.npy
header_has '(0, 2)' out.npy
printf '3000000001\n-1\n' >large.txt
prints 9000000006000000002 'matmul large.txt' large.txt
says 1 'has 3 columns, and the matrix in matmul?s file has 2 rows' 'matmul wide.txt' wide.txt
says 1 "'none.npy': *No such file" 'matmul none.npy' wide.txt
says 1 "'text.csv'" 'matmul text.csv' wide.txt
says 1 'one number' 'sum | matmul tall.txt' column.txt
says 2 'needs the name of a file' matmul wide.txt
says 2 "'./tall.txt' is also an input" 'matmul tall.txt' wide.txt -o ./tall.txt
equal 3 "$(wc -l <tall.txt)"

printf '1\n2\n3\n4\n' >signal.txt
prints '10 / -2 / -2 / -2' 'fft | map re(x)' signal.txt
prints '0 / 2 / 0 / -2' 'fft | map im(x) + 0' signal.txt
prints '0 / -0.5 / 0 / 0.5' 'ifft | map im(x) + 0' signal.txt
prints '1 / 2 / 3 / 4' 'fft | ifft | map re(x)' signal.txt
prints '6,-1.5,-1.5 / 15,-1.5,-1.5' 'fft | map round(re(x) * 2) / 2' wide.txt
near 0 1e-9 'fft | ifft | map abs(x - i) | max' --type i32 < <(counting 1009 i32)
near 3.5 1e-6 'fft | map im(x) | max | map x * 3.5 / 7.267825' --type u8 < <(counting 7 u8)
parrun fft floats.npy -o out.npy
header_has "c8', 'fortran_order': False, 'shape': (2, 3, 2)" out.npy
parrun ifft empty.npy -o out.npy
header_has '(0, 3)' out.npy
says 1 'one number' 'sum | fft' signal.txt
says 2 "'ifft' takes no argument" 'ifft 1024' signal.txt

# (10, -2+2i, -2, -2-2i) times (1, 2, 3, 4), and times itself.
parrun fft signal.txt -o spectrum.npy
prints -4 'matmul signal.txt | map im(x)' spectrum.npy
prints 104 'matmul spectrum.npy | map re(x)' spectrum.npy

# An awkward length has tables as large as its scratch, and they count too.
counting 1380004 f64 >awkward.raw
says 1 'needs at least 1[0-9][0-9] MiB' 'fft | count' --type f64 awkward.raw --max-memory 100M --backend pthread
finish
