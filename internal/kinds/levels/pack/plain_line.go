package pack

import (
	"math"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// parsePlainLine is a quick way to read the usual line, which a sweep does several times
// for each level. Such a line ends with numbered tiles and a solution, which are most of
// its bytes. For any other, or a faulty one, the answer is that of [parseAnyLine].
func parsePlainLine(text string) (_ Line, isPlain bool) {
	head, rest, _ := strings.Cut(text, `,"tiles":`)
	board, rest := cutPlainBoard(rest)
	rest, hasSolution := strings.CutPrefix(rest, `,"solution":`)
	solution, rest := cutPlainArray(make([]int, 0, len(board)), rest)
	if board == nil || !hasSolution || solution == nil || rest != "}" && rest != "}\n" {
		return Line{}, false
	}
	// This is valid JSON only if the cut was between the line's own keys.
	line, err := parseAnyLine(head + `,"tiles":[]}`)
	line.Board, line.Solution = board, solution
	return line, err == nil && line.Own.tileKeys == ""
}

// cutPlainBoard reads what [tilesAsArrays] writes for numbered symbols, from the start of a text.
func cutPlainBoard(text string) (_ mahjong.Board, rest string) {
	board := make(mahjong.Board, 0, min(strings.Count(text, "]"), mahjong.MaxTiles))
	n := make([]int, 0, len(fieldNames))
	for rest, more := strings.CutPrefix(text, "["); more && len(board) < mahjong.MaxTiles; rest, more = strings.CutPrefix(rest, ",") {
		if n, rest = cutPlainArray(n[:0], rest); len(n) != len(fieldNames) {
			break
		}
		board = append(board, mahjong.Tile{Position: mahjong.Position{X: n[0], Y: n[1], Z: n[2]}, Symbol: mahjong.Symbol(n[3])})
		if after, ends := strings.CutPrefix(rest, "]"); ends {
			return board, after
		}
	}
	return nil, text
}

// cutPlainArray appends the numbers of an array such as [0,12,-3] at the start of a
// text. It returns none for any other spelling, or for a number beyond 32 bits.
func cutPlainArray(numbers []int, text string) (_ []int, rest string) {
	if !isArray(text) {
		return nil, text
	}
	sign, number, digits := 1, int64(0), 0
	for i := 1; i < len(text) && number <= math.MaxInt32; i++ {
		switch c := text[i]; {
		case c == '-' && sign > 0 && digits == 0:
			sign = -1
		case '0' <= c && c <= '9' && (digits == 0 || number > 0):
			number, digits = 10*number+int64(c-'0'), digits+1
		case digits == 0 || sign < 0 && number == 0:
			return nil, text
		case c == ',':
			numbers, sign, number, digits = append(numbers, sign*int(number)), 1, 0, 0
		case c == ']':
			return append(numbers, sign*int(number)), text[i+1:]
		default:
			return nil, text
		}
	}
	return nil, text
}
