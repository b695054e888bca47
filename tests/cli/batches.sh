#!/bin/bash
# Folders, templates, lists, merging, JSON and resuming.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

files() {
    find "$1" -type f ! -name .parrun-record | sort | xargs
}

mkdir -p in/a in/b in/.hidden empty
printf 'k,v\np,1\nq,2\n' >in/a/x.csv
printf 'v;k\n10;r\n' >in/b/x.CSV
printf 'k,v\ns,100\n' | tee in/.hidden/x.csv in/.x.csv in/notes.md >in/top.csv
ln -s .. in/a/circle

# Folders and lists.
prints $'in/a/x.csv\t3 / in/b/x.CSV\t10 / in/top.csv\t100' 'sum v' in
equal '' "$err"
prints $'in/a/x.csv\t3' 'sum v' in/a/
says 1 'empty: has no file' sum empty
printf '\xEF\xBB\xBFin/top.csv\r\n\r\nin/a\r\n' >list
prints $'in/top.csv\t100 / in/a/x.csv\t3' 'sum v' --files-from list
printf 'in/top.csv\0' | prints $'in/top.csv\t100' 'sum v' --files-from - -0
printf 'in/top.csv\0' | says 2 'give -0' 'sum v' --files-from -
prints '' sum --files-from /dev/null
says 2 "list 'absent'" sum --files-from absent
says 1 'in/b/x.CSV: gives other columns' copy in
equal $'path,k,v\nin/a/x.csv,p,1\nin/a/x.csv,q,2\nin/top.csv,s,100' "$out"

# Templates.
prints $'in/a/x.csv\ta/x.csv.txt / in/b/x.CSV\tb/x.CSV.txt / in/top.csv\ttop.csv.txt' \
    copy in -o '{dir}/{stem}.{ext}.txt' --dry-run
holds test ! -e a
says 0 '3 done, in' 'map w = v * 2' in -o 'in/out/{dir}/{name}'
says 0 '3 done, in' 'map w = v * 2' in -o 'in/out/{dir}/{name}'
equal 'in/out/a/x.csv in/out/b/x.CSV in/out/top.csv' "$(files in/out)"
equal $'v,k,w\n10,r,20' "$(<in/out/b/x.CSV)"
rm -r in/out
says 2 '{stem}*^~~~~' copy in -o 'out/{stm}.csv'
says 2 "'in/a/x.csv' and 'in/b/x.CSV' would both be written to 'out/x.tsv'" copy in -o 'out/{stem}.tsv'
holds test ! -e out
says 2 --in-place copy in -o 'in/{dir}/{name}'
seq 2 | tee one.csv >one.csv.csv
says 2 'another input' copy one.csv one.csv.csv -o '{name}.csv' --in-place
cp -r in own
for _ in 1 2; do
    prints '' 'map v = v + 1' own -o 'own/{dir}/{name}' --in-place --resume
done
prints 117 'sum v' own --merge

# Order, and a bad input among many, with a large one and a pipe between them.
mkdir many
for n in $(seq 100 199); do
    printf 'v\n%s\n' "$n" >"many/$n.csv"
done
{ echo v && seq 700000; } >many/120.csv
printf 'v\n1\n2\n3\noops\n' >many/150.csv
says 1 "many/150.csv: line 5*oops*100 done, 1 failed" 'max v' many - -j 4 <in/top.csv
equal "$(seq 100 199 | sed 's/120/700000/;/150/d' && echo 100)" "$(cut -f2 <<<"$out")"
says 1 '50 done, 1 failed, 49 not tried' 'max v' many -o 'fast/{name}' --fail-fast -j 4
equal "$(printf 'fast/%s.csv\n' {100..149} | xargs)" "$(files fast)"
seq 90000 >long.csv
equal "$(seq 90000 && seq 90000)" "$(parrun copy long.csv long.csv | tail -n +2 | cut -d, -f2)"
(ulimit -f 100 && says 1 'long.csv: cannot write full/long.csv' copy long.csv one.csv -o 'full/{name}')
equal full/one.csv "$(files full)"

# Large inputs that may run beside each other give what they give one by one.
for threads in 1 3; do
    says 1 'many/150.csv: line 5' 'sum v' many/{120,120,150,120,121,120}.csv -j $threads
    equal "$(printf '%s\n' 245000350000{,,} 121 245000350000)" "$(cut -f2 <<<"$out")"
done

# Inputs that wait behind a slow one keep within the limit on open files.
few_files=$(ulimit -n 40 && parrun copy many/12?.csv many/1[3467]?.csv -o 'few/{name}' -j 16 2>&1)
equal 'parrun: 50 done' "${few_files%%,*}"

# Merging.
prints 'k,v / p,1 / q,2 / r,10 / s,100' copy in --merge
prints 28.25 'mean v' in --merge
prints 'k,sum / p,2 / q,4 / r,10 / s,100' 'group k | sum v' in in/a --merge
says 1 'many/150.csv: line 5' 'sum v' many --merge -j 4
equal '' "$out"
for threads in 1 3 8; do
    prints "v / $(seq -s ' / ' 130 149)" copy many/1[34]?.csv --merge -j $threads
