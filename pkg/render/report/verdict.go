package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

func addVerdict(pages *pageFlow, sweep Sweep, failed, outliers []Level) {
	first, last := sweep.Levels[0].Number, sweep.Levels[len(sweep.Levels)-1].Number
	span := fmt.Sprintf("Levels %d to %d", first, last)
	if first == last {
		span = fmt.Sprintf("Level %d", first)
	}
	pages.add(block{height: 17 * mm, draw: func(c *render.Canvas, box render.Rect) {
		drawText(c, box.X, box.Y+7*mm, box.W, "Level sweep "+sweep.Name, bold(18*pt, render.Black))
		drawText(c, box.X, box.Y+13*mm, box.W, span+"  ·  "+sweep.Date.UTC().Format("2 January 2006, 15:04 MST")+"  ·  "+sweep.Source, noteStyle)
	}})
	pages.add(bannerBlock(len(sweep.Levels), failed), countsBlock(sweep, outliers))
}

func bannerBlock(levels int, failed []Level) block {
	word, colour := "PASSED", passGreen
	headline := fmt.Sprintf("%s of %s solved", formatCount(levels), countNoun(levels, "level"))
	detail := "Each has a checked two-slot order, and the virtual player cleared it with four slots."
	if len(failed) > 0 {
		word, colour = "FAILED", failRed
		headline = fmt.Sprintf("%s of %s did not pass the gate", formatCount(len(failed)), countNoun(levels, "level"))
		detail = "Not solved: " + listLevels(failed)
	}
	return block{height: 19 * mm, draw: func(c *render.Canvas, box render.Rect) {
		const wordWidth = 45 * mm
		c.Fill(render.RoundedRect{Rect: box, Radius: 2 * mm}, colour)
		drawText(c, box.X+6*mm, box.Y+12*mm, wordWidth, word, bold(22*pt, render.White))
		drawText(c, box.X+wordWidth, box.Y+17*mm/2, box.W-wordWidth-3*mm, headline, bold(12*pt, render.White))
		drawText(c, box.X+wordWidth, box.Y+27*mm/2, box.W-wordWidth-3*mm, detail, render.Style{Size: 9 * pt, Colour: render.White})
	}}
}

func listLevels(levels []Level) string {
	const most = 8
	var numbers []string
	for _, level := range levels[:min(len(levels), most)] {
		numbers = append(numbers, strconv.Itoa(level.Number))
	}
	switch list := strings.Join(numbers, ", "); {
	case len(levels) == 1:
		return "level " + list
	case len(levels) > most:
		return fmt.Sprintf("levels %s and %s more", list, formatCount(len(levels)-most))
	default:
		return "levels " + list
	}
}

func countsBlock(sweep Sweep, outliers []Level) block {
	type tally struct {
		label  string
		count  int
		colour render.Colour
	}
	var all []tally
	for _, verdict := range []mahjong.Verdict{mahjong.Solved, mahjong.Unsolvable, mahjong.Undecided, mahjong.Invalid} {
		t := tally{label: string(verdict), colour: failRed}
		if verdict == mahjong.Solved {
			t.colour = passGreen
		}
		for _, level := range sweep.Levels {
			if level.Verdict == verdict {
				t.count++
			}
		}
		all = append(all, t)
	}
	all = append(all, tally{"outlying", len(outliers), outlierAmber})
	if sweep.Comparison != nil {
		all = append(all, tally{"changed", len(sweep.Comparison.Changes), curveBlue})
	}

	return block{height: 19 * mm, draw: func(c *render.Canvas, box render.Rect) {
		const gap = 3 * mm
		pitch := (box.W + gap) / render.Length(len(all))
		for i, t := range all {
			cell := render.Rect{X: box.X + pitch*render.Length(i), Y: box.Y + gap, W: pitch - gap, H: box.H - gap}
			if t.count == 0 {
				t.colour = render.Black.Tint(50)
			}
			c.Fill(render.RoundedRect{Rect: cell, Radius: 2 * mm}, paleGrey)
			drawText(c, cell.Centre().X, cell.Y+17*mm/2, cell.W, formatCount(t.count), aligned(bold(16*pt, t.colour), render.Centre))
			drawText(c, cell.Centre().X, cell.Y+13*mm, cell.W, t.label, aligned(noteStyle, render.Centre))
		}
	}}
}
