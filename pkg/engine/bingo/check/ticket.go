package check

import "github.com/tirada/tirada/pkg/engine/bingo"

// Ticket returns nil for a 90-ball card that is valid on its own under UK rules,
// which all others include, and otherwise a [*Fault].
func Ticket(card *bingo.Card) error {
	var p pattern
	p.trace(card)
	reason := p.countFault()
	if reason == "" {
		reason = numberFault(card, new([91]bool))
	}
	if reason != "" {
		return &Fault{Reason: reason}
	}
	return nil
}
