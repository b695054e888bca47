#!/bin/bash
# Tables, as people save them.
# shellcheck source=tests/cli/common.sh
. "$PARRUN_SOURCE/tests/cli/common.sh"

# reads TEXT PIPELINE WANTED [OPTION...]
reads() {
    printf '%b' "$1" >t.csv
    prints "$3" "$2" t.csv "${@:4}"
}

# refuses TEXT PIPELINE PATTERN [OPTION...]
refuses() {
    printf '%b' "$1" >t.csv
    says 1 "t.csv: $3" "$2" t.csv "${@:4}"
}

while IFS= read -r text; do
    reads "$text" 'filter name != "c" | sum v * n' 11.5
done <<'WAYS'
name,v,n\na,1.5,1\nb,5,2\nc,7,3\n
name,v,n\r\na,1.5,1\r\nb,5,2\r\nc,7,3\r\n
name,v,n\ra,1.5,1\rb,5,2\rc,7,3
\xef\xbb\xbfname,v,n\na,1.5,1\nb,5,2\nc,7,3\n
name;v;n\na;1.5;1\nb;5;2\nc;7;3\n
name;v;n\na;1,5;1\nb;5;2\nc;7;3\n
sep=;\nname;v;n\na;1,5;1\nb;5;2\nc;7;3\n
name\tv\tn\na\t1,5\t1\nb\t5\t2\nc\t7\t3\n
name|v|n\na|1.5|1\nb|5|2\nc|7|3\n
name    v  n\n  a   1.5  1\n  b     5  2 \n  c     7  3\n
# name v n\na 1,5 1\nb 5 2\nc 7 3\n# the end\n
# name,v,n\na,1.5e0,1\nb,+5,2\nc,7,3\n
"name","v","n"\n"a, ""b""\nc","1.5","1"\n"b","5","2"\n"c","7","3"\n
name,v,n\na,"1,5",1\nb,5,2\nc,7,3\n
name, v, n\na, 1.5, 1\nb, 5, 2\n c , 7, 3\n
\n\nname,v,n\n\na,1.5,1\n,,\nb,5,2\n  \nc,7,3\n\n\n
name,v,n,\na,1.5,1,\nb,5,2,\nc,7,3,\n
,name,v,n\n0,a,1.5,1\n1,b,5,2\n2,c,7,3\n
Readings of May\nname,v,n\na,1.5,1\nb,5,2\nc,7,3\n
Readings, May 2024,\n,,\nname,v,n\na,1.5,1\nb,5,2\nc,7,3\n
Readings of May, north site, dry\nname,v,n\na,1.5,1\nb,5,2\nc,7,3\n
Readings;;\nSite: north;;\nname;v;n\na;1,5;1\nb;5;2\nc;7;3\n
name,v,n\na,1.5,1\nb,5,2\nd,,1\ne,NA,1\nf,N/A,1\ng,NaN,1\nh,1,null\nc,7,3\n
WAYS

