site_name: Messages that mend themselves

theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate

nav:
  - index.md
  - reed-solomon.md

plugins:
  - search
  - textbook:
      packages:
        - reedsolo==1.7.0
