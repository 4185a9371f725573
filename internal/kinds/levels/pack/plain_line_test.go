package pack

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const plainLine = `{"level":7,"verdict":"solved","moves":2,"three_slots":0,"win_rate":1,"skeleton":"a",` +
	`"tiles":[[0,0,0,7],[10,0,0,7]],"solution":[1,0]}`

// readsAsAnyLine reports whether the quick way took the text.
func readsAsAnyLine(t *testing.T, text string) bool {
	t.Helper()
	got, isPlain := parsePlainLine(text)
	if !isPlain {
		return false
	}
	want, err := parseAnyLine(text)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s\nis read as %+v\nand not %+v (%v)", text, got, want, err)
	}
	// Both use cutPlainBoard, so the writer has the last word on the tiles.
	if !strings.Contains(text, `,"tiles":`+tilesAsArrays(got.Board, nil)+`,"solution":`) {
		t.Fatalf("%s is not how %v is written", text, got.Board)
	}
	return true
}

func TestAPlainLineIsReadAsAnyOther(t *testing.T) {
	for _, text := range []string{plainLine, strings.Replace(plainLine, "[10,0,0,7]", "[-10,2147483647,0,-7]", 1)} {
		if !readsAsAnyLine(t, text) {
			t.Fatalf("%s is read the slow way", text)
		}
	}
	pieces := []string{"", `"tile_keys":[{"a":1},{}],`, `"Tiles":[[0,0,0,1]],`, `"solution":"x",`, `"own":{"a":1,`, `,"tiles":`, "2147483647", "2147483648", "99999999999999999999"}
	for _, piece := range slices.Concat(pieces, strings.Split(`01-.e,[]{}"\ `+"\n", "")) {
		for i := range len(plainLine) {
			readsAsAnyLine(t, plainLine[:i]+piece+plainLine[i:])
			readsAsAnyLine(t, plainLine[:i]+piece+plainLine[i+1:])
		}
	}
}

func FuzzPlainLine(f *testing.F) {
	f.Add(plainLine)
	f.Fuzz(func(t *testing.T, text string) { readsAsAnyLine(t, text) })
}
