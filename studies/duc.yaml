# Vázquez et al. 2019 on DUC 2001 or 2002, for holders of NIST's licence. Unpack one year's
# archives, the nested ones too, under resources/duc/.
study: duc
corpus: {format: duc, path: resources/duc}
words: 100
validation: cross

summarizers:
  - lead
  - random
  - lexrank
  - textrank
  - lsa
  - sumbasic
  - mmr
  - name: ga-{position}-{unit}
    method: genetic
    position: [eq1, eq2, eq3, eq4, eq5, learned1, learned2, learned3, learned4]
    unit: [1gram, 2gram, 3gram]
    overflow: cut

# For the paper's own protocol, add: position: {target: frequency, protocol: same-corpus}
scoring: {max_words: 100}
