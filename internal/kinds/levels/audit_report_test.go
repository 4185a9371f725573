package levels

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// printReport returns the report of some lines, after a change to what it shows.
func printReport(t *testing.T, p *plan, lines []pack.Line, change func(*report.Sweep)) []byte {
	t.Helper()
	sweep, _ := p.sweepOf(lines)
	change(&sweep)
	pdf, err := report.Render(t.Context(), sweep)
	check(t, err)
	return pdf
}

func asItIs(*report.Sweep) {}

func TestFaultsInAReportAreNamed(t *testing.T) {
	s := comparedSweep(t)
	lines, err := s.plan.measuredLines(t.Context(), s.items)
	check(t, err)
	misprinted := func(change func(*report.Sweep)) []byte { return printReport(t, s.plan, lines, change) }
	for _, test := range []struct {
		planted []byte
		want    string
	}{
		{nil, "it is not a PDF"},
		{sweep(t, nil, "--range", "1-7").Files[reportFile], `page 1: it has "PASSED" in the place of "FAILED"`},
		{pdftest.WithoutPage(t, s.Files[reportFile], 2), `page 1: it has "Page 1 of 3" in the place of "Page 1 of 2"`},
		{misprinted(func(r *report.Sweep) { r.Name = "day" }), `page 1: it has "Level sweep day"`},
		{misprinted(func(r *report.Sweep) { r.Date = r.Date.AddDate(0, 0, 1) }), "2 March 2026"},
		{misprinted(func(r *report.Sweep) { r.Levels[2].Verdict = mahjong.Solved }), `it has "4 of 7 levels did not pass the gate"`},
		{misprinted(func(r *report.Sweep) { r.Levels[2].Verdict = mahjong.Undecided }), `it has "0" in the place of "1"`},
		{misprinted(func(r *report.Sweep) { r.Levels[1].Wins-- }), "page 1: the curve of win rate: level 2 has no dot at 100"},
		{misprinted(func(r *report.Sweep) { r.Levels[0].Mean.Moves -= 0.5 }), "the curve of moves: level 1 has no dot at 4"},
		{misprinted(func(r *report.Sweep) { r.Levels[4].Reason = "the stored solution" }), `page 2: it has "the stored solution" in the place`},
		{misprinted(func(r *report.Sweep) { r.Comparison.Changes[0].What = "added" }), `page 2: it has "added" in the place of "another board`},
		{misprinted(func(r *report.Sweep) { r.Levels[0].Board, r.Levels[0].Stored = boardtest.Row("AA"), nil }), `page 2: it has "2" in the place of "4"`},
		{pdftest.ReplaceOnPage(t, s.Files[reportFile], 2, `\x003\x00:`, "\x004\x00:"), `it has "Level 4: unsolvable"`},
	} {
		if err := s.checkFinal(t, reportFile, test.planted); !strings.Contains(describe(err), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

// packPlan is for lines that no gate gave, as if they came from a pack.
func packPlan(t *testing.T, flags ...string) *plan {
	t.Helper()
	p, err := planFor(t, nil, flags...)
	check(t, err)
	p.order.Inputs, p.extended = map[jobs.InputName]jobs.Digest{packInput: jobs.DigestOf(nil)}, true
	return p
}

// sawtoothLines are triples that meet their targets, but for level 7. Level 21 takes
// too many moves, level 13 repeats level 12, and level 3 was dealt again.
func sawtoothLines() (lines []pack.Line) {
	for i := range 301 {
		percent, board := 90-10*(i%7), slices.Concat(boardtest.Row("AAABBB"), boardtest.Row("CCC"))
		for j := 6; j < len(board); j++ {
			board[j].X, board[j].Z, board[j].Symbol = board[j].X+1, 1, mahjong.Symbol(2+i)
		}
		level := mahjong.Level{Number: i + 1, Board: board, Rules: mahjong.Rules{Match: 3}, Target: float64(percent) / 100}
		result := gate.Result{Level: level, Verdict: mahjong.Solved, Difficulty: gate.Difficulty{Moves: 9, Wins: gate.Plays * percent / 100}}
		lines = append(lines, pack.Line{Result: result, MeanMoves: 9})
	}
	lines[6].Tag, lines[6].Wins, lines[20].MeanMoves, lines[12].Board, lines[2].Redealt = "boss", gate.Plays*42/100, 900, lines[11].Board, true
	return lines
}

func TestFaultsInAStudiosReportAreNamed(t *testing.T) {
	p, lines := packPlan(t, "--match", "3", "--fail-on", "off-target,duplicate"), sawtoothLines()
	facts := newSweepFacts(p.order, p.parameters, lines)
	sound := printReport(t, p, lines, asItIs)
	check(t, facts.checkReport(t.Context(), sound))

	level := func(number int, change func(*report.Level)) []byte {
		return printReport(t, p, lines, func(r *report.Sweep) {
			r.Levels[number-1].Board = slices.Clone(r.Levels[number-1].Board)
			change(&r.Levels[number-1])
		})
	}
	for want, planted := range map[string][]byte{
		`"Rules: each level's own, of 2 kinds`:                 level(5, func(l *report.Level) { l.Rules.Tray = 6 }),
		`Player: careful."`:                                    level(1, func(l *report.Level) { l.Player = mahjong.Careful }),
		"it lacks the verdict or the counts":                   printReport(t, p, lines, func(r *report.Sweep) { r.FailOn = r.FailOn[:1] }),
		`"passed" in the place of "FAILED"`:                    level(13, func(l *report.Level) { l.DuplicateOf = nil }),
		`"Off target: levels 7, 9"`:                            level(9, func(l *report.Level) { l.Target = 0.2 }),
		"level 9 has no target at 80 ± 10":                     level(9, func(l *report.Level) { l.Target += 0.01 }),
		"level 10 has no target at 70 ± 10":                    level(10, func(l *report.Level) { l.Tolerance = 0.11 }),
		"level 301 has no target":                              level(301, func(l *report.Level) { l.Target = 0 }),
		`"breather" in the place of "boss"`:                    level(7, func(l *report.Level) { l.Tag = "breather" }),
		`"90.0" in the place of "900.0"`:                       level(21, func(l *report.Level) { l.Strays[0].Value = 90 }),
		`"Nearly full" in the place of "Moves"`:                level(21, func(l *report.Level) { l.Strays[0].Measure = report.ThreeSlots }),
		`"level 1" in the place of "level 12"`:                 level(13, func(l *report.Level) { l.DuplicateOf = new(1) }),
		`"4" in the place of "3"`:                              printReport(t, p, lines, func(r *report.Sweep) { r.Levels[2].Redealt, r.Levels[3].Redealt = false, true }),
		`"Levels 1 to 200"`:                                    pdftest.ReplaceOnPage(t, sound, 2, pdftest.Encoded("to 100"), pdftest.Encoded("to 200")),
		`"solved easy" in the place of "solved"`:               level(150, func(l *report.Level) { l.Tag = "easy" }),
		"level 99: the tile at (10,0,0) is out of place":       level(99, func(l *report.Level) { l.Board[5].X++ }),
		"(0,0,0) does not have the picture of symbol 0":        level(99, func(l *report.Level) { l.Board[0].Symbol, l.Board[3].Symbol = 1, 0 }),
		"the board of level 100: it lacks the tile at (5,0,1)": level(100, func(l *report.Level) { l.Board = l.Board[:8] }),
	} {
		if err := facts.checkReport(t.Context(), planted); !strings.Contains(describe(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// A false alarm would fail a studio's sweep.
func TestTheReportOfAnyGamePasses(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	games := []mahjong.Rules{{}, {Match: 3, Free: mahjong.ByCover}, {Rule: mahjong.ClassicRule}, {Tray: 4, Match: 3}}
	tags := []string{"", "", " \t", "boss", "12", "\u00a0", "Level 1", "🀄\x00", "...", strings.Repeat("W ", 90)}
	sweeps := 10
	if testutil.Long() {
		sweeps = 300
	}
	for i := range sweeps {
		p, first := packPlan(t), random.IntN(len(games))
		p.FailOn = slices.DeleteFunc([]report.Finding{report.Duplicate, report.OffTarget, report.Outlying}, func(report.Finding) bool { return random.IntN(2) == 0 })
		p.Player = []mahjong.Player{"", mahjong.Careful}[random.IntN(2)]
		lines := make([]pack.Line, 1+random.IntN([]int{700, 3, 10, 30, 60}[i%5]))
		for n := range lines {
			l := &lines[n]
			l.Number, l.Rules, l.Player, l.Tag = 2*n+random.IntN(2), games[(first+random.IntN(1+i%2))%len(games)], p.Player, tags[random.IntN(len(tags))]
			l.Verdict, l.Wins, l.Redealt = verdicts[random.IntN(1+i%len(verdicts))], random.IntN(gate.Plays+1), random.IntN(9) == 0
			l.MeanMoves, l.MeanThreeSlots = float64(random.IntN(9000))/10, float64(random.IntN(900))/10
			if l.Verdict != mahjong.Solved {
				l.Reason = "because"
			}
			if i%3 > 0 && random.IntN(4) > 0 {
				l.Target, l.Tolerance = float64(1+random.IntN(1000))/1000, float64(random.IntN(300))/1000
			}
			for range 1 + random.IntN(12) {
				at := mahjong.Position{X: random.IntN(9) - 4, Y: random.IntN(4), Z: random.IntN(4)}
				l.Board = append(l.Board, mahjong.Tile{Position: at, Symbol: mahjong.Symbol(random.IntN(120) - 10)})
			}
		}
		if err := newSweepFacts(p.order, p.parameters, lines).checkReport(t.Context(), printReport(t, p, lines, asItIs)); err != nil {
			t.Errorf("sweep %d: %v", i, err)
		}
	}
}

// The first release made the files, of which the report has outlying boards.
func TestTheFirstEditionPassesOnlyWhereItsWorkersCouldHaveWrittenIt(t *testing.T) {
	pdf, err := os.ReadFile("testdata/first-edition/report.pdf")
	check(t, err)
	text, err := os.ReadFile("testdata/first-edition/pack.jsonl")
	check(t, err)
	p, err := planFor(t, nil, "--range", "301-308", "--stray", "3")
	check(t, err)
	var items []jobs.Item
	for line := range strings.Lines(string(text)) {
		items = append(items, []byte(strings.TrimSuffix(line, "\n")))
	}
	lines, err := p.measuredLines(t.Context(), items)
	check(t, err)
	facts := newSweepFacts(p.order, p.parameters, lines)
	check(t, facts.checkReport(t.Context(), pdf))

	facts.levels[1].Moves++
	if err := facts.checkReport(t.Context(), pdf); !strings.Contains(describe(err), "level 302 has no dot") {
		t.Errorf("another count of moves gives %v", err)
	}
	facts.levels[1].Moves--
	facts.extended = true
	if err := facts.checkReport(t.Context(), pdf); !strings.Contains(describe(err), "it lacks the verdict") {
		t.Errorf("an order of engine 2 gives %v", err)
	}
}

// The first page has three dots and three points of a target for each level. A page
// of the contact sheet is fullest when its boards are the largest that show faces.
func TestTheLargestReportsCanBeRead(t *testing.T) {
	if !testutil.Long() {
		t.Skip("set TIRADA_LONG=1 to print and read the largest reports")
	}
	var most []pack.Line
	solved := func(number int, board mahjong.Board) pack.Line {
		level := mahjong.Level{Number: number, Board: board, Target: 0.5}
		return pack.Line{Result: gate.Result{Level: level, Verdict: mahjong.Solved, Difficulty: gate.Difficulty{Wins: number * 211 % gate.Plays}}}
	}
	for number := range rangeLimit.Max {
		most = append(most, solved(number, boardtest.Row("AA")))
	}
	for picture := range sheetPictures {
		board := make(mahjong.Board, mostTilesWithPictures)
		for i := range board {
			board[i] = mahjong.Tile{Position: mahjong.Position{X: i % 20 * 2, Y: i / 20 * 2}, Symbol: mahjong.Symbol(picture)}
		}
		var fullest []pack.Line
		for number := range 60 {
			fullest = append(fullest, solved(number, board))
		}
		p := packPlan(t)
		check(t, newSweepFacts(p.order, p.parameters, fullest).checkReport(t.Context(), printReport(t, p, fullest, asItIs)))
	}
	p := packPlan(t, "--stray", "1")
	check(t, newSweepFacts(p.order, p.parameters, most).checkReport(t.Context(), printReport(t, p, most, asItIs)))
}
