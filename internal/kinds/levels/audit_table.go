package levels

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readRows returns the rows of a CSV file that follow its header.
func readRows(data []byte, header []string) ([][]string, error) {
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	switch {
	case err != nil:
		return nil, err
	case len(rows) == 0:
		return nil, errors.New("the file is empty")
	case !slices.Equal(rows[0], header):
		return nil, fmt.Errorf("its columns should be %s", strings.Join(header, ","))
	}
	return rows[1:], nil
}

// checkRows holds a CSV file to rows that each start with a level's number.
func checkRows(data []byte, header []string, want [][]string) error {
	rows, err := readRows(data, header)
	if err != nil {
		return err
	}
	for i, cells := range want {
		if i == len(rows) {
			return fmt.Errorf("it ends before level %s", cells[0])
		}
		for column, text := range cells {
			// A CSV reader turns CRLF into LF, even inside quotes.
			if text = strings.ReplaceAll(text, "\r\n", "\n"); rows[i][column] != text {
				return fmt.Errorf("row %d, for level %s, has %.80q as its %s and should have %.80q", i+2, cells[0], rows[i][column], header[column], text)
			}
		}
	}
	if len(rows) > len(want) {
		return fmt.Errorf("row %d, for level %.20s, should not be there", len(want)+2, rows[len(want)][0])
	}
	return nil
}

// textCell is text as a sweep stores it, with an apostrophe before what a
// spreadsheet would run.
func textCell(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

func (f *sweepFacts) checkTable(data []byte) error {
	header := []string{
		"level", "verdict", "board", "moves", "three_slots", "win_rate",
		"neighbours_win_rate", "outlier", "skeleton", "tiles", "symbols", "reason",
	}
	if f.extended {
		header = append(header, "target", "tag", "off_target", "mean_moves", "mean_three_slots", "duplicate_of", "redealt", "rules", "player")
	}
	want := make([][]string, len(f.levels))
	for i, level := range f.levels {
		var neighbours, moves, threeSlots, target, duplicateOf string
		if !level.failed() {
			neighbours, moves, threeSlots = fmt.Sprintf("%.3f", level.neighbours), fmt.Sprintf("%.1f", level.MeanMoves), fmt.Sprintf("%.1f", level.MeanThreeSlots)
		}
		if level.Target != 0 {
			target = fmt.Sprintf("%.3f", level.Target)
		}
		if level.duplicateOf != nil {
			duplicateOf = strconv.Itoa(*level.duplicateOf)
		}
		want[i] = slices.Concat([]string{strconv.Itoa(level.Number)}, level.cells[:5], []string{
			neighbours, strconv.FormatBool(level.outlying), textCell(level.Skeleton),
			strconv.Itoa(level.Tiles()), strconv.Itoa(level.symbols), textCell(level.Reason),
			target, textCell(level.Tag), strconv.FormatBool(level.offTarget), moves, threeSlots, duplicateOf, strconv.FormatBool(level.Redealt),
		}, level.cells[5:])[:len(header)]
	}
	return checkRows(data, header, want)
}
