package bingo

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func TestPaperOfAnotherDesignIsRejected(t *testing.T) {
	t.Parallel()
	front, other := artworkFile(t, 148, 210, frontInk), artworkFile(t, 148, 210, backInk)
	files := strings.NewReplacer("FRONT", front, "OTHER", other)
	const common, onArtwork = "--balls=75 --cards=6 --on=2 --games=2 --paper=A3 --cut-size=A5 --series-per-sheet=2 ", "--artwork=FRONT --card-area=9,40,130x160 "
	for _, c := range []struct{ ordered, printed, sheets, packing string }{
		{"--style=plain", "", "a card", ""},
		{"", "--style=plain", "no solid border", ""},
		{"--balls=80", "", "do not make 4 rows of 4 squares", `"Rules" should say "80 balls"`},
		{"--cards=5", "", "a piece has 2 cards and should have 1", `"Cards" is "12"`},
		{"--set=A1", "--set=A2", "the note under a card", `"Set" is "A2" and should be "A1"`},
		{"--maker=Acme", "", "Acme", `"Maker" is blank`},
		{"--title=Fair", "", "Fair", `"Order" is`},
		{"--footer=Luck", "", "Luck", ""},
		{"--colours=red,blue", "--colours=blue,red", "RED Game 1", ""},
		{"--margin=0", "", "the sheet's number", ""},
		{onArtwork, "", "it has artwork in 0 places and should have it in 2", ""},
		{"", onArtwork, "it has artwork in 2 places and should have it in 0", ""},
		{onArtwork, onArtwork + "--artwork=OTHER", "its artwork is from another file", ""},
		{onArtwork, onArtwork + "--card-area=9,41,130x160", "not on white in the card area", ""},
		{"--cover=FRONT", "", "it has 4 pages and should have 6", `"Books" should say "and a cover"`},
		{"--cover=FRONT --back=OTHER", "--cover=OTHER --back=FRONT", "(page 1): its artwork is from another file", ""},
		{"--back=OTHER", "--back=FRONT", "(page 2): its artwork is from another file", ""},
		{"--back=OTHER", "--back=OTHER --flip=short", "(page 2): its artwork is the wrong way up", `"Finishing" should say "the long edge"`},
		{"--back=OTHER --cards=2", "--back=OTHER --cards=2 --flip=short", "(page 2): its artwork is not where the piece is", "Finishing"},
	} {
		ordered, printed := mustPlan(t, strings.Fields(files.Replace(common+c.ordered))...), mustPlan(t, strings.Fields(files.Replace(common+c.printed))...)
		pdf := must(printed.Render(t.Context(), makeBatch(t, printed, 1)))(t)
		wantError(t, ordered.CheckPDF(t.Context(), makeBatch(t, ordered, 1), pdf, orders.AllPages), c.sheets)
		err := ordered.CheckFinal(t.Context(), nil, PackingFile, must(printed.Finish(t.Context(), nil))(t).Files[PackingFile], orders.AllPages)
		if c.packing != "" {
			wantError(t, err, c.packing)
		} else if err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestSpoiltBoldPaperIsRejected(t *testing.T) {
	t.Parallel()
	artwork := artworkFile(t, 210, 297, frontInk)
	p := mustPlan(t, "--balls=75", "--cards=6", "--colours=blue,red", "--first-serial=77", "--artwork="+artwork, "--card-area=10,40,190x240", "--cover="+artwork)
	batch := makeBatch(t, p, 1)
	pdf := must(p.Render(t.Context(), batch))(t)
	text := pdftest.Encoded
	for _, c := range []struct{ old, replacement, want string }{
		{`\(` + text("G") + `\)`, "(" + text("O") + ")", `the head of a card is "BINOO"`},
		{text("FREE"), text("FEE"), `the free centre is "FEE"`},
		{"(?s)(" + text("000003") + ".*?)" + text("000003"), "${1}" + text("000004"), `card 3: the number in the centre is "000004"`},
		{text("000077"), text("000078"), `sheet 1 (page 1): the serial is "000078"`},
		{`1 0?\.50? 0 0 k`, ".1 0 0 0 k", "would not show on what lies beneath it"},
		{`0 0 0 0 k ((\S+ ){4}re f)`, "0 0 0 .3 k $1", "not white inside its border"},
		{`0 0 0 0 k (\S+ \S+ m )`, "0 0 0 1 k $1", "it has a shape that is no part of a card"},
		{`(?s)(q (?:\S+ ){4}re W n .*?Q\n)(.*)`, "$2 $1", "its artwork covers what is printed on it"},
	} {
		changed := pdftest.Edit(t, pdf, func(dictionary, data *string) {
			if !strings.Contains(*dictionary, "/Length1") && !strings.Contains(*dictionary, "/Image") {
				*data = regexp.MustCompile(c.old).ReplaceAllString(*data, c.replacement)
			}
		})
		wantError(t, p.CheckPDF(t.Context(), batch, changed, orders.AllPages), c.want)
	}
}
