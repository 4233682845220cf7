format: jb-book
root: index
parts:
  # Chapters have their findings on the front page if their part's caption starts with Findings.
  - caption: Findings since 2020
    chapters:
      - file: notebooks/writers
      - file: notebooks/amount
      - file: notebooks/shifts
      - file: notebooks/checklist
      - file: notebooks/cultures
  - caption: Findings in depth
    chapters:
      - file: notebooks/baseline
      - file: notebooks/trend
      - file: notebooks/risks
      - file: notebooks/codes
      - file: notebooks/benefits
      - file: notebooks/specificity
      - file: notebooks/mitigation
      - file: notebooks/unsaid
      - file: notebooks/groups
      - file: notebooks/hedging
      - file: notebooks/boilerplate
      - file: notebooks/length
      - file: notebooks/readability
      - file: notebooks/abstracts
      - file: book/explorer
  - caption: Data and checks
    chapters:
      - file: notebooks/corpus
      - file: notebooks/coders
      - file: notebooks/validation
      - file: notebooks/classifiers
      - file: notebooks/replication
      - file: notebooks/robustness
      - file: notebooks/later-checks
      - file: book/limits
  - caption: Reference
    chapters:
      - file: book/methods
      - file: book/codebook
      - file: book/instructions
      - file: book/model-card
      - file: book/downloads
      - file: book/cite
      - file: book/provenance
      - file: book/references
