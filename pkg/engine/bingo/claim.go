package bingo

import (
	"fmt"
	"slices"
)

// Calls are the balls of a game so far, in the order in which they were called.
type Calls []Ball

// NewCalls is [Variant.NewCalls] for 90 balls.
func NewCalls(numbers []int) (Calls, error) { return Balls90.NewCalls(numbers) }

// NewCalls checks that each number is a ball, and that none comes twice.
func (v Variant) NewCalls(numbers []int) (Calls, error) {
	var calls Calls
	for i, number := range numbers {
		if number < 1 || number > int(v) {
			return nil, fmt.Errorf("call %d is %d, and balls run from 1 to %d", i+1, number, v)
		}
		if earlier := slices.Index(calls, Ball(number)); earlier >= 0 {
			return nil, fmt.Errorf("ball %d is both call %d and call %d, and a ball comes out only once", number, earlier+1, i+1)
		}
		calls = append(calls, Ball(number))
	}
	return calls, nil
}

// A Win is the completion of one row of a card.
type Win struct {
	// Row counts from 1, from the top.
	Row int `json:"row"`
	// Ball completed the row, and was call number Call, counted from 1.
	Ball Ball `json:"ball"`
	Call int  `json:"call"`
}
