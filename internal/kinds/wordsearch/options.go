package wordsearch

import (
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// Options are what a user may say of an order of word searches.
type Options struct {
	Lists          []string `arg:"" name:"list" main:"" label:"Word lists" paste:"Word search.txt" sep:"none" placeholder:"FILE" hint:"Text with a word on each line, a CSV file or an Excel workbook. Each file, or each column, is a list." help:"Text, CSV or .xlsx files. Each file, or each column, is a list."`
	Count          int      `name:"count" main:"" label:"Puzzles for each list" default:"1" hint:"" help:"Puzzles for each list."`
	Size           string   `name:"size" main:"" label:"Size of the grid" placeholder:"15|12x9" help:"Columns and rows, up to <max>. By default a square that suits each list."`
	Directions     []string `name:"directions" main:"" suggest:"easy|medium|hard" sep:"none" default:"hard" hint:"easy is across and down, medium adds two diagonals, and hard is all eight. Or list them, as in E,S,SE." help:"easy (E and S), medium (also NE and SE), hard (all eight), or a list such as E,S,SE. May be repeated."`
	Placement      string   `name:"placement" start:"even" offer:"even=Spread evenly|dense=Dense, with more crossings" placeholder:"dense|even" hint:"When words are spread evenly, changing one list leaves the puzzles of the others as they are." help:"dense crosses words often, and leaves many along the edges. even spreads them, and makes a list's puzzles independent of the other lists; it is the default with {kdp}, {worksheet}, {shape} or {message}."`
	WordsPerPuzzle int      `name:"words-per-puzzle" label:"Words in each puzzle" placeholder:"20" hint:"Draw this many from a long list. No word comes again until all are used." help:"Draw this many words from the list for each puzzle, up to <max>. No word comes again until all are used."`
	Shape          string   `name:"shape" main:"" order-or-path:"" placeholder:"NAME|FILE" offer:"=None|apple=Apple|arrow=Arrow|bell=Bell|butterfly=Butterfly|cat=Cat|circle=Circle|cloud=Cloud|cross=Cross|crown=Crown|diamond=Diamond|egg=Egg|fish=Fish|flower=Flower|heart=Heart|hexagon=Hexagon|house=House|moon=Moon|mushroom=Mushroom|octagon=Octagon|ring=Ring|rocket=Rocket|shield=Shield|star=Star|tree=Tree|triangle=Triangle" hint:"" help:"apple, arrow, bell, butterfly, cat, circle, cloud, cross, crown, diamond, egg, fish, flower, heart, hexagon, house, moon, mushroom, octagon, ring, rocket, shield, star, tree or triangle; or a PNG or JPEG picture, or a text file with # inside the shape and . outside."`
	ShapeFile      string   `name:"shape-file" label:"A shape of your own" paste:"shape.txt" placeholder:"FILE" hint:"A PNG or JPEG picture of a solid figure, or text with # inside the shape and . outside." help:"A file for {shape}, whatever its name."`
	Message        []string `name:"message" main:"" label:"Hidden message" sep:"none" placeholder:"TEXT" hint:"The unused letters begin with it. Give one for all lists, or one for each." help:"The unused letters, read in order, begin with this. Give it once for all lists, or once for each."`
	Blocklist      []string `name:"blocklist" label:"Words to keep out" paste:"blocklist.txt" sep:"none" placeholder:"FILE" help:"Words to keep out of the grids, besides the built-in offensive ones. May be repeated."`
	Batch          int      `name:"batch" label:"Puzzles in each data file" default:"1000" help:"Puzzles for each job and JSON Lines file, up to <max>."`
	DataOnly       bool     `name:"data-only" label:"Data only, with no PDFs" help:"Write only the JSON Lines, with no book or text files."`

	Reading   ReadingOptions   `embed:"" group:"Lists"`
	Book      BookOptions      `embed:"" group:"Book"`
	Paperback PaperbackOptions `embed:"" group:"Amazon KDP"`
}

// BookOptions say how the puzzles are printed.
type BookOptions struct {
	Title           string           `name:"title" main:"" label:"Title of the book" placeholder:"TEXT" hint:"With one, the book gets a title page." help:"Add a title page, and make the number of pages even."`
	Paper           render.Paper     `name:"paper" main:"" suggest:"A4|A5|Letter|6x9in|8x10in" default:"A4" hint:"A name, or a size such as 170x240mm." help:"A4, A5, A3, Letter, Legal, Tabloid, or a size such as 6x9in or 170x240mm."`
	LargePrint      bool             `name:"large-print" main:"" help:"Set puzzles and lists in 16 points or more; with {answers-per-page} 1, answers too."`
	Worksheet       bool             `name:"worksheet" main:"" label:"Worksheets" hint:"A page for each pupil, with name, date and an instruction. The key is a file of its own." help:"Print a page for each pupil, with name, date and an instruction, and put the answers in key.pdf. {count} is the number of pupils."`
	Lowercase       bool             `name:"lowercase" label:"Small letters" help:"Print the grids in small letters, for young readers."`
	ListShows       string           `name:"list-shows" aliases:"list" label:"The list shows" offer:"words=Words|clues=Clues" enum:"words,clues" default:"words" hint:"" help:"words, or clues in their place. Its short name is {list}."`
	SVG             bool             `name:"svg" label:"SVG files too" help:"Add each puzzle and each answer as an SVG file, for a layout program."`
	AnswersPerPage  int              `name:"answers-per-page" label:"Answers on a page" default:"6" help:"The most answers on a page, 1 to <max>. There are fewer where the letters would be too small."`
	Font            string           `name:"font" placeholder:"FILE" help:"A TrueType or OpenType font in place of Liberation Sans."`
	Gutter          render.Length    `name:"gutter" default:"6mm" help:"Extra margin at the spine; 0 for loose sheets."`
	Bleed           render.Length    `name:"bleed" placeholder:"3mm" help:"Bleed around the paper. None by default."`
	CropMarks       bool             `name:"crop-marks" help:"Add crop marks outside the paper."`
	OutputCondition render.Condition `name:"output-condition" label:"Press profile" offer:"FOGRA39|FOGRA47|FOGRA51|FOGRA52|IFRA26|SWOP|GRACoL|JC200103" default:"FOGRA39" hint:"The PDF/X output condition that your printer asks for." help:"PDF/X output condition: FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, SWOP, GRACoL or JC200103."`
	ClassicLook     bool             `name:"classic-look" label:"Classic look" hint:"Each list has a size of letter of its own." help:"Give each list a size of letter of its own, as release 1ceef3d does. Its workers can print such a book."`
}

// PaperbackOptions make the book a paperback.
type PaperbackOptions struct {
	KDP         bool   `name:"kdp" main:"" label:"Paperback for Amazon KDP" hint:"With a cover, a copyright page, instructions and contents." help:"Keep the rules of Amazon KDP, and add cover.pdf, a copyright page, instructions and contents."`
	Author      string `name:"author" placeholder:"TEXT" help:"The name on the cover, the title page and the copyright page."`
	Cream       bool   `name:"cream" label:"Cream paper" help:"Make the spine for cream paper, which is thicker than white."`
	CoverColour string `name:"cover-colour" label:"Colour of the cover" offer:"navy=Navy|teal=Teal|green=Green|red=Red|plum=Plum|charcoal=Charcoal" enum:"navy,teal,green,red,plum,charcoal" default:"navy" hint:"" help:"navy, teal, green, red, plum or charcoal."`
}

// ReadingOptions say how to read a user's words, for making and for solving.
type ReadingOptions struct {
	Lang     string          `name:"lang" main:"" label:"Language of the words" offer:"en=English|es=Spanish|de=German|el=Greek|fr=French|it=Italian|nl=Dutch|pl=Polish|pt=Portuguese|ru=Russian|sv=Swedish|tr=Turkish|uk=Ukrainian" default:"en" hint:"It decides the spelling and the filler letters." help:"Spelling and filler: de, el, en, es, fr, it, nl, pl, pt, ru, sv, tr or uk. en keeps accents as they are."`
	Header   wordlist.Header `name:"header" label:"First row holds titles" offer:"auto=Work it out|yes=Yes|no=No" default:"auto" enum:"auto,yes,no" hint:"" help:"Whether a file's first row holds titles: auto, yes or no."`
	Words    []string        `name:"words" label:"Columns of words" sep:"none" placeholder:"COLUMN" help:"The column of a table that holds the words, by its title or letter. May be repeated."`
	Clues    string          `name:"clues" label:"Column of clues" placeholder:"COLUMN" help:"The column that holds each word's clue."`
	Themes   string          `name:"themes" label:"Column of themes" placeholder:"COLUMN" help:"The column that names each row's list. With no column of words, the rest of the row is its words."`
	Sheet    []string        `name:"sheet" label:"Sheets to read" sep:"none" placeholder:"NAME" help:"The sheet of a workbook to read. May be repeated."`
	Encoding string          `name:"encoding" placeholder:"NAME" help:"The encoding of files that are not UTF-8, such as macintosh, cp850 or utf-16le. The default is the Windows code page of the language."`
}

var (
	sizeLimit    = options.Limit{Option: "size", Min: 1, Max: wordsearch.MaxSide}
	batchLimit   = options.Limit{Option: "batch", Min: 1, Max: 10_000}
	drawLimit    = options.Limit{Option: "words-per-puzzle", Min: 1, Max: wordsearch.MaxWords}
	answersLimit = options.Limit{Option: "answers-per-page", Min: 1, Max: 6}
)

// Kind implements [options.Set].
func (*Options) Kind() jobs.Kind { return Kind{} }

// Limits implements [options.Set].
func (*Options) Limits() []options.Limit {
	return []options.Limit{sizeLimit, batchLimit, drawLimit, answersLimit}
}
