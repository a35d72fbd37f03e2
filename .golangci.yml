version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - unconvert
    - unparam
  settings:
    # The import rules of docs/architecture.md. Tests are exempt.
    depguard:
      rules:
        kb:
          list-mode: lax
          files: ["**/kb/**", "!$test"]
          deny:
            - { pkg: idss/consult, desc: "imports go ui → consult → kb" }
            - { pkg: idss/ui, desc: "imports go ui → consult → kb" }
        consult:
          list-mode: lax
          files: ["**/consult/**", "!$test"]
          deny:
            - { pkg: idss/ui, desc: "imports go ui → consult → kb" }
            - { pkg: idss/consult$, desc: "only programs that embed idss import the public API" }
            - { pkg: charm.land, desc: "terminal code belongs in ui" }
        evaluator:
          list-mode: lax
          files: ["**/kb/infer/**", "**/kb/check/**", "!$test"]
          deny:
            - { pkg: idss/kb/method, desc: "the evaluator knows no job kind" }
            - { pkg: idss/kb/jobspec, desc: "the evaluator knows no job kind" }
            - { pkg: idss/kb/data, desc: "the evaluator knows no file format" }
        view:
          list-mode: lax
          files: ["**/consult/view/**", "!$test"]
          deny:
            - { pkg: idss/consult, desc: "a view is plain data" }
            - { pkg: idss/kb/infer, desc: "a view is plain data" }
        ui:
          list-mode: lax
          files: ["**/ui/**", "!$test"]
          deny:
            - { pkg: idss/kb/infer, desc: "ui renders views; build one in consult/present" }
            - { pkg: idss/kb/method, desc: "ui renders views; build one in the job kind's package" }
  exclusions:
    presets:
      - std-error-handling
