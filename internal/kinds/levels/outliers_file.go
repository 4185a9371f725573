package levels

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/render/report"
)

var outlierColumns = []string{"level", "measure", "value", "neighbours", "deviation"}

func encodeOutliers(levels []report.Level) []byte {
	rows := [][]string{outlierColumns}
	for _, level := range levels {
		for _, s := range level.Strays {
			format := formatMean
			if s.Measure == report.WinRate {
				format = formatRate
			}
			rows = append(rows, []string{strconv.Itoa(level.Number), string(s.Measure), format(s.Value), format(s.Neighbours), format(s.Value - s.Neighbours)})
		}
	}
	return encodeCSV(rows)
}

// setStrays reverses [encodeOutliers].
func setStrays(levels []report.Level, file []byte) error {
	reader := csv.NewReader(bytes.NewReader(file))
	reader.FieldsPerRecord = len(outlierColumns)
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return cmp.Or(err, errors.New("it is empty"))
	}
	strays := make(map[string][]report.Stray)
	for i, row := range rows[1:] {
		value, badValue := strconv.ParseFloat(row[2], 64)
		neighbours, badNeighbours := strconv.ParseFloat(row[3], 64)
		if err := cmp.Or(badValue, badNeighbours); err != nil {
			return fmt.Errorf("row %d: %w", i+2, err)
		}
		strays[row[0]] = append(strays[row[0]], report.Stray{Measure: report.Measure(row[1]), Value: value, Neighbours: neighbours})
	}
	for i := range levels {
		levels[i].Strays = strays[strconv.Itoa(levels[i].Number)]
	}
	return nil
}
