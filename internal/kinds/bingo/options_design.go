package bingo

import (
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// PressOptions say how the pieces lie on paper.
type PressOptions struct {
	Paper            render.Paper     `name:"paper" main:"" suggest:"A4|A5|A3|SRA4|SRA3|Letter|Legal|Tabloid" default:"A4" hint:"A name, or a size such as 105x297mm." help:"A3, A4, A5, SRA3, SRA4, Letter, Legal, Tabloid, or a size such as 105x297mm."`
	SeriesPerSheet   int              `name:"series-per-sheet" label:"Pieces on a sheet" default:"1" help:"Pieces on each sheet, with gutters and cut marks."`
	CutSize          render.Paper     `name:"cut-size" placeholder:"SIZE" help:"Size of a piece once cut out, such as A4 or 100x290mm. By default as large as fits."`
	Gutter           *render.Length   `name:"gutter" placeholder:"4mm" help:"Waste between the pieces on a sheet; 0 for single cuts."`
	CutAndStack      bool             `name:"cut-and-stack" help:"Number each file so that its cut piles, stacked, run in order."`
	Margin           *render.Length   `name:"margin" placeholder:"LENGTH" help:"Blank along the sheet's edges. By default 10mm around pieces that are cut out, and otherwise what an office printer needs."`
	PerforationMarks bool             `name:"perforation-marks" help:"Mark the perforations of plain 6-on paper of 90 balls in the margin. All other paper has the marks."`
	Flip             FlipEdge         `name:"flip" label:"Turn over on" offer:"long=The long edge|short=The short edge" default:"long" enum:"long,short" help:"With {back}: the edge over which the press turns a sheet, long or short."`
	Bleed            render.Length    `name:"bleed" placeholder:"LENGTH" help:"Bleed around the paper, such as 3mm. None by default."`
	CropMarks        bool             `name:"crop-marks" help:"Add crop marks outside the paper."`
	OutputCondition  render.Condition `name:"output-condition" label:"Press profile" offer:"FOGRA39|FOGRA47|FOGRA51|FOGRA52|IFRA26|SWOP|GRACoL|JC200103" default:"FOGRA39" hint:"The PDF/X output condition that your printer asks for." help:"PDF/X output condition: FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, SWOP, GRACoL or JC200103."`
}

// A FlipEdge is the edge over which a press turns a sheet to print its back.
type FlipEdge string

const shortEdge FlipEdge = "short"

// LookOptions say what a piece shows.
type LookOptions struct {
	Style        sheets.Style `name:"style" main:"" offer:"plain=Plain|bold=Bold" placeholder:"plain|bold" hint:"Bold has a solid border and a large card number." help:"plain, or bold for a solid border and a large card number. By default plain for 90 balls, and bold for the other games."`
	Title        string       `name:"title" main:"" placeholder:"TEXT" hint:"" help:"Heading of each piece."`
	Footer       string       `name:"footer" label:"Small print" placeholder:"TEXT" help:"Small print under each piece."`
	Price        string       `name:"price" main:"" placeholder:"TEXT" help:"Price as it is to be printed, such as \"2 €\"."`
	Set          string       `name:"set" label:"Set number" placeholder:"TEXT" help:"Set number, printed on every card and carton label."`
	Maker        string       `name:"maker" label:"Maker's mark" placeholder:"TEXT" help:"Maker's mark, printed on every card and carton label."`
	Logo         string       `name:"logo" main:"" type:"path" placeholder:"FILE" help:"PNG or JPEG for the heading, up to 25 megapixels."`
	LogoInColour bool         `name:"logo-in-colour" label:"Logo in colour" aliases:"logo-in-color" help:"Keep the logo's colours on black paper, where it otherwise turns grey."`
	Colour       string       `name:"colour" main:"" suggest:"black|blue|orange|green|yellow|pink|grey|olive|brown|red|purple" aliases:"color" placeholder:"black" hint:"A name, inks as C/M/Y/K, or #RRGGBB." help:"Colour of the cards: a name, C/M/Y/K percentages or #RRGGBB."`
	Games        *int         `name:"games" main:"" label:"Games in a book" placeholder:"N" hint:"Each game gets a sheet in its own colour." help:"Make books with a sheet for each of N games, each in its own colour."`
	Colours      []string     `name:"colours" label:"Colour of each game" aliases:"colors" placeholder:"COLOUR" help:"Make books with a game in each of these colours."`
	Lang         string       `name:"lang" label:"Language of the labels" offer:"en=English|es=Spanish" default:"en" hint:"" help:"Language of the labels: en or es."`
	Barcode      bool         `name:"barcode" help:"Put each card's number and check code on it in Code 128."`

	Artwork  string      `name:"artwork" group:"Artwork" type:"path" placeholder:"FILE" help:"The customer's design for a whole piece, with bleed: a PDF, PNG or JPEG. Needs {card-area}."`
	CardArea sheets.Area `name:"card-area" group:"Artwork" label:"Place of the cards" placeholder:"X,Y,WxH" help:"Where the cards go on {artwork}, from the top left of the trimmed piece, such as 20mm,90mm,170x180mm."`
	Cover    string      `name:"cover" group:"Artwork" type:"path" placeholder:"FILE" help:"Artwork for the first piece of each book, which also carries the serial."`
	Back     string      `name:"back" group:"Artwork" label:"Back of each piece" type:"path" placeholder:"FILE" help:"Artwork for the back of every piece. Each sheet becomes two pages."`
	Font     string      `name:"font" group:"Artwork" type:"path" placeholder:"FILE" help:"TrueType or OpenType font for the numbers and all text on a piece."`
}
