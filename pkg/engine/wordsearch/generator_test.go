package wordsearch_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func TestAwkwardLists(t *testing.T) {
	for _, test := range []struct {
		list        string
		side, count int
		blocked     []string
	}{
		{list: "tin,platinum,erbium,terbium", side: 8, count: 200},
		{list: "kayak,oso,dog", side: 5, count: 200},
		{list: "amor,roma", side: 4, count: 200},
		{list: "cat,ant,bee", side: 10, count: 1000},
		{list: "sol,mar", side: 10, count: 200, blocked: []string{"OLA"}},
		{list: "cola,mar", side: 6, count: 100, blocked: []string{"OLA", "MAR"}},
		{list: "class,Sussex,peacock", side: 8, count: 100},
		{list: "aa,aaa,aaaa", side: 6, count: 100},
		{list: "at,to,on,no,in,it,is,he,as,or", side: 20, count: 20},
		{list: champions, side: 12, count: runs(100, 1000)},
		{list: animals, side: 15, count: runs(100, 1000)},
	} {
		t.Run(test.list[:min(len(test.list), 20)], func(t *testing.T) {
			spec := specOf(t, wordsearch.English, test.side, test.list)
			spec.Blocked = test.blocked
			generate(t, spec, test.count)
		})
	}
}

func TestMoreLettersThanSquares(t *testing.T) {
	generate(t, specOf(t, wordsearch.English, 11, champions), runs(1, 20))
}

func TestDirections(t *testing.T) {
	for name, want := range map[string]string{
		"easy": "E S", "medium": "NE E SE S", "hard": "N NE E SE S SW W NW", "w, nw,W": "W NW",
	} {
		spec := specOf(t, wordsearch.English, 15, champions)
		var err error
		if spec.Directions, err = wordsearch.ParseDirections(name); err != nil {
			t.Fatal(err)
		}
		const count = 50
		uses := map[string]int{}
		for _, puzzle := range generate(t, spec, count) {
			for _, answer := range puzzle.Words {
				uses[answer.Direction.String()]++
			}
		}
		points := strings.Fields(want)
		fair := count * len(spec.Words) / len(points)
		for _, point := range points {
			if len(uses) != len(points) || uses[point] < fair*3/4 {
				t.Errorf("%s uses %v, want about %d of each of %s", name, uses, fair, want)
			}
		}
	}
}

func TestRectangle(t *testing.T) {
	spec := specOf(t, wordsearch.English, 0, "hippopotamus,"+animals)
	spec.Size, _ = wordsearch.ParseSize("12x9")
	if grid := generate(t, spec, 20)[0].Grid; len(grid) != 9 || len(grid[0]) != 12 {
		t.Errorf("got %q, want 9 rows of 12", grid)
	}
}

func TestFillerFollowsTheLanguage(t *testing.T) {
	for language, test := range map[wordsearch.Language]struct{ word, common, rare string }{
		"en": {"zoo", "E", "Q"}, "es": {"sol", "A", "Ñ"}, "tr": {"su", "İ", "Ğ"}, "ru": {"кошка", "О", "Ф"}, "el": {"γάτα", "Α", "Ψ"},
	} {
		var rows []string
		for _, puzzle := range generate(t, specOf(t, language, 20, test.word), 20) {
			rows = append(rows, puzzle.Grid...)
		}
		all := strings.Join(rows, "")
		if common, rare := strings.Count(all, test.common), strings.Count(all, test.rare); rare == 0 || common < 5*rare {
			t.Errorf("%s: %d of %s and %d of %s", language, common, test.common, rare, test.rare)
		}
	}
}

func TestSpecialLettersGiveNothingAway(t *testing.T) {
	for _, puzzle := range generate(t, specOf(t, wordsearch.English, 8, "café,niño,R2-D2"), 100) {
		grid := strings.Join(puzzle.Grid, "")
		if strings.Count(grid, "É") < 2 || strings.Count(grid, "Ñ") < 2 || strings.Count(grid, "2") < 3 {
			t.Fatalf("a special letter stands only in its word: %q", puzzle.Grid)
		}
	}
	for _, puzzle := range generate(t, specOf(t, "tr", 6, "süt"), 100) {
		if strings.Count(strings.Join(puzzle.Grid, ""), "Ü") < 2 {
			t.Fatalf("Ü stands only in its word: %q", puzzle.Grid)
		}
	}
}

func TestFillerFollowsTheListsScript(t *testing.T) {
	for _, test := range []struct {
		language wordsearch.Language
		list     string
		want     string
	}{
		{"en", "да", `^\p{Cyrillic}+$`},
		{"en", "γη", `^\p{Greek}+$`},
		{"ru", "go", `^[A-Z]+$`},
		{"en", "12,345", `^\d+$`},
		{"en", "ひまわり,さくら,たんぽぽ", `^\p{Hiragana}+$`},
		{"en", "熊猫", `^[A-Z熊猫]+$`}, // too few letters to hide among themselves
	} {
		for _, puzzle := range generate(t, specOf(t, test.language, 12, test.list), 10) {
			if grid := strings.Join(puzzle.Grid, ""); !regexp.MustCompile(test.want).MatchString(grid) {
				t.Fatalf("%s in %s: got %s, want %s", test.list, test.language, grid, test.want)
			}
		}
	}
}

