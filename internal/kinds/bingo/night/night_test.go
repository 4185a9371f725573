package night_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kind "github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/jobs"
)

// printed returns the barcode of a 90-ball card, and the numbers of each of its rows.
func printed(t *testing.T, h *hall, order jobs.Name, number int) (barcode string, rows [][]int) {
	card := must(must(kind.OpenStock(h.open(t, order)))(t).Card(t.Context(), number))(t)
	numbers := slices.DeleteFunc(kind.Numbers(card.Squares[:]), func(n int) bool { return n == 0 })
	return fmt.Sprintf("%06d-%s", number, card.Code), slices.Collect(slices.Chunk(numbers, 5))
}

func TestEachOutcomeOfACheck(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	books := h.order(t, "--series 3 --games 2")
	c := newCaller(t, h, "friday", books)
	c.do(game(night.Typed, books, 1, "1-2"))
	barcode, rows := printed(t, h, books, 1)
	other, _ := printed(t, h, books, 2)

	c.call(rows[0][:4]...)
	if check := c.check(barcode, night.NotValid).Check; check.ToGo != 1 || !check.CodeChecked || len(check.Rows) != 3 {
		t.Errorf("got %+v", check)
	}
	c.call(rows[0][4])
	if check := c.check("1"+other[6:], night.WrongCode).Check; check.Rows != nil {
		t.Error("a wrong code shows the card's numbers")
	}
	c.check("7", night.OtherGame)
	c.check("25", night.Unsold)
	c.check("37", night.NoSuchCard)
	if check := c.check(barcode, night.Valid).Check; check.WonOn != 5 || !slices.Equal(check.Winning, rows[0]) {
		t.Errorf("got %+v", check)
	}
	c.check("1", night.AlreadyChecked)

	// The ball was misread, so the check that rested on it is void.
	c.do(night.Undo{})
	c.refuse(night.Award{len(c.Steps) - 2}, "no valid or late check")
	c.check("1", night.NotValid)
	c.call(rows[0][4], rows[1][0])
	late := c.check("1", night.Late)
	c.check("1", night.AlreadyChecked)
	c.refuse(night.Award{late.Number, late.Number}, "named twice")
	if award := c.do(night.Award{late.Number}); award.Stage != 1 || !slices.Equal(award.Winners, []night.Card{{Order: books, Number: 1, Serial: 1}}) {
		t.Errorf("got %+v", award)
	}
	c.check("1", night.NotValid)
	c.refuse(night.CheckCard{Card: "forty"}, "not a card number")
	c.refuse(night.CheckCard{Card: "1", Order: "other"}, "not one of this night's")
}

func TestAPrizeThatACardHadBeforeItsTurnIsInTimeUntilTheNextBall(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	order := h.order(t, "--series 1")
	c := newCaller(t, h, "friday", order)
	c.do(game(night.Typed, order, 0, "1", night.Prize{Name: "line"}, night.Prize{Name: "ambo"}))
	_, rows := printed(t, h, order, 1)
	c.call(rows[0]...)
	c.do(night.Award{c.check("1", night.Valid).Number})
	if s := c.standing(); s.InTime != 1 || s.Late != 0 || s.Winners(1, 9)[0].WonOn != 2 {
		t.Errorf("got %+v", s.Winners(1, 9))
	}
	c.check("1", night.Valid)

	// Undo takes the award back before the ball that won it, and the later prize's check with it.
	c.do(night.Undo{})
	if g := c.Game(); len(g.Calls) != 5 || g.Stage() != 1 || len(g.Claims()) != 1 {
		t.Fatalf("got %+v", g)
	}
	c.do(night.Pass{})
	c.call(rows[1][0])
	if s := c.standing(); s.InTime != 0 || s.Late != 1 {
		t.Errorf("got %+v", s.Winners(1, 9))
	}
	c.do(night.Award{c.check("1", night.Late).Number})
	c.refuse(night.TypeBall("90"), "game 1 is over")
	c.refuse(night.Pass{}, "game 1 is over")
	c.do(night.Close{})
	c.refuse(night.Undo{}, "closed")
}

