version: "2"

linters:
  default: none
  enable: [depguard, errcheck, govet, ineffassign, lll, misspell, staticcheck, unconvert, unused]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 140
      tab-width: 4
    staticcheck:
      # Parser errors end in punctuation and start with op names, and "not (a && b)" often reads best.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
    depguard:
      # Imports point down this list and never up. Tests may use the layers above.
      rules:
        ir:
          files: ["${base-path}/ir/**", "!$test"]
          deny:
            - &passes { pkg: github.com/irscope/irscope/passes }
            - &codegen { pkg: github.com/irscope/irscope/codegen }
            - &driver { pkg: github.com/irscope/irscope/driver }
            - &visual { pkg: github.com/irscope/irscope/visual }
            - &session { pkg: github.com/irscope/irscope/session }
            - &web { pkg: github.com/irscope/irscope/web }
            - &server { pkg: github.com/irscope/irscope/server }
            - &cmd { pkg: github.com/irscope/irscope/cmd }
        # These engines know a dialect only through what its bundle supplies.
        engines:
          files:
            - "${base-path}/ir/{interp,rewrite,syntax}/**"
            - "${base-path}/ir/analysis/{alias,control,flow,liveness,ranges}/**"
            - "${base-path}/passes/{canonicalize,general,interpret,patterns,plan}/**"
            - "!$test"
          list-mode: lax
          allow: [github.com/irscope/irscope/ir/dialect/builtin]
          deny: [{ pkg: github.com/irscope/irscope/ir/dialect }, { pkg: github.com/irscope/irscope/passes/dialect }]
        passes:
          files: ["${base-path}/passes/**", "!$test"]
          deny: [*codegen, *driver, *visual, *session, *web, *server, *cmd]
        codegen:
          files: ["${base-path}/codegen/**", "!$test"]
          deny: [*driver, *visual, *session, *web, *server, *cmd]
        driver:
          files: ["${base-path}/driver/**", "!$test"]
          deny: [*visual, *session, *web, *server, *cmd]
        visual:
          files: ["${base-path}/visual/**", "!$test"]
          deny: [*session, *web, *server, *cmd]
        session:
          files: ["${base-path}/session/**", "!$test"]
          deny: [*web, *server, *cmd, { pkg: net/http }, { pkg: database/sql }, { pkg: github.com/a-h/templ }]
        web:
          files: ["${base-path}/web/**", "!$test"]
          deny: [*server, *cmd]
        server:
          files: ["${base-path}/server/**", "!$test"]
          deny: [*cmd]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
