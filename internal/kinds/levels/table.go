package levels

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

// comparedColumns follow "level" in levels.csv. Later sweeps read them back, so
// new columns go at the end of the row.
var comparedColumns = [...]string{"verdict", "board", "moves", "three_slots", "win_rate"}

// comparedCells are a level's cells in the compared columns.
type comparedCells [len(comparedColumns)]string

func comparedCellsOf(r gate.Result) comparedCells {
	// The letter keeps a spreadsheet from reading a hash such as 12e45… as a number.
	board := fmt.Sprintf("b%016x", r.Board.Hash())
	return comparedCells{string(r.Verdict), board, strconv.Itoa(r.Moves), strconv.Itoa(r.ThreeSlots), formatRate(r.WinRate())}
}

func (f comparedCells) invalid() bool { return f[0] == string(mahjong.Invalid) }

func formatRate(rate float64) string { return strconv.FormatFloat(rate, 'f', 3, 64) }

func encodeTable(levels []report.Level) []byte {
	rows := [][]string{slices.Concat([]string{"level"}, comparedColumns[:],
		[]string{"neighbours_win_rate", "outlier", "skeleton", "tiles", "symbols", "reason"})}
	for _, level := range levels {
		compared, neighbours := comparedCellsOf(level.Result), ""
		if !hasFailed(level) {
			neighbours = formatRate(level.Neighbours)
		}
		rows = append(rows, slices.Concat([]string{strconv.Itoa(level.Number)}, compared[:], []string{
			neighbours, strconv.FormatBool(level.Outlier), asText(level.Skeleton),
			strconv.Itoa(len(level.Board)), strconv.Itoa(level.Board.Symbols()), asText(level.Reason),
		}))
	}
	return encodeCSV(rows)
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if cell != "" && strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return "'" + cell
	}
	return cell
}

func encodeCSV(rows [][]string) []byte {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // A buffer does not fail.
	return file.Bytes()
}

// readTable reads a sweep's levels.csv, by level number.
func readTable(data []byte) (map[int]comparedCells, error) {
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		return nil, err
	}
	header := slices.Concat([]string{"level"}, comparedColumns[:])
	if len(rows) == 0 || len(rows[0]) < len(header) || !slices.Equal(rows[0][:len(header)], header) {
		return nil, errors.New("it does not have the columns that a sweep writes")
	}
	levels := make(map[int]comparedCells, len(rows))
	for i, row := range rows[1:] {
		number, err := strconv.Atoi(row[0])
		if _, repeated := levels[number]; err != nil || repeated {
			return nil, fmt.Errorf("row %d: %.20q is not a level number of its own", i+2, row[0])
		}
		levels[number] = comparedCells(row[1:])
	}
	return levels, nil
}
