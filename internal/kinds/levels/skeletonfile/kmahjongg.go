package skeletonfile

import (
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func parseKMahjongg(lines []line) ([]*rawSkeleton, error) {
	g := grid{width: 32, height: 16, depth: 5, alphabet: ".1234"}
	header, lines := lines[0], lines[1:]
	switch strings.ToLower(header.text) {
	case "kmahjongg-layout-v1.0":
		return g.parse("", lines)
	case "kmahjongg-layout-v1.1":
	default:
		return nil, errorAt(header.number, "%.40q is not a known version; use kmahjongg-layout-v1.0 or v1.1", header.text)
	}

	sizes := map[byte]*int{'w': &g.width, 'h': &g.height, 'd': &g.depth}
	for ; len(lines) > 0 && sizes[lines[0].text[0]] != nil; lines = lines[1:] {
		l := lines[0]
		size, err := strconv.Atoi(strings.TrimSpace(l.text[1:]))
		if err != nil || size < 1 || size > mahjong.MaxCoordinate {
			return nil, errorAt(l.number, "%.40q is not a size; use %c and a number from 1 to %d", l.text, l.text[0], mahjong.MaxCoordinate)
		}
		*sizes[l.text[0]] = size
	}
	return g.parse("", lines)
}
