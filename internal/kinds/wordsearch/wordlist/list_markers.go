package wordlist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	bullet     = regexp.MustCompile(`^(?:[-*–—] |[•·▪◦●] ?)`)
	itemNumber = regexp.MustCompile(`^\d{1,4}(?:[.)] ?| - )(\D)`)
	// markerWithTab is how a word processor's list is pasted. Its tab starts no column.
	markerWithTab = regexp.MustCompile(`(?m)^([-*–—•·▪◦●]|\d{1,4}[.)])\t`)
)

// stripListMarkers removes bullets, and numbers if every entry has one, since a lone
// "1. FC Köln" is a name.
func stripListMarkers(entries []Entry) []Entry {
	numbered := len(entries) > 1 && !slices.ContainsFunc(entries, func(e Entry) bool { return !itemNumber.MatchString(e.Text) })
	for i := range entries {
		text := bullet.ReplaceAllString(entries[i].Text, "")
		if numbered {
			text = itemNumber.ReplaceAllString(text, "$1")
		}
		entries[i].Text = cmp.Or(strings.TrimSpace(text), entries[i].Text)
	}
	return entries
}
