#!/usr/bin/env bash
# Tells Snakemake how a Slurm job stands. Without this it would wait for ever on one that Slurm has killed.
job=${1%%;*}
if ! state=$(squeue --noheader --states=all --format=%T --jobs="$job" 2>&1) && [[ $state != *"Invalid job id"* ]]; then
    echo running # The controller did not answer, so ask again later.
    exit
fi
# The controller forgets a job some minutes after its end.
[[ -n $state && $state != *"Invalid job id"* ]] ||
    state=$(sacct --noheader --allocations --parsable2 --format=State --jobs="$job" 2>/dev/null)

case $state in
COMPLETED) echo success ;;
"" | BOOT_FAIL | CANCELLED* | DEADLINE | FAILED | NODE_FAIL | OUT_OF_MEMORY | PREEMPTED | TIMEOUT) echo failed ;;
*) echo running ;;
esac
