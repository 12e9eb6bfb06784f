version: "2"
run:
  timeout: 10m
linters:
  default: standard
  enable:
    - misspell
    - unconvert
    - unparam
  settings:
    misspell:
      mode: restricted
