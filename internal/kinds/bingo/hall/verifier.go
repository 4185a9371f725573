package hall

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// VerifierTable returns a CSV file with a row for each card.
func (o *Order) VerifierTable() bundle.File {
	return bundle.File{Name: "cards.csv", Write: o.writeTable}
}

func (o *Order) writeTable(ctx context.Context, w io.Writer) error {
	rows, columns := o.Variant().Rows(), o.Variant().Columns()
	record := []string{"card", "code", "serial", "game", "colour"}
	for square := range rows * columns {
		record = append(record, fmt.Sprintf("r%dc%d", square/columns+1, square%columns+1))
	}
	table := csv.NewWriter(w)
	if err := table.Write(record); err != nil {
		return err
	}
	for card, err := range o.Read(ctx, o.Numbers) {
		if err != nil {
			return err
		}
		serial := ""
		if !o.DataOnly {
			serial = strconv.Itoa(card.Serial)
		}
		record = append(record[:0], strconv.Itoa(card.Number), card.Code.String(), serial, strconv.Itoa(card.Game), o.colourName(card.Game))
		for _, ball := range card.Squares[:rows*columns] {
			field := ""
			if ball != bingo.Blank {
				field = strconv.Itoa(int(ball))
			}
			record = append(record, field)
		}
		if err := table.Write(record); err != nil {
			return err
		}
	}
	table.Flush()
	return table.Error()
}
