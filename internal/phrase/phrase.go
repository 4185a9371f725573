// Package phrase writes the numbers in messages, and the nouns that follow them.
package phrase

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Noun returns the form of a regular English noun that follows the number n.
func Noun(n int, singular string) string {
	if n == 1 {
		return singular
	}
	return singular + "s"
}

// Counted returns a number with its noun, such as "1 level" or "2 levels".
func Counted(n int, singular string) string {
	return strconv.Itoa(n) + " " + Noun(n, singular)
}

// Grouped returns a number with commas, such as "10,000".
func Grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// CountedGrouped is [Counted] with commas, such as "10,000 sheets".
func CountedGrouped(n int, singular string) string { return Grouped(n) + " " + Noun(n, singular) }
