package skeletonfile

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// nameComment is where mah's exports keep a skeleton's name.
var nameComment = regexp.MustCompile(`(?im)^[ \t]*#[ \t]*name[ \t]*:(.*)$`)

// parseKMahjongg also takes the files that old versions of mah export, whose
// header lacks the "k".
func parseKMahjongg(text string, lines []line, n *notes) ([]*rawSkeleton, error) {
	g := grid{width: 32, height: 16, depth: 5, alphabet: ".1234"}
	header, lines := lines[0], lines[1:]
	version, isKMahjongg := strings.CutPrefix(strings.ToLower(header.text), "k")
	var name string
	if comment := nameComment.FindStringSubmatch(text); comment != nil && !isKMahjongg {
		name = comment[1]
	}
	switch version {
	case "mahjongg-layout-v1.0":
		return g.parse(name, lines, n)
	case "mahjongg-layout-v1.1":
	default:
		return nil, errorAt(header.number, "%.40q is not a known version; use kmahjongg-layout-v1.0 or v1.1", header.text)
	}

	sizes := map[rune]*int{'w': &g.width, 'h': &g.height, 'd': &g.depth}
	given := map[rune]int{}
	for ; len(lines) > 0; lines = lines[1:] {
		l := lines[0]
		letter := unicode.ToLower(rune(l.text[0]))
		if sizes[letter] == nil {
			break
		}
		size, ok := userfile.WholeNumber(strings.TrimSpace(l.text[1:]))
		if !ok || size < 1 || size > mahjong.MaxCoordinate {
			return nil, errorAt(l.number, "%.40q is not a size; use %c and a number from 1 to %d", l.text, letter, mahjong.MaxCoordinate)
		}
		if first, repeated := given[letter]; repeated && first != size {
			n.add(l.number, "%c%d replaces the earlier %c%d; remove one", letter, size, letter, first)
		}
		*sizes[letter], given[letter] = size, size
	}
	return g.parse(name, lines, n)
}
