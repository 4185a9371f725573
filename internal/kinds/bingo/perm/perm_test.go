package perm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

func read(text string) (*Perm, error) {
	return Read(fstest.MapFS{"perm.csv": {Data: []byte(text)}}, "perm.csv")
}

func deal(t *testing.T, v bingo.Variant, count int, seed string) (cards []bingo.Squares) {
	g := game.New(game.Options{Variant: v, Options: bingo.Options{Rules: bingo.UK, Method: bingo.Exact}})
	_, next, err := g.Candidates(game.Request{Seed: engine.Seed(seed), Count: count})
	for err == nil && len(cards) < count {
		series := make([]bingo.Face, v.CardsPerSeries())
		err = g.Parse(next(nil), series)
		for _, face := range series {
			cards = append(cards, face.Squares)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return cards[:count]
}

// A style is how one maker writes a card. An empty blank with skipBlanks leaves it out.
type style struct {
	blank                     string
	skipBlanks, byColumns, id bool
}

func (s style) row(v bingo.Variant, id int, card bingo.Squares) string {
	var cells []string
	if s.id {
		cells = append(cells, strconv.Itoa(id))
	}
	for i := range v.Rows() * v.Columns() {
		if s.byColumns {
			i = i%v.Rows()*v.Columns() + i/v.Rows()
		}
		if card[i] != bingo.Blank {
			cells = append(cells, strconv.Itoa(int(card[i])))
		} else if !s.skipBlanks {
			cells = append(cells, s.blank)
		}
	}
	return strings.Join(cells, ",") + "\n"
}

// Small ids and files of one card are the likeliest to pass for another form.
func TestEveryFormOfEveryGameIsRecognised(t *testing.T) {
	t.Parallel()
	var styles []style
	for _, id := range []bool{false, true} {
		styles = append(styles, style{id: id}, style{id: id, blank: "0"}, style{id: id, blank: "FREE", byColumns: true}, style{id: id, skipBlanks: true})
	}
	for _, v := range []bingo.Variant{90, 75, 80, 30} {
		for _, s := range styles {
			for trial, count := range []int{1, 1, 1, 1, 2, 30} {
				cards, file := deal(t, v, count, fmt.Sprint(s, trial)), ""
				for i, card := range cards {
					file += s.row(v, 1+3*trial+i, card)
				}
				got, err := read(file)
				if err != nil {
					t.Fatalf("%d balls, %+v: %v\n%s", v, s, err, file)
				}
				first, _ := got.IDs()
				if got.Variant != v || got.HasIDs != s.id || s.id && first != 1+3*trial || got.CheckIDs() != nil ||
					!slices.EqualFunc(got.Cards, cards, func(a Card, b bingo.Squares) bool { return a.Squares == b }) {
					t.Fatalf("%d balls, %+v: got %+v from\n%s", v, s, got, file)
				}
			}
		}
	}
}

const (
	one = "1,11,21,2,12,22,3,13,23"
	two = "4,14,24,5,15,25,6,16,26"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const squares = "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3"
	clean := "1001," + one + "\n1002," + two + "\n"
	for name, file := range map[string]string{
		"BOM, CRLF and semicolons": "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(clean),
		"a title and blank rows":   "Perm 7, 2 cards\n\n,,,\nFace,a,b,c,d,e,f,g,h,i\n" + clean + ",,,,\n",
		"numbered columns":         "id,1,2,3,4,5,6,7,8,9\n" + clean,
		"an empty first column":    ",1001," + one + "\n,1002," + two + "\n",
		"out of order":             "1002," + two + "\n1001," + one + "\n",
		"the id last":              squares + ",Card No.\n" + one + ",1001\n" + two + ",1002\n",
		"saved numbers":            `"1,001",1.0,11.0,21,02,12,22,3,13,23` + "\n'001002," + two + "\n",
		"a verifier's export":      "card,code,serial,game,colour," + squares + "\n1001,BBBBBB,1,1,red," + one + "\n1002,CCCCCC,1,2,blue," + two + "\n",
		"joined files":             "card," + squares + "\n1001," + one + "\ncard," + squares + "\n1002," + two + "\n",
		"squares in another order": "r1c2,r1c1,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3,id\n11,1,21,2,12,22,3,13,23,1001\n14,4,24,5,15,25,6,16,26,1002\n",
	} {
		got, err := read(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var rows strings.Builder
		for _, card := range got.Cards {
			rows.WriteString(style{id: true}.row(got.Variant, card.ID, card.Squares))
		}
		if rows.String() != clean {
			t.Errorf("%s: got\n%s", name, &rows)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	t.Parallel()
	const ticket = "1,31,40,70,82,15,24,55,61,86,6,34,44,66,76"
	for file, want := range map[string]string{
		"":                             "perm.csv has no cards",
		"PK\x03\x04\x14\x00":           "save the sheet that has the cards as CSV",
		"91,92,93,94,95,96,97,98,99\n": "perm.csv:1: the numbers of this row do not fall in the columns",
		"1,2,3\n4,5,6\n":               "perm.csv:1: this row of 3 cells is not a card",
		one + "\n" + two + "\n" + one[:len(one)-3] + "\n":            "perm.csv:3: this is not a card of 30 balls: row 3, column 3 has no number",
		"12" + one[1:] + "\n" + two + "\n":                           "perm.csv:1: this is not a card of 30 balls: 12 is in column 1",
		"2" + one[1:] + "\n":                                         "perm.csv:1: this is not a card of 30 balls: 2 comes twice",
		two + "\n" + two + "\n1O" + one[1:] + "\n":                   `perm.csv:3: this is not a card of 30 balls: "1O" in cell 1 is not a number from 1 to 30`,
		two + "\n" + two + "\n257" + one[1:] + "\n":                  `"257" in cell 1`,
		two + "\n" + one + ",7\n":                                    `perm.csv:2: this is not a card of 30 balls: "7" in cell 10 is outside the card`,
		strings.Repeat(two+"\n", 30) + "Total\n":                     "perm.csv:31: this is not a card",
		"70,1," + one + "\n70,2," + two + "\n":                       "none is plainly its id",
		ticket + "\n" + strings.Replace(ticket, "31,40", "31,39", 1): "perm.csv:2: this is not a card of 90 balls: 39 in cell 3 does not lie right of the 31",
		strings.Replace(ticket, "6,34", "6,30", 1):                   "30 is below 31 in column 4",
		"1," + one + "\n1," + two + "\n":                             "perm.csv:2: id 1 is on line 1 too",
		"1," + one + "\n3," + two + "\n":                             "perm.csv:2: the ids skip from 1 to 3",
		"0," + one + "\n1," + two + "\n":                             "perm.csv:1: the id is 0",
		"1," + one + "\nA2," + two + "\n":                            `perm.csv:2: the id "A2" is not a number`,
		"1," + one + "\n," + two + "\n":                              `perm.csv:2: the id "" is not a number`,
	} {
		got, err := read(file)
		if err == nil {
			err = got.CheckIDs()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q, from\n%s", err, want, file)
		}
	}
}

func TestAmericanFaces(t *testing.T) {
	t.Parallel()
	cards := deal(t, bingo.Balls75, 30, "faces")
	titles := strings.Fields("Face B1 I1 N1 G1 O1 B2 I2 N2 G2 O2 B3 I3 N3 G3 O3 B4 I4 N4 G4 O4 B5 I5 N5 G5 O5")
	// Ids from 20 on pass for balls, some of them in the centre's column.
	for _, first := range []int{20, 1001} {
		for _, reversed := range []bool{false, true} {
			rows := [][]string{slices.Clone(titles)}
			for i, card := range cards {
				rows = append(rows, strings.Split(strings.TrimSpace(style{id: true, blank: strconv.Itoa(first + i)}.row(bingo.Balls75, first+i, card)), ","))
			}
			var file strings.Builder
			for _, cells := range rows {
				if reversed {
					slices.Reverse(cells)
				}
				file.WriteString(strings.Join(cells, ",") + "\n")
			}
			got, err := read(file.String())
			if err != nil || got.Cards[0].ID != first || !slices.EqualFunc(got.Cards, cards, func(a Card, b bingo.Squares) bool { return a.Squares == b }) {
				t.Errorf("got %+v and %v from\n%s", got, err, &file)
			}
		}
	}
	_, err := read(style{id: true, blank: "1002"}.row(bingo.Balls75, 1001, cards[0]))
	if want := "the free centre, cell 14, has 1002, which is not the row's id"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestEveryColumnThatIsLeftOutIsNamed(t *testing.T) {
	t.Parallel()
	got, err := read("Serial,Sheet,Face,a,b,c,d,e,f,g,h,i,Colour\n777,1,1001," + one + ",Blue\n")
	if err != nil || !slices.Equal(got.Ignored, []string{"serial", "sheet", "colour"}) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestSeveralBadRowsAreNamedAtOnce(t *testing.T) {
	t.Parallel()
	for bad, want := range map[int]string{2: "correct these 2 rows", 8: "correct these rows and 3 more"} {
		_, err := read(strings.Repeat(two+"\n12"+one[1:]+"\n", bad))
		if text := fmt.Sprint(err); !strings.Contains(text, want) || !strings.Contains(text, "perm.csv:4: ") || strings.Count(text, "perm.csv:") != min(bad, 5) {
			t.Errorf("%d bad rows give the error %v", bad, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("card,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3\n7," + one + "\n8," + two)
	f.Add("sep=;\n1;31;40;70;82;15;24;55;61;86;6;34;44;66;76\n")
	f.Add("9,1,16,31,46,61,2,17,32,47,62,3,18,FREE,48,63,4,19,34,49,64,5,20,35,50,65")
	f.Fuzz(func(t *testing.T, file string) {
		got, err := read(file)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "perm.csv") {
				t.Errorf("the error names no place: %v", err)
			}
			return
		}
		_ = got.CheckIDs()
		// What was read must be valid as an item, and come back the same.
		g := game.New(game.Options{Variant: got.Variant, Loose: got.Variant == bingo.Balls90})
		for _, card := range got.Cards {
			series := make([]bingo.Face, 1)
			if g.Parse(card.AppendNumbers(nil), series) != nil || g.Check(series) != nil || series[0].Squares != card.Squares {
				t.Errorf("line %d gives the invalid card %v", card.Line, card.Squares)
			}
		}
	})
}
