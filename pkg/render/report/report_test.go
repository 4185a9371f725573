package report_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

var night = time.Date(2026, 3, 1, 2, 0, 0, 0, time.UTC)

// falling returns solved levels whose win rate falls from 100% to 0.
func falling(count int) report.Sweep {
	sweep := report.Sweep{Name: "night", Date: night, Source: "a test"}
	for i := range count {
		sweep.Levels = append(sweep.Levels, report.Level{Result: gate.Result{
			Level: mahjong.Level{Number: i + 1, Board: boardtest.Row("AA")}, Verdict: mahjong.Solved,
			Difficulty: gate.Difficulty{Moves: 2 + 2*i, ThreeSlots: i % 5, Wins: gate.Plays - gate.Plays*i/count},
		}})
	}
	return sweep
}

func fail(level *report.Level, verdict mahjong.Verdict, reason string, board mahjong.Board) {
	level.Verdict, level.Reason, level.Board = verdict, reason, board
}

// open returns the report and its text, once it has passed preflight with every
// word inside the margins.
func open(t *testing.T, sweep report.Sweep) (*pdftest.PDF, string) {
	t.Helper()
	file, err := report.Render(t.Context(), sweep)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := report.Render(t.Context(), sweep); err != nil || !bytes.Equal(again, file) {
		t.Errorf("a second report differs: %v", err)
	}
	pdf := pdftest.Open(t, file)
	pdf.Preflight()
	var text []string
	for page, words := range pdf.AllWords() {
		text = append(text, pdftest.Join(words))
		for _, word := range words {
			if !(pdftest.Box{Left: 28, Top: 28, Right: 595 - 20, Bottom: 842 - 28}).Contains(word.Box) {
				t.Errorf("%+v is outside the margins of page %d", word, page+1)
			}
		}
	}
	return pdf, strings.Join(text, " ")
}

func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the report lacks %q: %.2000s", phrase, text)
		}
	}
}

func find(t *testing.T, words []pdftest.Word, text string) pdftest.Word {
	t.Helper()
	for _, word := range words {
		if word.Text == text {
			return word
		}
	}
	t.Fatalf("the page lacks %q", text)
	return pdftest.Word{}
}

func TestPassedSweep(t *testing.T) {
	sweep := falling(1500)
	for i := range sweep.Levels {
		sweep.Levels[i].Board = nil // Reading so many boards back is slow.
	}
	pdf, text := open(t, sweep)
	wantText(t, text, "PASSED", "1,500 of 1,500 levels solved", "1 March 2026", "1401–1500")
	if strings.Contains(text, "Failed boards") {
		t.Error("the report has a section of failed boards")
	}

	// The curve must lie where the axes say.
	words, picture := pdf.Words(1), pdf.Raster(1, 150)
	for label, level := range map[string]string{"60%": "600", "20%": "1200"} {
		x, _ := find(t, words, level).Centre()
		_, y := find(t, words, label).Centre()
		if on, off := picture.Colour(x, y), picture.Colour(x, y-12); int(on.B)-int(on.R) < 40 || off.R != 255 {
			t.Errorf("at level %s and %s the page is %v, and just above it %v", level, label, on, off)
		}
	}
}

func TestFailedSweep(t *testing.T) {
	sweep := falling(40)
	turtle, _ := mahjong.Turtle().Deal(mahjong.Symbols, engine.Seed("test").Rand("deal"))
	fail(&sweep.Levels[6], mahjong.Unsolvable, "it needs 3", boardtest.Stack("XYXY"))
	fail(&sweep.Levels[8], mahjong.Invalid, "one is left over", boardtest.Row("WWZ"))
	sweep.Levels[20].Outlier, sweep.Levels[20].Neighbours, sweep.Levels[20].Board = true, 0.9, turtle
	sweep.Comparison = &report.Comparison{Earlier: "monday", Changes: []report.Change{{Level: 33, What: "another board"}}}

	pdf, text := open(t, sweep)
	wantText(t, text, "FAILED", "2 of 40 levels did not pass", "levels 7, 9", "Level 7: unsolvable", "it needs 3", "Level 9: invalid",
		"Level 21: harder than expected", "Win rate: 50%, where 90% is expected.", "Changes since sweep monday", "33 another board",
		"z = 0 24 z = 1 23 z = 2 24 z = 3 23", "z = 4")
	for page, words := range pdf.AllWords() {
		if _, drawing, found := strings.Cut(pdftest.Join(words), "Level 9: invalid"); found {
			wantText(t, drawing, "22 22 25")
			stray := find(t, words, "25")
			if face := pdf.Raster(page+1, 150).Colour(stray.Left, stray.Top-2); face.R < 150 || face.G > 80 {
				t.Errorf("the tile that is left over is %v, not red", face)
			}
		}
	}
}

func TestNothingStopsAReport(t *testing.T) {
	boards := []mahjong.Board{
		nil, make(mahjong.Board, 20), make(mahjong.Board, 1001), boardtest.Stack(strings.Repeat("A", 1000)), boardtest.Row(strings.Repeat("A", 400)),
		{{Position: mahjong.Position{X: math.MinInt32}}, {Position: mahjong.Position{X: math.MaxInt32}}},
		{{Position: mahjong.Position{X: -999, Y: -999, Z: -999}}, {Position: mahjong.Position{X: 999, Y: 999, Z: 999}}},
		{{Symbol: math.MinInt32}},
	}
	awkward := strings.Repeat("🀄 مرحبا\x00\xff\n(\\) wide", 100)
	sweep := falling(len(boards))
	sweep.Name, sweep.Source, sweep.Comparison = awkward, awkward, &report.Comparison{Earlier: awkward}
	for i, board := range boards {
		fail(&sweep.Levels[i], mahjong.Invalid, awkward, board)
		sweep.Levels[i].Number, sweep.Levels[i].Skeleton = i*142_857_142, awkward
	}
	_, text := open(t, sweep)
	wantText(t, text, "8 of 8 levels did not pass", "This board cannot be drawn", "Level 999999994: invalid", "No level's board")

	_, text = open(t, falling(1))
	wantText(t, text, "1 of 1 level solved")
}

func TestLongListsAreCutAndSaySo(t *testing.T) {
	sweep := falling(report.MaxListed + 5)
	for i := range report.MaxListed + 3 {
		fail(&sweep.Levels[i], mahjong.Invalid, "no tiles", nil)
	}
	sweep.Levels[report.MaxListed+4].Outlier = true
	file, err := report.Render(t.Context(), sweep)
	if err != nil {
		t.Fatal(err)
	}
	pdf := pdftest.Open(t, file)
	wantText(t, pdftest.Join(slices.Concat(pdf.AllWords()...)), "and 1,995 more", "Level 2000: invalid", "Not shown here: 3 more", "Not shown here: 1 more")
}

func TestErrors(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := report.Render(ctx, falling(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled report: %v", err)
	}
	if _, err := report.Render(t.Context(), falling(0)); err == nil {
		t.Error("a sweep with no levels has a report")
	}
}

func Example() {
	ctx, generator := context.Background(), mahjong.NewGenerator("my game")
	sweep := report.Sweep{Name: "first-ten", Date: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), Source: "built-in skeletons"}
	for number := 1; number <= 10; number++ {
		result, err := gate.Judge(ctx, generator.Level(number), mahjong.DefaultSteps)
		if err != nil {
			log.Fatal(err)
		}
		sweep.Levels = append(sweep.Levels, report.Level{Result: result})
	}
	pdf, err := report.Render(ctx, sweep)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.8s\n", pdf)
	// Output: %PDF-1.3
}
