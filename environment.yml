# From the top of the checkout: conda env create --file environment.yml
name: impactbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  # The same pins as `make install`, so that both give the same numbers.
  - pip:
      - --requirement requirements.txt
      - --editable .[lab]
