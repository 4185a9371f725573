package bingo

import (
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A CardID is what a checker reads off a card.
type CardID struct {
	Number int
	// Codes has the code that was typed and the one that was scanned, if any.
	Codes []bingo.Code
}

// barcode matches "000041-TPWHND". A scanner types the key of a US keyboard's "-",
// which is "'" on a Spanish layout, "ß" on a German one, and on others a dead key
// that gives nothing. Some scanners first type "]C0", the name of Code 128.
var barcode = regexp.MustCompile(`^\s*(?:[^0-9A-Za-z]C0)?(\d+)[^0-9A-Za-z]?([A-Za-z]+)\s*$`)

// ParseCardID reads a card's number or its barcode, and its check code unless that is nil.
func ParseCardID(card string, code *string) (id CardID, err error) {
	number, scanned := card, ""
	if parts := barcode.FindStringSubmatch(card); parts != nil {
		// A German keyboard also has Y where Z should be. No code has a Y.
		number, scanned = parts[1], strings.ReplaceAll(strings.ToUpper(parts[2]), "Y", "Z")
	}
	if id.Number, err = options.ParseNumber(number); err != nil || id.Number < 0 {
		return CardID{}, problem.Invalid("card", "%.24q is not a card number; give it as printed, such as 000041", card)
	}
	if scanned != "" {
		err = id.addCode("card", scanned)
	}
	if err == nil && code != nil {
		err = id.addCode("code", *code)
	}
	return id, err
}

func (id *CardID) addCode(option problem.Option, text string) error {
	code, err := bingo.ParseCode(text)
	id.Codes = append(id.Codes, code)
	return problem.In(option, err)
}
