package hall

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

var variants = []bingo.Variant{bingo.Balls90, bingo.Balls75, bingo.Balls80, bingo.Balls30}

// newOrder returns an order of two games whose cards have numbers anywhere, since
// this package checks no rule.
func newOrder(variant bingo.Variant, numbers sheets.Range) *Order {
	design := sheets.DefaultDesign()
	design.Balls, design.Colours, design.FirstSerial = variant, sheets.Palette()[:2], 700
	serials := (numbers.Len() + 11) / 12
	return &Order{
		Run:     sheets.Run{Design: design, Order: "friday", Date: time.Unix(0, 0), Cards: 6 * serials, Serials: serials, PerFile: serials},
		Numbers: numbers,
		Read: func(_ context.Context, wanted sheets.Range) iter.Seq2[Card, error] {
			return func(yield func(Card, error) bool) {
				for number := range wanted.All() {
					if index := number - numbers.First; !yield(Card{faceOf(variant, number), number, 700 + index/12, index/6%2 + 1}, nil) {
						return
					}
				}
			}
		},
	}
}

// codeLetters are the widest.
const codeLetters = "WMHX"

func faceOf(variant bingo.Variant, number int) (face bingo.Face) {
	random, squares := rand.New(rand.NewPCG(1, uint64(number))), variant.Rows()*variant.Columns()
	for _, square := range random.Perm(squares)[:variant.Numbers()] {
		face.Squares[square] = bingo.Ball(1 + random.IntN(int(variant)))
	}
	for i := range face.Code {
		face.Code[i] = codeLetters[random.IntN(len(codeLetters))]
	}
	return face
}

func content(t *testing.T, file bundle.File) []byte {
	t.Helper()
	var buffer bytes.Buffer
	if err := file.Write(t.Context(), &buffer); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

// cardsOn finds each card's number and code on a page, and reads the squares under
// them by where their numbers stand.
func cardsOn(words []pdftest.Word, variant bingo.Variant) (cards []Card) {
	for i, word := range words[:len(words)-1] {
		code := words[i+1].Text
		number, err := strconv.Atoi(word.Text)
		if err != nil || len(code) != 6 || strings.Trim(code, codeLetters) != "" {
			continue
		}
		card := Card{Number: number, Face: bingo.Face{Code: bingo.Code([]byte(code))}}
		note := i + slices.IndexFunc(words[i:], func(w pdftest.Word) bool { return w.Text == "Serial" || w.Text == "N.º" })
		card.Serial, _ = strconv.Atoi(words[note+1].Text)
		card.Game, _ = strconv.Atoi(strings.TrimSuffix(words[note+4].Text, ","))
		area := pdftest.Box{Left: word.Left, Top: word.Bottom, Right: words[i+1].Right, Bottom: words[note].Top}
		for _, square := range words {
			if x, y := square.Centre(); area.Contains(pdftest.Box{Left: x, Top: y, Right: x, Bottom: y}) {
				column, row := int((x-area.Left)/area.Width()*float64(variant.Columns())), int((y-area.Top)/area.Height()*float64(variant.Rows()))
				ball, _ := strconv.Atoi(square.Text)
				card.Squares[row*variant.Columns()+column] = bingo.Ball(ball)
			}
		}
		cards = append(cards, card)
	}
	return cards
}

func allCards(t *testing.T, o *Order) (cards []Card) {
	for card := range o.Read(t.Context(), o.Numbers) {
		cards = append(cards, card)
	}
	return cards
}

// checkClear fails if a word is near the paper's edge, or touches another.
func checkClear(t *testing.T, words []pdftest.Word, paper render.Paper) {
	t.Helper()
	const edge = 28 // points, or 10 mm
	printable := pdftest.Box{Left: edge, Top: edge, Right: float64(paper.Width/pt) - edge, Bottom: float64(paper.Height/pt) - edge}
	for i, a := range words {
		if !printable.Contains(a.Box) {
			t.Errorf("%v is too near the edge", a)
		}
		for _, b := range words[:i] {
			if min(a.Right, b.Right)-max(a.Left, b.Left) > 0 && min(a.Bottom, b.Bottom)-max(a.Top, b.Top) > 1 {
				t.Fatalf("%v runs into %v", a, b)
			}
		}
	}
}

func TestTheCheckingBookShowsEveryCardOnceAndInOrder(t *testing.T) {
	t.Parallel()
	for _, variant := range variants {
		perPage := bookLayouts[variant].cardsPerPage()
		o := newOrder(variant, sheets.Range{First: 999_950, Last: 999_950 + 2*perPage + 6})
		// The tightest page: the shorter paper, the longer words and a title too long for it.
		o.Paper, o.Language, o.Title = render.Letter, sheets.Spanish, strings.Repeat("Gran bingo ₹ ", 20)
		volumes := o.checkingBook(2)
		if want := fmt.Sprintf("checking-book-0999950-%d.pdf", 999_949+2*perPage); len(volumes) != 2 || volumes[0].Name != want {
			t.Fatalf("%d balls: got %d volumes, the first %s; want 2 and %s", variant, len(volumes), volumes[0].Name, want)
		}
		var got []Card
		for i, volume := range volumes {
			for _, words := range pdftest.Open(t, content(t, volume)).AllWords() {
				checkClear(t, words, render.Letter)
				cards := cardsOn(words, variant)
				head := fmt.Sprintf("Libro de comprobación %07d – %07d", cards[0].Number, cards[len(cards)-1].Number)
				if text := pdftest.Join(words); !strings.HasPrefix(text, head) || !strings.Contains(text, fmt.Sprintf("Tomo %d de 2", i+1)) {
					t.Errorf("%d balls: a page starts %.200q, want %q and its volume", variant, text, head)
				}
				got = append(got, cards...)
			}
		}
		if want := allCards(t, o); !slices.Equal(got, want) {
			t.Errorf("%d balls: the book shows %d cards from %v, want %d from %v", variant, len(got), got[0], len(want), want[0])
		}
	}
}

// ballsOn returns the whole numbers of a height, as they are read.
func ballsOn(words []pdftest.Word, keep func(height float64) bool) (balls []int) {
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b pdftest.Word) int { return cmp.Or(cmp.Compare(a.Top, b.Top), cmp.Compare(a.Left, b.Left)) })
	for _, word := range words {
		if ball, err := strconv.Atoi(word.Text); err == nil && keep(word.Height()) {
			balls = append(balls, ball)
		}
	}
	return balls
}

