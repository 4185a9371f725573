package levels

import (
	"cmp"
	"io/fs"
	"math/rand/v2"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A Choice names a level to play, by the options of the sweep that has it.
type Choice struct {
	// Level is nil for the first.
	Level   *int
	Options LevelOptions
	Seed    engine.Seed
}

// Find reads or deals the chosen level. Any error is the user's to mend.
func (c Choice) Find(files fs.FS) (mahjong.Level, problem.Warnings, error) {
	return c.Options.Find(files, c.Seed, c.Level)
}

// Shuffler returns the random stream from which a game of the level shuffles.
func (c Choice) Shuffler(level mahjong.Level) *rand.Rand {
	return cmp.Or(c.Seed, defaultSeed).Rand("mahjong shuffle", level.Number)
}
