package command

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/phrase"
	engine "github.com/tirada/tirada/pkg/engine/bingo"
)

func describeFindings(all bingo.Findings) string {
	const sound = "all valid, rightly numbered and coded, and no two alike"
	var b strings.Builder
	p := message.NewPrinter(language.English)
	for _, f := range all {
		if f.Balls == engine.Balls90 {
			series := p.Sprintf("in %d series", f.Series)
			if loose := f.Cards - f.Series*engine.CardsPerSeries; loose > 0 {
				series = p.Sprintf("of 90 balls, %d of them in no series", loose)
			}
			b.WriteString(p.Sprintf("Cards:    %d %s; %s.\nLayouts:  %d different.\nLines:    %d; repeated lines: %d.\n",
				f.Cards, series, sound, f.Layouts, f.Lines, f.RepeatedLines))
		} else {
			b.WriteString(p.Sprintf("Cards:    %d of %d balls; %s.\n", f.Cards, f.Balls, sound))
		}
		if f.Series > 0 {
			fmt.Fprintf(&b, "Evenness: %s\n", describeEvenness(f.Balls, f.Evenness))
		}
		for _, origin := range f.Origins {
			b.WriteString(describeOrigin(origin))
		}
		if f.Sheets > 0 {
			fmt.Fprintf(&b, "Paper:    %s read back; every number, serial and code is as in the data.\n", phrase.CountedGrouped(f.Sheets, "sheet"))
		}
	}
	return b.String()
}

func describeOrigin(o bingo.Origin) string {
	switch {
	case o.ReissueOf == "":
		return fmt.Sprintf("Perm:     order %s has the cards that it took from %q.\n", o.Order, o.Perm)
	case o.ComparedWith == "":
		return fmt.Sprintf("Reissue:  order %s is a declared reissue of order %s.\n", o.Order, o.ReissueOf)
	default:
		return fmt.Sprintf("Reissue:  order %s is a declared reissue of order %s. Every card, number and code is as in order %s, and is counted once.\n", o.Order, o.ReissueOf, o.ComparedWith)
	}
}

func describeEvenness(balls engine.Variant, e *bingo.Evenness) string {
	places, tooFew := "each square of its column", "judging it takes %s cards."
	if balls == engine.Balls90 {
		places, tooFew = "each of a series' six cards", "each number is on one card of every series; judging more takes %s series."
	}
	if e == nil {
		return fmt.Sprintf(tooFew, phrase.Grouped(bingo.LeastSeriesForEvenness(balls)))
	}
	verdict := "as chance gives"
	if e.Suspect() {
		verdict = "which is UNEVEN: chance gives about 3"
	}
	return fmt.Sprintf("each number falls on %s %.2f%% to %.2f%% of the time.\n"+
		"          The furthest is %.1f standard deviations from %.2f%%, %s.",
		places, 100*e.Least, 100*e.Most, e.Deviations, 100*e.Even, verdict)
}
