package orders

import (
	"context"

	"github.com/tirada/tirada/pkg/jobs"
)

// Coverage says how much of what was made from an order's data is read back and
// compared with it.
type Coverage int

const (
	// DataOnly reads nothing back. It is for a quick audit.
	DataOnly Coverage = iota
	// SomePages reads a PDF's count of pages and a few of them, and other files whole.
	SomePages
	// AllPages reads everything.
	AllPages
)

// A PDFChecker is a [jobs.Plan] that can read its batches' PDFs back, with code
// that shares no logic with what drew them.
type PDFChecker interface {
	// CheckPDF returns an error that names the first page which does not show the
	// batch's items. It accepts the PDFs of every release.
	CheckPDF(ctx context.Context, batch jobs.Batch, pdf []byte, coverage Coverage) error
}

// A FinalChecker is a [jobs.Plan] that can read its final files back.
type FinalChecker interface {
	// CheckFinal returns an error unless a final file says what the batches do,
	// which are as Finish gets them. It accepts the files of every release.
	CheckFinal(ctx context.Context, batches []jobs.Batch, file string, data []byte, coverage Coverage) error
}

// A Supplementer is a [jobs.Plan] with final files that the collector makes itself.
// It is for a file that an order gains while it still runs on older workers, which
// do not know the file. An older collector leaves it out, so no shape lists it.
type Supplementer interface {
	// Supplement returns the files, if any, and lines to follow the summary. The
	// batches are as Finish gets them.
	Supplement(ctx context.Context, batches []jobs.Batch) (files map[string][]byte, summary string, err error)
}

// A Decoder is a [jobs.Plan] that can read its data files back, so that a
// registry can be rebuilt from them.
type Decoder interface {
	// Decode reverses Encode for a batch that comes without its items. It returns
	// an error if the file has been changed.
	Decode(batch jobs.Batch, file []byte) ([]jobs.Item, error)
}

// A Sizer is a [jobs.Plan] that holds much more or less memory than its inputs take,
// as when it decodes a picture. Roles count that against their budgets.
type Sizer interface {
	// MemoryBytes estimates what the plan keeps alive between calls, with any of its inputs.
	MemoryBytes() int
}
