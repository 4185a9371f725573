package console

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/web/api"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

// sweepOrder returns an order of levels, with its options as JSON and a file for any that names it.
func sweepOrder(t testing.TB, name, options, file string) string {
	t.Helper()
	text, err := json.Marshal(file)
	must(t, err)
	if file == "" {
		return fmt.Sprintf(`{"kind":"levels","order":%q,"options":{%s}}`, name, options)
	}
	return fmt.Sprintf(`{"kind":"levels","order":%q,"options":{%s},"files":{"file.txt":%s}}`, name, options, text)
}

func packOf(t testing.TB, all []mahjong.Level) (text string) {
	t.Helper()
	var file bytes.Buffer
	for _, level := range all {
		line, err := pack.Line{Result: gate.Result{Level: level}}.Marshal()
		must(t, err)
		file.Write(append(line, '\n'))
	}
	return file.String()
}

// soundLevels are 1 to 14, with a hard one as 7.
var soundLevels = sync.OnceValue(func() (all []mahjong.Level) {
	generator := mahjong.NewGenerator("tirada")
	for number := 1; number <= 14; number++ {
		all = append(all, generator.Level(number))
	}
	all[6] = generator.Level(1450)
	all[6].Number = 7
	return all
})

// spoiltLevels has 3 unsolvable, 5 invalid, 9 a copy of 8 and 11 with a wrong solution. It lacks 14, and adds 20.
func spoiltLevels() []mahjong.Level {
	all := slices.Clone(soundLevels())
	all[2] = mahjong.Level{Number: 3, Board: slices.Concat(boardtest.Stack("ABCDABCD"), boardtest.Loose("EFFE")), Skeleton: markup}
	all[4].Board, all[4].Solution = all[4].Board[:len(all[4].Board)-1], nil
	all[8].Board, all[8].Solution = all[7].Board, all[7].Solution
	all[10].Solution = all[10].Solution[1:]
	all[13].Number = 20
	return all
}

