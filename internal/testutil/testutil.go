// Package testutil gives tests what they need from outside the module: other
// programs, the optional corpus, and the choice between quick and full-size
// runs. Nearly every test imports it, so it uses the standard library alone.
package testutil

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// installHints says where each program that the tests use comes from.
var installHints = map[string]string{
	"buildah":        "apt-get install buildah",
	"chromium":       "apt-get install chromium",
	"docker-compose": "micromamba install -c conda-forge docker-compose",
	"etcd":           "micromamba install -c conda-forge etcd",
	"goreleaser":     "micromamba install -c conda-forge goreleaser",
	"gs":             "apt-get install ghostscript",
	"kube-apiserver": "micromamba install -c conda-forge kubernetes-server",
	"kubectl":        "micromamba install -c conda-forge kubernetes-client",
	"minio":          "micromamba install -c conda-forge minio-server",
	"pdffonts":       "apt-get install poppler-utils",
	"pdfimages":      "apt-get install poppler-utils",
	"pdfinfo":        "apt-get install poppler-utils",
	"pdftocairo":     "apt-get install poppler-utils",
	"pdftoppm":       "apt-get install poppler-utils",
	"pdftotext":      "apt-get install poppler-utils",
	"qpdf":           "apt-get install qpdf",
	"rsvg-convert":   "apt-get install librsvg2-bin",
	"versitygw":      "go install github.com/versity/versitygw/cmd/versitygw@v1.8.0",
	"zbarimg":        "apt-get install zbar-tools",
}

// Program returns the path of the named program. When it is not installed the
// test is skipped, or fails in CI, where a skip would hide a gap.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, installAdvice(name))
	}
	return path
}

// Missing ends a test that lacks something it needs: with a skip, or with a
// failure when the environment variable CI is set.
func Missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s (tests do not skip in CI)", reason)
	}
	t.Skip(reason)
}

func installAdvice(name string) string {
	if hint, ok := installHints[name]; ok {
		return fmt.Sprintf("%s is not on PATH; install it with: %s", name, hint)
	}
	return name + " is not on PATH; install it to run this test"
}

// Corpus returns the folder of third-party test data named by TIRADA_CORPUS.
// That data is no part of the project, so without it the test is skipped, in
// CI too.
func Corpus(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("TIRADA_CORPUS")
	if dir == "" {
		t.Skip("set TIRADA_CORPUS to the folder of third-party test data to run this test")
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		t.Fatalf("TIRADA_CORPUS=%s is not a folder", dir)
	}
	return dir
}

// Long reports whether TIRADA_LONG=1 asks for full-size runs.
func Long() bool {
	return os.Getenv("TIRADA_LONG") == "1"
}

// Sized returns the full value in a [Long] run, and otherwise the short one.
func Sized[T any](short, full T) T {
	if Long() {
		return full
	}
	return short
}
