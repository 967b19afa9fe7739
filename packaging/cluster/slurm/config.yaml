# Snakemake 7's profile for Slurm. sbatch takes the partition and account from SBATCH_PARTITION and SBATCH_ACCOUNT.
cluster: >-
  mkdir -p .snakemake/slurm &&
  sbatch --parsable --job-name=genewright --output=.snakemake/slurm/%j.log --no-requeue
  --cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}
cluster-status: status.sh
cluster-cancel: scancel
jobs: 100
max-status-checks-per-second: 1
latency-wait: 60
keep-going: true
rerun-incomplete: true