reads '1,2\n3,4\n' copy 'c1,c2 / 1,2 / 3,4'
reads '1\n2\n3\n' 'sum x + c1' 12
reads 'v\n1,5\n2\n' sum 3.5
reads '' count 0
says 0 't.csv: is empty' count t.csv
reads 'K,Mass\na,1\n' 'filter k == "a" | map mass = mass + 1' 'K,Mass / a,2'
refuses 'V,v,Ab,aB\n1,2,3,4\n' 'sum v + ab' "*'ab'"
reads "v;w\n1 234,5;1\n−1\xc2\xa0000\xe2\x80\xaf000;1\n1'000;1\n2\xc2\xa0;1\n" 'sum v' -997763.5
refuses 'v;w\n1;1\n12 34;1\n' 'sum v' "line 3: '12 34'"
reads 'a,b\n' 'sum a' 0
reads 'a,b\n' copy a,b
reads 'x,i\n5,7\n' 'sum x * i' 35
# shellcheck disable=SC2016
reads 'Body Mass (g),a|b\n5,7\n' 'map `Body Mass (g)` + `a|b` | sum' 12
reads 'v\n9007199254740993\n2\n' sum 9007199254740995
reads 'v\n18446744073709551615\n' max 18446744073709551615
reads 'v;w\n1.234,5;1\n2;1\n' 'sum v' 1236.5
reads 'v,w\n"1,234,567",1\n2,1\n' 'sum v' 1234569
reads 'id,v\n007,1\n7,2\n' 'filter id == "007" | sum v' 1
reads 'k,10,20\na,1,2\nb,3,4\n' 'count' 2 --header
reads 'k,2019,2020\na,1,2\nb,3,4\n' "sum \`2020\`" 6
reads 'a,2019,2020\nb,2020,2021\n' count 2
reads 'Sensor log\nv\n1\n2\n' 'sum v' 3
refuses 'Body Mass\n?\n1\n2\n' sum "line 2: '?'"
refuses 'v\nlots\n1\n2\n' sum "line 2: 'lots'"
refuses 'k,10,20\na,1,2\n' 'sum k' '*no header was found*--header'
refuses '1,5\n2,5\n' sum '*--decimal'
refuses 'Log\nv\n1\n2\n' 'sum v' '*taken for the header*--skip'
refuses 'Body Mass\ng\n1\n2\n' 'sum Body' '*taken for a title*--header'
refuses 'k,v\na,5%\nb,6%\n' 'filter k != "c" | mean v' "line 2: '5%' in column 'v' is not a number"
reads 'a,b\nc,d\n' count 2 --no-header
reads '9,9\n9,9\n1,2\n' 'sum c1' 1 --skip 2
reads 'a:b\n1:2\n' 'sum b' 2 --separator :

# A cell that no stage changes stays as it was typed.
reads 'k;v;w\n"a;b";1,50;007\n"q""r";NA;1e3\n' 'map y = v * 2' \
    'k,v,w,y / a;b,"1,50",007,3 / "q""r",NA,1e3,'
reads 'k,v\na,1.0\nb,2.0\nc,3.0\n' 'filter v > 1 | map v = v + 0.5 | take 1' 'k,v / b,2.5'
reads 'k,v\na,1\nb,2\n' 'map v > 1 ? k : "none"' 'x / none / b'
reads 'k,v\na,1\nb,\nc,3\n' 'map w = v + 1 | copy | filter k != "a"' 'k,v,w / b,, / c,3,4'
reads 'k,v\na,1\nb,\n' 'map v' 'x / 1 / ""'
reads 'x\n1\n""\n' 'count 1' 2
reads 'k,v\na,1\nb,\nc,3\n' 'stats v' 'count,sum,mean,std,min,max / 2,4,2,1.4142135623730951,1,3'
says 0 'skipped 1 row' 'mean v' t.csv
run 'mean v' t.csv -q && equal '' "$err"

# A row of totals cannot be told from data, so it gets a note.
reads 'k,v\na,1\nb,2\nTOTAL,3\n' 'sum v' 6
says 0 "t.csv: the last row, 'TOTAL', is read as data" 'sum v' t.csv
says 0 "t.csv: the last row*t.csv: the last row" 'sum v' t.csv t.csv --merge
run 'sum v' t.csv -q && equal '' "$err"
reads 'k,v\ntotal,1\nb,2\n' 'sum v' 3
equal '' "$err"

# Comments among the data sway no guess, however many they are.
reads 'a,b\n1,2\n# x\n# y\n# z\n' copy 'a,b / 1,2'
reads 'a,\n10,\n# 4,,,?,,' copy 'a / 10'
reads '1,2\n# see a, b, c\n# or d, e, f\n# or g, h, i\n3,4\n' 'sum c2' 6
reads 'a,b\n1,9007199254740993\n# was, 1.5\n' 'sum b' 9007199254740993
reads 'a\n1\n# x\n#\n' 'sum a' 1
reads 'a b\n1 2\n# one more\n# and more\n' 'sum b' 2
reads 'k;v\nx;2,5\n# x, y\n# x, y\n# x, y\n' 'sum v' 2.5
reads 'a;b\n1;2,5\n# x, y\n# x, y\n# x, y\n' 'sum b' 2.5
reads 'p\n# a\n# b\n# c\n98.5\n70.5\n' sum 169
reads 'p,q\n# a\n# b\n# c\n# d\n98.5,1\n' 'sum p' 98.5
reads 'k,\n1,\n2,\nx,\n# a,2\n' copy 'k / 1 / 2 / x' --header
reads 'k#v\n# 1\n5#2\n' 'sum v' 3 --separator '#'
reads 'Run,5\n# x,y,z\n1,2,3\n4,5,6\n' 'sum z' 9
reads 'k,v\n# x,1\n# a,2\n' 'sum v' 3
reads 'k,v,\nx,1,\n# a,2,\n' 'sum v' 3