func TestUndoCannotChangeADraw(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	order := h.order(t, "--balls 30 --cards 6")
	c := newCaller(t, h, "friday", order)
	var draws [2][]int
	for i := range draws {
		c.do(game(night.Drawn, order, 0, "1"))
		for range 30 {
			draws[i] = append(draws[i], c.do(night.DrawBall{}).Ball)
		}
	}
	c.refuse(night.DrawBall{}, "every ball is out")
	if sorted := slices.Compact(slices.Sorted(slices.Values(draws[0]))); len(sorted) != 30 || sorted[0] != 1 || sorted[29] != 30 || slices.Equal(draws[0], draws[1]) {
		t.Fatalf("the draws were %v", draws)
	}
	for range 30 {
		c.do(night.Undo{})
	}
	c.refuse(night.Undo{}, "no ball or award")
	c.refuse(night.TypeBall("7"), "none can be typed")
	c.refuse(night.CorrectGame(game(night.Typed, order, 0, "1")), "has begun")
	c.Night = must(c.log.Load(t.Context(), c.Name))(t)
	for _, want := range draws[1] {
		if got := c.do(night.DrawBall{}).Ball; got != want {
			t.Fatalf("ball %d came out in place of %d", got, want)
		}
	}
}

func TestBadSetupsAndBallsAreRefused(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	books, data := h.order(t, "--balls 75 --cards 12 --games 2"), h.order(t, "--balls 75 --cards 9 --data-only")
	c := newCaller(t, h, "friday", books, data)
	c.refuse(night.DrawBall{}, "no game has begun")
	twice := game("", books, 1, "1")
	twice.Sales = append(twice.Sales, twice.Sales...)
	for text, command := range map[string]night.StartGame{
		"sales[0]: 3-5 is outside the order, which has 1 to 2": game("", books, 1, "1-5"),
		"runs backwards":        game("", books, 1, "2-1"),
		"names none":            game("", books, 1, ""),
		"outside the order":     game("", books, 1, "1-9223372036854775807"),
		"choose a page":         game("", books, 0, "1"),
		"not one of this night": game("", "other", 1, "1"),
		"sales[1]: order":       twice,
		"say what was sold":     {},
		"drawn or typed":        game("dice", books, 1, "1"),
		`no prize "ambo"`:       game("", books, 1, "1", night.Prize{Name: "ambo"}),
		`no prize "/etc/passwd`: game("", books, 1, "1", night.Prize{Name: "/etc/passwd"}),
		"prizes[0]: drawing:1":  game("", books, 1, "1", night.Prize{Name: "kite", Drawing: "XX..\n"}),
		"has no name":           game("", books, 1, "1", night.Prize{Drawing: "X"}),
		"one line":              game("", books, 1, "1", night.Prize{Name: "line", Reward: "a\nb"}),
		"1 to 6 prizes":         game("", books, 1, "1", slices.Repeat([]night.Prize{{Name: "line"}}, 7)...),
	} {
		c.refuse(command, text)
	}

	c.do(game(night.Typed, books, 2, "1"))
	c.refuse(game(night.Typed, books, 2, "1-2"), "correct it instead")
	if setup := c.do(night.CorrectGame(game(night.Typed, data, 0, "2-4,9"))).Setup; setup.Cards != 4 || len(c.Games) != 1 {
		t.Errorf("got %+v", setup)
	}
	c.do(night.TypeBall("i 17"))
	for ball, text := range map[night.TypeBall]string{"17": "already out, as call 1", "B18": "under I", "76": "no ball 76", "273": "no ball 273", "1 2": "not one ball", "": "not one ball"} {
		c.refuse(ball, text)
	}
	c.refuse(night.DrawBall{}, "come from a blower")
	c.refuse(night.CorrectGame(game(night.Typed, data, 0, "1")), "has begun")
	if len(c.Steps) != 4 || len(h.entries) != 4 {
		t.Errorf("%d events and %d entries, want 4", len(c.Steps), len(h.entries))
	}
}

func TestANumberInSeveralOrdersIsNeverGuessed(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	first, second := h.order(t, "--series 1"), h.order(t, "--series 2 --rules uk")
	c := newCaller(t, h, "friday", first, second)
	c.do(game(night.Typed, second, 0, "1-2"))
	if ambiguous, ok := errors.AsType[*night.AmbiguousCardError](c.try(night.CheckCard{Card: "3"})); !ok || len(ambiguous.Orders) != 2 {
		t.Errorf("got %+v", ambiguous)
	}
	barcode, _ := printed(t, h, first, 3)
	c.check(barcode, night.OtherGame)
	c.check("9", night.NotValid)
	if check := c.do(night.CheckCard{Card: "3", Order: second}).Check; check.Outcome != night.NotValid || check.Order != second {
		t.Errorf("got %+v", check)
	}
}

