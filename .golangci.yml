version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocritic
    - intrange
    - makezero
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        no-sdkv2:
          deny:
            - pkg: github.com/hashicorp/terraform-plugin-sdk
              desc: use terraform-plugin-framework and terraform-plugin-testing
        core-is-free-of-terraform:
          files: ["**/internal/{cluster,crd,engine,finding,kind,lifecycle,ownership,project,secret,tree,workflow}/**"]
          deny:
            - pkg: github.com/hashicorp/terraform-plugin-framework
              desc: only convert and provider know Terraform's types
            - pkg: github.com/hashicorp/terraform-plugin-go
              desc: only convert and provider know Terraform's types
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
