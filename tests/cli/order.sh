#!/bin/bash
# The stages sort, median and quantile.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

# shellcheck source=tests/support/gpu.sh
. "$PARRUN_SOURCE/tests/support/gpu.sh"

npy '|i1' '2, 3' '03 ff 02 fd 01 00' >m.npy
npy '<f4' '4,' '0000c07f 00000040 000080bf cdcccc3d' >nan.npy
npy '<c8' '2,' '00004040 00000000 00000000 0000803f' >c.npy
printf 'k,v,id\nb,1.50,007\n,NA,008\n"a, z",-2,009\nB,1.5,010\nb,1e1,011\n' >t.csv

# Many pieces: long texts that tie, late fractions, and columns that start blank.
awk 'BEGIN { print "n,t,late,word"; for (i = 0; i < 60000; i++) { r = i * 7919 % 10007
    print r (i > 50000 ? ".5" : "") ",shared/" (r % 3) "/long-folder/" (r % 2 ? r : "") "," \
        (i < 40000 ? "" : r + 1) "," (i < 40000 ? "" : "w" r) } }' >big.csv

# agrees BACKEND STAGE SORT_KEY: the rows come as from a stable sort(1).
agrees() {
    parrun "$2" big.csv --backend "$1" | tail -n +2 >got
    tail -n +2 big.csv | sort -s -t, "-k$3" >wanted
    holds cmp got wanted
}

check_backend() { # BACKEND
    local on=(--backend "$1") data=${PARRUN_TEST_DATA:-}
    prints 'nan' median nan.npy "${on[@]}"
    prints '2 / 0.1 / -1 / nan' 'sort desc' nan.npy "${on[@]}"
    prints 'k,v,id / "a, z",-2,009 / b,1.50,007 / B,1.5,010 / b,1e1,011 / ,NA,008' \
        'sort v' t.csv "${on[@]}"
    says 0 "'sort k' backend=$1 (forced)" 'sort k' t.csv --explain "${on[@]}"
    says 0 "skipped 1 row*backend=$1 (forced)" 'median v' t.csv --explain "${on[@]}"
    equal 1.5 "$out"
    agrees "$1" 'sort n' 1,1n
    agrees "$1" 'sort t desc' 2,2r
    if [[ -d $data ]]; then
        says 0 'skipped 2 rows' 'median body_mass_g' "$data/tables/penguins.csv" "${on[@]}"
        equal 4050 "$out"
        near 4201.754385964912 1e-9 'sort species desc | mean body_mass_g' \
            "$data/tables/penguins.csv" "${on[@]}"
    fi
}

check_backend pthread
if gpu_available; then
    (gpu_use '' && check_backend vulkan)
fi
export PARRUN_BACKEND=pthread

prints '-3 / -1 / 0 / 1 / 2 / 3' sort m.npy
prints '3 / -3 / 2 / -1 / 1 / 0' 'sort abs(x) desc' m.npy
prints '1 / 3' 'sort abs(x) | map abs(x)' c.npy
prints '' 'filter x > 9 | sort' m.npy
prints '299999 / 299998' 'sort desc | take 2' --type i32 < <(counting 300000 i32)
prints 'x / 10 / 7 / 11 / 9 / 8' 'sort k == "B" ? 0 : k == "b" ? 1 : 2 | map id' t.csv
prints 'x / 7 / 11 / 9 / 10 / 8' 'sort k DESC | map id' t.csv
prints 'k,v,id' 'filter v > 99 | sort k' t.csv
prints 'a,b / 1,2 / 3,6 / NA,' 'map b = a * 2 | sort b' <<<$'a\n3\nNA\n1'
prints 'a / 9007199254740992 / 9007199254740993' sort <<<$'a\n9007199254740993\n9007199254740992'
prints 'a,desc / 2,p / 1,q' 'sort desc' <<<$'a,desc\n1,q\n2,p'
prints 'a,desc / 2,1 / 1,5' 'sort a + desc' <<<$'a,desc\n1,5\n2,1'
agrees pthread 'sort t' 2,2
agrees pthread 'sort late desc' 3,3nr
agrees pthread 'sort word desc' 4,4r
prints "$(parrun 'map d = n * 2 + late | sum d' big.csv -q)" 'map d = n * 2 + late | sort t | sum d' big.csv

prints 0.5 median m.npy
prints 1.5 'median abs(x)' m.npy
prints -0.75 'quantile 0.25' m.npy
prints -3 'quantile 0' m.npy
prints 10 'quantile 1 v' t.csv
prints 0.1 'filter !isnan(x) | median' nan.npy
prints nan 'filter x > 9 | median' m.npy
prints 149999.5 median --type i32 < <(counting 300000 i32)

says 2 $'from 0 to 1*quantile 95 v\n*         ^' 'quantile 95 v' t.csv
says 2 'from 0 to 1' quantile t.csv
says 2 'from 0 to 1' 'quantile v 0.5' t.csv
says 2 $'sort v + ) desc\n*^' 'sort v + ) desc' t.csv
says 1 $'idd*sort idd desc\n*^' 'sort idd desc' t.csv
says 1 "3 columns: name one, as in 'sort k'" 'sort desc' t.csv
says 1 "as in 'quantile 0.5 k'" 'quantile 0.5' t.csv
says 1 'sort does not take complex' sort c.npy
says 1 'median does not take complex' median c.npy
says 1 "line 2: 'b' in column 'k' is not a number" 'median k' t.csv
says 1 "line 4: 'oops' in column 'a'" 'sort a' <<<$'a\n2\n1\noops\n3'

finish
