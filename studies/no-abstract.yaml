# ScisummNet without the abstracts:
#   snakemake --cores 16 --configfile studies/scisummnet.yaml studies/no-abstract.yaml
study: no-abstract
corpus: {format: scisummnet, abstract: false}
