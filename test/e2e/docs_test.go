package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// goStandIn takes the place of the go command. The programs are built already,
// and "go test" would run this test again.
const goStandIn = `#!/bin/sh
case "$1 $2" in
"run ./cmd/"*) program=${2#./cmd/}; shift 2; exec "$program" "$@" ;;
"install ./cmd/..." | "test "* | "vet "*) ;;
*) echo "the docs test cannot run \"go $*\"; show it in a console block" >&2; exit 1 ;;
esac
`

// notFound is a shell's exit status for a program that is not installed.
const notFound = 127

// TestDocs runs each page's sh blocks, in order and in one shell, as a reader
// would from the top of a fresh checkout.
func TestDocs(t *testing.T) {
	t.Parallel()
	checkout := os.DirFS(rig.Root(t))
	pages, err := fs.Glob(checkout, "docs/*.md")
	must(t, err)
	readme, err := fs.Glob(checkout, "README.md")
	must(t, err)
	path := pathForDocs(t)
	for _, page := range slices.Concat(readme, pages) {
		text, err := fs.ReadFile(checkout, page)
		must(t, err)
		script := scriptOf(string(text))
		if strings.TrimSpace(script) == "" {
			continue
		}
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			shell := startScript(t, page, script, path)
			switch status := shell.Wait(5 * time.Minute); status {
			case 0:
			case notFound:
				testutil.Missing(t, "a program is not installed:\n"+shell.Stderr())
			default:
				t.Errorf("a command exited with %d", status)
			}
		})
	}
}

func TestDocsTestNamesTheLineThatFails(t *testing.T) {
	t.Parallel()
	const page = "# Title\n```console\nexit 9\n```\n```sh\ngo test ./...\nname=kept\n```\n1. A step:\n   ```sh\n   echo $name\n   false | cat\n   echo on\n   ```\n"
	shell := startScript(t, "page.md", scriptOf(page), pathForDocs(t))
	if status := shell.Wait(time.Minute); status != 1 || shell.Stdout() != "kept\n" || !strings.HasPrefix(shell.Stderr(), "page.md:12:") {
		t.Errorf("got status %d, stdout %q and stderr %q", status, shell.Stdout(), shell.Stderr())
	}
}

// scriptOf blanks all but a page's sh blocks, so the shell counts the page's lines.
func scriptOf(page string) string {
	var script strings.Builder
	inBlock, indent := false, ""
	for line := range strings.Lines(page) {
		switch fence := strings.TrimSpace(line); {
		case fence == "```sh":
			inBlock = true
			indent, _, _ = strings.Cut(line, fence)
		case fence == "```":
			inBlock = false
		case inBlock:
			script.WriteString(strings.TrimRight(strings.TrimPrefix(line, indent), "\r\n"))
		}
		script.WriteByte('\n')
	}
	return script.String()
}

func pathForDocs(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "go"), []byte(goStandIn), 0o755))
	return dir + string(filepath.ListSeparator) + pathWithCommands(t)
}

// startScript works in a copy of the folders that docs refer to.
func startScript(t *testing.T, page, script, path string) *rig.Process {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range []string{"deploy", "docs", "examples"} {
		if source := filepath.Join(rig.Root(t), folder); exists(source) {
			must(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(source)))
		}
	}
	// On the page's first line, to keep the count.
	const strict = `set -Eeuo pipefail; trap 'echo "$PAGE:$LINENO: $BASH_COMMAND" >&2' ERR; `
	file := filepath.Join(t.TempDir(), filepath.Base(page))
	must(t, os.WriteFile(file, []byte(strict+script), 0o600))
	return rig.Start(t, rig.Cmd{Path: testutil.Program(t, "bash"), Args: []string{file}, Env: []string{"PATH=" + path, "PAGE=" + page}, Dir: dir})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
