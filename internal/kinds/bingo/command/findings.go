package command

import (
	"fmt"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/phrase"
)

func describeFindings(f bingo.Findings) string {
	if f.Cards == 0 {
		return ""
	}
	return message.NewPrinter(language.English).Sprintf(""+
		"Cards:    %d in %d series; all valid, rightly numbered and coded, and no two alike.\n"+
		"Layouts:  %d different.\n"+
		"Lines:    %d; repeated lines: %d.\n"+
		"Evenness: %s\n%s",
		f.Cards, f.Series, f.Layouts, f.Lines, f.RepeatedLines, describeEvenness(f.Evenness), describePaper(f.Sheets))
}

func describePaper(sheets int) string {
	if sheets == 0 {
		return ""
	}
	return fmt.Sprintf("Paper:    %s read back; every number, serial and code is as in the data.\n", phrase.CountedGrouped(sheets, "sheet"))
}

func describeEvenness(e *bingo.Evenness) string {
	if e == nil {
		return fmt.Sprintf("each number is on one card of every series; judging more takes %d series.", bingo.LeastSeriesForEvenness)
	}
	verdict := "as chance gives"
	if e.Suspect() {
		verdict = "which is UNEVEN: chance gives about 3"
	}
	return fmt.Sprintf("each number falls on each of a series' six cards %.2f%% to %.2f%% of the time.\n"+
		"          The furthest is %.1f standard deviations from %.2f%%, %s.",
		100*e.Least, 100*e.Most, e.Deviations, 100*bingo.EvenShare, verdict)
}
