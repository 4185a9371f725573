package bingo

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/hall"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// letteredCall matches "B2", "b-2" and "B 2".
var letteredCall = regexp.MustCompile(`(?i)\b([` + hall.Letters + `])[ -]?(\d)`)

func splitCalls(text string) []string {
	return options.SplitList(letteredCall.ReplaceAllString(text, "$1$2"))
}

func parseCalls(variant bingo.Variant, text string) (bingo.Calls, error) {
	var numbers []int
	for i, call := range splitCalls(text) {
		number, err := parseCall(variant, call)
		if err != nil {
			return nil, fmt.Errorf("call %d: %w", i+1, err)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) == 0 {
		return nil, errors.New("it has no balls; list them in order, such as 4,17,22")
	}
	return variant.NewCalls(numbers)
}

// ParseBall reads one ball as a caller types it, such as "17" or "I 17".
func ParseBall(variant bingo.Variant, text string) (bingo.Ball, error) {
	calls := splitCalls(text)
	if len(calls) != 1 {
		return 0, fmt.Errorf("%.20q is not one ball; type a single number", text)
	}
	number, err := parseCall(variant, calls[0])
	if err == nil && (number < 1 || number > int(variant)) {
		return 0, fmt.Errorf("there is no ball %d; they run from 1 to %d", number, variant)
	}
	return bingo.Ball(number), err
}

// parseCall leaves the number's range to [bingo.Variant.NewCalls].
func parseCall(variant bingo.Variant, call string) (int, error) {
	letter, digits, example := "", call, "17"
	if variant == bingo.Balls75 {
		example = "17 or I17"
		if first := strings.ToUpper(call[:1]); strings.ContainsAny(first, hall.Letters) {
			letter, digits = first, call[1:]
		}
	}
	number, err := options.ParseNumber(digits)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not a ball of a %d-ball game; write it as %s", call, variant, example)
	}
	if letter == "" || number < 1 || number > int(variant) {
		return number, nil
	}
	if right := hall.LetterOf(variant, number); letter != right {
		return 0, fmt.Errorf("there is no ball %s%d, since %[2]d is under %s; check which ball was called", letter, number, right)
	}
	return number, nil
}
