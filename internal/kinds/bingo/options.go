package bingo

import (
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// Options are what a user may say of a bingo order.
type Options struct {
	Series   int          `name:"series" required:"" placeholder:"N" help:"Number of series of six cards, or of books. Up to <max> series."`
	Rules    string       `name:"rules" default:"spanish" help:"Card layouts: spanish, or uk for UK, Australian, Italian and Indian paper."`
	Method   bingo.Method `name:"method" default:"exact" enum:"exact,pool" help:"How layouts are fished: exact (all equally likely) or pool (the traditional search)."`
	Pool     *int         `name:"pool" placeholder:"30" help:"With {method} pool: layouts in a pool, 6 to 100 (from 12 under UK rules)."`
	PerCatch *int         `name:"per-catch" placeholder:"2" help:"With {method} pool: most series kept from one pool."`
	Unique   Uniqueness   `name:"unique" default:"cards" enum:"cards,lines" help:"What never repeats: cards, or lines too (up to 30,000 series)."`
	Registry jobs.Name    `name:"registry" placeholder:"NAME" help:"Repeat no card of any other order in this registry."`
	Batch    int          `name:"batch" default:"1000" help:"Series per PDF, up to <max>. Rounded down to whole books."`
	Proof    bool         `name:"proof" help:"Print only the first sheet, marked as a proof. Uses up no cards and not the order's name."`

	Press PressOptions `embed:"" group:"Press"`
	Look  LookOptions  `embed:"" group:"Look"`
}

// PressOptions say how the series lie on paper.
type PressOptions struct {
	Paper           render.Paper     `name:"paper" default:"A4" help:"A3, A4, A5, SRA3, SRA4, Letter, Legal, Tabloid, or a size such as 105x297mm."`
	SeriesPerSheet  int              `name:"series-per-sheet" default:"1" help:"Series on each sheet, with gutters and cut marks."`
	CutSize         render.Paper     `name:"cut-size" placeholder:"SIZE" help:"Size of a series once cut out, such as A4 or 100x290mm. By default as large as fits."`
	Gutter          render.Length    `name:"gutter" default:"4mm" help:"Waste between the series on a sheet; 0 for single cuts."`
	CutAndStack     bool             `name:"cut-and-stack" help:"Number each file so that its cut piles, stacked, run in order."`
	Bleed           render.Length    `name:"bleed" placeholder:"LENGTH" help:"Bleed around the paper, such as 3mm. None by default."`
	CropMarks       bool             `name:"crop-marks" help:"Add crop marks outside the paper."`
	OutputCondition render.Condition `name:"output-condition" default:"FOGRA39" help:"PDF/X output condition: FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, SWOP, GRACoL or JC200103."`
}

// LookOptions say what a series shows.
type LookOptions struct {
	Title        string   `name:"title" placeholder:"TEXT" help:"Heading of each series."`
	Footer       string   `name:"footer" placeholder:"TEXT" help:"Small print under each series."`
	Price        string   `name:"price" placeholder:"TEXT" help:"Price as it is to be printed, such as \"2 €\"."`
	Logo         string   `name:"logo" type:"path" placeholder:"FILE" help:"PNG or JPEG for the heading, up to 25 megapixels."`
	LogoInColour bool     `name:"logo-in-colour" aliases:"logo-in-color" help:"Keep the logo's colours on black paper, where it otherwise turns grey."`
	Colour       string   `name:"colour" aliases:"color" placeholder:"black" help:"Colour of frames and blanks: a name, C/M/Y/K percentages or #RRGGBB."`
	Games        *int     `name:"games" placeholder:"N" help:"Make books with a sheet for each of N games, each in its own colour."`
	Colours      []string `name:"colours" aliases:"colors" placeholder:"COLOUR" help:"Make books with a game in each of these colours."`
	Lang         string   `name:"lang" default:"en" help:"Language of the labels: en or es."`
	FirstSerial  int      `name:"first-serial" default:"1" help:"Serial printed on the first series or book."`
	Barcode      bool     `name:"barcode" help:"Put each card's number and check code on it in Code 128."`
}

// Limits, all in series.
var (
	seriesLimit = options.Limit{Option: "series", Min: 1, Max: 10_000_000}
	// batchLimit keeps a PDF with barcodes well inside [jobs.MaxPayload].
	batchLimit = options.Limit{Option: "batch", Min: 1, Max: 20_000, Unit: "series per PDF"}
)

// Kind implements [options.Set].
func (*Options) Kind() jobs.Kind { return Kind{} }

// Limits implements [options.Set].
func (*Options) Limits() []options.Limit { return []options.Limit{seriesLimit, batchLimit} }
