version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilerr, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
