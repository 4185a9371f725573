package pdfimport

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

const (
	maxObjects = 200_000
	maxValues  = 2_000_000
	// maxObjectBytes does not count the data of a stream.
	maxObjectBytes = 8 << 20
	// maxDepth bounds arrays, dictionaries and references that lie inside each other.
	maxDepth = 200
	// readTimeout is a last resort. pdfcpu's own limits end any file that is known
	// to be slow within seconds.
	readTimeout = 2 * time.Minute
)

// headerWithin is how far from the start of a file readers look for its header,
// and from its end for its last line.
const headerWithin = 1024

// IsPDF reports whether data starts as a PDF does.
func IsPDF(data []byte) bool {
	return bytes.Contains(data[:min(len(data), headerWithin)], []byte("%PDF-"))
}

var errEncrypted = errors.New("the PDF is encrypted; export it again with no password or security settings")

func damaged(format string, args ...any) error {
	// The cause may quote the file.
	cause := fmt.Sprintf("%+.120q", fmt.Sprintf(format, args...))
	return fmt.Errorf("the PDF is damaged (%s); export it again from the program that made it", cause[1:len(cause)-1])
}

func tooComplex(what string) error {
	return fmt.Errorf("the PDF %s; simplify the design, or export it as a picture at 300 ppi", what)
}

// A file is a parsed PDF. Its methods return a zero value for an object of
// another type, and keep the first error.
type file struct {
	table   *model.XRefTable
	catalog types.Dict
	err     error
	// These count what has been inflated.
	contentBytes, streamBytes int64
}

func open(data []byte) (*file, error) {
	// pdfcpu would piece together what is left, and say nothing.
	if end := bytes.TrimRight(data, "\x00"); !bytes.Contains(end[max(0, len(end)-headerWithin):], []byte("%%EOF")) {
		return nil, damaged("its end is missing")
	}
	config := model.NewStatelessConfiguration() // the default one reads and writes a folder of settings
	config.Cmd = model.MERGECREATE              // which refuses any encrypted file, even one with no password
	config.Limits.MaxObjectCount, config.Limits.MaxXRefEntries, config.Limits.MaxObjectStreamCount = maxObjects, maxObjects, maxObjects
	config.Limits.MaxDecodeBytes, config.Limits.MaxObjectBytes = maxContentBytes, maxObjectBytes
	ctx, cancel := context.WithTimeout(context.Background(), readTimeout)
	defer cancel()
	parsed, err := pdfcpu.Read(ctx, bytes.NewReader(data), config)
	switch {
	case errors.Is(err, pdfcpu.ErrEncrypted):
		return nil, errEncrypted
	case err != nil:
		return nil, damaged("%v", err)
	case parsed.Root == nil:
		return nil, damaged("it has no catalogue")
	}
	f := &file{table: parsed.XRefTable}
	f.catalog = f.dict(*parsed.Root)
	return f, nil
}

func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// version returns the version that the file declares, up to 1.7. PDF 2.0 adds
// nothing to a page that an earlier reader may not ignore.
func (f *file) version() pdf.Version { return pdf.Version(min(f.table.Version(), model.V17)) }

// resolve returns what o refers to, or o if it is not a reference. PDF lets a
// missing object stand for null, but here it would be a part of the design.
func (f *file) resolve(o types.Object) types.Object {
	ref, ok := o.(types.IndirectRef)
	if !ok {
		return o
	}
	target, err := f.table.Dereference(ref)
	if _, again := target.(types.IndirectRef); err != nil || target == nil || again {
		f.fail(damaged("object %d is missing", ref.ObjectNumber))
		return nil
	}
	return target
}

// dict returns a dictionary, or that of a stream.
func (f *file) dict(o types.Object) types.Dict {
	switch o := f.resolve(o).(type) {
	case types.Dict:
		return o
	case types.StreamDict:
		return o.Dict
	}
	return nil
}

func (f *file) array(o types.Object) types.Array {
	a, _ := f.resolve(o).(types.Array)
	return a
}

// list returns an array, or any other object as an array of one.
func (f *file) list(o types.Object) types.Array {
	if a, ok := f.resolve(o).(types.Array); ok || o == nil {
		return a
	}
	return types.Array{o}
}

func (f *file) name(o types.Object) string {
	n, _ := f.resolve(o).(types.Name)
	return string(n)
}

func (f *file) number(o types.Object, otherwise float64) float64 {
	switch n := f.resolve(o).(type) {
	case types.Integer:
		return float64(n)
	case types.Float:
		return float64(n)
	}
	return otherwise
}

// numbers returns the first count elements of an array, or nil unless they are numbers.
func (f *file) numbers(o types.Object, count int) []float64 {
	array := f.array(o)
	if len(array) < count {
		return nil
	}
	numbers := make([]float64, count)
	for i := range numbers {
		switch f.resolve(array[i]).(type) {
		case types.Integer, types.Float:
			numbers[i] = f.number(array[i], 0)
		default:
			return nil
		}
	}
	return numbers
}
