#!/usr/bin/env bash
# How ranks share a host and the work, what the death of one costs, and the things around the command.
# shellcheck source=tests/mpi/common.sh
. "$PARRUN_SOURCE/tests/mpi/common.sh"

mkdir in
for i in $(seq 10 69); do
    table 5 "$i" >"in/$i.csv"
done

# threads LAUNCHER_ARGUMENT...: those of each rank.
threads() {
    "${mpirun[@]}" "$@" 2>&1 >/dev/null </dev/null |
        sed -n 's/^parrun: rank \([0-9]*\) has \([0-9]*\) thread.*/\1:\2/p' | sort | xargs
}

job=(parrun-mpi count in/10.csv in/11.csv --explain)
read -r one other _ < <(allowed_processors | xargs)
if [[ -n $other ]]; then
    both=(taskset -c "$one,$other")
    equal 0:2 "$(threads -n 1 "${both[@]}" "${job[@]}")"
    equal '0:1 1:1' "$(threads -n 2 "${both[@]}" "${job[@]}")"
    equal '0:1 1:1 2:1' "$(threads -n 2 "${both[@]}" "${job[@]}" : -n 1 taskset -c "$one" "${job[@]}")"
fi
equal '0:3 1:3' "$(threads -n 2 "${job[@]}" -j 3)"

# A rank that cannot start, or has another command line, leaves the work to the others.
"${mpirun[@]}" -n 1 parrun-mpi count in : -n 1 env PARRUN_ISA=none parrun-mpi count in : \
    -n 1 parrun-mpi 'sum v' in >counts 2>complaints </dev/null
equal 0 $?
prints "$(<counts)" count in
equal 2 "$(grep -c 'rank [12] leaves the work to the others' complaints)"

# One rank whose MPI cannot stand threads ends them all.
cat >single.c <<'END'
__attribute__((weak)) int PMPI_Init_thread(int *, char ***, int, int *);
int MPI_Init_thread(int *count, char ***arguments, int wanted, int *given) {
    const int status = PMPI_Init_thread(count, arguments, wanted, given);
    *given = 0; /* MPI_THREAD_SINGLE */
    return status;
}
END
read -ra compiler <<<"${CC:-cc}"
"${compiler[@]}" -shared -fPIC single.c -o single.so
"${mpirun[@]}" -n 2 parrun-mpi count in : -n 1 env LD_PRELOAD="$PWD/single.so" \
    ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" parrun-mpi count in \
    >counts 2>complaints </dev/null
equal '1 1' "$? $(grep -c 'without support for threads' complaints)"

outputs() {
    compgen -G 'out/*.csv' | wc -l
}

ticks() { # PID
    awk '{ print $14 + $15 }' "/proc/$1/stat"
}

# Rank 0 is stuck on a pipe, so the others take nearly all of its third of the inputs.
mkfifo slow.csv
job=('map v = v / 2' slow.csv in -o 'out/{name}')
# shellcheck disable=SC2016 # each rank expands it
"${mpirun[@]}" -n 3 bash -c 'echo $$ >"pid$PMI_RANK$OMPI_COMM_WORLD_RANK"; exec "$@"' rank \
    parrun-mpi "${job[@]}" -j 1 >/dev/null 2>&1 </dev/null &
launcher=$!
while (($(outputs) < 54)) && kill -0 $launcher; do
    sleep 0.05
done
holds test "$(outputs)" -ge 54

# All three now wait, and none spins: that would take up to 50 ticks.
before=$(($(ticks "$(<pid0)") + $(ticks "$(<pid1)")))
sleep 0.5
holds test $(($(ticks "$(<pid0)") + $(ticks "$(<pid1)") - before)) -lt 12

# A killed rank ends the job, and --resume does just what is left.
kill -KILL "$(<pid1)"
wait $launcher
holds test $? != 0
finished=$(outputs)
rm slow.csv && table 5 1 >slow.csv
on_ranks "${job[@]}" --resume
equal "0 parrun: $((61 - finished)) done, $finished up to date" "$status $err"
mv out resumed
parrun -q "${job[@]}"
holds diff -r -x .parrun-record out resumed

equal '3000000 points give 3.1415926536.' \
    "$("${mpirun[@]}" -n 3 "$PARRUN_BUILD/examples/hybrid" </dev/null)"

# shellcheck source=completion/parrun-mpi.bash
. "$PARRUN_SOURCE/completion/parrun-mpi.bash"
COMP_WORDS=(parrun-mpi sum --mer)
COMP_CWORD=2
_parrun_mpi parrun-mpi --mer sum
equal --merge "${COMPREPLY[*]}"

finish