done
says 1 "many/100.csv: has no column 'k'" 'sum v' in many --merge
printf 'k,v\na.b,1.5\n' >point.csv
printf 'v;k\n1.000,25;c,d\n2,125;e\n' >comma.csv
prints 1003.875 'sum v' point.csv comma.csv --merge
prints 1003.875 'sum v' comma.csv point.csv --merge
prints 'k,v / a.b,1.5 / "c,d","1,000.25" / e,2.125' copy point.csv comma.csv --merge
says 2 placeholders copy in --merge -o '{name}'
npy '|u1' '1, 2' '01 02' >first.npy
npy '|u1' '2, 2' '03 04 05 06' >second.npy
npy '|i1' '1,' '07' >signed.npy
prints '1,3 / 5,7 / 9,11' 'map x + i' first.npy second.npy --merge
npy '|u1' '2,' '01 02' | prints 24 sum first.npy - second.npy --merge
says 1 'signed.npy: holds i8' sum first.npy signed.npy --merge

# JSON, in which names and cells stay text.
prints '{"path":"second.npy","value":[[3,4],[5,6]]}' copy second.npy --json
prints '{"path":null,"value":113}' 'sum v' in --merge --json
prints '{"path":"first.npy","value":[[null,1e999]]}' 'map (x - 1) / 0' first.npy --json
odd=$'="a\e\xff\n.csv'
printf 'name,id,v\n"say ""hi""\\",007,1.50\n,008,NA\n' >"$odd"
prints '{"path":"=\"a\u001b\udcff\u000a.csv","columns":["name","id","v"],"rows":[["say \"hi\"\\","007",1.5],[null,"008",null]]}' \
    copy "$odd" --json
prints '="a\x1b\xff\x0a.csv' copy "$odd" --dry-run
run copy one.csv absent.csv --json -o 'json/{name}'
equal '1 {"path":"one.csv","output":"json/one.csv"}
{"path":"absent.csv","error":"No such file or directory"}' "$status $out"

# Resuming.
echo 2 >factor.csv
mkdir numbers
for n in 1 2 3; do
    echo $n >numbers/$n.csv
done
again=('matmul factor.csv' numbers -o 'done/{name}' --resume)
says 0 '3 done' 'matmul factor.csv' numbers -o 'done/{name}'
says 0 '0 done, 3 up to date' "${again[@]}" -j 1
touch -d 2001-01-01 numbers/1.csv
echo more >>done/2.csv
printf 'parrun-record 1 12' >>done/.parrun-record
prints $'numbers/1.csv\tdone/1.csv / numbers/2.csv\tdone/2.csv' "${again[@]}" --dry-run
says 0 '2 done, 1 up to date' "${again[@]}"
says 0 '0 done' "${again[@]}"
echo 3 >factor.csv
says 0 '3 done' "${again[@]}"
equal 9 "$(<done/3.csv)"
says 0 '3 done' "${again[@]}" --no-header
prints '' 'map 7 | sum' numbers/3.csv -o done/3.csv
says 0 '1 done' "${again[@]}" --no-header
sed -i 's/record 1/record 2/' done/.parrun-record
says 0 '3 done' "${again[@]}" --no-header
says 2 'needs -o' sum numbers --resume

# The record drops the lines of outputs that were replaced or deleted, and no others.
for _ in 1 2 3 4 5 6; do
    parrun -q 'count v' many/1[3-4]?.csv many/1[6-9]?.csv -o 'often/{name}' -j 2 &
done
wait
rm often/199.csv
for _ in 1 2 3; do
    parrun -q 'count v' many/1[3-4]?.csv many/1[6-8]?.csv -o 'often/{name}'
done
holds test "$(wc -l <often/.parrun-record)" -lt 256
says 0 '1 done, 59 up to date' 'count v' many/1[3-4]?.csv many/1[6-9]?.csv -o 'often/{name}' --resume

# Memory.
head -c 3000000 /dev/zero >zeros.raw
says 1 'zeros.raw: needs at least*--max-memory' transpose --type u8 --shape 1000x3000 zeros.raw --max-memory 2M
prints $'zeros.raw\t0 / zeros.raw\t0' sum --type u8 zeros.raw zeros.raw --max-memory 1MiB
for stage in sort median 'quantile 0.1' 'sort -x'; do
    says 1 'zeros.raw: needs at least' "map x + 1 | $stage | count" --type u8 zeros.raw --max-memory 16M -j 2
done
says 1 'needs at least' 'sort v desc' many/120.csv --max-memory 16M -j 2
# Each of these takes far more than its estimate, and fits only alone.
head -c 1000000 /dev/zero >ones.raw
prints $'ones.raw\t1 / ones.raw\t1 / ones.raw\t1 / ones.raw\t1' 'map x + 1 | sort | max' --type u8 \
    ones.raw ones.raw ones.raw ones.raw --max-memory 32M -j 4
says 2 '--max-memory takes' sum one.csv --max-memory lots

# Ctrl-C, while several outputs are being written.
mkdir slow
for n in $(seq 40); do
    ln zeros.raw "slow/$n.raw"
done
env --default-signal=INT parrun 'map sin(i)' --type u8 slow -o 'cut/{stem}.csv' -j 4 &
until ! kill -0 $! || find "/proc/$!/fd" -lname "$PWD/[#.]*" | grep -q .; do
    sleep 0.01
done
kill -INT $!
wait $! 2>/dev/null
equal INT "$(kill -l $?)"
equal '' "$(find . -name '.parrun-*' ! -name .parrun-record)"

finish
