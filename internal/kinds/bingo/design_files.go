package bingo

import (
	"bytes"
	"io/fs"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Each of these inputs has the name of its option.
const (
	logoInput    jobs.InputName = "logo"
	artworkInput jobs.InputName = "artwork"
	coverInput   jobs.InputName = "cover"
	backInput    jobs.InputName = "back"
	fontInput    jobs.InputName = "font"
)

// A designFile is a file that a design may name.
type designFile struct {
	input    jobs.InputName
	maxBytes int
	path     func(*LookOptions) string
	// parse puts what the file holds into a run.
	parse func(*sheets.Run, []byte) error
}

var designFiles = []designFile{
	{logoInput, render.MaxLogoBytes, func(l *LookOptions) string { return l.Logo },
		func(r *sheets.Run, file []byte) (err error) { r.Logo, err = render.ParseLogo(file); return err }},
	{artworkInput, render.MaxArtworkBytes, func(l *LookOptions) string { return l.Artwork },
		func(r *sheets.Run, file []byte) (err error) { r.Artwork, err = render.ParseArtwork(file); return err }},
	{coverInput, render.MaxArtworkBytes, func(l *LookOptions) string { return l.Cover },
		func(r *sheets.Run, file []byte) (err error) { r.Cover, err = render.ParseArtwork(file); return err }},
	{backInput, render.MaxArtworkBytes, func(l *LookOptions) string { return l.Back },
		func(r *sheets.Run, file []byte) (err error) { r.Back, err = render.ParseArtwork(file); return err }},
	{fontInput, render.MaxFontBytes, func(l *LookOptions) string { return l.Font },
		func(r *sheets.Run, file []byte) (err error) { r.Font, err = render.ParseFont(file); return err }},
}

// pathOf returns the file that an option names, or "" if it takes none.
func (l *LookOptions) pathOf(option problem.Option) string {
	for _, f := range designFiles {
		if problem.Option(f.input) == option {
			return f.path(l)
		}
	}
	return ""
}

// readDesignFiles returns the files that the design names, or nil if it names none.
func (o *Options) readDesignFiles(files fs.FS) (inputs jobs.Inputs, err error) {
	for _, f := range designFiles {
		path := f.path(&o.Look)
		if path == "" {
			continue
		}
		if inputs == nil {
			inputs = jobs.Inputs{}
		}
		if inputs[f.input], err = userfile.Read(files, path, f.maxBytes); err != nil {
			return nil, problem.In(problem.Option(f.input), err)
		}
	}
	return inputs, nil
}

// maxArtworkPerPDF leaves the rest of [jobs.MaxPayload] to a PDF's pages, logo and font.
const maxArtworkPerPDF = 160 << 20

// checkArtworkSize refuses artwork that would make every PDF too large for a worker
// to hand in. It blames the largest.
func checkArtworkSize(run *sheets.Run, inputs jobs.Inputs) error {
	var counted [][]byte
	var largest jobs.InputName
	total, most := 0, 0
	for _, side := range []struct {
		input   jobs.InputName
		artwork *render.Artwork
	}{{artworkInput, run.Artwork}, {coverInput, run.Cover}, {backInput, run.Back}} {
		// A PDF stores a file once, however many sides show it.
		file := inputs[side.input]
		if side.artwork == nil || slices.ContainsFunc(counted, func(other []byte) bool { return bytes.Equal(other, file) }) {
			continue
		}
		size := side.artwork.Size()
		if counted, total = append(counted, file), total+size; size > most {
			largest, most = side.input, size
		}
	}
	if total <= maxArtworkPerPDF {
		return nil
	}
	return problem.Invalid(problem.Option(largest), "it adds %d MiB to each PDF and all the artwork %d MiB, and the limit is %d MiB; export it with its pictures at 300 ppi and compressed as JPEG",
		ceilDiv(most, 1<<20), ceilDiv(total, 1<<20), maxArtworkPerPDF>>20)
}

// proofSuffix gives each change of the design a name of its own, so that a
// customer can ask for proof after proof.
func proofSuffix(draft jobs.Draft) string {
	// The logo goes in whole, so that a released proof keeps its name.
	design := slices.Concat(draft.Inputs[logoInput], draft.Parameters)
	for _, input := range slices.Sorted(maps.Keys(draft.Inputs)) {
		if input != logoInput {
			design = append(append(design, input...), jobs.DigestOf(draft.Inputs[input])...)
		}
	}
	return "-proof-" + string(jobs.DigestOf(design)[:6])
}
