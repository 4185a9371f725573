package bingo

import (
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Options are what a user may say of a bingo order.
type Options struct {
	Balls       *bingo.Variant `name:"balls" main:"" label:"Game" offer:"=90 balls|75=75 balls|80=80 balls|30=30 balls" placeholder:"90" hint:"" help:"The game: 90, 75, 80 or 30 balls."`
	Series      *int           `name:"series" label:"Series of six cards" placeholder:"N" help:"Number of 90-ball series of six cards, or of books of them. Up to <max> series."`
	Cards       *int           `name:"cards" main:"" label:"How many cards" start:"600" placeholder:"N" hint:"For each game. With 90 balls, six make a series." help:"Number of cards of each game, in place of {series}. Up to <max> in all. For 90 balls it is rounded up to whole series."`
	On          int            `name:"on" main:"" label:"Cards on a piece" offer:"1|2|3|4|6|8|9|12|15|18" default:"6" hint:"A piece is what a player buys." help:"Cards on each piece: 1, 2, 3, 6 or 12 of 90 balls, and also 4, 8, 9, 15 or 18 of the other games."`
	Rules       *string        `name:"rules" main:"" label:"90-ball layout" offer:"=Spanish|uk=British" placeholder:"spanish" hint:"British also suits Australia, Italy and India." help:"Layouts of 90-ball cards: spanish, or uk for UK, Australian, Italian and Indian paper."`
	Method      bingo.Method   `name:"method" label:"Method for layouts" offer:"exact=Exact|pool=Pool" default:"exact" enum:"exact,pool" hint:"Exact makes all layouts equally likely. Pool is the traditional search." help:"How layouts are fished: exact (all equally likely) or pool (the traditional search)."`
	Pool        *int           `name:"pool" label:"Size of the pool" placeholder:"30" help:"With {method} pool: layouts in a pool, 6 to 100 (from 12 under UK rules)."`
	PerCatch    *int           `name:"per-catch" label:"Series from a pool" placeholder:"2" help:"With {method} pool: most series kept from one pool."`
	Unique      Uniqueness     `name:"unique" label:"Never repeat" offer:"cards=Cards|lines=Cards or lines" default:"cards" enum:"cards,lines" hint:"Lines can be unique in up to 30,000 series." help:"What never repeats: cards, or lines too (up to 30,000 series)."`
	Registry    jobs.Name      `name:"registry" placeholder:"NAME" help:"Repeat no card of any other order in this registry."`
	Batch       int            `name:"batch" label:"Pieces in each PDF" default:"1000" help:"Pieces per PDF, up to <max>. Rounded down to whole books and series."`
	FirstSerial *FirstSerial   `name:"first-serial" placeholder:"1" help:"Serial printed on the first piece or book, or next to continue the serials and card numbers of {registry}."`
	CardsFrom   *string        `name:"cards-from" label:"Reuse cards" paste:"perm.csv" order-or-path:"" placeholder:"ORDER|FILE.csv" help:"Make no new cards. Print those of a stored order again, with their numbers and codes, or take another maker's perm. It gives the game and the count."`
	DataOnly    bool           `name:"data-only" label:"Data only, with no PDFs" help:"Store the cards and enter them in {registry}, and print nothing."`
	Proof       bool           `name:"proof" label:"Proof only" help:"Print only the first sheet of each game, marked as a proof. Uses up no cards and not the order's name."`

	Press PressOptions `embed:"" group:"Press"`
	Look  LookOptions  `embed:"" group:"Look"`
}

var (
	seriesLimit = options.Limit{Option: "series", Min: 1, Max: 10_000_000}
	cardsLimit  = options.Limit{Option: "cards", Min: 1, Max: seriesLimit.Max * bingo.CardsPerSeries}
	onLimit     = options.Limit{Option: "on", Min: 1, Max: 18, Unit: "cards on a piece"}
	// batchLimit keeps a PDF with barcodes well inside [jobs.MaxPayload].
	batchLimit = options.Limit{Option: "batch", Min: 1, Max: 20_000, Unit: "pieces per PDF"}
)

// Kind implements [options.Set].
func (*Options) Kind() jobs.Kind { return Kind{} }

// Limits implements [options.Set].
func (*Options) Limits() []options.Limit {
	return []options.Limit{seriesLimit, cardsLimit, onLimit, batchLimit}
}
