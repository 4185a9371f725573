package levels

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render/report"
)

var (
	// measuredColumns follow "level" in levels.csv. Later sweeps read them back, so
	// new columns go at the end of the row.
	measuredColumns = []string{"verdict", "board", "moves", "three_slots", "win_rate"}
	// gameColumns end the row in a sweep of engine 2, and are read back too.
	gameColumns = []string{"rules", "player"}
)

// comparedCells are a level's cells in the measured columns, and then in the game's.
// Those are empty for the default game, so that sweeps of both engines compare.
type comparedCells [7]string

// firstGameCell is the index of the cell of the rules.
const firstGameCell = 5

func comparedCellsOf(r pack.Line) comparedCells {
	// The letter keeps a spreadsheet from reading a hash such as 12e45… as a number.
	board, rules := fmt.Sprintf("b%016x", r.BoardHash()), ""
	if r.Rules != (mahjong.Rules{}) {
		rules = r.Rules.String()
	}
	return comparedCells{string(r.Verdict), board, strconv.Itoa(r.Moves), strconv.Itoa(r.ThreeSlots), formatRate(r.WinRate()), rules, string(r.Player)}
}

func (f comparedCells) invalid() bool { return f[0] == string(mahjong.Invalid) }

func formatRate(rate float64) string { return strconv.FormatFloat(rate, 'f', 3, 64) }

func formatMean(mean float64) string { return strconv.FormatFloat(mean, 'f', 1, 64) }

// encodeTable takes the levels' lines too, in the same order.
func (p *plan) encodeTable(levels []report.Level, lines []pack.Line) []byte {
	rows := [][]string{slices.Concat([]string{"level"}, measuredColumns, []string{"neighbours_win_rate", "outlier", "skeleton", "tiles", "symbols", "reason"})}
	if p.extended {
		rows[0] = slices.Concat(rows[0], []string{"target", "tag", "off_target", "mean_moves", "mean_three_slots", "duplicate_of", "redealt"}, gameColumns)
	}
	for i, level := range levels {
		compared, solved := comparedCellsOf(lines[i]), !hasFailed(level)
		row := slices.Concat([]string{strconv.Itoa(level.Number)}, compared[:firstGameCell], []string{
			cellIf(solved, formatRate(level.Neighbours)), strconv.FormatBool(level.Outlier), asText(level.Skeleton),
			strconv.Itoa(lines[i].Tiles()), strconv.Itoa(lines[i].Symbols()), asText(level.Reason),
		})
		if p.extended {
			row = slices.Concat(row, []string{
				cellIf(lines[i].Target > 0, formatRate(level.Target)), asText(level.Tag), strconv.FormatBool(level.OffTarget()),
				cellIf(solved, formatMean(lines[i].MeanMoves)), cellIf(solved, formatMean(lines[i].MeanThreeSlots)),
				cellIf(level.DuplicateOf != nil, strconv.Itoa(*cmp.Or(level.DuplicateOf, new(0)))), strconv.FormatBool(level.Redealt),
			}, compared[firstGameCell:])
		}
		rows = append(rows, row)
	}
	return encodeCSV(rows)
}

func cellIf(applies bool, cell string) string {
	if !applies {
		return ""
	}
	return cell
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
	header := slices.Concat([]string{"level"}, measuredColumns)
	if len(rows) == 0 || len(rows[0]) < len(header) || !slices.Equal(rows[0][:len(header)], header) {
		return nil, errors.New("it does not have the columns that a sweep writes")
	}
	levels := make(map[int]comparedCells, len(rows))
	for i, row := range rows[1:] {
		number, err := strconv.Atoi(row[0])
		if _, repeated := levels[number]; err != nil || repeated {
			return nil, fmt.Errorf("row %d: %.20q is not a level number of its own", i+2, row[0])
		}
		var cells comparedCells
		copy(cells[:firstGameCell], row[1:])
		for j, column := range gameColumns {
			if at := slices.Index(rows[0], column); at >= 0 {
				cells[firstGameCell+j] = row[at]
			}
		}
		levels[number] = cells
	}
	return levels, nil
}
