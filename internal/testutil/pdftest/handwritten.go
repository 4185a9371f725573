package pdftest

import "fmt"

// Stream returns the syntax of a stream with some entries, for [Assemble].
func Stream(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

// Assemble returns a PDF 1.3 file of objects, numbered from 1. The first is the catalogue.
func Assemble(objects ...string) []byte {
	file, xref := []byte("%PDF-1.3\n"), []byte("0000000000 65535 f \n")
	for i, object := range objects {
		xref = fmt.Appendf(xref, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, xref, len(file))
}
