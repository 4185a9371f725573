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
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A Choice names a level to play, by the options of the sweep that has it.
type Choice struct {
	// Level is nil for the first.
	Level   *int
	Options LevelOptions
	Seed    engine.Seed
}

// Find reads or deals the chosen level. Any error is the user's to mend.
func (choice Choice) Find(files fs.FS) (mahjong.Level, problem.Warnings, error) {
	var wanted options.Ranges
	if number := choice.Level; number != nil {
		if *number < 0 || *number > pack.MaxNumber || *number == 0 && len(choice.Options.Pack) == 0 {
			return mahjong.Level{}, nil, problem.Invalid("level", "%d is out of range; use 1 to %d", *number, pack.MaxNumber)
		}
		wanted = options.RangesOf([]int{*number})
	}
	d := drafter{files: files, parameters: parameters{Range: wanted}}
	if err := d.read(choice.Options); err != nil {
		return mahjong.Level{}, d.warnings, err
	}
	first := d.swept[0].First
	d.Range = options.RangesOf([]int{first})
	levels, err := newSource(d.parameters, cmp.Or(choice.Seed, defaultSeed), d.inputs)
	if err != nil {
		return mahjong.Level{}, d.warnings, err
	}
	c, err := levels.level(first)
	if err != nil {
		return mahjong.Level{}, d.warnings, err
	}
	if c.Board != nil {
		// A wrong stored solution is a good reason to play a board by hand.
		c.fault = c.Rules.ValidateBoard(c.Board)
	}
	if c.fault != nil {
		err = fmt.Errorf("level %d is invalid: %s", first, c.lineOf(gate.Refuse(c.Level, c.fault)).Reason)
	}
	return c.Level, d.warnings, err
}

// Shuffler returns the random stream from which a game of the level shuffles.
func (choice Choice) Shuffler(level mahjong.Level) *rand.Rand {
	return cmp.Or(choice.Seed, defaultSeed).Rand("mahjong shuffle", level.Number)
}
