package pack

// An outline is what a [Line] keeps in place of its board, its solution and its
// own keys, which take four times as much as their text.
type outline struct {
	text           []byte
	hash           uint64
	tiles, symbols int
}

// Outline returns the line without its Board, Solution and Own, for holding a whole
// sweep. It keeps text, from which [ParseLine] read the line, so that must not change.
// Without text, the line cannot be made whole again.
func (l Line) Outline(text []byte) Line {
	l.outline = &outline{text, l.BoardHash(), l.Tiles(), l.Symbols()}
	l.Board, l.Solution, l.Own = nil, nil, Own{}
	return l
}

// IsOutline reports whether the line is from [Line.Outline].
func (l Line) IsOutline() bool { return l.outline != nil }

// Whole reverses [Line.Outline], and returns any other line as it is.
func (l Line) Whole() Line {
	if l.outline != nil {
		whole, _ := ParseLine(l.outline.text) // It has been read before.
		l.Board, l.Solution, l.Own, l.outline = whole.Board, whole.Solution, whole.Own, nil
	}
	return l
}

// Tiles returns the number of tiles on the board, of an outline too.
func (l Line) Tiles() int {
	if l.outline != nil {
		return l.outline.tiles
	}
	return len(l.Board)
}

// Symbols returns the number of different symbols on the board, of an outline too.
func (l Line) Symbols() int {
	if l.outline != nil {
		return l.outline.symbols
	}
	return l.Board.Symbols()
}