func TestShortListsCanHaveFillerInTheirOwnScript(t *testing.T) {
	for list, script := range map[string]string{
		"熊猫": `\p{Han}`, "もも,すいか": `\p{Hiragana}`, "ケーキ": `\p{Katakana}ー`, "사과": `\p{Hangul}`, "მზე": `ა-ჰ`,
		"արև": `Ա-Ֆ`, "ספר": `א-ת`, "食べる": `\p{Han}\p{Hiragana}`, "cat": `A-Z`,
	} {
		spec := specOf(t, wordsearch.English, 12, list)
		spec.OwnScript = true
		grid := strings.Join(generate(t, spec, 1)[0].Grid, "")
		if letters := slices.Compact(slices.Sorted(slices.Values([]rune(grid)))); len(letters) < 15 || !regexp.MustCompile(`^[`+script+`]+$`).MatchString(grid) {
			t.Errorf("%s: got %s, want many letters of %s", list, grid, script)
		}
	}
}

// Short words of three letters overlap, nest and mirror each other all the time.
func TestRandomListsKeepEveryPromise(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		words := rapid.SliceOfNDistinct(rapid.StringMatching(`[AET]{2,5}`), 1, 6, rapid.ID).Draw(r, "words")
		spec := specOf(t, wordsearch.English, 0, strings.Join(words, ","))
		spec.Size = wordsearch.Size{Columns: rapid.IntRange(9, 13).Draw(r, "columns"), Rows: rapid.IntRange(9, 13).Draw(r, "rows")}
		spec.Blocked = rapid.SliceOfN(rapid.StringMatching(`[AETO]{2,3}`), 0, 3).Draw(r, "blocked")
		generate(t, spec, 1)
	})
}

func TestSeedsKeepTheirPuzzles(t *testing.T) {
	specs := []wordsearch.Spec{specOf(t, "en", 15, champions), specOf(t, "en", 12, champions)}
	for _, language := range wordsearch.Languages() {
		native := cmp.Or(map[wordsearch.Language]string{"el": "γάτα,σκύλος", "ru": "кошка,ёж", "uk": "їжак,кіт"}[language], "niño,tin")
		specs = append(specs, specOf(t, language, 10, "çiğdem,straße"), specOf(t, language, 10, native))
	}
	wantHash(t, specs, "3fc94a5f34ce517f")

	specs = []wordsearch.Spec{specOf(t, "en", 16, champions), specOf(t, "en", 12, champions), specOf(t, "en", 10, animals), specOf(t, "en", 6, animals)}
	for i := range specs {
		specs[i].Placement = wordsearch.Even
	}
	specs[2].Shape, specs[3].Message = ring, "WELLDONE"
	wantHash(t, specs, "7e9e76673ac08dd3")
}

func wantHash(t *testing.T, specs []wordsearch.Spec, want string) {
	t.Helper()
	var puzzles []wordsearch.Puzzle
	for _, spec := range specs {
		puzzles = append(puzzles, generate(t, spec, 5)...)
	}
	data, err := json.Marshal(puzzles)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%016x", engine.Hash(data)); got != want {
		t.Errorf("the puzzles hash to %s, want %s; released seeds need the old engine kept", got, want)
	}
}

func TestGenerateStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	generator := generatorOf(t, specOf(t, wordsearch.English, 11, champions))
	if _, err := generator.Generate(ctx, engine.Seed("x").Rand("x")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestNewRefusesBadSpecs(t *testing.T) {
	for want, spoil := range map[string]func(*wordsearch.Spec){
		"no words":         func(s *wordsearch.Spec) { s.Words = nil },
		"at most 1000":     func(s *wordsearch.Spec) { s.Words = slices.Repeat(s.Words, 101) },
		"twice":            func(s *wordsearch.Spec) { s.Words[1] = s.Words[0] },
		"2 to 64 letters":  func(s *wordsearch.Spec) { s.Words[0].Letters = "A" },
		"the blocked word": func(s *wordsearch.Spec) { s.Blocked = []string{""} },
		"compass":          func(s *wordsearch.Spec) { s.Directions = []wordsearch.Direction{8} },
		"no rules":         func(s *wordsearch.Spec) { s.Language = "xx" },
		"shape is empty":   func(s *wordsearch.Spec) { s.Shape = wordsearch.Shape{".."} },
		"row 2 of":         func(s *wordsearch.Spec) { s.Shape = wordsearch.Shape{"##", "#"} },
		"cannot be 65":     func(s *wordsearch.Spec) { s.Size.Columns = 65 },
	} {
		spec := specOf(t, wordsearch.English, 10, animals)
		spoil(&spec)
		if _, err := wordsearch.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
