# In the repository's settings, Pages must have "GitHub Actions" as its source.
name: Publish the full edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      IMPACTBOOK_DATA: ${{ github.workspace }}/_build/downloads
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v5
        with:
          path: _build/downloads
          key: downloads-${{ hashFiles('data/sources.csv') }}
      - id: pages
        uses: actions/configure-pages@v5
      - run: make book SOURCE=neurips-2020 OPTIONS="--pdf --url ${{ steps.pages.outputs.base_url }}"
      # After the build, whose downloads the tests of the full edition need.
      - run: make test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
