package levels

import (
	"bytes"
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// A SweptLevel is a level of a complete sweep, with its board.
type SweptLevel struct {
	Row
	Previous    *int          `json:"previous,omitempty" doc:"The level before it in the sweep."`
	Next        *int          `json:"next,omitempty"`
	Rules       mahjong.Rules `json:"rules"`
	Playable    bool          `json:"playable" doc:"Its board is valid, even if its stored solution is not."`
	SymbolNames []string      `json:"symbol_names,omitempty" doc:"The pack's own symbol for each number, with strings in quotes."`

	// Stored has the board.
	Stored mahjong.Level `json:"-"`
}

// ReadLevel reads a level from its batch, which is far smaller than the pack.
func (r *Results) ReadLevel(ctx context.Context, number int) (*SweptLevel, error) {
	i, swept := r.index(number)
	if !swept {
		return nil, problem.NotFound(problem.Errorf("sweep %s has no level %d", r.Order, number))
	}
	var line pack.Line
	err := r.order.Check(ctx, jobs.BatchFile(i/r.parameters.Batch+1, dataExtension), func(file []byte) (err error) {
		texts, place := bytes.Split(file, []byte("\n")), i%r.parameters.Batch
		if line, err = pack.ParseLine(texts[min(place, len(texts)-1)]); err == nil && line.Number != number {
			err = fmt.Errorf("level %d is in its place", line.Number)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	level := &SweptLevel{
		Row: r.Rows[i], Rules: line.Rules.WithDefaults(), Playable: line.Rules.ValidateBoard(line.Board) == nil,
		SymbolNames: line.SymbolNames(), Stored: line.Level,
	}
	// These are copies, so that a level which is kept does not keep every row.
	if i > 0 {
		level.Previous = new(r.Rows[i-1].Level)
	}
	if i+1 < len(r.Rows) {
		level.Next = new(r.Rows[i+1].Level)
	}
	return level, nil
}

// Play answers a turn. Its shuffles owe nothing to the sweep's seed.
func (l *SweptLevel) Play(ctx context.Context, turn play.Turn) (play.Position, error) {
	session, err := play.New(l.Stored, Choice{}.Shuffler(l.Stored))
	if err != nil {
		return play.Position{}, l.unplayable()
	}
	return session.Take(ctx, turn)
}

// Solve returns a way to clear the level. If none is stored, it searches.
func (l *SweptLevel) Solve(ctx context.Context) (play.Solution, error) {
	if !l.Playable {
		return play.Solution{}, l.unplayable()
	}
	return play.Solve(ctx, l.Stored)
}

func (l *SweptLevel) unplayable() error {
	return problem.BadInput(problem.Errorf("level %d is invalid: %s", l.Level, l.Reason))
}
