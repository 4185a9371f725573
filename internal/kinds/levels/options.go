package levels

import (
	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// Options are what a user may say of a sweep.
type Options struct {
	Range        *options.Ranges `name:"range" main:"" label:"Levels" start:"1-50" placeholder:"1-1500" hint:"Such as 1-100,700. Leave it empty for all of a pack or a plan." help:"Levels to sweep, up to <max> of them, such as 1-100,700. With {pack} or {plan}, all of it by default. Any that a pack lacks fail."`
	LevelOptions `embed:""`
	PackFormat   packFormat `name:"pack-format" offer:"arrays=Arrays|objects=Arrays and objects" enum:"arrays,objects" default:"arrays" help:"With objects, also write pack.json, whose tiles are objects, as game engines read them."`
	Redeal       []string   `name:"redeal" label:"Deal again" placeholder:"LEVELS" help:"Deal these levels again on their own skeletons, and leave the rest as they are: failed, outlying, off-target, or numbers, as in failed,5,9-12."`
	FailOn       []string   `name:"fail-on" label:"Also fail on" suggest:"duplicate|off-target|changed|outlying" placeholder:"FINDING" help:"Fail the sweep for these too: duplicate, off-target, changed or outlying."`
	Compare      jobs.Name  `name:"compare" main:"" label:"Compare with sweep" placeholder:"ORDER" hint:"The name of an earlier sweep, to list what has changed." help:"List the levels whose board, verdict or difficulty changed since the sweep with this name, in the same storage."`
	Batch        int        `name:"batch" label:"Levels in each data file" default:"50" help:"Levels in each job and batch file."`
	Steps        int        `name:"steps" label:"Steps in a search" default:"1000000" help:"Most steps in one search. A level that needs more is undecided."`
	Stray        int        `name:"stray" label:"Points that make an outlier" default:"15" help:"Flag a level whose win rate is more than this many points from the mean of its neighbours, or from its target."`
}

// LevelOptions are those that, with the seed, decide what each level is.
type LevelOptions struct {
	Pack    []string        `name:"pack" main:"" label:"Your own pack" paste:"pack.jsonl" sep:"none" placeholder:"PATH" hint:"Your own boards, with or without solutions. With a pack, no levels are made." help:"Take your own boards, with or without solutions, from this file or folder, and make none. May be repeated."`
	Units   pack.Units      `name:"units" label:"Units of the pack" offer:"halves=Half tiles|tiles=Whole tiles" enum:"halves,tiles" default:"halves" help:"What the coordinates of {pack} and of pack.json count: half tiles or whole ones."`
	Layouts []string        `name:"layouts" label:"Your own skeletons" sep:"none" placeholder:"PATH" help:"Deal on the skeletons in this KMahjongg, Kyodai, xmahjongg, GNOME or mah file, or folder of them, and not on the built-in ones. May be repeated."`
	Box     *box.Size       `name:"box" label:"Box for new skeletons" placeholder:"7x9x5" help:"Give each level a symmetric skeleton of its own, within this many tiles across, down, and layers."`
	Plan    *string         `name:"plan" main:"" label:"Plan of difficulty" paste:"plan.csv" placeholder:"FILE" help:"A CSV or Excel table with a target win rate for each level, in the columns level and target."`
	Player  *mahjong.Player `name:"player" offer:"casual=Casual|careful=Careful" enum:"casual,careful" placeholder:"casual|careful" help:"Whose win rate steers and is reported. The careful player looks one move ahead. The default is casual."`
	Game    `embed:"" group:"Rules"`
}

// A packFormat is a way to write a pack's tiles.
type packFormat string

const (
	arraysFormat  packFormat = "arrays"
	objectsFormat packFormat = "objects"
)

var (
	// rangeLimit counts levels. The finishing job carries them all, so with
	// maxTiles it keeps that job within [jobs.MaxPayload].
	rangeLimit = options.Limit{Option: "range", Min: 1, Max: 50_000}
	batchLimit = options.Limit{Option: "batch", Min: 1, Max: 5000, Unit: "levels"}
	stepsLimit = options.Limit{Option: "steps", Min: 1, Max: 1_000_000_000}
	strayLimit = options.Limit{Option: "stray", Min: 1, Max: 100, Unit: "points of win rate"}
)

const maxTiles = 8_000_000

// With pack.json the finishing job returns each tile three times as large.
const (
	maxTilesAsObjects     = maxTiles / 2
	maxPackBytesAsObjects = 50 << 20
)

// Kind implements [options.Set].
func (*Options) Kind() jobs.Kind { return Kind{} }

// Limits implements [options.Set].
func (*Options) Limits() []options.Limit {
	return []options.Limit{rangeLimit, batchLimit, stepsLimit, strayLimit}
}
