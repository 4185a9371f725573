#!/usr/bin/env bash
# licenses.sh FILE writes the licences and notices of all the code that is linked into
# the programs, on any system. It fails if a module has no licence.
set -euo pipefail
export LC_ALL=C CGO_ENABLED=0
mkdir -p "$(dirname "${1:?name the file to write}")"
exec >"$1"
cd "$(dirname "$0")/.."

# packages prints a line for each package of another module, with tabs between the
# module's name, its folder and the package's folder.
packages() {
  local format=$'{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}'
  for system in {linux,darwin,windows}/{amd64,arm64}; do
    GOOS=${system%/*} GOARCH=${system#*/} go list -deps -f "$format" ./cmd/... || return
  done
}

# notices prints the paths of those in a folder.
notices() {
  find "$1" -maxdepth 1 -type f ! -name '*.go' \
    \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \)
}

# files prints a line for each notice, with tabs between its title and its path. A
# package may hold code under another licence than its module's.
files() {
  printf 'Go: %s\t%s\n' LICENSE "$(go env GOROOT)/LICENSE" PATENTS "$(go env GOROOT)/PATENTS"
  packages | sort -u | while IFS=$'\t' read -r module top folder; do
    if [[ -z $(notices "$top") ]]; then
      echo "$module has no licence in $top" >&2
      return 1
    fi
    while [[ $folder == "$top"* ]]; do
      notices "$folder" | while read -r file; do
        printf '%s: %s\t%s\n' "$module" "${file#"$top"/}" "$file"
      done
      folder=${folder%/*}
    done
  done
}

echo "Tirada's programs hold the code named below. Include this file with any copy of the programs."
files | sort -u | while IFS=$'\t' read -r title file; do
  printf '\n\n%s\n%s\n\n' "$title" "${title//?/=}"
  cat "$file"
done
