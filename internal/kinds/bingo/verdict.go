package bingo

import (
	"cmp"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Verdict is the answer to a claim.
type Verdict struct {
	Card      int  `json:"card"`
	Lines     int  `json:"lines"`
	FullHouse bool `json:"full_house"`
	// Result names the best prize that the card has of those played for, or is "nothing".
	Result string `json:"result"`
	Won    bool   `json:"won"`
	// Ball gave the result, and was call number Call of Calls. Both are 0 if the
	// card has nothing.
	Ball       bingo.Ball `json:"ball"`
	Call       int        `json:"call"`
	Calls      int        `json:"calls"`
	OnLastBall bool       `json:"on_last_ball"`
	// Winning has the numbers that make the result.
	Winning []int `json:"winning"`
	// Next names the first prize that the card lacks, and ToGo is the fewest
	// balls that could win it.
	Next string `json:"next,omitzero"`
	ToGo int    `json:"to_go,omitzero"`
	// Wins has the complete lines, earliest first.
	Wins []Win `json:"wins"`
	// Missing has the card's numbers that were not called.
	Missing     []int         `json:"missing"`
	CodeChecked bool          `json:"code_checked"`
	Order       jobs.Name     `json:"order"`
	Balls       bingo.Variant `json:"balls"`
	// Series is 0 outside 90 balls.
	Series int `json:"series,omitzero"`
	// Serial is 0 in an order with no paper.
	Serial int `json:"serial"`
	Game   int `json:"game"`
	// Rows has 0 for a blank square or the free centre.
	Rows [][]int `json:"rows"`

	// Earlier has the prizes that the card won before its result.
	Earlier []Win `json:"-"`
	// SerialLabel is empty in an order with no paper.
	SerialLabel SerialLabel `json:"-"`
	// InBook says that the order has several games.
	InBook bool `json:"-"`
}

// A SerialLabel is the English word that paper has before its serial.
type SerialLabel string

func (s *spec) serialLabel() SerialLabel {
	switch {
	case s.DataOnly:
		return ""
	case s.Games() > 1:
		return "book"
	case s.Variant() == bingo.Balls90 && s.CardsPerPiece() == bingo.CardsPerSeries && !s.Loose:
		return "series"
	default:
		return "serial"
	}
}

// A Win is the completion of a line or a prize. Its row is 0 unless it is a row.
type Win struct {
	bingo.Win
	Name string `json:"name"`
}

// newVerdict judges a card for some prizes, of which each needs the one before.
func newVerdict(variant bingo.Variant, card *hall.Card, prizes []prize.Prize, calls bingo.Calls) *Verdict {
	v := &Verdict{
		Card: card.Number, Serial: card.Serial, Game: card.Game, Balls: variant, Calls: len(calls),
		Result: "nothing", Winning: []int{}, Wins: []Win{}, Missing: []int{},
	}
	cells := prize.CellsOf(variant, &card.Squares)
	win := func(name string, row, call int) Win {
		return Win{bingo.Win{Row: row, Ball: calls[call-1], Call: call}, name}
	}
	for _, p := range prizes {
		progress := p.Progress(cells, calls)
		if !progress.Won() {
			v.Next, v.ToGo = p.Name, progress.ToGo
			break
		}
		if v.Won {
			v.Earlier = append(v.Earlier, win(v.Result, 0, v.Call))
		}
		v.Won, v.Result, v.Winning = true, p.Name, Numbers(progress.Balls)
		v.Ball, v.Call, v.OnLastBall = calls[progress.Call-1], progress.Call, progress.Call == len(calls)
	}

	for _, line := range prize.Lines(variant) {
		if progress := line.Progress(cells, calls); progress.Won() {
			v.Wins = append(v.Wins, win(line.Name, line.Row, progress.Call))
		}
	}
	slices.SortStableFunc(v.Wins, func(a, b Win) int { return cmp.Compare(a.Call, b.Call) })
	for _, ball := range slices.Sorted(slices.Values(cells)) {
		if ball != bingo.Blank && !slices.Contains(calls, ball) {
			v.Missing = append(v.Missing, int(ball))
		}
	}
	v.Lines, v.FullHouse = len(v.Wins), len(v.Missing) == 0
	v.Rows = slices.Collect(slices.Chunk(Numbers(card.Squares[:variant.Rows()*variant.Columns()]), variant.Columns()))
	return v
}

// Numbers widens balls, since JSON would take a slice of them for bytes.
func Numbers(balls []bingo.Ball) []int {
	numbers := make([]int, len(balls))
	for i, ball := range balls {
		numbers[i] = int(ball)
	}
	return numbers
}
