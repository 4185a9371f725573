version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - exhaustive
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - mirror
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - predeclared
    - reassign
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - zerologlint

  settings:
    # The import rules that docs/architecture.md describes.
    depguard:
      rules:
        everywhere:
          files: ["!$test"]
          deny:
            - {pkg: math/rand$, desc: use math/rand/v2}
            - {pkg: log$, desc: log through zerolog}
        nats:
          files: ["!$test", "!**/internal/pipeline/queue/**"]
          deny:
            - {pkg: github.com/nats-io, desc: only internal/pipeline/queue talks to NATS}
        s3:
          files: ["!$test", "!**/internal/storage/store/**", "!**/internal/testutil/**"]
          deny:
            - {pkg: github.com/minio, desc: only internal/storage/store talks to S3}
        pdf:
          files: ["!$test", "!**/pkg/render/internal/truetype/**"]
          deny:
            - {pkg: github.com/jung-kurt/gofpdf, desc: gofpdf only subsets and embeds fonts}
        pdfcpu:
          files: ["!$test", "!**/pkg/render/internal/pdfimport/**"]
          deny:
            - {pkg: github.com/pdfcpu, desc: only pkg/render/internal/pdfimport reads other programs' PDFs}
        test-support:
          files: ["!$test", "!**/internal/testutil/**", "!**/test/**", "!**/bench/**"]
          deny:
            - {pkg: testing$, desc: for tests only}
            - {pkg: github.com/tirada/tirada/internal/testutil, desc: for tests only}
        public:
          files: ["**/pkg/**", "!$test"]
          deny:
            - {pkg: github.com/tirada/tirada/internal, desc: pkg never imports internal}
        kong:
          files: ["!**/internal/cli/**", "!**/internal/kinds/*/command/**"]
          deny:
            - {pkg: github.com/alecthomas/kong, desc: only the command line imports kong}
        below-the-faces:
          files: ["**/internal/**", "!$test", "!**/internal/cli/**", "!**/internal/kinds/*/command/**"]
          deny:
            - {pkg: github.com/tirada/tirada/internal/cli, desc: nothing below the command line knows of it}
            - {pkg: github.com/tirada/tirada/internal/kinds/bingo/command, desc: nothing below the command line knows of it}
            - {pkg: github.com/tirada/tirada/internal/kinds/levels/command, desc: nothing below the command line knows of it}
            - {pkg: github.com/tirada/tirada/internal/kinds/wordsearch/command, desc: nothing below the command line knows of it}
            - {pkg: github.com/schollz/progressbar, desc: only a face prints for a person}
            - {pkg: golang.org/x/term, desc: only a face prints for a person}
        below-the-console:
          files: ["**/internal/**", "!$test", "!**/internal/web/**", "!**/internal/cli/daemon/**"]
          deny:
            - {pkg: github.com/tirada/tirada/internal/web, desc: nothing below the console knows of it}
            - {pkg: github.com/danielgtaylor/huma, desc: only the console's API imports huma}
        console:
          files: ["**/internal/web/**", "!$test"]
          deny:
            - {pkg: os$, desc: a request can name no file of the server's}
            - {pkg: github.com/tirada/tirada/internal/userfile, desc: a request can name no file of the server's}
        pipeline:
          files: ["**/internal/pipeline/**", "**/internal/storage/**", "**/pkg/jobs/**", "!$test"]
          deny:
            - {pkg: github.com/tirada/tirada/internal/app, desc: app uses the pipeline and not the reverse}
            - {pkg: github.com/tirada/tirada/internal/kinds, desc: the pipeline knows kinds only through pkg/jobs}
            - {pkg: github.com/tirada/tirada/pkg/engine/, desc: the pipeline knows kinds only through pkg/jobs}
            - {pkg: github.com/tirada/tirada/pkg/render, desc: the pipeline knows kinds only through pkg/jobs}
        storage:
          files: ["**/internal/storage/**", "!$test"]
          deny:
            - {pkg: github.com/tirada/tirada/internal/pipeline, desc: storage knows nothing of the pipeline}
        kinds:
          files: ["**/internal/kinds/*/**", "!$test", "!**/internal/kinds/*/command/**"]
          deny:
            - {pkg: github.com/tirada/tirada/internal/app, desc: app uses the kinds and not the reverse}
            - {pkg: github.com/tirada/tirada/internal/pipeline, desc: a kind knows nothing of the pipeline}
            - {pkg: os$, desc: a kind reads users' files from an fs.FS}
            - {pkg: github.com/rs/zerolog, desc: a kind returns its warnings}
        read-back:
          files: ["**/internal/kinds/pdfread/**", "**/internal/kinds/bingo/paper/**", "**/internal/kinds/wordsearch/bookcheck/**", "**/internal/kinds/levels/audit*.go", "!$test"]
          deny:
            - {pkg: github.com/tirada/tirada/pkg/render, desc: what checks the paper shares no code with what draws it}
            - {pkg: github.com/boombuler/barcode, desc: what checks the paper shares no code with what draws it}
        engines:
          files: ["**/pkg/engine/**", "!$test"]
          deny:
            - {pkg: os, desc: engines do no I/O}
            - {pkg: io/fs, desc: engines do no I/O}
            - {pkg: net, desc: engines do no I/O}
            - {pkg: syscall, desc: engines do no I/O}
            - {pkg: time$, desc: no clock may reach a result}
            - {pkg: crypto/rand, desc: engines draw from the seeded stream alone}
            - {pkg: log, desc: engines do not log}
            - {pkg: github.com/rs/zerolog, desc: engines do not log}
            - {pkg: github.com/tirada/tirada/pkg/render, desc: engines know nothing of PDF}
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - {pattern: '^(fmt\.Print(|f|ln)|print|println)$', msg: write to the command's own output}
        - {pattern: '^rand\.(N|Int.*|Uint.*|Float.*|Perm|Shuffle)$', pkg: ^math/rand/v2$, msg: the global generator is not repeatable}
    gocognit:
      min-complexity: 30
    govet:
      enable: [nilness, unusedwrite]
    nolintlint:
      require-explanation: true
      require-specific: true
    thelper:
      test: {begin: false}
      benchmark: {begin: false}
      tb: {begin: false, name: false}

  exclusions:
    rules:
      # A deferred Close is for what was only read. Writers check theirs.
      - {linters: [errcheck], source: '^\s*defer \S+\.Close\(\)'}
      # A test's helper may be more general than its callers.
      - {path: _test\.go$, linters: [unparam]}
      # Examples print.
      - {path: _test\.go$, linters: [forbidigo], text: 'fmt\.Print'}
      # The yardstick stays the plain program that it is.
      - {path: ^bench/baseline/, linters: [depguard, forbidigo]}
      # Jitter and test ports are meant to differ from run to run.
      - {path: ^internal/(backoff|testutil)/, linters: [forbidigo], text: global generator}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tirada/tirada]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
