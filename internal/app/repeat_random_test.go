package app_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/examples"
	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/jobs"
)

// sampleFiles are the examples, and files that are awkward to write again.
func sampleFiles(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{}
	must(t, fs.WalkDir(examples.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = examples.Files.ReadFile(path)
		}
		return err
	}))
	perm := strings.SplitAfter(string(files["hall-perm.csv"].Data), "\n")
	var noIDs, themes strings.Builder
	for _, line := range perm[1:13] {
		_, numbers, _ := strings.Cut(line, ",")
		noIDs.WriteString(numbers)
	}
	for _, letter := range "ABCDEFGHIJKLMN" {
		fmt.Fprintf(&themes, "Theme %c,otter\nTheme %[1]c,heron\n", letter)
	}
	for name, content := range map[string]string{
		"loose.csv":    perm[0] + strings.Join(perm[2:10], ""),
		"skipping.csv": perm[0] + strings.Join(slices.Concat(perm[1:7], perm[13:19]), ""),
		"no/ids":       noIDs.String(),
		"75.csv":       "7,1,16,31,46,61,2,17,32,47,62,3,18,,48,63,4,19,34,49,64,5,20,35,50,65\n8,6,16,31,46,61,2,17,32,47,62,3,18,,48,63,4,19,34,49,64,5,20,35,50,65\n",
		"30.csv":       "1,11,21,2,12,22,3,13,23\n4,11,21,2,12,22,3,13,23\n",

		"clues.csv":           "Word,Clue\notter,It swims\nheron,\n",
		"awkward.csv":         "Word,Clue,Theme\n" + `"""1. first""","a, b; c",well-known` + "\n" + `"""a: b""",=1+1,` + "\n" + `101 dogs,"say ""hi""",# hash` + "\nwords,(n) x,What? A/B\n",
		"colons.csv":          "Birds:,Fish\nrobin: It sings,cod\nwren,eel\n",
		"themes.csv":          "Theme,Word\n" + themes.String(),
		"Unit 3: Animals.txt": "otter\nbadger\n",
		"latin.txt":           "ara\xf1a\nle\xf3n\n",
		"shape.txt":           ".xx.\nxxxx\nxxxx\n",
		"blocked.txt":         "zzz\nqu qu\n",

		"triples.jsonl": `{"level":1,"rules":{"match":3,"free":"cover"},"player":"careful","win_rate":1,"tiles":[[0,0,0,0],[2,0,0,0],[4,0,0,0],[6,0,0,0],[8,0,0,0],[10,0,0,0]]}`,
		"pack/1.json":   `{"tiles":[[0,0,0,0],[2,0,0,1],[4,0,0,0],[6,0,0,1]]}`,
		"pack/2.json":   `{"tiles":[[0,0,0,0],[2,0,0,0],[4,0,0,0]]}`,
		"pack/3.json":   `{"tiles":[[0,0,0,0],[2,0`,
		"shapes.mah":    `[{"name":"Row; \"A\"","map":[[0,[[0,[[0,6]]]]]]},{"map":[[0,[[1,[[0,5]]],[3,[[1,5]]]]],[1,[[2,[2,5]]]]]}]`,
		"plan.csv":      "level;target;tolerance;tag;tiles;symbols\n1-4;90,5%-0%;2%;\"=a; b, \"\"c\"\"\";36-72;4-8\n2;100%;;# two;;\n",
		"named.csv":     "level,target,skeleton\n1-4,0.5,\"Row; \"\"A\"\"\"\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

// samples has settings for each kind, with "&" between those that go together. One from
// the first list makes an order, and the others vary it.
var samples = map[jobs.KindName][2][]string{
	"bingo": {{
		"series=3", "cards=20", "balls=75&cards=12", "balls=80&cards=6", "balls=30&cards=18",
		"cards-from=hall-perm.csv", "cards-from=loose.csv", "cards-from=no/ids", "cards-from=75.csv", "cards-from=30.csv",
	}, {
		"on=1", "on=3", "on=12", "rules=UK", "method=pool", "method=pool&pool=40&per-catch=1", "unique=lines", "registry=club", "batch=7",
		"first-serial=000100", "first-serial=next&registry=club", "data-only=yes", "proof=yes",
		"paper=sra3", "paper=11x8.5in", "paper=300.25x420mm", "paper=SRA3&series-per-sheet=2&cut-and-stack=yes", "paper=A3&series-per-sheet=2&gutter=0",
		"paper=SRA3&series-per-sheet=2&cut-size=A4&gutter=7pt", "margin=0.5in", "perforation-marks=yes", "bleed=0.125in", "crop-marks=yes", "output-condition=swop",
		"style=bold", "style=plain", "title=Game #1: 'Peña'", `footer="007" \ yes`, "price=1.50", "set=007", "maker=*Star*", "logo=logo.png&logo-in-colour=yes",
		"colour=rojo", "colour=#3366cc", "colour=0/100/90/0", "games=2", "colours=red, 40/0/60/0", "lang=es", "barcode=yes", "font=fonts/LeagueSpartan-Bold.otf",
		"artwork=sponsor.pdf&card-area=20mm,90mm,170x180mm&bleed=3mm", "games=2&cover=club-cover.pdf", "back=club-back.pdf&flip=short",
	}},
	"wordsearch": {{
		"list=animals.txt", "list=nature.csv", "list=clues.csv", "list=awkward.csv", "list=colons.csv", "list=themes.csv", "list=Unit 3: Animals.txt",
		"list=animals.txt&list=animals.txt", "list=iller.txt&lang=tr", "list=latin.txt&encoding=latin1&lang=es", "list=clues.csv&words=B", "list=clues.csv&words=A&clues=B",
		"list=themes.csv&themes=A", "list=animals.txt&header=yes", "list=animals.txt&sheet=One",
	}, {
		"count=3", "size=16", "size=18x14", "directions=medium", "directions=N&directions=easy", "blocklist=blocked.txt", "batch=2", "data-only=yes", "lang=de",
		"title=Out  of: Doors", "paper=8x10in", "large-print=yes", "answers-per-page=2", "font=fonts/LeagueSpartan-Bold.otf", "gutter=0", "bleed=3mm", "crop-marks=yes",
		"output-condition=FOGRA52", "placement=even", "placement=dense&shape=Heart", "shape=shape.txt&size=24", "shape-file=shape.txt&size=24", "message=Well done!",
		"words-per-puzzle=2", "worksheet=yes", "lowercase=yes", "list=rivers.txt&list-shows=clues", "svg=yes", "classic-look=yes",
		"kdp=yes&count=20&author=A: B&cream=yes&cover-colour=teal",
	}},
	"levels": {{
		"range=1-4", "range=1,3-4", "pack=unity-pack.json&units=tiles", "pack=triples.jsonl", "pack=pack", "pack=pack&range=1-9", "layouts=shapes.mah&range=1-4",
		"layouts=shapes.mah&plan=named.csv", "plan=plan.csv",
	}, {
		"box=7x9x5", "plan=plan.csv", "player=careful", "player=casual", "match=3", "match=2", "tray=5", "slots=3", "rule=classic", "free=cover", "free=sides",
		"pack-format=objects", "redeal=failed, 2-3, outlying", "redeal=off-target", "fail-on=outlying,duplicate", "compare=monday", "batch=2", "steps=500", "stray=30",
	}},
}

// readingOptions say how to read a user's file. A repeat has files that need none.
var readingOptions = []problem.Option{"header", "words", "clues", "themes", "sheet", "encoding"}

// randomRequest returns settings that include the wanted one, and may not go together.
func randomRequest(t *testing.T, random *rand.Rand, kind jobs.KindName, wanted string) app.Request {
	request := requestOf(t, kind, strings.Split(wanted, "&")...)
	bases, variations := samples[kind][0], samples[kind][1]
	var picked []string
	if !slices.Contains(bases, wanted) {
		picked = append(picked, bases[random.IntN(len(bases))])
	}
	for range random.IntN(5) {
		picked = append(picked, variations[random.IntN(len(variations))])
	}
	for _, settings := range picked {
		more := requestOf(t, kind, strings.Split(settings, "&")...).Values
		maps.Copy(more, request.Values)
		request.Values = more
	}
	return request
}

// TestEveryOptionIsRecalled fails for a new option until it has a sample, and then until
// its kind's Recall knows it.
func TestEveryOptionIsRecalled(t *testing.T) {
	t.Parallel()
	rounds := testutil.Sized(1, 5)
	s, random := openShop(t, tirada), rand.New(rand.NewPCG(1, 2))
	for _, kind := range tirada.Kinds {
		recalled := map[problem.Option]bool{}
		for i, wanted := range slices.Repeat(slices.Concat(samples[kind.Name()][0], samples[kind.Name()][1]), rounds) {
			name := jobs.Name(fmt.Sprint(kind.Name(), "-", i))
			request := s.storeRandom(name, func() app.Request { return randomRequest(t, random, kind.Name(), wanted) })
			again, err := s.Repeat(t.Context(), name)
			if err != nil {
				t.Errorf("%q: %v", request.Values, err)
				continue
			}
			wantSameDraft(t, request, savedAndRead(t, again))
			for option := range again.Values {
				recalled[option] = true
			}
		}
		for _, field := range options.Fields(kind.NewOptions()) {
			if !recalled[field.Name] && !slices.Contains(readingOptions, field.Name) {
				t.Errorf("no repeat of a %s order had the option %s", kind.Name(), field.Name)
			}
		}
	}
}

// storeRandom tries requests until one drafts.
func (s shop) storeRandom(name jobs.Name, next func() app.Request) app.Request {
	for try := 0; ; try++ {
		request := next()
		has := func(option problem.Option) bool { return request.Values[option] != nil }
		if has("proof") && (has("cards-from") || has("registry")) {
			continue // TestWhatCannotBeRecalledIsSaid has these.
		}
		if err := s.store(name, request); err == nil {
			return request
		} else if try > 100 {
			s.t.Fatalf("%q: %v", request.Values, err)
		}
	}
}