func TestOpening(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	ninety, thirty, proof := h.order(t, "--series 1"), h.order(t, "--balls 30 --cards 6"), h.order(t, "--series 1 --proof")
	c := newCaller(t, h, "friday", ninety)
	if again := newCaller(t, h, "friday", ninety); !again.Last().Time.Equal(c.Last().Time) {
		t.Error("the same request gave another night")
	}
	for text, request := range map[string]night.Request{
		"friday is in use":  {Name: "friday", Orders: []jobs.Name{thirty}},
		"new is in use":     {Name: "new", Orders: []jobs.Name{thirty}},
		"not a valid name":  {Name: "../up", Orders: []jobs.Name{thirty}},
		"orders of one":     {Name: "a", Orders: []jobs.Name{ninety, thirty}},
		"named twice":       {Name: "a", Orders: []jobs.Name{ninety, ninety}},
		"is a proof":        {Name: "a", Orders: []jobs.Name{proof}},
		"there is no order": {Name: "a", Orders: []jobs.Name{"../x"}},
		"from 1 to 16":      {Name: "a"},
		"80 characters":     {Name: "a", Orders: []jobs.Name{ninety}, Title: strings.Repeat("ñ", 81)},
	} {
		_, err := c.log.Open(t.Context(), request)
		wantBadInput(t, err, text)
	}
	must(0, os.Remove(filepath.Join(h.out, string(thirty), jobs.ManifestFile)))(t)
	_, err := c.log.Open(t.Context(), night.Request{Name: "a", Orders: []jobs.Name{thirty}})
	wantBadInput(t, err, "not complete")
}

func TestAFullNightCanStillBeClosedAndRead(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	order := h.order(t, "--series 1 --data-only")
	c := newCaller(t, h, "friday", order)
	c.do(game(night.Drawn, order, 0, "1"))
	for moves := []night.Command{night.DrawBall{}, night.Undo{}}; len(c.Steps) < night.MaxEvents-1; {
		c.do(moves[len(c.Steps)%2])
	}
	c.refuse(night.DrawBall{}, "up to 10000 events")
	c.do(night.Close{})
	if n := must(c.log.Load(t.Context(), c.Name))(t); !n.IsClosed() || len(n.Steps) != night.MaxEvents {
		t.Errorf("it has %d events", len(n.Steps))
	}
}

func TestTheMostCardsInPlay(t *testing.T) {
	t.Parallel()
	if !testutil.Long() {
		t.Skip("it makes half a million cards; set TIRADA_LONG=1")
	}
	h := newHall(t)
	order := h.order(t, "--balls 75 --cards 500001 --data-only")
	c := newCaller(t, h, "friday", order)
	c.refuse(game(night.Drawn, order, 0, "1-500001"), "up to 500,000 cards")
	c.do(game(night.Drawn, order, 0, "2-500001"))
	for range 75 {
		c.do(night.DrawBall{})
	}
	if s := c.standing(); s.InTime+s.Late != night.MaxCards {
		t.Errorf("%d cards have won", s.InTime+s.Late)
	}
}

func TestAReplacedOrderIsNoticedAndTheBallsGoOn(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	order := h.order(t, "--series 1")
	c := newCaller(t, h, "friday", order)
	c.do(game(night.Drawn, order, 0, "1"))
	file := filepath.Join(h.out, string(order), jobs.OrderFile)
	must(0, os.WriteFile(file, []byte(strings.Replace(string(must(os.ReadFile(file))(t)), `"test"`, `"another"`, 1)), 0o644))(t)

	c.do(night.DrawBall{})
	c.refuse(night.CheckCard{Card: "1"}, "has been replaced")
	c.refuse(game(night.Drawn, order, 0, "1"), "has been replaced")
	_, err := c.log.ReadTable(t.Context(), c.Night)
	wantBadInput(t, err, "has been replaced")
}
