#!/usr/bin/env bash
# Usage: slurm_test.sh TESSERA
# Runs examples/render_array.sbatch on a Slurm of one node, and kills and requeues a task in the middle of a model.
# The cluster has its own processes, host name and network, which is only a loopback, so it meets no other Slurm.
PATH=$PATH:/usr/sbin
here=$(dirname "$(realpath "$0")")
apart=(unshare --net --uts --pid --mount-proc --fork --kill-child)
if (($$ != 1)) && "${apart[@]}" true 2>/dev/null; then exec "${apart[@]}" "$BASH" "$0" "$@"; fi
# shellcheck source=tests/viewer/batch/common.sh
source "$here/common.sh"
require slurmctld slurmd sbatch munged mungekey ip jq
(($$ == 1)) || skip "only root can make the namespaces for a private Slurm"

start_cluster() {
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # Slurm resolves no name on a host that has only 127.0.0.1.
    export SLURM_CONF=$folder/slurm.conf
    cat >"$SLURM_CONF" <<EOF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$folder/munge.socket,cred_expire=5
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=12 RealMemory=32000
PartitionName=all Nodes=localhost Default=YES
EOF
    mkdir state spool
    mungekey --create --keyfile munge.key
    munged --foreground --force --socket "$folder/munge.socket" --key-file "$folder/munge.key" \
        --pid-file "$folder/munge.pid" --seed-file "$folder/munge.seed" &>munged.log &
    await test -S munge.socket
    slurmctld -D &>slurmctld.log &
    slurmd -D &>slurmd.log &
    await node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
state_of() { squeue --noheader --states=all --array --jobs="$1" --format=%T | sort -u; }
is_in_state() { [[ $(state_of "$1") == "$2" ]]; }

write_models set/{1..12}/scene.obj
printf '%s\n' set/{1..12}/scene.obj >list
options=(--resolution '64,64' --turntable 4)
"$tessera" render --list list "${options[@]}" -o 'plain/{model_path}-{frame:3}.png'

# A pipe that nobody reads holds task 1 at the third frame of its second model.
trap_frame=out/pictures/set/5/scene-002.png
mkdir -p "${trap_frame%/*}"
mkfifo "$trap_frame"

start_cluster
job=$(TESSERA=$tessera sbatch --parsable --array=0-2 "$here/../../../examples/render_array.sbatch" list out "${options[@]}")
await test -f out/pictures/set/5/scene-001.png
scancel --signal=KILL --batch "${job}_1"
await is_in_state "${job}_1" FAILED
rm "$trap_frame"
scontrol requeue "${job}_1"
await is_in_state "$job" COMPLETED

same_files plain out/pictures
equal "$(logged index out/logs/1.jsonl)" "1 1 4 7 10"
equal "$(logged written out/logs/1.jsonl)" "4 0 2 4 4"
scontrol show job "${job}_1" >task
contains task Restarts=1
