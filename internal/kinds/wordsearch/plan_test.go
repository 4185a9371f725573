package wordsearch

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

var themes = map[string]string{"themes.csv": "Pets,Trees\ncat,oak\ndog,\"Elm, \"\"wych\"\"\"\n"}

func TestListsMakeOneBook(t *testing.T) {
	inFolder(t, themes)
	order := orderOf(t, "themes.csv --count 3 --batch 2 --size 12x9")
	if sizes := order.Shape().Sizes; !slices.Equal(sizes, []int{2, 1, 2, 1}) {
		t.Errorf("got batches of %v", sizes)
	}
	files := order.run(t)
	last := recordsOf(t, files["batch-000004.jsonl"])[0]
	if last.Puzzle != 6 || last.Title != "Trees" || len(last.Grid) != 9 || len(last.Grid[0]) != 12 {
		t.Errorf("the last puzzle is %+v", last)
	}
	var rows []string
	for _, row := range last.Grid {
		rows = append(rows, strings.Join(strings.Split(row, ""), " "))
	}
	if want := "\n# Puzzle 6: Trees\n" + strings.Join(rows, "\n") + "\n"; !strings.HasSuffix(string(files[puzzlesFile]), want) {
		t.Errorf("the puzzles are\n%s\nwant them to end with\n%s", files[puzzlesFile], want)
	}
	elm := last.Words[1]
	if want := fmt.Sprintf("%s  row %d, column %d, %s\n", elm.Word, elm.Row, elm.Column, elm.Direction); !strings.HasSuffix(string(files[solutionsFile]), want) {
		t.Errorf("the solutions are\n%s\nwant them to end with\n%s", files[solutionsFile], want)
	}
	if got, want := string(files[wordsFile]), "# Pets\ncat\ndog\n\n# Trees\noak\n\"Elm, \"\"wych\"\"\"\n"; got != want {
		t.Errorf("the words are %q, want %q", got, want)
	}
}

func TestPuzzlesDependOnNeitherBatchNorCount(t *testing.T) {
	inFolder(t, themes)
	whole := orderOf(t, "themes.csv --count 5 --data-only").run(t)[firstBatch]
	parts := orderOf(t, "themes.csv --count 4 --batch 2 --data-only").run(t)
	if start := slices.Concat(parts[firstBatch], parts["batch-000002.jsonl"]); !bytes.HasPrefix(whole, start) {
		t.Errorf("got\n%s\nwant the start of\n%s", start, whole)
	}
	if got, want := fmt.Sprintf("%016x", engine.Hash(whole)), "b6435807d8df3d73"; got != want {
		t.Errorf("the batch hashes to %s, want %s; released seeds need the old engine kept", got, want)
	}
}

func TestUnitAgreesWithTheCount(t *testing.T) {
	inFolder(t, map[string]string{"pets.txt": "cat\ndog\n"})
	for count, want := range map[string]string{"1": "puzzle", "2": "puzzles"} {
		if got := orderOf(t, "pets.txt --count "+count).Shape().Unit; got != want {
			t.Errorf("--count %s is counted in %q, want %q", count, got, want)
		}
	}
}

func TestKeysTellGridsApart(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "go"})
	order := orderOf(t, "list.txt --size 2x1 --count 3 --batch 40")
	items, err := order.Make(t.Context(), jobs.Place{Batch: 1, TopUp: 1})
	must(t, err)
	keys, err := order.Check(jobs.Place{Batch: 1, TopUp: 1}, items)
	must(t, err)
	if distinct := slices.Compact(slices.Sorted(slices.Values(slices.Concat(keys...)))); len(items) != 40 || len(distinct) != 2 {
		t.Errorf("%d candidates have %d keys, want a full batch with one key for GO and one for OG", len(items), len(distinct))
	}
}

func TestCheckRejectsForgedPuzzles(t *testing.T) {
	inFolder(t, map[string]string{"a.txt": "cat", "b.txt": "dog", "blocked.txt": "ola"})
	order := orderOf(t, "a.txt b.txt --size 3x2 --directions easy --blocklist blocked.txt")
	check := func(batch int, item string) error {
		_, err := order.Check(jobs.Place{Batch: batch}, []jobs.Item{jobs.Item(item)})
		return err
	}
	const sound = "\x01\x01\x02CAT\nQQQ"
	must(t, check(1, sound))
	wantError(t, check(2, sound), `"dog" is not where`)
	wantError(t, check(3, sound), "no batch 3")
	for item, want := range map[string]string{
		"\x01\x01\x02CAT\nTAC":    "occurs again",
		"\x01\x01\x02CAT\nALO":    "blocked word",
		"\x01\x01\x02CAT\nSEX":    "blocked word",
		"\x01\x01\x02COT\nQQQ":    "not where",
		"\x01\x03\x06TAC\nQQQ":    "not allowed",
		"\x01\x01\xffCAT\nQQQ":    "not allowed",
		"\x01\x01\x02CAT\nQ\xffQ": "neither the language",
		"\x01\x01\x02CAT":         "has 1 rows",
		"\x01":                    "cut short",
	} {
		wantError(t, check(1, item), want)
	}
}

func TestPlanTrustsNoClient(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat,dog"})
	for _, test := range []struct{ old, new, words, want string }{
		{`"count":1`, `"count":9223372036854775807`, "", "--count"},
		{`"columns":8`, `"columns":-8`, "", "out of range"},
		{`"language":"en"`, `"language":""`, "", "language"},
		{`"batch":1000`, `"batch":1000,"maze":true`, "", "unknown parameter"},
		{`"batch":1000`, `"batch":1000,"shape":"heart"`, "", "the shape is empty"},
		{`"steady":true`, `"worksheet":true`, "", "needs the steady look"},
		{`"words":2`, `"words":2,"clues":1`, "", "should have 1 clues and has 0"},
		{words: `[]`, want: "holds the words of 0"},
		{words: `[["cat"]]`, want: "should have 2 words"},
		{words: `[["cat","CAT"]]`, want: "twice"},
		{words: `[["cat","熊猫"]]`, want: "lacks"},
		{words: `[["cat","d\nog"]]`, want: "line break"},
	} {
		order := orderOf(t, "list.txt")
		order.order.Parameters = bytes.Replace(order.order.Parameters, []byte(test.old), []byte(test.new), 1)
		if test.words != "" {
			order.inputs[wordsInput] = []byte(test.words)
		}
		_, err := Kind{}.Plan(order.order, order.inputs)
		wantError(t, err, test.want)
	}
}

func FuzzCheck(f *testing.F) {
	inFolder(f, map[string]string{"list.txt": "cat"})
	order := orderOf(f, "list.txt --size 3x2")
	f.Add([]byte("\x01\x01\x02CAT\nQQQ"))
	f.Fuzz(func(t *testing.T, item []byte) {
		if _, err := order.Check(jobs.Place{Batch: 1}, []jobs.Item{item}); err != nil {
			return
		}
		file, err := order.Encode(jobs.Batch{Index: 1, First: 1, Count: 1, Items: []jobs.Item{item}})
		must(t, err)
		must(t, recordsOf(t, file)[0].checkAnswers(order.Language.Offensive()))
	})
}
