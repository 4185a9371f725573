package wordsearch

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"time"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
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
	p, err := o.parameters(reader.Language)
	if err != nil {
		return jobs.Draft{}, err
	}
	lists, err := readLists(reader, o.Lists, p.mostWords())
	if err != nil {
		return jobs.Draft{}, problem.About("list", err)
	}
	if err := cmp.Or(p.checkCounts(len(lists)), o.describeLists(&p, lists, reader.Warnings)); err != nil {
		return jobs.Draft{}, err
	}
	f, err := o.fitter(&p, reader)
	if err != nil {
		return jobs.Draft{}, err
	}
	fontFile, font, err := o.Book.readFont(reader.Files, reader.Warnings)
	if err != nil {
		return jobs.Draft{}, err
	}
	if p.Book != nil {
		f.design = p.design(font, time.Time{})
		if err := f.design.Validate(); err != nil && p.Book.KDP != nil {
			return jobs.Draft{}, problem.In("kdp", err)
		} else if err != nil {
			return jobs.Draft{}, err
		}
		if err := p.checkMessageGlyphs(font); err != nil {
			return jobs.Draft{}, err
		}
	}
	if err := f.fitAll(ctx, lists); err != nil {
		return jobs.Draft{}, err
	}

	draft, err := options.NewDraft(p)
	if err != nil {
		return jobs.Draft{}, err
	}
	draft.Engine = max(draft.Engine, p.fontEngine(font))
	draft.Inputs, err = encodeInputs(lists, f.common, fontFile)
	return draft, err
}

// describeLists gives the parameters what follows from the lists, but for their sizes.
func (o *Options) describeLists(p *parameters, lists []list, warnings *problem.Warnings) error {
	messages, err := o.messages(p.Language, len(lists))
	if err != nil {
		return problem.In("message", err)
	}
	for i, l := range lists {
		described := listParameters{Title: l.title, Words: len(l.words), Clues: countClues(l.words), Message: messages[i]}
		p.Lists = append(p.Lists, described)
		if err := l.checkClues(p.Book != nil && p.Book.Clues); err != nil {
			return problem.About("list", err)
		}
		switch each := p.wordsEach(described); {
		case each < p.WordsPerPuzzle:
			warnings.Add("", string(l.place), "the list %q has only %d words, so each of its puzzles has them all", l.title, each)
		case each*p.Count < len(l.words):
			warnings.Add("", string(l.place), "only %d of the %d words of the list %q are used; {count} %d would use them all",
				each*p.Count, len(l.words), l.title, (len(l.words)+each-1)/each)
		}
	}
	p.OwnScript = p.Even || p.WordsPerPuzzle > 0 || p.Shape != "" || len(nonEmpty(messages)) > 0 ||
		slices.ContainsFunc(lists, func(l list) bool { return needsOwnScript(p.Language, l.words) })
	if p.Book == nil {
		return nil
	}
	if !p.Book.Steady && p.needsSteadyLook() {
		return problem.Invalid("classic-look", "it has no shapes, messages, clues, small letters, drawn words, worksheets, paperbacks or SVG files; leave it out")
	}
	p.completePaperback(warnings)
	return nil
}

// checkMessageGlyphs comes before the lists are tried, or one of them would get the blame.
func (p parameters) checkMessageGlyphs(font *render.Font) error {
	for _, list := range p.Lists {
		if err := cmp.Or(font, render.Regular().WithFallback()).Check(list.Message); err != nil {
			return problem.Invalid("message", "%w; for letters that a font lacks, name another with {font}; {data-only} needs none", err)
		}
	}
	return nil
}

// completePaperback gives a paperback a title, and warns of what KDP will ask for.
func (p parameters) completePaperback(warnings *problem.Warnings) {
	b := p.Book
	if b.KDP != nil && b.Title == "" {
		if b.Title = usualTitle; len(p.Lists) == 1 {
			b.Title = cmp.Or(singleSpaced(p.Lists[0].Title), usualTitle)
		}
		warnings.Add("title", "", "the book is titled %q; KDP wants the title that you enter there, so give it with {title}", b.Title)
	}
	if b.KDP != nil && b.KDP.Author == "" {
		warnings.Add("author", "", "the book names no author; KDP wants the one that you enter there, so give it with {author}")
	}
}

func (l list) checkClues(arePrinted bool) error {
	for _, word := range l.words {
		if arePrinted && word.Clue == "" {
			return l.places[word.Letters].Errorf("%q has no clue to print; write one after it and a colon, or name a column with {clues}", word.Text)
		}
	}
	return nil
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