// storedTable returns the rows of an order's CSV file, each by the names of its columns.
func storedTable(t *testing.T, c *consoletest.Console, path string) (rows []map[string]string) {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(c.Out, path))
	must(t, err)
	records, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	must(t, err)
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, cell := range record {
			row[records[0][i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func getSweep[T any](t *testing.T, c *consoletest.Console, path string) T {
	t.Helper()
	return consoletest.Decode[T](t, c.Call("GET /sweeps"+path, ""), http.StatusOK)
}

func levelNumbers(t *testing.T, c *consoletest.Console, path string) string {
	t.Helper()
	var numbers []int
	for _, row := range getSweep[api.LevelList](t, c, path).Levels {
		numbers = append(numbers, row.Level)
	}
	return fmt.Sprint(numbers)
}

// compareWithFiles demands that the API says of each level what levels.csv and outliers.csv do.
func compareWithFiles(t *testing.T, c *consoletest.Console, name string) {
	t.Helper()
	rows, stored := getSweep[api.LevelList](t, c, "/"+name+"/levels").Levels, storedTable(t, c, name+"/levels.csv")
	if len(rows) != len(stored) {
		t.Fatalf("%s has %d levels, and its file %d", name, len(rows), len(stored))
	}
	var strays, storedStrays []string
	for i, row := range rows {
		cells := map[string]any{
			"level": row.Level, "verdict": row.Verdict, "reason": row.Reason, "moves": row.Moves, "three_slots": row.ThreeSlots,
			"win_rate": fmt.Sprintf("%.3f", row.WinRate), "skeleton": row.Skeleton, "tiles": row.Tiles, "symbols": row.Symbols,
		}
		if _, isExtended := stored[i]["tag"]; isExtended {
			cells["tag"], cells["off_target"], cells["target"], cells["duplicate_of"] = row.Tag, row.OffTarget, "", ""
			if row.Target > 0 {
				cells["target"] = fmt.Sprintf("%.3f", row.Target)
			}
			if row.DuplicateOf != nil {
				cells["duplicate_of"] = *row.DuplicateOf
			}
		}
		for column, value := range cells {
			if fmt.Sprint(value) != stored[i][column] {
				t.Errorf("%s, level %d: %s is %v, and in the file %q", name, row.Level, column, value, stored[i][column])
			}
		}
		for _, stray := range row.Strays {
			strays = append(strays, fmt.Sprint(row.Level, " ", stray.Measure, " ", stray.Value))
		}
	}
	for _, row := range storedTable(t, c, name+"/outliers.csv") {
		storedStrays = append(storedStrays, row["level"]+" "+row["measure"]+" "+strings.TrimSuffix(strings.TrimRight(row["value"], "0"), "."))
	}
	if !slices.Equal(strays, storedStrays) {
		t.Errorf("%s has the outliers %v, and its file %v", name, strays, storedStrays)
	}
}

func TestSweepsThroughTheAPI(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(sweepOrder(t, "monday", `"pack":["file.txt"],"batch":4`, packOf(t, soundLevels())))
	c.Complete(`{"kind":"bingo","order":"paper","options":{"series":1,"data-only":true}}`)
	c.Complete(sweepOrder(t, "tuesday", `"pack":["file.txt"],"batch":4,"compare":"monday","fail-on":["duplicate"]`, packOf(t, spoiltLevels())))
	c.Complete(sweepOrder(t, "wednesday", `"pack":["file.txt"]`, packOf(t, spoiltLevels())))
	c.Complete(sweepOrder(t, "planned", `"plan":"file.txt"`, "level,target,tag\n1-2,90%,easy\n3,80%,\n"))
	testutil.Eventually(t, "four complete sweeps", func() bool {
		list := getSweep[api.OrderList](t, c, "")
		return list.Total == 4 && list.Orders[0].Order == "planned" && list.Orders[0].State == "complete"
	})

	for _, name := range []string{"monday", "tuesday", "wednesday", "planned"} {
		compareWithFiles(t, c, name)
	}
	monday, tuesday := getSweep[api.Sweep](t, c, "/monday"), getSweep[api.Sweep](t, c, "/tuesday")
	var causes []string
	for _, failure := range tuesday.Failures {
		causes = append(causes, fmt.Sprint(failure.Level, " ", failure.Cause))
	}
	if !monday.Passed || monday.Outlying != 1 || tuesday.Passed || tuesday.Solved != 11 || fmt.Sprint(causes) != "[3 unsolvable 5 invalid 9 duplicate 11 invalid]" {
		t.Errorf("got %+v and %+v", monday, tuesday)
	}
	for query, want := range map[string]string{
		"only=failed": "[3 5 9 11]", "only=outlying": "[7]", "only=duplicate": "[9]", "only=off-target": "[]",
		"only=changed": "[3 5 9 11 20]", "only=changed&since=wednesday": "[]", "from=12&to=19": "[12 13]", "from=9&to=2": "[]",
		"sort=verdict&descending=true&per_page=2": "[5 11]", "per_page=3&page=2&to=7&from=3": "[6 7]", "page=9223372036854775807": "[]",
	} {
		if got := levelNumbers(t, c, "/tuesday/levels?"+query); got != want {
			t.Errorf("%s gives %s, want %s", query, got, want)
		}
	}
	checkEverySort(t, c)
	checkChanges(t, c)
	checkPlaying(t, c)
	checkRefusals(t, c)

	// A name that is used again shows the new sweep, and a damaged file is named.
	elsewhere := t.TempDir()
	run(t, "producer", "levels", "--range", "40", "--order", "planned", "--out", elsewhere)
	must(t, os.RemoveAll(filepath.Join(c.Out, "planned")))
	must(t, os.CopyFS(filepath.Join(c.Out, "planned"), os.DirFS(filepath.Join(elsewhere, "planned"))))
	if got := levelNumbers(t, c, "/planned/levels"); got != "[40]" {
		t.Errorf("the sweep that replaced another has the levels %s", got)
	}
	must(t, os.WriteFile(filepath.Join(c.Out, "monday", "batch-000002.jsonl"), []byte("{}\n"), 0o600))
	if answer := c.Call("GET /sweeps/monday/levels/6", ""); answer.Status != http.StatusInternalServerError || !bytes.Contains(answer.Body, []byte("batch-000002.jsonl")) {
		t.Errorf("a damaged batch gives %d: %s", answer.Status, answer.Body)
	}

	// Completing it again fails at that file, and its page says so in place of a verdict.
	must(t, os.Remove(filepath.Join(c.Out, "monday", "manifest.json")))
	c.Call("POST /orders/monday/retry", "")
	c.AwaitState("monday", orders.Failed)
	failed := regexp.MustCompile(`(?s)stopped before its verdict.*<p class="note error">[^<]*batch-000002\.jsonl`)
	if page := c.Page("/sweeps/monday"); page.Status != http.StatusOK || !failed.Match(page.Body) || bytes.Contains(page.Body, []byte(`id="verdict"`)) {
		t.Errorf("the page of a failed sweep gives %d: %s", page.Status, page.Body)
	}
}

func checkEverySort(t *testing.T, c *consoletest.Console) {
	t.Helper()
	for column := range strings.FieldsSeq("level win_rate target moves three_slots tiles symbols skeleton tag") {
		for _, name := range []string{"tuesday", "planned"} {
			rows := getSweep[struct{ Levels []map[string]any }](t, c, "/"+name+"/levels?descending=true&sort="+column).Levels
			key := func(row map[string]any) string {
				if number, isNumber := row[column].(float64); isNumber {
					return fmt.Sprintf("%020.3f", number)
				}
				text, _ := row[column].(string)
				return text
			}
			if !slices.IsSortedFunc(rows, func(a, b map[string]any) int { return cmp.Compare(key(b), key(a)) }) {
				t.Errorf("%s is not sorted by %s: %v", name, column, rows)
			}
		}
	}
	if rows := getSweep[api.LevelList](t, c, "/planned/levels?sort=miss").Levels; rows[0].WinRate-rows[0].Target > rows[2].WinRate-rows[2].Target {
		t.Errorf("by miss, %+v comes before %+v", rows[0], rows[2])
	}
}

// checkChanges compares what the console works out with what a sweep wrote of the same two packs.
func checkChanges(t *testing.T, c *consoletest.Console) {
	t.Helper()
	var want []string
	for _, row := range storedTable(t, c, "tuesday/changes.csv") {
		want = append(want, fmt.Sprint(row["level"], " ", row["changed"], " ", row["board_before"], " ", row["board_after"], " ", cmp.Or(row["win_rate_after"], "0.000")))
	}
	for _, path := range []string{"/tuesday/changes", "/wednesday/changes?since=monday"} {
		list, got := getSweep[api.ChangeList](t, c, path), []string{}
		for _, change := range list.Changes {
			before, after := cmp.Or(change.Before, &levels.Measured{}), cmp.Or(change.After, &levels.Measured{})
			got = append(got, fmt.Sprintf("%d %s %s %s %.3f", change.Level, strings.Join(change.Changed, " "), before.Board, after.Board, after.WinRate))
		}
		if list.Since != "monday" || len(got) != 6 || !slices.Equal(got, want) {
			t.Errorf("%s: since %s\n%v\nand the file has\n%v", path, list.Since, got, want)
		}
	}
	for name, since := range map[string]string{"wednesday": "tuesday", "monday": ""} {
		if list := getSweep[api.ChangeList](t, c, "/"+name+"/changes"); string(list.Since) != since || list.Total != 0 {
			t.Errorf("by default %s has %+v", name, list)
		}
	}
}

// checkPlaying has two consoles take turns at one game.
func checkPlaying(t *testing.T, c *consoletest.Console) {
	t.Helper()
	const path = "/monday/levels/13"
	level, solution := getSweep[levels.SweptLevel](t, c, path), getSweep[play.Solution](t, c, path+"/solution")
	if err := replay.Check(soundLevels()[12].Board, solution.Picks, mahjong.Rules{}); err != nil || *level.Previous != 12 || *level.Next != 14 {
		t.Fatalf("got %+v, and a solution with %v", level, err)
	}
	copied := t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(c.Out)))
	consoles, turns := []*consoletest.Console{c, consoletest.Start(t, consoletest.Options{Out: copied})}, 0
	var position play.Position
	do := func(action play.Action) {
		turns++
		turn := fmt.Sprintf(`{"moves":%q,"action":%q}`, position.Moves, action)
		if position = consoletest.Decode[play.Position](t, consoles[turns%2].Call("POST /sweeps"+path+"/play", turn), http.StatusOK); position.Refused != "" {
			t.Fatalf("%s is refused: %s", turn, position.Refused)
		}
	}
	do(play.Pick(solution.Picks[0]))
	for do(play.Shuffle); position.Status == mahjong.Playing; {
		do(play.AskHint)
		for _, tile := range position.Hint.Tiles {
			do(play.Pick(tile))
		}
	}
	if position.Status != mahjong.Won {
		t.Errorf("following hints ends as %+v", position)
	}
	if wrong := getSweep[play.Solution](t, c, "/tuesday/levels/11/solution"); replay.Check(soundLevels()[10].Board, wrong.Picks, mahjong.Rules{}) != nil {
		t.Errorf("a level whose stored solution is wrong gets %+v", wrong)
	}
}

func checkRefusals(t *testing.T, c *consoletest.Console) {
	t.Helper()
	for _, test := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"GET /sweeps/paper", "", 404, "there is no sweep"},
		{"GET /sweeps/nothing/levels/1", "", 404, "there is no sweep"},
		{"GET /sweeps/tuesday/levels/14", "", 404, "has no level 14"},
		{"GET /sweeps/tuesday/changes?since=paper", "", 422, "since"},
		{"GET /sweeps/tuesday/levels?sort=colour", "", 422, "sort"},
		{"GET /sweeps/tuesday/levels/5/solution", "", 422, "is left over"},
		{"POST /sweeps/tuesday/levels/5/play", `{}`, 422, "is left over"},
		{"POST /sweeps/tuesday/levels/1/play", `{"moves":"999"}`, 422, "move 1 cannot be played"},
		{"POST /sweeps/tuesday/levels/1/play", `{"action":"fly"}`, 422, "is no action"},
	} {
		if answer := c.Call(test.route, test.body); answer.Status != test.status || !bytes.Contains(answer.Body, []byte(test.want)) {
			t.Errorf("%s %s gives %d: %s", test.route, test.body, answer.Status, answer.Body)
		}
	}
	for path, status := range map[string]int{
		"paper": 404, "tuesday/levels/x": 404, "tuesday?only=x": 422, "tuesday?from=x": 422, "tuesday?from=900&page=7": 200, "tuesday?since=..": 200,
		"tuesday/levels/1?moves=x": 422, "tuesday/levels/1?hinted=s.999&solution=1&do=follow-solution": 200, "tuesday/levels/3?do=follow-solution": 200,
	} {
		if answer := c.Page("/sweeps/" + path); answer.Status != status {
			t.Errorf("the page %s gives %d", path, answer.Status)
		}
	}
}
