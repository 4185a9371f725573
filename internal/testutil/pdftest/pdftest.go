// Package pdftest lets tests read a PDF back with programs that share no code
// with its writer: qpdf, Poppler, Ghostscript and zbar.
//
//	pdf := pdftest.Open(t, file)
//	pdf.Preflight()
//	words, picture := pdf.Words(1), pdf.Raster(1, 150)
//
// Pages count from 1. Positions are in points from the top left corner of the
// whole sheet, which is the corner of the trim unless there is a bleed or crop
// marks. A method ends the test if its program fails or complains, and skips it
// as [testutil.Program] does if the program is missing.
package pdftest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
)

// A PDF is a file under test.
type PDF struct {
	t       testing.TB
	path    string
	objects *objectTable // read when first needed
}

// Open returns the PDF with this content.
func Open(t testing.TB, content []byte) *PDF {
	t.Helper()
	return OpenFile(t, tempFile(t, "test.pdf", content))
}

// OpenFile returns the PDF at a path.
func OpenFile(t testing.TB, path string) *PDF {
	t.Helper()
	path, err := filepath.Abs(path)
	must(t, err)
	return &PDF{t: t, path: path}
}

// A Box is an upright rectangle, in points, with y running down.
type Box struct{ Left, Top, Right, Bottom float64 }

// Width returns the distance between the left and right edges.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height returns the distance between the top and bottom edges.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Centre returns the middle of b.
func (b Box) Centre() (x, y float64) { return (b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2 }

// Contains reports whether no part of inner lies outside b.
func (b Box) Contains(inner Box) bool {
	return b.Left <= inner.Left && b.Top <= inner.Top && inner.Right <= b.Right && inner.Bottom <= b.Bottom
}

// output returns what a program prints, and ends the test if it fails.
func (p *PDF) output(program string, args ...string) []byte {
	p.t.Helper()
	stdout, err := p.run(program, args...)
	must(p.t, err)
	return stdout
}

// run counts a warning as a failure, because these programs mend a damaged file
// and carry on where a press might not.
func (p *PDF) run(program string, args ...string) ([]byte, error) {
	p.t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(p.t.Context(), testutil.Program(p.t, program), args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err == nil && stderr.Len() > 0 {
		err = errors.New("it gave a warning")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", program, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout, nil
}

// onPage puts Poppler's arguments for one page before the others.
func onPage(page int, args ...string) []string {
	return append([]string{"-f", strconv.Itoa(page), "-l", strconv.Itoa(page)}, args...)
}

func tempFile(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o600))
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