# Between spaces, a comment's quotes need not pair up, and hide no row.
reads 'a b\n1 2\n# at "room temp", 20 C\n3 4\n' 'sum b' 6
reads 'a b\n1 2\n# say "hi\n3 4\n# to 5" nails\n5 6\n' 'sum b' 12
reads '# at "room temp", 20 C\n# "a 1" "b 1"\n1 2\n3 4\n' copy 'a 1,b 1 / 1,2 / 3,4'
prints 600000 'sum b' < <(echo a b && yes $'1 2\n# say "hi' | head -n 600000)

# A cell that would be read as a comment keeps its quotes.
prints 'k / 1 / 2 / "# a" / "#" / #3' copy < <(printf 'k\n1\n2\n"# a"\n"#"\n#3\n')

# Numbers read back exactly, also on the edges of rounding.
numbers='0.1 / 1e+23 / 2.2250738585072014e-308 / 1.7976931348623157e+308 / 5e-324 / -inf / 1e-05'
reads "${numbers// \/ /\\n}" 'map x' "x / $numbers"
reads '9007199254740993.0\n9007199254740993.00000000000000000001\n' 'map x' \
    'x / 9007199254740992 / 9007199254740994'

refuses 'v;w\n1,234;1\n' 'sum v' "line 2: '1,234'*--decimal"
prints 1.234 'sum v' t.csv --decimal comma
prints 1234 'sum v' t.csv --decimal point
refuses 'v,w\n1,1\n\n2,1\nlots,1\n' 'sum v' "line 5: 'lots' in column 'v' is not a number"
prints 3 'sum w' t.csv
refuses 'v,w\n1,2\n3\n4,5\n' 'sum v' 'line 3 has 1 cell, and the header has 2'
refuses 'v,w\n1,2\n3,4,5\n6,7\n' 'sum v' 'line 3 has 3 cells'
refuses 'u,v,w\n1,2,3\n4,5' 'sum v' 'line 3 is cut short'
refuses 'v,w\n1,a\n2,"b\n3,c\n' 'sum v' 'line 3: *never closed'
refuses 'mass,w\n1,2\n' 'sum mas' "*'mass'*^"
refuses 'v,v\n1,2\n' 'sum v' "several columns are called 'v'"
prints 2 'sum c2' t.csv
refuses 'v\n1\n2\n\x1b[2J\n' sum "line 4: '?x1b"
refuses 'v\n1\n2\n\xc2\x9b2Jé\n' sum "line 4: '?xc2?x9b2Jé'"
refuses 'k,v\né,1\n\xed\xa0\x80,2\n' 'sum v' 'line 3 is not UTF-8'
refuses 'k,v\nZ\xfcrich,2\n' 'sum v' 'line 2 is not UTF-8*--encoding'
prints 'k,v / Zürich,2' 'filter k == "Zürich"' t.csv --encoding latin1
refuses '\xff\xfev\0\n\0\x37\0\n\0' sum '*--encoding'
prints 7 sum t.csv --encoding utf-16
head -c 7 t.csv | says 1 'cut short' sum --encoding utf-16
head -c 9000000 /dev/zero | tr '\0' 1 | says 1 'longer than 8 MiB' count
head -c 70000 /dev/zero | tr '\0' , | says 1 'more than 65536 columns' count
says 1 'not UTF-8' count /dev/zero

