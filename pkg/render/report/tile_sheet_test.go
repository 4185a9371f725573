package report_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

func TestASheetAndALayoutHaveWhatBoardSVGDraws(t *testing.T) {
	level := mahjong.NewGenerator("sheet").Level(300)
	slices.Reverse(level.Board)
	for i := range level.Board {
		level.Board[i].Symbol *= 7 // Some need a badge.
	}
	whole, wholeErr := report.BoardSVG(level)
	layout, layoutErr := report.LayOut(level)
	sheet, err := report.TileSheet(level.Board)
	if err != nil || wholeErr != nil || layoutErr != nil {
		t.Fatal(err, wholeErr, layoutErr)
	}
	if err := xml.Unmarshal(fmt.Appendf(nil, "<defs>%s</defs>", sheet), new(struct{})); err != nil || bytes.Contains(sheet, []byte("style")) || !bytes.Contains(sheet, []byte("<text")) {
		t.Errorf("the sheet is not plain SVG with badges: %v", err)
	}

	// A face is a form, whose id comes from its content. BoardSVG must use the same one at the same place.
	covered, indexes := map[mahjong.Position]bool{}, map[int]bool{}
	for _, tile := range level.Board {
		covered[mahjong.Position{X: tile.X, Y: tile.Y, Z: tile.Z - 1}] = true
	}
	rest := string(whole)
	for _, placed := range layout.Tiles {
		tile := level.Board[placed.Index]
		face := regexp.MustCompile(fmt.Sprintf(`<g id="face-%d">\n<use xlink:href="(#\w+)"`, tile.Symbol)).FindSubmatch(sheet)
		if indexes[placed.Index] = true; face == nil || !bytes.Contains(sheet, []byte(`<g id="`+placed.Body+`">`)) {
			t.Fatalf("the sheet lacks a part of %+v", placed)
		}
		if !covered[tile.Position] {
			use := fmt.Sprintf(`<use xlink:href="%s" x="%s" y="%s"/>`, face[1], strconv.FormatFloat(placed.X, 'f', -1, 64), strconv.FormatFloat(placed.Y, 'f', -1, 64))
			var found bool
			if _, rest, found = strings.Cut(rest, use); !found {
				t.Fatalf("BoardSVG does not draw %s next", use)
			}
		}
	}
	if len(indexes) != len(level.Board) {
		t.Errorf("%d of %d tiles are placed", len(indexes), len(level.Board))
	}
}

func TestALayoutKeepsBothOfTwoTilesInOnePlace(t *testing.T) {
	layout, err := report.LayOut(mahjong.Level{Board: mahjong.Board{{}, {}}})
	if want := []report.PlacedTile{{Index: 0, Body: "tile-faulty"}, {Index: 1, Body: "tile-faulty"}}; err != nil || !slices.Equal(layout.Tiles, want) {
		t.Errorf("got %+v and %v", layout, err)
	}
	if _, err := report.LayOut(mahjong.Level{}); err == nil {
		t.Error("an empty board has a layout")
	}
}
