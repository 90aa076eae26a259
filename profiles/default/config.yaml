# Snakemake reads this profile by itself.
rerun-incomplete: true
scheduler: greedy
