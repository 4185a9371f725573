package pdf

import (
	"fmt"
	"strconv"
)

// A Ref is the number of an object, counted from 1.
type Ref int

// String returns a reference to the object, such as "7 0 R".
func (r Ref) String() string { return string(r.append(nil)) }

func (r Ref) append(b []byte) []byte { return append(strconv.AppendInt(b, int64(r), 10), " 0 R"...) }

// A Writer builds a file from numbered objects, which may come in any order.
type Writer struct {
	file    []byte
	offsets []int // by Ref; there is no object 0
}

func newWriter(version Version, capacity int) *Writer {
	// The comment's high bytes tell programs that copy the file that it is binary.
	const header = "%%PDF-1.%d\n%%\xE2\xE3\xCF\xD3\n"
	return &Writer{file: fmt.Appendf(make([]byte, 0, capacity), header, version), offsets: []int{0}}
}

// reserve returns the first of count new numbers. Each must then be written once.
func (w *Writer) reserve(count int) Ref {
	first := Ref(len(w.offsets))
	w.offsets = append(w.offsets, make([]int, count)...)
	return first
}

// Object writes an object that is not a stream.
func (w *Writer) Object(ref Ref, body []byte) {
	w.begin(ref)
	w.file = append(append(w.file, body...), "\nendobj\n"...)
}

// Stream writes a stream. It adds the filter and the length to the given entries
// of its dictionary.
func (w *Writer) Stream(ref Ref, entries string, data Deflated) {
	w.encodedStream(ref, entries, "/Filter/FlateDecode", data)
}

func (w *Writer) encodedStream(ref Ref, entries, filter string, data []byte) {
	w.begin(ref)
	b := append(append(append(w.file, "<<"...), entries...), filter...)
	b = append(strconv.AppendInt(append(b, "/Length "...), int64(len(data)), 10), ">>\nstream\n"...)
	w.file = append(append(b, data...), "\nendstream\nendobj\n"...)
}

func (w *Writer) begin(ref Ref) {
	w.offsets[ref] = len(w.file)
	w.file = append(strconv.AppendInt(w.file, int64(ref), 10), " 0 obj\n"...)
}

// finish adds the cross-reference table and the trailer, and returns the file.
func (w *Writer) finish(catalog, info Ref, id []byte) []byte {
	xrefOffset := len(w.file)
	b := fmt.Appendf(w.file, "xref\n0 %d\n0000000000 65535 f \n", len(w.offsets))
	for _, offset := range w.offsets[1:] {
		b = appendXrefEntry(b, offset)
	}
	return fmt.Appendf(b, "trailer\n<</Size %d/Root %v/Info %v/ID[<%X><%X>]>>\nstartxref\n%d\n%%%%EOF\n",
		len(w.offsets), catalog, info, id, id, xrefOffset)
}

// appendXrefEntry pads the offset to ten digits without fmt, since it runs twice
// for every page.
func appendXrefEntry(b []byte, offset int) []byte {
	b = append(b, "0000000000"...)
	for i := len(b) - 1; offset > 0; i, offset = i-1, offset/10 {
		b[i] += byte(offset % 10)
	}
	return append(b, " 00000 n \n"...)
}
