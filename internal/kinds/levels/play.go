package levels

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Choice names a level to play, by the options of the sweep that has it.
type Choice struct {
	// Level is nil for the first.
	Level   *int
	Pack    []string
	Layouts []string
	Seed    engine.Seed
}

// Find reads or deals the chosen level. Any error is the user's to mend.
func (c Choice) Find(files fs.FS) (mahjong.Level, problem.Warnings, error) {
	number := *cmp.Or(c.Level, new(1))
	if number < 0 || number > pack.MaxNumber || number == 0 && len(c.Pack) == 0 {
		return mahjong.Level{}, nil, problem.Invalid("level", "%d is out of range; use 1 to %d", number, pack.MaxNumber)
	}
	wanted := &options.Range{First: number, Last: number}
	if len(c.Pack) > 0 && c.Level == nil {
		wanted = nil
	}
	brought, err := readBoards(files, c.Pack, c.Layouts)
	if err != nil {
		return mahjong.Level{}, brought.warnings, err
	}
	levels, err := newSource(parameters{Range: wanted}, cmp.Or(c.Seed, defaultSeed), brought.inputs)
	if err != nil {
		return mahjong.Level{}, brought.warnings, err
	}
	level, fault := levels.level(0)
	if level.Board != nil {
		// A wrong stored solution is a good reason to play a board by hand.
		fault = level.Board.Validate()
	}
	if fault != nil {
		fault = fmt.Errorf("level %d is invalid: %w", level.Number, fault)
	}
	return level, brought.warnings, fault
}

// Shuffler returns the random stream from which a game of the level shuffles.
func (c Choice) Shuffler(level mahjong.Level) *rand.Rand {
	return cmp.Or(c.Seed, defaultSeed).Rand("mahjong shuffle", level.Number)
}
