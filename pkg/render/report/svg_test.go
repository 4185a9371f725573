package report_test

import (
	"bytes"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

func boardSVG(t *testing.T, level mahjong.Level) []byte {
	t.Helper()
	file, err := report.BoardSVG(level)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestBoardSVGShowsWhatIsFreeUnderItsRules(t *testing.T) {
	lookOf := func(c color.RGBA) string {
		switch {
		case c.G > 245:
			return "free"
		case c.R > 200 && c.G < 130:
			return "faulty"
		}
		return "blocked"
	}
	for _, test := range []struct {
		row   string
		rules mahjong.Rules
		want  string
	}{
		{"ABBA", mahjong.Rules{}, "free blocked blocked free"},
		{"ABBA", mahjong.Rules{Free: mahjong.ByCover}, "free free free free"},
		{"AAAB", mahjong.Rules{Match: 3}, "blocked blocked blocked faulty"},
	} {
		picture := pdftest.OpenSVG(t, boardSVG(t, mahjong.Level{Board: boardtest.Row(test.row), Rules: test.rules})).Raster(72)
		var got []string
		for i := range test.row { // just inside the top of each tile, above its picture
			got = append(got, lookOf(picture.Colour(float64(24+40*i+10), float64(picture.Rect.Dy()-53)/2+4.5)))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s under %v looks %v", test.row, test.rules, got)
		}
	}
}

func TestSymbolsPastThePicturesCarryTheirNumbers(t *testing.T) {
	board := boardtest.Row("AAAAAAAA")
	for i := range board {
		board[i].Symbol = []mahjong.Symbol{0, 47, 48, mahjong.MaxSymbol}[i/2]
	}
	file := boardSVG(t, mahjong.Level{Number: 7, Board: board})
	if svg := pdftest.OpenSVG(t, file); svg.Title != "Level 7" || !slices.Equal(svg.Texts, []string{"48", "48", "9999", "9999"}) {
		t.Errorf("%q has the texts %q", svg.Title, svg.Texts)
	}
	const bodies, pictures = 2, 3
	if stored := bytes.Count(file, []byte("<g id=")); stored != bodies+pictures {
		t.Errorf("it stores %d forms", stored)
	}
}

func TestBoardSVGAtTheLimits(t *testing.T) {
	const far = mahjong.MaxCoordinate
	pdftest.OpenSVG(t, boardSVG(t, mahjong.Level{Board: mahjong.Board{{Position: mahjong.Position{X: -far, Y: -far}, Symbol: -1}, {Position: mahjong.Position{X: far, Y: far}}}}))
	for _, board := range []mahjong.Board{nil, make(mahjong.Board, mahjong.MaxTiles+1), {{Position: mahjong.Position{Z: far + 1}}}} {
		if _, err := report.BoardSVG(mahjong.Level{Number: 3, Board: board}); err == nil || !strings.Contains(err.Error(), "level 3 cannot be drawn") {
			t.Errorf("a board of %d tiles gives %v", len(board), err)
		}
	}
}

func TestBoardSVGShowsASymbolsPicture(t *testing.T) {
	picture := pdftest.OpenSVG(t, boardSVG(t, mahjong.Level{Board: boardtest.Stack("AA")})).Raster(72)
	if apple := picture.Colour(float64(picture.Rect.Dx()/2-5), float64(picture.Rect.Dy()/2-2)); apple.R < 200 || apple.G > 80 {
		t.Errorf("the top tile is %v in the middle, and its apple is red", apple)
	}
}
