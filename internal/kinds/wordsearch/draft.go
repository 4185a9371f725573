package wordsearch

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// Draft implements [options.Set].
func (o *Options) Draft(ctx context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	reader, err := o.Reading.reader(files)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	draft, err := o.draft(ctx, reader)
	return draft, *reader.Warnings, err
}

func (o *Options) draft(ctx context.Context, reader wordlist.Reader) (jobs.Draft, error) {
	f := fitter{warnings: reader.Warnings}
	p, err := o.parameters(reader.Language, &f.spec)
	if err != nil {
		return jobs.Draft{}, err
	}
	lists, err := readLists(reader, o.Lists)
	if err != nil {
		return jobs.Draft{}, problem.About("list", err)
	}
	if err := p.checkCounts(len(lists)); err != nil {
		return jobs.Draft{}, err
	}
	if f.spec.Blocked, err = readBlocklists(reader, o.Blocklist); err != nil {
		return jobs.Draft{}, problem.In("blocklist", err)
	}
	p.OwnScript = slices.ContainsFunc(lists, func(l list) bool { return needsOwnScript(p.Language, l.words) })
	f.spec.OwnScript = p.OwnScript
	fontFile, font, err := o.Book.readFont(reader.Files, reader.Warnings)
	if err != nil {
		return jobs.Draft{}, err
	}
	if p.Book != nil {
		f.design = new(p.design(font, time.Time{}))
		if err := f.design.Validate(); err != nil {
			return jobs.Draft{}, err
		}
	}
	for _, list := range lists {
		size, err := f.fit(ctx, list)
		if err != nil {
			return jobs.Draft{}, problem.About("list", err)
		}
		p.Lists = append(p.Lists, listParameters{Title: list.title, Size: size, Words: len(list.words), Clues: countClues(list.words)})
	}

	draft, err := options.NewDraft(p)
	if err != nil {
		return jobs.Draft{}, err
	}
	draft.Engine = max(draft.Engine, p.fontEngine(font))
	draft.Inputs, err = encodeInputs(lists, f.spec.Blocked, fontFile)
	return draft, err
}

const usualDirections = "hard"

// parameters reads the options, and fills in the part of a spec that they settle.
func (o *Options) parameters(language wordsearch.Language, spec *wordsearch.Spec) (p parameters, err error) {
	spec.Language = language
	named := o.Directions
	if len(named) == 0 {
		named = []string{usualDirections}
	}
	for _, text := range named {
		directions, err := wordsearch.ParseDirections(text)
		if err != nil {
			return p, problem.In("directions", err)
		}
		spec.Directions = append(spec.Directions, directions...)
	}
	slices.Sort(spec.Directions)
	spec.Directions = slices.Compact(spec.Directions)
	if o.Size != "" {
		if spec.Size, err = wordsearch.ParseSize(o.Size); err != nil {
			return p, problem.In("size", err)
		}
	}
	p = parameters{Count: o.Count, Batch: o.Batch, Language: language, Directions: spec.Directions}
	switch b := o.Book; {
	case !o.DataOnly:
		p.Book = &bookParameters{
			Title: strings.Join(strings.Fields(b.Title), " "), Paper: b.Paper, Gutter: b.Gutter, LargePrint: b.LargePrint,
			AnswersPerPage: b.AnswersPerPage, Bleed: b.Bleed, CropMarks: b.CropMarks, Condition: b.OutputCondition,
		}
	case b.Title != "" || b.Font != "" || b.LargePrint || b.CropMarks || b.Bleed != 0:
		return p, problem.Invalid("data-only", "{data-only} makes no book; leave it out, or leave out the book's options")
	}
	return p, nil
}

func (b *BookOptions) readFont(files fs.FS, warnings *problem.Warnings) ([]byte, *render.Font, error) {
	if b.Font == "" {
		return nil, nil, nil
	}
	file, err := userfile.Read(files, b.Font, render.MaxFontBytes)
	if err != nil {
		return nil, nil, problem.In("font", err)
	}
	font, err := render.ParseFont(file)
	if err != nil {
		return nil, nil, problem.In("font", err)
	}
	for _, cause := range font.Warnings() {
		warnings.Add("font", "", "%w", cause)
	}
	return file, font, nil
}
