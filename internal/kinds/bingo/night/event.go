// Package night runs a game night on stored bingo orders.
//
// A night is a numbered log of events in storage, and a [Night] is what they add up to.
// Creating the next entry is the commit, so any number of processes may serve one night.
// The same rules judge an event before it is stored and whenever it is read.
package night

import (
	"time"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// The limits of a night.
const (
	MaxOrders = 16
	// MaxCards and MaxPrizes are for each game.
	MaxCards  = 500_000
	MaxPrizes = 6
	// MaxEvents allows some hundred games.
	MaxEvents = 10_000
	// MaxTitle, and MaxLabel for a prize's name and reward, are in characters.
	MaxTitle = 80
	MaxLabel = 40
	// maxRanges is for each order in a game.
	maxRanges = 1000
)

// A Kind says what an event is.
type Kind string

// The kinds of event.
const (
	Opened    Kind = "open"
	Started   Kind = "game"
	Corrected Kind = "correction"
	Called    Kind = "ball"
	Undone    Kind = "undo"
	Checked   Kind = "check"
	Awarded   Kind = "award"
	Closed    Kind = "close"
)

// An Event is one thing that happened, as it is stored. Its kind says which of the
// optional fields it has.
type Event struct {
	Number int       `json:"number"`
	Time   time.Time `json:"time"`
	Kind   Kind      `json:"kind" enum:"open,game,correction,ball,undo,check,award,close"`

	Opening *Opening `json:"opening,omitzero"`
	Setup   *Setup   `json:"setup,omitzero" doc:"Of a game or its correction."`
	Ball    int      `json:"ball,omitzero"`
	Undoes  int      `json:"undoes,omitzero" doc:"The number of the ball's or award's event."`
	Check   *Check   `json:"check,omitzero"`
	Checks  []int    `json:"checks,omitempty" doc:"The numbers of the checks that an award pays. With none, nobody won the prize."`
}

// An Opening is what holds for the whole night.
type Opening struct {
	Title  string        `json:"title,omitzero"`
	Balls  bingo.Variant `json:"balls"`
	Orders []Order       `json:"orders" nullable:"false"`
}

// An Order is one whose cards the night may play.
type Order struct {
	Name        jobs.Name          `json:"order"`
	Fingerprint orders.Fingerprint `json:"fingerprint"`
	Pages       int                `json:"pages" doc:"The games in each book, or 1."`
	ForSale     options.Range      `json:"for_sale" doc:"Its serials."`
	ByCard      bool               `json:"by_card,omitzero" doc:"The order has no serials, and is sold by card number."`
}

// A Setup is what one game is played on, and for.
type Setup struct {
	Source Source  `json:"source" enum:"drawn,typed"`
	Sales  []Sale  `json:"sales" nullable:"false"`
	Prizes []Prize `json:"prizes" nullable:"false"`
	Cards  int     `json:"cards" doc:"How many are in play."`
}

// A Source is where a game's balls come from. A game has one, so that no ball of a
// caller's choosing can stand among drawn ones.
type Source string

// The sources of balls.
const (
	Drawn Source = "drawn"
	Typed Source = "typed"
)

// A Sale is the cards of one order that are in play.
type Sale struct {
	Order jobs.Name      `json:"order"`
	Page  int            `json:"page"`
	Sold  options.Ranges `json:"sold"`
}

// A Prize is one stage of a game.
type Prize struct {
	Name    string `json:"name" example:"line" doc:"A prize that claims know by name or, with a drawing, any name."`
	Drawing string `json:"drawing,omitzero" doc:"A pattern of your own, as the text of a pattern's file."`
	Reward  string `json:"reward,omitzero" example:"€50" doc:"What the winner gets."`
}

// A Card names a printed card.
type Card struct {
	Order  jobs.Name `json:"order,omitzero"`
	Number int       `json:"card"`
	Serial int       `json:"serial,omitzero"`
}

// An Outcome is the answer to a claim.
type Outcome string

// The outcomes of a check.
const (
	Valid Outcome = "valid"
	// Late is for a card that could have claimed before the last ball.
	Late           Outcome = "late"
	NotValid       Outcome = "not-valid"
	AlreadyChecked Outcome = "already-checked"
	Unsold         Outcome = "unsold"
	OtherGame      Outcome = "other-game"
	WrongCode      Outcome = "wrong-code"
	NoSuchCard     Outcome = "no-such-card"
)

// A Check is a claim and its answer. It holds the card, so that a record needs no order.
type Check struct {
	Card
	Outcome     Outcome `json:"outcome" enum:"valid,late,not-valid,already-checked,unsold,other-game,wrong-code,no-such-card"`
	CodeChecked bool    `json:"code_checked"`
	Page        int     `json:"page,omitzero"`
	Rows        [][]int `json:"rows,omitempty" doc:"The squares, with 0 for a blank. A wrong code shows none."`
	Winning     []int   `json:"winning,omitempty" doc:"The numbers that make the prize."`
	WonOn       int     `json:"won_on,omitzero" doc:"The call that completed the prize."`
	ToGo        int     `json:"to_go,omitzero" doc:"The fewest balls that could complete it."`
}

// A Step is an event, and what follows from its place in the night.
type Step struct {
	Event
	Game    int    `json:"game,omitzero"`
	Call    int    `json:"call,omitzero" doc:"How many balls of the game were out after it."`
	Stage   int    `json:"stage,omitzero" doc:"The prize that it concerns, from 1."`
	Winners []Card `json:"winners,omitempty" doc:"The cards that an award pays."`
}
