format: jb-book
root: index
parts:
  - caption: Findings
    chapters:
      - file: notebooks/corpus
      - file: notebooks/length
      - file: notebooks/readability
      - file: notebooks/hedging
      - file: notebooks/risks
      - file: notebooks/boilerplate
      - file: notebooks/abstracts
      - file: notebooks/groups
      - file: book/explorer
  - caption: Checks
    chapters:
      - file: notebooks/validation
      - file: notebooks/replication
      - file: notebooks/robustness
      - file: book/limits
  - caption: Reference
    chapters:
      - file: book/methods
      - file: book/codebook
      - file: book/model-card
      - file: book/downloads
      - file: book/cite
      - file: book/provenance
      - file: book/references
