package report

import (
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/render"
)

// findings are in the order in which the verdict shows them.
var findings = []Finding{Outlying, OffTarget, Duplicate, Changed}

func addVerdict(pages *pageFlow, sweep Sweep, g game) {
	pages.add(block{height: 22 * mm, draw: func(c *render.Canvas, box render.Rect) {
		drawText(c, box.X, box.Y+7*mm, box.W, "Level sweep "+sweep.Name, bold(18*pt, render.Black))
		drawText(c, box.X, box.Y+13*mm, box.W, describeSpan(sweep.Levels)+"  ·  "+sweep.Date.UTC().Format("2 January 2006, 15:04 MST")+"  ·  "+sweep.Source, noteStyle)
		drawText(c, box.X, box.Y+18*mm, box.W, g.String(), bodyStyle)
	}})
	pages.add(bannerBlock(sweep, g))
	for _, finding := range findings {
		if slices.Contains(sweep.FailOn, finding) {
			pages.add(checkBlock(finding, sweep.Found(finding)))
		}
	}
	pages.add(countsBlock(talliesOf(sweep)))
}

func describeSpan(levels []Level) string {
	first, last := levels[0].Number, levels[len(levels)-1].Number
	if first == last {
		return fmt.Sprintf("Level %d", first)
	}
	return fmt.Sprintf("Levels %d to %d", first, last)
}

func bannerBlock(sweep Sweep, g game) block {
	var failed []int
	for _, level := range sweep.filter(hasFailed) {
		failed = append(failed, level.Number)
	}
	word, colour, all := "PASSED", passGreen, countNoun(len(sweep.Levels), "level")
	headline, detail := fmt.Sprintf("%s of %s solved", formatCount(len(sweep.Levels)), all), g.proof()
	if len(failed) > 0 {
		word, colour = "FAILED", failRed
		headline, detail = fmt.Sprintf("%s of %s did not pass the gate", formatCount(len(failed)), all), "Not solved: "+listLevels(failed)
	} else if !sweep.Passed() {
		word, colour = "FAILED", failRed
		headline += ", but a check failed"
	}
	return block{height: 19 * mm, draw: func(c *render.Canvas, box render.Rect) {
		const wordWidth = 45 * mm
		c.Fill(render.RoundedRect{Rect: box, Radius: 2 * mm}, colour)
		drawText(c, box.X+6*mm, box.Y+12*mm, wordWidth, word, bold(22*pt, render.White))
		drawText(c, box.X+wordWidth, box.Y+17*mm/2, box.W-wordWidth-3*mm, headline, bold(12*pt, render.White))
		drawText(c, box.X+wordWidth, box.Y+27*mm/2, box.W-wordWidth-3*mm, detail, render.Style{Size: 9 * pt, Colour: render.White})
	}}
}

// checkBlock shows a finding that fails the sweep, and the levels that have it.
func checkBlock(finding Finding, levels []int) block {
	word, colour, detail := "passed", passGreen, "none"
	if len(levels) > 0 {
		word, colour, detail = "FAILED", failRed, listLevels(levels)
	}
	return block{height: 5 * mm, draw: func(c *render.Canvas, box render.Rect) {
		label := render.Rect{X: box.X, Y: box.Y + mm, W: 17 * mm, H: box.H - mm}
		c.Fill(render.RoundedRect{Rect: label, Radius: mm}, colour)
		drawText(c, label.Centre().X, box.Y+4*mm, label.W, word, aligned(bold(8*pt, render.White), render.Centre))
		drawText(c, label.Right()+2*mm, box.Y+4*mm, box.W-label.W-2*mm, findingLooks[finding].title+": "+detail, bodyStyle)
	}}
}

// A tally is one of the counts under the banner.
type tally struct {
	label  string
	count  int
	colour render.Colour
}

// talliesOf leaves out the counts that mean nothing for the sweep.
func talliesOf(sweep Sweep) (all []tally) {
	for _, verdict := range []mahjong.Verdict{mahjong.Solved, mahjong.Unsolvable, mahjong.Undecided, mahjong.Invalid} {
		colour := failRed
		if verdict == mahjong.Solved {
			colour = passGreen
		}
		all = append(all, tally{string(verdict), len(sweep.filter(func(l Level) bool { return l.Verdict == verdict })), colour})
	}
	for _, finding := range findings {
		if finding == OffTarget && !slices.ContainsFunc(sweep.Levels, isPlanned) || finding == Changed && sweep.Comparison == nil {
			continue
		}
		all = append(all, tally{findingLooks[finding].word, len(sweep.Found(finding)), findingLooks[finding].colour})
	}
	if redealt := sweep.filter(isRedealt); len(redealt) > 0 {
		all = append(all, tally{"redealt", len(redealt), curveBlue})
	}
	return all
}

func countsBlock(all []tally) block {
	return block{height: 19 * mm, draw: func(c *render.Canvas, box render.Rect) {
		const gap = 2 * mm
		pitch := (box.W + gap) / render.Length(len(all))
		for i, t := range all {
			cell := render.Rect{X: box.X + pitch*render.Length(i), Y: box.Y + gap, W: pitch - gap, H: box.H - gap}
			if t.count == 0 {
				t.colour = render.Black.Tint(50)
			}
			c.Fill(render.RoundedRect{Rect: cell, Radius: 2 * mm}, paleGrey)
			drawText(c, cell.Centre().X, cell.Y+17*mm/2, cell.W, formatCount(t.count), aligned(bold(15*pt, t.colour), render.Centre))
			drawText(c, cell.Centre().X, cell.Y+27*mm/2, cell.W, t.label, aligned(noteStyle, render.Centre))
		}
	}}
}
