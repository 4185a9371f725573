package bingo

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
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
	path     func(*LookOptions) *string
}

var designFiles = []designFile{
	{logoInput, render.MaxLogoBytes, func(l *LookOptions) *string { return &l.Logo }},
	{artworkInput, render.MaxArtworkBytes, func(l *LookOptions) *string { return &l.Artwork }},
	{coverInput, render.MaxArtworkBytes, func(l *LookOptions) *string { return &l.Cover }},
	{backInput, render.MaxArtworkBytes, func(l *LookOptions) *string { return &l.Back }},
	{fontInput, render.MaxFontBytes, func(l *LookOptions) *string { return &l.Font }},
}

// pathOf returns the file that an option names, or "" if it takes none.
func (l *LookOptions) pathOf(option problem.Option) string {
	for _, f := range designFiles {
		if problem.Option(f.input) == option {
			return *f.path(l)
		}
	}
	return ""
}

// readDesignFiles returns the files that the design names, or nil if it names none.
func (o *Options) readDesignFiles(files fs.FS) (inputs jobs.Inputs, err error) {
	for _, f := range designFiles {
		path := *f.path(&o.Look)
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
