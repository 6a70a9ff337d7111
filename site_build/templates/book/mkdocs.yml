site_name: Why tea cools

theme:
  name: material
  font: false  # Otherwise the theme fetches fonts from another origin.
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

markdown_extensions:
  - admonition
  - pymdownx.superfences
  - textbook  # Stops a plain `zensical build`, which would publish the book unprocessed.
  - toc: {permalink: true}

plugins:
  - search
  - textbook
