package compat

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
)

// A sample is a stored order, with the producer's arguments that made it in
// testdata/inputs. One sample may use many options.
type sample struct{ name, args string }

// An archive is an --out folder. Its samples are in the order in which they were placed.
type archive struct {
	folder  string
	samples []sample
}

// format1 is what release 1ceef3d stored.
var format1 = archive{"testdata/format1", []sample{
	{"books", "bingo --series 3 --games 2 --batch 4 --registry hall --barcode --logo logo.png --title Peña --bleed 3mm --crop-marks"},
	{"strip", "bingo --series 3 --rules uk --method pool --unique lines --paper A3 --series-per-sheet 2 --cut-and-stack"},
	{"sweep", "levels --range 1-4 --batch 2"},
	{"words", "wordsearch palabras.txt --count 3 --batch 2 --lang es"},
}}

// engine2 has the games, rules and formats that came after that release.
var engine2 = archive{"testdata/engine2", []sample{
	{"terminals", "bingo --series 2 --data-only --registry north"},
	{"continued", "bingo --series 1 --registry north --first-serial next --perforation-marks --price ₹50 --paper 105x297mm"},
	{"reissue", "bingo --cards-from terminals --on 12 --style bold --colour red --title Peña"},
	{"loose-perm", "bingo --cards-from loose.csv --on 3 --paper A5"},
	{"renumbered", "bingo --cards-from gaps.csv --data-only --registry faces"},
	{"balls75", "bingo --balls 75 --cards 3 --on 4 --games 2 --set A1047 --maker Millbrook --barcode --paper A5 --registry faces"},
	{"balls80", "bingo --balls 80 --cards 1 --on 1 --games 2 --paper 100x140mm --artwork artwork.pdf --card-area 10,40,80x90mm " +
		"--cover cover.png --back back.jpg --flip short --font font.otf"},
	{"balls30", "bingo --balls 30 --cards 7 --on 4 --style plain --series-per-sheet 2 --margin 8mm"},

	{"triples", "levels --range 1-2 --match 3 --free cover --box 4x4x3"},
	{"classic", "levels --range 1 --rule classic"},
	{"planned", "levels --plan plan.csv --player careful --tray 5 --slots 3 --fail-on duplicate"},
	{"redealt", "levels --pack studio.json --units tiles --redeal failed --pack-format objects"},

	{"clues", "wordsearch clues.xlsx --sheet Pets --header yes --words Word --clues Clue --themes Theme --classic-look"},
	{"georgian", "wordsearch georgian.txt --encoding utf-16le --data-only"},
	{"steady", "wordsearch palabras.txt --lang es --placement even --words-per-puzzle 2 --count 3 --shape heart"},
	{"worksheets", "wordsearch clues.xlsx --worksheet --lowercase --shape-file shape.txt --size 12 --message Bravo --svg"},
	{"riddles", "wordsearch riddles.txt --list-shows clues --paper A5"},
	{"paperback", "wordsearch palabras.txt --lang es --count 16 --kdp --paper 5x8in --bleed 0.125in --title Sopas --author Tirada --cream --cover-colour plum"},
}}

var archives = []archive{format1, engine2}

var add = flag.Bool("add", false, "store the samples that the last archive lacks")

// TestSamplesAreStored is not parallel, so that it adds before the others read.
func TestSamplesAreStored(t *testing.T) {
	latest := archives[len(archives)-1]
	out, err := filepath.Abs(latest.folder)
	must(t, err)
	for _, s := range latest.samples {
		switch _, err := os.Stat(filepath.Join(out, s.name)); {
		case err == nil:
		case *add:
			s.place(t, out)
		default:
			t.Errorf("sample %s is not stored; run this test with -add", s.name)
		}
	}
}

func TestEveryNewOptionHasASample(t *testing.T) {
	t.Parallel()
	known := parseCommandLine(readFile(t, commandsFile))
	for _, a := range archives {
		for _, s := range a.samples {
			words := strings.Fields(s.args)
			for _, word := range words {
				known["producer "+words[0]+" "+word] = nil
			}
		}
	}
	for _, kind := range kinds.All() {
		set := kind.NewOptions()
		for _, field := range options.Fields(set) {
			name := "producer " + string(set.Kind().Name()) + " --" + string(field.Name)
			if _, found := known[name]; !found && !field.IsRequired {
				t.Errorf(`%s has no stored order; "Compatibility" in docs/formats.md says how to add one`, name)
			}
		}
	}
}

// place runs the sample's command, which resumes the order if out has it.
func (s sample) place(t *testing.T, out string) {
	t.Helper()
	run(t, "producer", append(strings.Fields(s.args), "--order", s.name, "--out", out)...)
}

func (a archive) sample(t *testing.T, name string) sample {
	i := slices.IndexFunc(a.samples, func(s sample) bool { return s.name == name })
	if i < 0 {
		t.Fatalf("%s has no sample %s", a.folder, name)
	}
	return a.samples[i]
}

func (a archive) copy(t *testing.T) string {
	out := t.TempDir()
	must(t, os.CopyFS(out, os.DirFS(a.folder)))
	return out
}

func eachArchive(t *testing.T, test func(*testing.T, archive)) {
	t.Parallel()
	for _, a := range archives {
		t.Run(filepath.Base(a.folder), func(t *testing.T) {
			t.Parallel()
			test(t, a)
		})
	}
}
