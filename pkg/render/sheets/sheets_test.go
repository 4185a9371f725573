package sheets

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/pkg/render"
)

func TestEverySeriesIsOnExactlyOneSheet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := Run{Serials: rapid.IntRange(1, 60).Draw(t, "serials"), PerFile: rapid.IntRange(1, 25).Draw(t, "per file")}
		run.Colours = palette[:rapid.IntRange(1, 4).Draw(t, "games")]
		run.SeriesPerSheet = rapid.IntRange(1, 9).Draw(t, "per sheet")
		run.CutAndStack = rapid.Bool().Draw(t, "cut and stack")
		run.FirstSerial = rapid.IntRange(0, 1000).Draw(t, "first serial")

		var all []int
		for sheet := range run.Whole().Sheets.All() {
			for _, series := range run.appendPiecesOn(nil, sheet) {
				serial, game := run.SerialOf(series)
				if got := run.SheetsOf(serial).First + game - 1; got != sheet {
					t.Fatalf("game %d of serial %d is on sheet %d, and is said to be on %d", game, serial, sheet, got)
				}
				all = append(all, series)
			}
		}
		if slices.Sort(all); !slices.Equal(all, slices.Collect(Range{1, run.Serials * run.Games()}.All())) {
			t.Fatalf("the sheets hold %d", all)
		}
	})
}

func drawRun(t *rapid.T) Run {
	length := func(name string, least, most int) render.Length {
		return render.Length(rapid.IntRange(least, most).Draw(t, name)) * mm
	}
	text := func(name string, most int) string {
		return strings.Repeat("Wi", rapid.IntRange(0, most/2).Draw(t, name))
	}
	run := Run{Design: DefaultDesign(), Order: "o" + text("order", 62), Serials: rapid.IntRange(1, 3_000_000).Draw(t, "serials"), PerFile: 1000}
	run.Paper = render.Paper{Width: 700*mm - length("width", 0, 630), Height: 700*mm - length("height", 0, 630)}
	run.SeriesPerSheet, run.Gutter = rapid.IntRange(1, 24).Draw(t, "per sheet"), length("gutter", 0, 10)
	run.Colours = palette[:rapid.IntRange(1, 3).Draw(t, "games")]
	run.Title, run.Footer, run.Price = text("title", 60), text("footer", 100), text("price", 20)
	run.Language = rapid.SampledFrom([]Language{English, Spanish}).Draw(t, "language")
	run.FirstSerial = rapid.IntRange(0, maxFirstSerial).Draw(t, "first serial")
	run.Barcode, run.Proof = rapid.Bool().Draw(t, "barcode"), rapid.Bool().Draw(t, "proof")
	if rapid.Bool().Draw(t, "another look") {
		drawCut(t, &run.Design)
		run.Style, run.SeriesPerSheet = rapid.SampledFrom([]Style{Plain, Bold}).Draw(t, "style"), run.SeriesPerSheet/6+1
		run.Set, run.Maker, run.PerFile = text("set", 8), text("maker", 20), 6000
	}
	return run
}

// box returns what a line's capitals cover.
func (l *textLine) box() render.Rect {
	height := l.style.Font.CapHeight(l.style.Size)
	box := render.Rect{X: l.at.X - l.width()*render.Length(l.style.Align)/2, Y: l.at.Y - height, W: l.width(), H: height}
	if l.style.Middle {
		box.Y += height / 2
	}
	return box
}

// checkApart fails unless the boxes lie within an area and clear of each other.
func checkApart(t *rapid.T, area render.Rect, boxes []render.Rect) {
	for i, a := range boxes {
		if a.X < area.X || a.Y < area.Y || a.Right() > area.Right() || a.Bottom() > area.Bottom() {
			t.Fatalf("box %d, %v, is not within %v", i, a, area)
		}
		for j, b := range boxes[:i] {
			if a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom() {
				t.Fatalf("box %d, %v, overlaps box %d, %v", i, a, j, b)
			}
		}
	}
}

