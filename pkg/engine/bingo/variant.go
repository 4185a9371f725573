package bingo

// A Variant is a game of bingo, known by its number of balls.
type Variant int

// The variants. All but the first are column grids: each column draws from an
// equal share of the balls, and no square is blank but a free centre.
const (
	Balls90 Variant = 90
	Balls75 Variant = 75
	Balls80 Variant = 80
	Balls30 Variant = 30
)

// Valid reports whether v is one of the variants. The other methods need that.
func (v Variant) Valid() bool { return v.Rows() > 0 }

// Rows returns the height of a card.
func (v Variant) Rows() int {
	switch v {
	case Balls90, Balls30:
		return 3
	case Balls80:
		return 4
	case Balls75:
		return 5
	}
	return 0
}

// Columns returns the width of a card.
func (v Variant) Columns() int {
	if v == Balls90 {
		return Columns
	}
	return v.Rows()
}

// Numbers returns how many numbers a card has.
func (v Variant) Numbers() int {
	switch {
	case v == Balls90:
		return numbersPerCard
	case v.HasFreeCentre():
		return v.Rows()*v.Columns() - 1
	}
	return v.Rows() * v.Columns()
}

// HasFreeCentre reports whether the middle square is blank, and counts as marked.
func (v Variant) HasFreeCentre() bool { return v == Balls75 }

// CardsPerSeries returns how many cards are made together: six for 90 balls,
// and otherwise one.
func (v Variant) CardsPerSeries() int {
	if v == Balls90 {
		return CardsPerSeries
	}
	return 1
}

// Squares holds a card of any variant, row by row. Those past its last are [Blank].
type Squares [Rows * Columns]Ball

// AppendNumbers appends the card's numbers in reading order, a byte each.
func (s *Squares) AppendNumbers(to []byte) []byte {
	// Blanks fall at random, so writing every square and keeping the numbered
	// ones is several times as fast as a branch.
	var numbers [len(s) + 1]byte
	count := 0
	for _, ball := range s {
		numbers[count] = byte(ball)
		count += numbered(ball)
	}
	return append(to, numbers[:count]...)
}

// A Face is a card of any variant as it is printed.
type Face struct {
	Squares Squares
	Code    Code
}

// Squares returns the card's squares.
func (c *Card) Squares() (squares Squares) {
	for row := range c {
		*(*[Columns]Ball)(squares[row*Columns:]) = c[row]
	}
	return squares
}
