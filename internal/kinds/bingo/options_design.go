package bingo

import "github.com/tirada/tirada/pkg/render"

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
	Barcode      bool     `name:"barcode" help:"Put each card's number and check code on it in Code 128."`
}
