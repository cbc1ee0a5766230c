# A private Slurm of one node, on loopback. Source this file with `scratch` naming an empty folder.
# shellcheck shell=bash

daemons=()

# Runs a command until it succeeds, for at most SECONDS.
await() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || { echo "timed out: $*" >&2 && return 1; }
        sleep 0.5
    done
}

# The first of two unused ports, below those that the kernel hands out.
free_ports() {
    local port
    while port=$((20000 + RANDOM % 10000)); do
        grep -qsE "$(printf ':(%04X|%04X) ' $port $((port + 1)))" /proc/net/tcp{,6} || break
    done
    echo $port
}

start_daemon() {
    "$@" >"$cluster/$1.log" 2>&1 </dev/null &
    daemons=($! "${daemons[@]}")
}

node_is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]]; }

# The queue must answer, and be empty.
queue_is_empty() {
    local jobs
    jobs=$(squeue --noheader) && [[ -z $jobs ]]
}

start_cluster() {
    local port
    cluster=${scratch:?}/cluster port=$(free_ports)
    mkdir -p "$cluster"/{state,spool}
    # munged wants a way to its socket that everyone may take.
    chmod 755 "$scratch" "$cluster"
    (umask 077 && head -c 128 /dev/urandom >"$cluster/munge.key")

    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SINFO_@}" "${!SCANCEL_@}"
    export SLURM_CONF=$cluster/slurm.conf
    cat >"$SLURM_CONF" <<CONF
ClusterName=queenside
SlurmUser=root
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
# A requeued job waits until its credential has expired: two minutes by default.
AuthInfo=socket=$cluster/munge.socket,cred_expire=20
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MessageTimeout=60
# Small, so that a dozen parts need two arrays.
MaxArraySize=10
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
# The same node on any machine.
SlurmdParameters=config_overrides
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=node Default=YES
CONF
    start_daemon munged --foreground --key-file="$cluster/munge.key" \
        --socket="$cluster/munge.socket" --pid-file="$cluster/munged.pid" \
        --seed-file="$cluster/munged.seed"
    await 60 test -S "$cluster/munge.socket"
    start_daemon slurmctld -D
    start_daemon slurmd -D -N node
    await 120 node_is_idle
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }

# Ends the jobs, then the daemons in the reverse of their order of starting.
stop_cluster() {
    local daemon
    if ((${#daemons[@]} == 3)); then
        { timeout 60 scancel --partition=all && await 60 queue_is_empty; } || true
    fi
    for daemon in "${daemons[@]}"; do
        kill "$daemon" 2>/dev/null || continue
        await 20 has_ended "$daemon" || kill -KILL "$daemon" || true
    done
}
