site_name: Dynamic programming
site_description: An interactive textbook chapter, with the real solver running in your browser.

nav:
  - Home: index.md
  - planning.md
  - backups.md
  - convergence.md
  - ice.md
  - classics.md
  - workshop.md
  - exercises.md
  - notation.md
  - For authors:
      - guide/index.md
      - guide/directives.md
      - guide/facts.md
      - guide/widgets.md
      - guide/exercises.md
      - guide/saved-work.md
      - guide/runtime.md
      - guide/browsers.md
      - guide/configuration.md
      - guide/deployment.md
      - guide/architecture.md
      - guide/performance.md
      - guide/solver.md

theme:
  name: material
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css: [assets/chapter.css]

markdown_extensions:
  - admonition
  - attr_list
  - pymdownx.superfences
  - smarty
  - textbook  # Stops a plain `zensical build`, which would publish the book unprocessed.
  - toc: {permalink: true, toc_depth: 2}

plugins:
  - meta
  - search
  - textbook:
      unchecked: [guide/]
      type_hints: false
