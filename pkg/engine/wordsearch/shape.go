package wordsearch

import (
	"errors"
	"fmt"
	"strings"
)

// Outside stands in a [Shape] and in a grid for a square that has no letter.
const Outside = '.'

// A Shape is a drawing, row by row, with "#" inside and [Outside] elsewhere. It may
// be finer or coarser than its grid. The nil Shape is the whole grid.
type Shape []string

// maxShapeSide is the most columns or rows in a drawing.
const maxShapeSide = 256

func (s Shape) validate() error {
	switch {
	case s == nil:
		return nil
	case !strings.Contains(strings.Join(s, ""), "#"):
		return errors.New("the shape is empty")
	case max(len(s), len(s[0])) > maxShapeSide:
		return fmt.Errorf("the shape is %d × %d and the limit is %d a side", len(s[0]), len(s), maxShapeSide)
	}
	for i, row := range s {
		if len(row) != len(s[0]) || strings.Trim(row, "#.") != "" {
			return fmt.Errorf(`row %d of the shape should be %d of "#" and "."`, i+1, len(s[0]))
		}
	}
	return nil
}

// At returns the shape as a grid of some size has it: as large as fits, in
// proportion, and centred. A square is inside if at least half of it is.
func (s Shape) At(size Size) Shape {
	if s == nil {
		return nil
	}
	drawn := s.extent(size)
	left, top := (size.Columns-drawn.Columns)/2, (size.Rows-drawn.Rows)/2
	scaled := make(Shape, size.Rows)
	for row := range scaled {
		squares := []byte(strings.Repeat(string(Outside), size.Columns))
		for column := range drawn.Columns {
			if row >= top && row < top+drawn.Rows && s.coversHalf(drawn, row-top, column) {
				squares[left+column] = '#'
			}
		}
		scaled[row] = string(squares)
	}
	return scaled
}

// extent returns the largest size in the shape's proportions that a grid holds.
func (s Shape) extent(grid Size) Size {
	width, height := len(s[0]), len(s)
	rounded := func(a, b int) int { return max(1, (2*a+b)/(2*b)) }
	return Size{min(grid.Columns, rounded(grid.Rows*width, height)), min(grid.Rows, rounded(grid.Columns*height, width))}
}

// coversHalf measures in whole numbers, so that every machine draws the same squares.
func (s Shape) coversHalf(size Size, row, column int) bool {
	width, height := len(s[0]), len(s)
	// shared returns how much of a square's side lies in a point of the drawing.
	shared := func(square, squares, point, points int) int {
		return min((square+1)*points, (point+1)*squares) - max(square*points, point*squares)
	}
	covered := 0
	for y := row * height / size.Rows; y*size.Rows < (row+1)*height; y++ {
		for x := column * width / size.Columns; x*size.Columns < (column+1)*width; x++ {
			if s[y][x] != Outside {
				covered += shared(row, size.Rows, y, height) * shared(column, size.Columns, x, width)
			}
		}
	}
	return 2*covered >= width*height
}

// sized returns the grid for the shape whose longer side is given.
func (s Shape) sized(side int) Size {
	if s == nil {
		return Size{side, side}
	}
	return s.extent(Size{side, side})
}

// grown returns the next larger grid for the shape, or the same if there is none.
func (s Shape) grown(size Size) Size {
	if s == nil {
		return Size{min(size.Columns+1, MaxSide), min(size.Rows+1, MaxSide)}
	}
	if drawn := s.extent(size); max(drawn.Columns, drawn.Rows) < MaxSide {
		return s.sized(max(drawn.Columns, drawn.Rows) + 1)
	}
	return size
}

// An outline is the squares of a grid that take letters.
type outline struct {
	Size
	// shape has the size of the grid, or is nil.
	shape Shape
}

func (s Shape) outline(size Size) outline { return outline{size, s.At(size)} }

// has counts rows and columns from 1.
func (o outline) has(row, column int) bool {
	return 1 <= row && row <= o.Rows && 1 <= column && column <= o.Columns && (o.shape == nil || o.shape[row-1][column-1] != Outside)
}

// room returns the number of squares.
func (o outline) room() int {
	room := o.area()
	for _, row := range o.shape {
		room -= strings.Count(row, string(Outside))
	}
	return room
}

// longestRun returns the most letters that can stand in a line, in any of the directions.
func (o outline) longestRun(directions []Direction) (longest int) {
	for _, direction := range directions {
		for square := range o.area() {
			at := Position{square/o.Columns + 1, square%o.Columns + 1, direction}
			if before := at.Advance(-1); o.has(before.Row, before.Column) {
				continue
			}
			for run := 1; o.has(at.Row, at.Column); run, at = run+1, at.Advance(1) {
				longest = max(longest, run)
			}
		}
	}
	return longest
}
