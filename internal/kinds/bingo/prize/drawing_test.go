package prize

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

func find(v bingo.Variant, text string) (Prize, error) {
	return Find(fstest.MapFS{"patterns/kite.txt": {Data: []byte(text)}}, v, "patterns/kite.txt")
}

func TestADrawingIsReadAsPeopleSaveIt(t *testing.T) {
	want := gridOf(bingo.Balls75).cross().shapes
	for name, text := range map[string]string{
		"plain":       "X...X\n.X.X.\n..X..\n.X.X.\nX...X",
		"Windows":     "\ufeffx---x\r\n-x-x-\r\n--x--\r\n-x-x-\r\nx---x\r\n\r\n",
		"titled":      "# The letter X\nB I N G O\n\n# . . . #\n\n. # . # .\n. . # . .\n. # . # .\n# . . . #\n",
		"spreadsheet": "Big cross;;;;;\nX;;;;X;\n;\"X\";;X;;\n;;X;;;\n;X;;X;;\nX;;;;X;\n",
		"digits":      "1\t0\t0\t0\t1\n0\t1\t0\t1\t0\n0\t0\t1\t0\t0\n0\t1\t0\t1\t0\n1\t0\t0\t0\t1\n",
	} {
		if p, err := find(bingo.Balls75, text); err != nil || p.Name != "kite" || !slices.Equal(p.shapes, want) {
			t.Errorf("%s: got %+v and %v", name, p, err)
		}
	}
	stamps := "XX.\nXX.\n...\n\n.XX\n.XX\n...\nor\n...\nXX.\nXX.\n...\n.XX\n.XX\n"
	if p, err := find(bingo.Balls30, stamps); err != nil || !slices.Equal(p.shapes, gridOf(bingo.Balls30).stamp().shapes) {
		t.Errorf("four drawings give %+v and %v", p, err)
	}
}

func TestABadDrawingIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "kite.txt:1: the file has no drawing; draw 5 rows of 5",
		"X...X\n.X.X\n":                       "kite.txt:2: the row has 4 squares",
		"X   X\n":                             "kite.txt:1: the row has 2 squares",
		"\nX...X\n.X.X.\n":                    "kite.txt:2: the drawing has 2 rows",
		"X...X\n.X.Y.\n":                      `kite.txt:2: "Y" is not a square`,
		"Y...X\n.....\n.....\n.....\nX...X\n": `kite.txt:1: "Y" is not a square`,
		strings.Repeat("X....\n", 5) + strings.Repeat("+....\n", 5):        `kite.txt:6: "+" is not a square`,
		".....\n.....\n..X..\n.....\n.....\n":                              "kite.txt:1: the drawing needs no ball",
		strings.Repeat("X....\n", 4) + "\n" + strings.Repeat(".X...\n", 6): "kite.txt:6: the drawing has 6 rows",
		strings.Repeat("X....\n", 6) + "\n" + strings.Repeat(".X...\n", 4): "kite.txt:1: the drawing has 6 rows",
		strings.Repeat("XXXXX\n", 505):                                     "kite.txt:501: a pattern has up to 100 drawings",
		strings.Repeat("X", 70_000):                                        "larger than the limit of 64 KiB",
	} {
		if _, err := find(bingo.Balls75, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
	if _, err := find(bingo.Balls90, "X.......X\n"); err == nil || !strings.Contains(err.Error(), "3 rows of 5") {
		t.Errorf("a drawing of all 27 squares gives %v", err)
	}
}

func TestANameMustBeAPrizeOfTheGame(t *testing.T) {
	if p, err := Find(nil, bingo.Balls90, " Full House"); err != nil || p.Name != "full house" {
		t.Errorf("got %+v and %v", p, err)
	}
	for _, c := range []struct {
		balls      bingo.Variant
		name, want string
	}{
		{90, "stamp", "use line, two-lines, corners, blackout, two, three, four, or a file"},
		{75, "ambo", "use line, two-lines, corners, stamp, x, blackout, or a file"},
		{75, "corner", "neither a prize nor a file"},
	} {
		if _, err := Find(fstest.MapFS{}, c.balls, c.name); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", c.name, err, c.want)
		}
	}
}

// Whatever is accepted must lie on the card, and need a ball.
func FuzzDrawings(f *testing.F) {
	f.Add("Cross\nX...X\n.X.X.\n..F..\n.X.X.\nX,,,,X,,\n")
	f.Fuzz(func(t *testing.T, text string) {
		g := gridOf(bingo.Balls75)
		p, _ := parseDrawings(g, "fuzz", text)
		for _, s := range p.shapes {
			if s>>25 != 0 || s&^g.freeCentre() == 0 {
				t.Errorf("%q gives the shape %b", text, s)
			}
		}
	})
}