# What comes late in a long table counts like what comes early.
awk 'BEGIN { print "note,v"; for (i = 1; i <= 150000; i++) printf "\"a\r\n\"\"b,\",%d\r\n", i }' >long.csv
prints 11250075000 'sum v' long.csv
prints 150000 'count v == i + 1' -j 3 < <(cat long.csv)
prints 11250075000 'sum v' --encoding utf-16 < <(iconv -f utf-8 -t utf-16 long.csv)
holds cmp <(sed '/[0-9]\r$/s/\r$//' long.csv) <(parrun copy long.csv -j 3)
{ cat long.csv && printf 'c,0.5\nd,\n'; } >late.csv
prints 11250075000.5 'sum v' late.csv
parrun 'map v' late.csv -o late.npy -j 3
prints 11250075000.5 'filter !isnan(x) | sum' late.npy
prints 150002 count late.npy
holds cmp late.npy <(parrun 'map v' late.csv --to npy -j 1)
echo 'e,oops' >>late.csv
says 1 "line 300004: 'oops'" 'sum v' late.csv -j 3
prints 'x / 1 / 2' 'map v | take 2' late.csv
run info late.csv && equal '  f64   v (some cells are not numbers)' "${out##*$'\n'}"
{ echo é,note,w && seq 2000 | sed 's/$/é,,/' && printf 'a,ill,2\nb,NA,10\n'; } >sparse.csv
prints 1 'count note' sparse.csv
prints 'é,note,w / a,ill,2' 'filter !isnan(note)' sparse.csv
reads 'k,v\nNA,1\nNA,2\n' 'filter k == "NA" | sum v' 3
prints 12 'map w | copy | sum' sparse.csv
run info sparse.csv && holds grep -q 'text  note' <<<"$out"

printf 'a,b\n1,2\n3,4\n' >m.csv
parrun copy m.csv -o m.npy && prints '1,2 / 3,4' copy m.npy
run info m.npy && equal '  array of i64, shape 2x2, 4 elements' "${out#*$'\n'}"
printf 'a,b\n1,2.5\n,4\n' | parrun copy --to npy | prints '1,2.5 / nan,4' copy
printf 'a,b\n1,x\n' | says 1 "line 2: 'x' in column 'b'" copy --to npy
printf 'a,b\n1,1\n,1\n' | says 1 'missing cells*u8' 'map a > 0' --to npy
prints $'a\tb / 1\t2 / 3\t4' copy m.csv --to tsv

# Several inputs.
printf 'a;b\n5;6\n' >'=n,o.csv'
printf 'c,d\n5,6\n' >other.csv
prints $'m.csv\t4 / =n,o.csv\t5' 'sum a' m.csv '=n,o.csv'
prints 'path,a,b / m.csv,3,4 / "./=n,o.csv",5,6' 'filter a > 1' m.csv '=n,o.csv'
says 1 'other.csv: *other columns' copy m.csv other.csv
says 1 'absent.csv: No such file*other.csv: ' 'sum a' absent.csv other.csv m.csv
equal $'m.csv\t4' "$out"

# Usual rows and numbers are read a word at a time, and the others between them with more care.
printf 'k,v\r\n"a,b",-1.5\r\n c\t,"12345678"\r\n\r\n"d""",.25\n# e\nf,123456789.125\ng,-7.\nh,1e2\ni,-12' >usual.csv
prints 'k,v / "a,b",-3 / c,24691356 / "d""",0.5 / f,246913578.25 / g,-14 / h,200 / i,-24' \
    'map v = v * 2' usual.csv
for cell in . - 1.2.3 1-2 1:5 12345678x; do
    printf 'k,v\na,1.5\nb,2.5\nc,%s\n' $cell | says 1 "line 4: '$cell'" 'sum v'
done

# A cast takes every column of numbers.
printf 'k,a,b\np,1.5,300\nq,2.5,\n' >mixed.csv
prints 'k,a,b / p,2,255 / q,2,' 'cast u8' mixed.csv
prints 257 'filter k == "p" | cast u8 | sum a + b' mixed.csv
seq 6 | paste - - | prints '' 'cast i16' -o pairs.npy
holds grep -q "'<i2'.*(3, 2)" pairs.npy

# A column is f64 from its start, however late its first fraction.
{ echo v && echo 9007199254740993 && seq 100000 && echo 0.5; } >late.csv
prints 0 'sum v % 0 == 0' late.csv
prints '' 'map v - 9007199254740992' late.csv -o less.csv
equal 0 "$(sed -n 2p less.csv)"
says 0 "column 'v' has its first fraction late" 'sum v % 0 == 0' <late.csv

gzip <mixed.csv >packed.csv
says 1 'is compressed*zcat' count packed.csv
printf 'PK\3\4\24' | tee arrays.npz >arrays.npy
says 1 'zip archive*unzip -p' count arrays.npz
says 1 'zip archive' count arrays.npy

finish
