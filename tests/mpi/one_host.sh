# shellcheck shell=bash
# Keeps MPICH and Open MPI to this machine's shared memory and loopback, and lets them start any
# number of unbound ranks, also as root.

export HYDRA_LAUNCHER=fork HYDRA_IFACE=lo UCX_TLS=self,sm FI_TCP_IFACE=lo FI_SOCKETS_IFACE=lo
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_plm=isolated OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_odls_base_sigkill_timeout=0
# Looking for GPUs and other devices takes half a second at each launch on a large machine.
export HWLOC_COMPONENTS=-gl,-opencl,-nvml,-cuda,-pci,-linuxio
# Open MPI 5 has other names for some of them.
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export PRTE_MCA_hwloc_default_binding_policy=none

# Their numbers, one a line.
allowed_processors() {
    local first last
    sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status | tr , '\n' |
        while IFS=- read -r first last; do
            seq "$first" "${last:-$first}"
        done
}
