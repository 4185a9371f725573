package skeletonfile

import (
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
)

var rowOfNumbers = regexp.MustCompile(`^"?-?\d[-+.eE\d"]*[\s\p{Zs},;]+"?-?\d`)

// looksLikeXmahjongg goes by half of the lines, since the format has no header.
// It lets in more than the format does, so that an error can name its line.
func looksLikeXmahjongg(lines []line) bool {
	rows := 0
	for _, l := range lines {
		if rowOfNumbers.MatchString(l.text) {
			rows++
		}
	}
	return 2*rows >= len(lines)
}

func parseXmahjongg(lines []line) ([]*rawSkeleton, error) {
	s := new(rawSkeleton)
	for _, l := range lines {
		content, _, _ := strings.Cut(l.text, "#")
		fields := strings.Fields(content)
		var at [3]int
		for i, field := range fields {
			n, ok := userfile.WholeNumber(field)
			if !ok || i >= len(at) {
				return nil, errorAt(l.number, "%.40q is not a tile; give its row, column and level as three whole numbers with spaces between", l.text)
			}
			at[i] = n
		}
		if len(fields) < len(at) {
			return nil, errorAt(l.number, "%.40q is cut short; a tile needs a row, a column and a level", l.text)
		}
		s.add(at[1], at[0], at[2])
	}
	return []*rawSkeleton{s}, nil
}
