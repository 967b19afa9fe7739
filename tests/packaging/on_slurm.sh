#!/usr/bin/env bash
# Starts a one-node Slurm on loopback, in a folder of its own, runs cluster_test.py on it, and stops it.
# Needs root, a built tree, and Debian's slurm-wlm, munge and snakemake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

state=$(mktemp -d)
chmod 755 "$state"
# shellcheck disable=SC2046
trap 'kill $(jobs -p); wait; rm -r "$state"' EXIT

node=$(hostname -s)
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=all Nodes=ALL Default=YES
END

mungekey --create --keyfile="$state/munge.key"
munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
    --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" &>"$state/munged.log" &
sleep 1
slurmctld -D &>"$state/slurmctld.log" &
slurmd -D &>"$state/slurmd.log" &
for _ in {1..30}; do
    [[ $(sinfo --noheader --format=%t) == idle ]] && break
    sleep 1
done
[[ $(sinfo --noheader --format=%t) == idle ]] || { tail "$state"/*.log && exit 1; }

tests/packaging/cluster_test.py build/bin/genewright --profile "$PWD/packaging/cluster/slurm"
squeue --states=all --format='%i %j %T'
