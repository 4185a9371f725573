package levels

import (
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/jobs"
)

// Options are what a user may say of a sweep.
type Options struct {
	Range   *options.Range `name:"range" placeholder:"1-1500" help:"Levels to sweep, up to <max> of them. With {pack}, all of it by default, and any that it lacks fail."`
	Pack    []string       `name:"pack" sep:"none" placeholder:"FILE" help:"Sweep your own boards, with or without solutions, and make none. May be repeated."`
	Layouts []string       `name:"layouts" sep:"none" placeholder:"PATH" help:"Deal on the skeletons in this KMahjongg, Kyodai, xmahjongg, GNOME or mah file, or folder of them, and not on the built-in ones. May be repeated."`
	Compare jobs.Name      `name:"compare" placeholder:"ORDER" help:"List the levels whose board, verdict or difficulty changed since the sweep with this name, in the same storage."`
	Batch   int            `name:"batch" default:"50" help:"Levels in each job and batch file."`
	Steps   int            `name:"steps" default:"1000000" help:"Most steps in one search. A level that needs more is undecided."`
	Stray   int            `name:"stray" default:"15" help:"Flag a level whose win rate is more than this many points from the mean of its neighbours."`
}

var (
	// rangeLimit counts levels. The finishing job carries them all, so with
	// maxTiles it keeps that job within [jobs.MaxPayload].
	rangeLimit = options.Limit{Option: "range", Min: 1, Max: 50_000}
	batchLimit = options.Limit{Option: "batch", Min: 1, Max: 5000, Unit: "levels"}
	stepsLimit = options.Limit{Option: "steps", Min: 1, Max: 1_000_000_000}
	strayLimit = options.Limit{Option: "stray", Min: 1, Max: 100, Unit: "points of win rate"}
)

const maxTiles = 8_000_000

// Kind implements [options.Set].
func (*Options) Kind() jobs.Kind { return Kind{} }

// Limits implements [options.Set].
func (*Options) Limits() []options.Limit {
	return []options.Limit{rangeLimit, batchLimit, stepsLimit, strayLimit}
}
