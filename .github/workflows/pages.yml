# Checks the book, builds it, and publishes main to GitHub Pages.
# In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Keep the packed runtime, the figures and the facts
        uses: actions/cache@v5
        with:
          path: ~/.cache/mkdocs-textbook
          key: textbook-${{ hashFiles('requirements.txt') }}-${{ github.sha }}
          restore-keys: textbook-${{ hashFiles('requirements.txt') }}-
      - run: pip install -r requirements.txt
      - name: Check every number and claim
        run: textbook check --format github
      - run: mkdocs build --strict
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
