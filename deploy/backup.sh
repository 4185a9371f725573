#!/bin/sh
# Copies Tirada's storage while orders run. docs/backup.md has the details.
#
# Files never change, so a copy is consistent if it holds everything that was written
# before each of its files. The passes therefore go against the order of writing.
set -eu

if [ $# -ne 2 ]; then
  echo "usage: $0 FROM TO, each a folder or rclone's REMOTE:bucket/prefix" >&2
  exit 2
fi
from=$1 to=$2

# copy copies what rclone's filter rules include. The first rule that matches wins.
copy() {
  printf '%s\n' "$@" '- **' | rclone copy --filter-from - -- "$from" "$to"
}

copy '+ /_{nights,states}/**'
copy '- /[_.]*/**' '+ /*/manifest.json'
copy '- /[_.]*/**' '- /*/manifest.json' '+ /*/**'
copy '+ /_receipts/**'
copy '- /_{nights,states,receipts,ended,probe-races}/**' '- *.snapshot' '+ /_*/**'
