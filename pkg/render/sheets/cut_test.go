package sheets

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

func drawCut(t *rapid.T, d *Design) {
	d.Balls = rapid.SampledFrom(slices.Sorted(maps.Keys(cuts))).Draw(t, "balls")
	d.On = rapid.SampledFrom(cuts[d.Balls]).Draw(t, "on")
}

func TestEveryCardIsOnOnePieceOfItsFileAndEachGameHasWholeSeries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := Run{Design: DefaultDesign()}
		drawCut(t, &run.Design)
		perSeries := run.Balls.CardsPerSeries()
		run.Colours = palette[:rapid.IntRange(1, 4).Draw(t, "games")]
		run.Cards = rapid.IntRange(1, 40).Draw(t, "series") * perSeries
		run.Serials, run.PerFile = ceilDiv(run.Cards, run.On), rapid.IntRange(1, 5).Draw(t, "blocks")*run.SerialsPerBlock()

		var all []int
		gameOfSeries, cardsOfGame := map[int]int{}, map[int]int{}
		for number := 1; number <= run.Files(); number++ {
			file := run.File(number)
			for piece := range file.Series.All() {
				serial, game := run.SerialOf(piece)
				for card := range run.cardsOn(piece).All() {
					series := (card - 1) / perSeries
					if gotSerial, gotGame := run.SerialOfCard(card); gotSerial != serial || gotGame != game {
						t.Fatalf("card %d is on game %d of serial %d, and is said to be on %d of %d", card, game, serial, gotGame, gotSerial)
					}
					if inFile := run.cardsOf(file); card < inFile.First || card > inFile.Last || gameOfSeries[series] != 0 && gameOfSeries[series] != game {
						t.Fatalf("card %d strays from its file, %v, or from its series", card, inFile)
					}
					all, gameOfSeries[series] = append(all, card), game
					cardsOfGame[game]++
				}
			}
		}
		if slices.Sort(all); !slices.Equal(all, slices.Collect(run.cardsOf(run.Whole()).All())) || cardsOfGame[1] != run.Cards || len(all) != run.Cards*run.Games() {
			t.Fatalf("the pieces hold %d", all)
		}
	})
}

func TestBoldPaperTearsIntoEqualCardsWithNearlySquareSquares(t *testing.T) {
	for balls, usual := range cuts {
		for _, on := range usual {
			run := Run{Design: DefaultDesign(), Serials: 1, PerFile: bingo.CardsPerSeries}
			run.Balls, run.On, run.Style, run.Title, run.Footer, run.Maker = balls, on, Bold, "Friday Night", "Over 18s", "Lakeside"
			if on > 12 {
				run.Paper = render.A3
			}
			p, err := NewPrinter(run)
			if err != nil {
				t.Fatalf("%d balls %d-on: %v", balls, on, err)
			}
			layout := &p.imposition.layout
			xs, ys := layout.perforations()
			for side, at := range map[render.Length][]render.Length{run.Paper.Width: xs, run.Paper.Height: ys} {
				for i := range at {
					if want := side * render.Length(i+1) / render.Length(len(at)+1); at[i] != want {
						t.Errorf("%d balls %d-on has a perforation at %v, want %v", balls, on, at[i], want)
					}
				}
			}
			if marks := p.imposition.perforationMarks(p.marks); len(marks) != 2*(len(xs)+len(ys)) {
				t.Errorf("%d balls %d-on has %d marks for %d perforations", balls, on, len(marks), len(xs)+len(ys))
			}
			square, number := layout.square(0, 0), p.text.card.style.Size
			if max(square.W, square.H) > min(square.W, square.H)*5/4 || number < smallestBoldNumber || number < 2*p.text.serial.style.Size {
				t.Errorf("%d balls %d-on has squares of %v × %v, and a card number of %.1f pt", balls, on, square.W, square.H, number.In(pt))
			}
		}
	}
}

func TestAnAreaIsReadInEverySpelling(t *testing.T) {
	want := Area{X: render.Inch, Y: 2 * render.Inch, W: 5 * render.Inch, H: 5 * render.Inch / 2}
	for _, text := range []string{"25.4mm,50.8mm,127x63.5mm", "25.4,50.8,127x63.5", " 1, 2, 5 × 2.5 IN ", "72pt,5.08cm,127mmX2.5in"} {
		var got Area
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%q is read as %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "1,2", "1,2,3", "1,2,3,4", "1,5,2,3x4", "-1,2,3x4", "1,2,0x4", "1,2,3x", "1,2,3x4px", "1,2,3x4x5"} {
		if got := new(Area); got.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func FuzzArea(f *testing.F) {
	f.Add("20mm,90mm,170x180mm")
	f.Add("1,2,5×2.5in")
	f.Fuzz(func(t *testing.T, text string) {
		var area, again Area
		if area.UnmarshalText([]byte(text)) != nil {
			return
		}
		stored, _ := area.MarshalText()
		if err := again.UnmarshalText(stored); err != nil || again != area {
			t.Errorf("%q is stored as %s, which is read as %v, %v", text, stored, again, err)
		}
	})
}