func TestWhatIsAcceptedIsLegibleAndNothingOverlaps(t *testing.T) {
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		run := drawRun(t)
		p, err := NewPrinter(run)
		if errors.As(err, new(*SettingError)) {
			return
		}
		if accepted++; err != nil {
			t.Fatalf("the error blames no setting: %v", err)
		}
		var places []render.Rect
		for place := range run.SeriesPerSheet {
			places = append(places, p.imposition.place(place))
		}
		checkApart(t, run.Paper.Rect(), places)

		f := &p.imposition.layout
		boxesOf := func(lines ...textLine) (boxes []render.Rect) {
			for _, l := range lines {
				if l.text == "" {
					continue
				}
				if l.style.Size < smallestText || f.numberSize < smallestNumber {
					t.Fatalf("%q is %v high, and the numbers %v", l.text, l.style.Size, f.numberSize)
				}
				boxes = append(boxes, l.box())
			}
			return boxes
		}
		onFace := boxesOf(append(p.text.perPiece[0], p.text.headSerial)...)
		for card := range run.CardsPerPiece() {
			onFace = append(onFace, render.Rect{X: f.card.X + f.cardOffset(card).X, Y: f.card.Y + f.cardOffset(card).Y, W: f.card.W, H: f.card.H})
		}
		checkApart(t, f.size.Rect().Inset(mm), onFace)
		onCard := boxesOf(append(p.text.perCard[0], p.text.serial, p.text.card, p.text.code, p.text.centre)...)
		for i := range f.rows * f.columns {
			if !run.Variant().HasFreeCentre() || i != f.rows*f.columns/2 {
				onCard = append(onCard, f.square(i/f.columns, i%f.columns))
			}
		}
		if run.Barcode {
			bars := p.text.barcode.appendBars(nil, render.Point{}, []byte(p.cards.format(1)+"-WWWWWW"))
			quiet := quietModules * p.text.barcode.bar.W
			onCard = append(onCard, render.Rect{X: bars[0].X - quiet, Y: bars[0].Y, W: bars[len(bars)-1].Right() - bars[0].X + 2*quiet, H: bars[0].H})
		}
		checkApart(t, f.card, onCard)
	})
	if accepted < 20 {
		t.Errorf("only %d designs were accepted", accepted)
	}
}

func TestUsualPapersHaveOneColumnOfCards(t *testing.T) {
	for _, paper := range []render.Paper{render.A4, render.A3, render.SRA3, render.Letter} {
		design := DefaultDesign()
		design.Paper, design.Barcode, design.Footer = paper, true, "Over 18s only"
		if grid, err := impose(&look{&design, true, true, bold()}); err != nil || grid.layout.across != 1 || grid.layout.numberSize < 20*pt {
			t.Errorf("%v has %d columns with numbers of %.1f pt, %v", paper, grid.layout.across, grid.layout.numberSize.In(pt), err)
		}
	}
}

func TestEveryLanguageHasEveryPhrase(t *testing.T) {
	english := reflect.ValueOf(*translations[English])
	for language, book := range translations {
		for field, phrase := range reflect.ValueOf(*book).Fields() {
			verbs := strings.Count(english.FieldByIndex(field.Index).String(), "%")
			if text := phrase.String(); text == "" || render.Regular().Check(text) != nil || strings.Count(text, "%") != verbs {
				t.Errorf("%s has %q for %s", language, text, field.Name)
			}
		}
	}
}

func TestColoursAreReadInEverySpelling(t *testing.T) {
	for text, want := range map[string]string{"Red": "red", "MARRÓN": "brown", "gray": "grey", "000/100/90/0": "0/100/90/0", "#FF0000": "0/100/100/0"} {
		if got, err := ParseColour(text); err != nil || got.String() != want {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "white", "0/0/0/0", "101/0/0/0", "100/100/100/100", "1/2/3", "#fff"} {
		if got, err := ParseColour(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func FuzzParseColour(f *testing.F) {
	for _, text := range []string{"red", "celeste", "0/100/90/0", "#c8102e"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if colour, err := ParseColour(text); err == nil {
			if again, err := ParseColour(colour.String()); again != colour {
				t.Errorf("%q is stored as %v, which is read as %v, %v", text, colour, again, err)
			}
		}
	})
}
