package wordsearch

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/book"
)

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	if p.Book == nil {
		return jobs.Outcome{Summary: p.summary(nil)}, nil
	}
	chapters := p.emptyChapters()
	for _, batch := range batches {
		list, puzzles, err := p.puzzlesOf(batch)
		if err != nil {
			return jobs.Outcome{}, err
		}
		for _, puzzle := range puzzles {
			p.show(puzzle)
		}
		chapters[list].Puzzles = append(chapters[list].Puzzles, puzzles...)
	}
	files := p.textFiles(chapters)
	if err := p.print(ctx, chapters, files); err != nil {
		if ctx.Err() == nil {
			err = jobs.Final(err)
		}
		return jobs.Outcome{}, err
	}
	return jobs.Outcome{Files: files, Summary: p.summary(chapters)}, nil
}

// print adds the PDFs and the drawings to files.
func (p *plan) print(ctx context.Context, chapters []book.Chapter, files map[string][]byte) (err error) {
	files[bookFile], err = book.Render(ctx, p.design, chapters)
	if err == nil && p.Book.Worksheet {
		files[keyFile], err = book.Key(ctx, p.design, chapters)
	}
	if err == nil && p.Book.KDP != nil {
		files[coverFile], err = book.Cover(p.design, chapters)
	}
	if err != nil || !p.Book.SVG {
		return err
	}
	puzzles, answers, err := book.Drawings(ctx, p.design, chapters)
	for i := range puzzles {
		files[fmt.Sprintf(puzzleDrawing, i+1)], files[fmt.Sprintf(answerDrawing, i+1)] = puzzles[i], answers[i]
	}
	return err
}
