# snakemake --profile profiles/slurm; see docs/cluster.md.
executor: slurm
jobs: 100
# Each rule's memory and time double on a retry.
retries: 2
latency-wait: 60
rerun-incomplete: true
# Cores for one submission. With 1, the jobs of a group run one after another.
cores: 1
group-components:
  light: 12
# Add your site's settings here:
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
