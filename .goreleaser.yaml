# The archives that docs/install.md describes. One commit and one version of Go
# always give the same bytes: no time, path or owner of the build gets into them.
version: 2
project_name: tirada

before:
  hooks:
    - deploy/licenses.sh bin/THIRD-PARTY-LICENSES

builds:
  - &program
    id: producer
    binary: producer
    main: ./cmd/producer
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=false]
    ldflags: ["-s -w -X github.com/tirada/tirada/internal/cli.stamp=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - {<<: *program, id: puzzle, binary: puzzle, main: ./cmd/puzzle}
  - {<<: *program, id: console, binary: console, main: ./cmd/console}
  - {<<: *program, id: worker, binary: worker, main: ./cmd/worker}
  - {<<: *program, id: collector, binary: collector, main: ./cmd/collector}

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    builds_info: &runnable {owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}"}
    files:
      - src: README.md
        info: &readable {owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}"}
      - {src: LICENSE, info: *readable}
      - {src: FONT-LICENSES, info: *readable}
      - {src: bin/THIRD-PARTY-LICENSES, strip_parent: true, info: *readable}
      - {src: docs, info: *readable}
      - {src: examples, info: *readable}
      # What the manual gives an operator. Compose and the image need the source.
      - {src: deploy/backup.sh, info: *runnable}
      - {src: deploy/*.json, info: *readable}
      - {src: deploy/k8s, info: *readable}
      - {src: deploy/prometheus, info: *readable}

checksum:
  name_template: SHA256SUMS

# GoReleaser only builds. Nothing is published.
changelog:
  disable: true
release:
  disable: true
