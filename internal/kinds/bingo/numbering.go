package bingo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// FirstSerial is a number, or "next" for the one that follows those of the registry.
type FirstSerial struct {
	Number int
	Next   bool
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *FirstSerial) UnmarshalText(text []byte) (err error) {
	if strings.EqualFold(strings.TrimSpace(string(text)), "next") {
		// The collector puts the real number in.
		*f = FirstSerial{Number: 1, Next: true}
		return nil
	}
	if *f = (FirstSerial{}); len(text) > 0 && !bytes.ContainsAny(text, "0123456789") {
		return fmt.Errorf("%.40q is neither a number nor the word next", text)
	}
	f.Number, err = options.ParseNumber(string(text))
	return err
}

// MarshalText reverses [FirstSerial.UnmarshalText].
func (f FirstSerial) MarshalText() ([]byte, error) {
	if f.Next {
		return []byte("next"), nil
	}
	return strconv.AppendInt(nil, int64(f.Number), 10), nil
}

var errNextAlone = problem.Invalid("first-serial", "next continues the numbers of a registry, and this order has none; add {registry} NAME, or give a number")

// keepsCardNumbers reports whether the cards came with their numbers.
func (p *parameters) keepsCardNumbers() bool {
	return p.Reissue != nil || p.Perm != nil && p.Perm.LastID > 0
}

// Numbering implements [orders.Numberer].
func (Kind) Numbering(order jobs.Order) (orders.Numbering, error) {
	s, err := readSpec(order)
	if err != nil || s.Proof {
		return orders.Numbering{}, err
	}
	cards := s.numbers()
	if s.Perm != nil {
		cards.Last = max(cards.Last, s.Perm.LastID)
	}
	numbering := orders.Numbering{Items: orders.Span{First: cards.First, Count: cards.Len()}, Continues: s.Continues}
	if !s.DataOnly {
		numbering.Serials = orders.Span{First: s.FirstSerial, Count: s.run.Serials}
	}
	if s.Reissue != nil {
		numbering.Original = s.Reissue.Original
	}
	return numbering, nil
}

// Renumber implements [orders.Numberer].
func (Kind) Renumber(order jobs.Order, start orders.Start) (json.RawMessage, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil {
		return nil, err
	}
	if !p.DataOnly {
		p.FirstSerial = start.Serial
	}
	if !p.keepsCardNumbers() {
		p.setFirstCard(start.Item)
	}
	return json.Marshal(p)
}

// setFirstCard leaves the default out, as released orders do.
func (p *parameters) setFirstCard(number int) {
	if p.FirstCard = number; number == 1 {
		p.FirstCard = 0
	}
}

// Holds implements [orders.Classifier].
func (Kind) Holds(uniqueness string) string {
	if u := Uniqueness(uniqueness); u == uniqueCards || u == uniqueLines {
		return "90-ball cards"
	}
	return uniqueness
}