func TestCallSheetsAndCutOutsHaveEveryBallOnce(t *testing.T) {
	t.Parallel()
	for i, variant := range variants {
		o, paper, head := newOrder(variant, sheets.Range{First: 1, Last: 24}), render.A4, "Call sheet Game 2, orange"
		if o.Paper = render.SRA3; i%2 == 0 {
			o.Paper, o.Language = render.Paper{Width: 11 * render.Inch, Height: 17 * render.Inch}, sheets.Spanish
			paper, head = render.Letter, "Hoja de extracciones Partida 2, naranja"
		}
		want := slices.Collect(sheets.Range{First: 1, Last: int(variant)}.All())
		callSheets := pdftest.Open(t, content(t, o.Papers()[0]))
		pages := callSheets.AllWords()
		if height := callSheets.Pages()[0].Media.Height(); len(pages) != 2 || int(height) != int(paper.Height/pt) || !strings.HasPrefix(pdftest.Join(pages[1]), head) {
			t.Fatalf("%d balls: got %d pages, %v pt high, and the last starts %.60q", variant, len(pages), height, pdftest.Join(pages[len(pages)-1]))
		}
		checkClear(t, pages[1], paper)
		if board := ballsOn(pages[1], func(height float64) bool { return height > 15 }); !slices.Equal(board, want) {
			t.Errorf("%d balls: the board has %v", variant, board)
		}
		if calls := ballsOn(pages[1], func(height float64) bool { return height < 7.2 }); !slices.Equal(calls, want) {
			t.Errorf("%d balls: the calls are %v", variant, calls)
		}

		var cutOut []int
		var all []pdftest.Word
		for _, words := range pdftest.Open(t, content(t, o.Papers()[1])).AllWords() {
			cutOut = append(cutOut, ballsOn(words, func(height float64) bool { return height > 30 })...)
			all = append(all, words...)
		}
		if text := pdftest.Join(all); !slices.Equal(cutOut, want) || strings.Contains(text, "B 15 I 16") != (variant == bingo.Balls75) {
			t.Errorf("%d balls: the cut-outs are %s", variant, text)
		}
	}
}

func TestPapersAreSoundAndNeedOnlyBlack(t *testing.T) {
	t.Parallel()
	o := newOrder(bingo.Balls75, sheets.Range{First: 1, Last: 12})
	o.Title = "宾果" // which only a customer's font has
	for _, file := range o.Papers() {
		pdf := pdftest.Open(t, content(t, file))
		if pdf.Preflight(); !pdf.Inks()[0].BlackOnly() {
			t.Errorf("%s needs colour", file.Name)
		}
	}
}

func TestEveryColourHasTheSpanishNameThatIsPrinted(t *testing.T) {
	t.Parallel()
	for _, colour := range sheets.Palette() {
		name := translations[sheets.Spanish].colours[colour.String()]
		if got, err := sheets.ParseColour(name); err != nil || got != colour || name == colour.String() {
			t.Errorf("%v is called %q", colour, name)
		}
	}
}

func TestTheVerifiersTable(t *testing.T) {
	t.Parallel()
	o := newOrder(bingo.Balls30, sheets.Range{First: 41, Last: 42})
	o.Language = sheets.Spanish
	o.Colours[1], _ = sheets.ParseColour("0/100/50/0")
	o.Read = func(context.Context, sheets.Range) iter.Seq2[Card, error] {
		return func(yield func(Card, error) bool) {
			face := bingo.Face{Squares: bingo.Squares{1, 11, 21, 2, 0, 22, 10, 20, 30}, Code: bingo.Code([]byte("KZXRXZ"))}
			_ = yield(Card{face, 41, 7, 1}, nil) && yield(Card{face, 42, 7, 2}, nil)
		}
	}
	const want = "card,code,serial,game,colour,r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3\n" +
		"41,KZXRXZ,7,1,azul,1,11,21,2,,22,10,20,30\n42,KZXRXZ,7,2,0/100/50/0,1,11,21,2,,22,10,20,30\n"
	if got := string(content(t, o.VerifierTable())); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestACardThatCannotBeReadFailsItsFile(t *testing.T) {
	t.Parallel()
	o, damaged := newOrder(bingo.Balls90, sheets.Range{First: 1, Last: 12}), errors.New("damaged")
	o.Read = func(context.Context, sheets.Range) iter.Seq2[Card, error] {
		return func(yield func(Card, error) bool) { yield(Card{}, damaged) }
	}
	for _, file := range append(o.checkingBook(1), o.VerifierTable()) {
		if err := file.Write(t.Context(), io.Discard); !errors.Is(err, damaged) {
			t.Errorf("%s: got %v", file.Name, err)
		}
	}
}
