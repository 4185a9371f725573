package levels

import (
	"context"

	"github.com/tirada/tirada/pkg/render/report"
)

// Preview implements [kinds.Previewer] with the first level, as it is before any redeal.
func (p *plan) Preview(context.Context) ([][]byte, error) {
	first, err := p.source.level(p.source.numbers()[0])
	if err != nil || len(first.Board) == 0 {
		return nil, err
	}
	svg, err := report.BoardSVG(first.Level)
	return [][]byte{svg}, err
}
