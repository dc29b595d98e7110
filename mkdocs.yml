site_name: eventcore
site_description: Run a board game's random events inside your own program.

theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: brown
      accent: deep orange
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: brown
      accent: deep orange
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight

nav:
  - Start: index.md
  - Concepts: concepts.md
  - Embed:
      - Embed a game: guides/embed.md
      - Async hosts: guides/async.md
      - Saves and undo: guides/saves.md
      - Campaigns under way: guides/campaigns.md
      - Other programming languages: guides/other-languages.md
      - A game in a web page: guides/web-page.md
      - Write a tool plugin: guides/tools.md
  - Write rules:
      - Write a plugin: guides/plugin.md
      - Dice and tables: guides/dice-and-tables.md
      - Decks, secrets and choices: guides/decks.md
      - Cookbook: guides/cookbook.md
      - Write an expansion: guides/expansion.md
      - Test a game or a host: guides/testing.md
      - Translations: guides/translations.md
      - Release a new version: guides/releases.md
      - Odds and balance: guides/odds.md
      - The workbench: guides/workbench.md
  - Play:
      - In the browser: guides/browser.md
      - At a terminal: guides/table.md
      - A table from a file: guides/table-files.md
      - Provable dice: guides/provable-dice.md
  - Games:
      - Empires in Arms: games/eia.md
      - Axis & Allies Global 1940: games/global40.md
      - Events in America: games/america_deck.md
      - Europa Universalis: games/eu_period6.md
  - Reference:
      - API: reference/api.md
      - Hooks: reference/hooks.md
      - Command line: reference/cli.md
      - Values, rulings and partial boards: reference/sessions.md
      - Cards and secrets: reference/cards.md
      - Checks: reference/checks.md
      - Odds and simulations: reference/odds.md
      - JSON-RPC protocol: reference/protocol.md
      - The web server: reference/web-server.md
      - Table files: reference/table-files.md
      - What verify proves: reference/verify.md
      - Save format: reference/save-format.md
      - Limits: reference/limits.md
      - Speed: reference/speed.md
      - Architecture: reference/architecture.md
      - Compatibility: reference/compatibility.md
      - Changelog: changelog.md

exclude_docs: |
  /examples/
  /*.py
  __pycache__/

plugins:
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          options:
            show_source: false
            show_bases: false
            show_overloads: false
            merge_init_into_class: true
            show_root_heading: true
            show_root_full_path: false
            separate_signature: true
            show_signature_annotations: true
            members_order: source
            inherited_members: false
            heading_level: 3
            docstring_section_style: list
            filters: ["!^_"]
            extensions: [docs/signatures.py]

markdown_extensions:
  - eventcore
  - mkdocs-click
  - admonition
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      check_paths: true
      dedent_subsections: true

validation:
  omitted_files: warn
  anchors: warn

extra_css:
  - assets/manual.css

extra:
  generator: false
  polyfills:
    - assets/iframe-worker.js
