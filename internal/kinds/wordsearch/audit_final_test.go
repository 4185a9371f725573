package wordsearch

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"codeberg.org/go-fonts/dejavu/dejavuserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"

	"github.com/tirada/tirada/internal/kinds/wordsearch/shape"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/book"
)

// finished returns an order's batches, and the final files that they give.
func (o trial) finished(t testing.TB) ([]jobs.Batch, map[string][]byte) {
	t.Helper()
	var batches []jobs.Batch
	first := 1
	for i, size := range o.Shape().Sizes {
		items, err := o.Make(t.Context(), jobs.Place{Batch: i + 1})
		must(t, err)
		batches, first = append(batches, jobs.Batch{Index: i + 1, First: first, Count: size, Items: items}), first+size
	}
	outcome, err := o.Finish(t.Context(), batches)
	must(t, err)
	return batches, outcome.Files
}

// misprinted returns the book of an order's only batch, after a change to it.
func (o trial) misprinted(t *testing.T, batch jobs.Batch, change func(*book.Design, *book.Chapter)) []byte {
	t.Helper()
	_, puzzles, err := o.puzzlesOf(batch)
	must(t, err)
	design, chapter := o.design, book.Chapter{Title: o.Lists[0].Title, Directions: o.Directions, Puzzles: puzzles}
	change(&design, &chapter)
	pdf, err := book.Render(t.Context(), design, []book.Chapter{chapter})
	must(t, err)
	return pdf
}

// The book has a title page and a blank one, puzzles on pages 3 to 10, and answers
// on pages 11 and 12.
const petsBook = "pets.txt --count 8 --size 7x6 --directions easy --title Animals"

var petsList = map[string]string{"pets.txt": "cat\ndog\nguinea\n"}

func TestFaultsInFinalFilesAreNamed(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, petsBook)
	batches, _ := order.finished(t)
	files := order.run(t)
	another := orderOf(t, petsBook)
	another.seed = "another"
	others := another.run(t)

	misprinted := func(change func(*book.Design, *book.Chapter)) []byte { return order.misprinted(t, batches[0], change) }
	onPage := func(page int, pattern, replacement string) []byte {
		return pdftest.ReplaceOnPage(t, files[bookFile], page, pattern, replacement)
	}
	replaced := func(file, old, planted string) []byte {
		return bytes.Replace(files[file], []byte(old), []byte(planted), 1)
	}
	const (
		// A letter that follows another on its row, and the start of a list.
		letter = `[\d.]+ 0 Td\(\x00[A-Z]\)Tj\n`
		cat    = `\x00c\x00a\x00t`
		cover  = "0 0 0 0 k 200 -300 60 60 re f\n"
	)
	for name, test := range map[string]struct {
		file    string
		planted []byte
		want    string
	}{
		"another order's book":  {bookFile, others[bookFile], "page 3: puzzle 1: row 1, column "},
		"a missing puzzle page": {bookFile, pdftest.WithoutPage(t, files[bookFile], 6), `page 6: puzzle 4: its number is "7" and should be "6"`},
		"a missing last page":   {bookFile, pdftest.WithoutPage(t, files[bookFile], 12), "page 12: it is missing"},
		"a missing blank page":  {bookFile, pdftest.WithoutPage(t, files[bookFile], 2), `page 2: puzzle 1: its number is "3" and should be "2"`},
		"a changed letter": {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) {
			c.Puzzles[4].Grid[2] = "Ñ" + c.Puzzles[4].Grid[2][1:]
		}), `page 7: puzzle 5: row 3, column 1 has "Ñ"`},
		"a moved answer": {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) {
			c.Puzzles[6].Words[1].Position = c.Puzzles[6].Words[0].Position
		}), `page 12: the answer to puzzle 7: the ring of "dog" has its ends at`},
		"swapped puzzles": {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) {
			c.Puzzles[2], c.Puzzles[3] = c.Puzzles[3], c.Puzzles[2]
		}), "page 5: puzzle 3: row "},
		"one puzzle more":    {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) { c.Puzzles = append(c.Puzzles, c.Puzzles[0]) }), "page 11: it"},
		"another list title": {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) { c.Title = "Pet s" }), `page 3: puzzle 1: the title is "Pet s"`},
		"another book title": {bookFile, misprinted(func(d *book.Design, _ *book.Chapter) { d.TitlePage = "Animal" }), `page 1: the title is "Animal"`},
		"another language":   {bookFile, misprinted(func(d *book.Design, _ *book.Chapter) { d.Language = "es" }), `page 3: puzzle 1: its foot says "Solución en la página 11"`},
		"another paper":      {bookFile, misprinted(func(d *book.Design, _ *book.Chapter) { d.Setup.Paper.Height /= 2 }), "page 1: it is 595 × 421 points"},
		"other arrows": {bookFile, misprinted(func(_ *book.Design, c *book.Chapter) {
			c.Directions = []wordsearch.Direction{wordsearch.East, wordsearch.SouthEast}
		}), "page 3: puzzle 1: its arrows"},
		"a letter out of its square":    {bookFile, onPage(4, letter, "-15 0 Td ${match}15 0 Td "), "page 4: puzzle 2: the letter of row 1, column "},
		"a white letter":                {bookFile, onPage(4, letter, "0 0 0 0 k ${match}0 0 0 1 k "), "is in the wrong colour"},
		"a covered grid":                {bookFile, onPage(4, `$`, cover), "page 4: puzzle 2: its arrows"},
		"a covered answer":              {bookFile, onPage(11, `$`, cover), "page 11: it has a drawing that should not be there"},
		"a misspelt word":               {bookFile, onPage(9, cat, "\x00c\x00o\x00t"), `page 9: puzzle 7: a word of the list is "cot"`},
		"a list without its last word":  {bookFile, onPage(9, `\(\x00g\x00u[^)]*\)Tj`, ""), `page 9: puzzle 7: the list lacks "guinea"`},
		"the wrong page for an answer":  {bookFile, onPage(5, `\x001\x001`, "\x001\x002"), "page 5: puzzle 3: it gives page 12 for its answer, which is on page 11"},
		"a wrong caption":               {bookFile, onPage(11, `\x002\x00\.`, "\x003\x00."), `page 11: the answer to puzzle 2: its caption is "3. Pets"`},
		"a changed letter of an answer": {bookFile, onPage(12, `\(\x00G\)`, "(\x00A)"), `page 12: the answer to puzzle 7: row `},
		"shading that hides the words":  {bookFile, onPage(11, `0?\.11 k`, "1 k"), `page 11: the answer to puzzle 1: the ring of "cat" is in the wrong ink`},
		"an empty book":                 {bookFile, nil, "it is not a PDF"},

		"emptied solutions":         {solutionsFile, nil, "the file is cut short at line 1, in puzzle 1"},
		"another order's solutions": {solutionsFile, others[solutionsFile], "in puzzle 1, is "},
		"a moved solution":          {solutionsFile, replaced(solutionsFile, "row ", "row 1"), `line 9, in puzzle 1, is "cat `},
		"another order's puzzles":   {puzzlesFile, others[puzzlesFile], "line 2, in puzzle 1, is "},
		"puzzles twice over":        {puzzlesFile, bytes.Repeat(files[puzzlesFile], 2), "the file should end at line 63, with puzzle 8"},
		"a changed word":            {wordsFile, replaced(wordsFile, "dog", "god"), `line 3, in the list "Pets", is "god" and should be "dog"`},
	} {
		t.Run(name, func(t *testing.T) {
			wantError(t, order.CheckFinal(t.Context(), batches, test.file, test.planted, orders.AllPages), test.want)
		})
	}
}

func TestAClassicBookMayNotHaveTheShadesOfASteadyOne(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, petsBook+" --classic-look")
	batches, files := order.finished(t)
	darker := pdftest.ReplaceOnPage(t, files[bookFile], 11, `0?\.14 k`, ".35 k")
	wantError(t, order.CheckFinal(t.Context(), batches, bookFile, darker, orders.AllPages), "is in the wrong ink")
}

func TestAuditReadsFinalFilesBackWithoutTheInputs(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, petsBook)
	files := order.run(t)
	order.inputs = nil
	found, err := Audit(t.Context(), []*orders.Order{order.stored(t, files)}, orders.AllPages)
	if err != nil || found[0] != (OrderFindings{Order: "test", Puzzles: 8, Words: 24, Pages: 12}) {
		t.Errorf("got %+v and %v", found, err)
	}
	for _, file := range order.finalFiles() {
		damaged := maps.Clone(files)
		damaged[file] = nil
		stored := []*orders.Order{order.stored(t, damaged)}
		_, err := Audit(t.Context(), stored, orders.AllPages)
		wantError(t, err, file+": ")
		_, err = Audit(t.Context(), stored, orders.DataOnly)
		must(t, err)
	}
	delete(files, wordsFile)
	_, err = Audit(t.Context(), []*orders.Order{order.stored(t, files)}, orders.AllPages)
	wantError(t, err, "words.txt: the file is missing")
}

func TestASampleOfPagesCoversTheEndsAndTheCount(t *testing.T) {
	inFolder(t, petsList)
	order := orderOf(t, petsBook)
	batches, files := order.finished(t)
	check := func(pdf []byte) error { return order.CheckFinal(t.Context(), batches, bookFile, pdf, orders.SomePages) }
	for page := 1; page <= 12; page++ {
		wantError(t, check(pdftest.WithoutPage(t, files[bookFile], page)), "page ")
	}
	for _, page := range []int{3, 4, 10, 11, 12} {
		wantError(t, check(pdftest.ReplaceOnPage(t, files[bookFile], page, `\(\x00G\)`, "(\x00A)")), fmt.Sprintf("page %d: ", page))
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomTitle(random *rand.Rand) string {
	var title strings.Builder
	for range pick(random, 1, 2, 3, 6, 14) {
		title.WriteString(pick(random, "1", "A", "2. ", "Answers 3", "...", "(a\\b)) ", "e\u0301", "\u00a0", "₹₺ ", " ₽", "Щщ ", "Ώρα ", "=<&>", `"`, "WWWWWWWWWWWWWWWWWW", "the sea "))
	}
	return title.String()
}

// randomBook writes lists, and returns the arguments of an order that prints them.
func randomBook(t *testing.T, random *rand.Rand) []string {
	t.Helper()
	language := pick(random, wordsearch.Languages()...)
	alphabet := []rune(map[wordsearch.Language]string{"el": "αβγδέζηθιψω", "ru": "бвгдёжзйщыю", "uk": "бвгґєжїйщію", "de": "abdeßäöüw", "tr": "abçğıiöşüz"}[language])
	if len(alphabet) == 0 {
		alphabet = []rune("abcdéeiñlmw7")
	}
	var args []string
	for list := range 1 + random.IntN(2) {
		cells := []string{strings.ReplaceAll(randomTitle(random), `"`, `""`)}
		for range pick(random, 1, 3, 12, 45) {
			word := make([]rune, 4+random.IntN(3))
			for i := range word {
				word[i] = pick(random, alphabet...)
			}
			cells = append(cells, string(word[:2])+pick(random, "", "", " ", "-", "’", ", ")+string(word[2:]))
		}
		args = append(args, fmt.Sprintf("list%d.csv", list))
		must(t, os.WriteFile(args[list], []byte(`"`+strings.Join(cells, "\"\n\"")+`"`), 0o600))
	}
	args = append(args, "--header=yes", "--lang="+string(language), "--batch=3")
	for _, choices := range [][]string{
		{"--count=1", "--count=2", "--count=5", "--count=9"},
		{
			"", "", "", "--size=12x1", "--size=2x14", "--size=24x18", "--size=6", "--words-per-puzzle=5",
			"--shape=" + pick(random, shape.Names()...), "--message=" + string(alphabet[:5]) + ", " + string(alphabet[3:]),
		},
		{"", "--directions=easy", "--directions=W,N,SW"},
		{"", "--paper=A5", "--paper=6x9in", "--paper=105x148mm", "--paper=100x100mm", "--paper=297x140mm", "--paper=A3"},
		{"", "", "--large-print=true"},
		{"", "--answers-per-page=1", "--answers-per-page=2", "--answers-per-page=5"},
		{"", "--title=" + randomTitle(random)},
		{"", "", "", "--font=mono.ttf", "--font=italic.ttf", "--font=serif.ttf"},
		{"", "--gutter=0", "--gutter=20mm"},
		{"", "--bleed=3mm"},
		{"", "", "--crop-marks=true"},
		{"", "--classic-look=true", "--worksheet=true", "--lowercase=true", "--svg=true"},
	} {
		args = append(args, pick(random, choices...))
	}
	if random.IntN(8) == 0 {
		args = append(args[:slices.Index(args, "--batch=3")], "--kdp=true", "--count=24", "--words-per-puzzle=12", "--author="+randomTitle(random),
			"--title="+randomTitle(random), "--paper="+pick(random, "4x6in", "6x9in", "8.5x6in", "A4"), pick(random, "", "--large-print=true", "--font=italic.ttf", "--shape=ring"))
	}
	return slices.DeleteFunc(args, func(arg string) bool { return arg == "" })
}

// Few squares on a large page make every line and gap large.
func TestWorksheetsWithSmallGridsPass(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat,dog,hen"})
	for _, args := range []string{"--size 4", "--message Hi", "--size 3 --paper A3 --large-print", "--shape heart --size 6", "--shape star --size 7 --paper A3"} {
		order := orderOf(t, "list.txt --worksheet --svg "+args)
		batches, files := order.finished(t)
		for file, data := range files {
			if err := order.CheckFinal(t.Context(), batches, file, data, orders.AllPages); err != nil {
				t.Errorf("%s: %s: %v", args, file, err)
			}
		}
	}
}

// A false alarm would fail a customer's order.
func TestBooksOfEveryLookPass(t *testing.T) {
	inFolder(t, map[string]string{
		"mono.ttf": string(dejavusansmono.TTF), "italic.ttf": string(dejavuserifbolditalic.TTF), "serif.ttf": string(liberationserifregular.TTF),
	})
	tries := 50
	if testutil.Long() {
		tries = 500
	}
	made, withListPages := 0, 0
	for seed := range uint64(tries) {
		args := randomBook(t, rand.New(rand.NewPCG(seed, 1)))
		drafted, err := drafttest.Draft(t, "test", new(Options), args...)
		if err != nil {
			continue // The list does not fit the grid, or the grid the page.
		}
		p, err := newPlan(drafted.Order, drafted.Inputs)
		must(t, err)
		batches, files := trial{plan: p}.finished(t)
		for file, data := range files {
			for _, coverage := range []orders.Coverage{orders.SomePages, orders.AllPages} {
				if err := p.CheckFinal(t.Context(), batches, file, data, coverage); err != nil {
					t.Errorf("seed %d, %q, coverage %d: %s: %v", seed, args, coverage, file, err)
				}
			}
		}
		if pages, _ := p.measure(p.design, p.Lists[0], p.specs[0]); pages > 1 {
			withListPages++
		}
		made++
	}
	if made < tries/3 || withListPages == 0 {
		t.Errorf("only %d books were made, %d with a list on pages of its own", made, withListPages)
	}
}

func FuzzFinalFiles(f *testing.F) {
	inFolder(f, petsList)
	order := orderOf(f, "pets.txt --size 7x6")
	batches, files := order.finished(f)
	for _, data := range files {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range order.finalFiles() {
			err := order.CheckFinal(t.Context(), batches, file, data, orders.AllPages)
			if file == puzzlesFile && (err == nil) != bytes.Equal(data, files[file]) {
				t.Errorf("%q gives %v", data, err)
			}
		}
	})
}

// BenchmarkCheckFinal sets reading 2,000 puzzles back beside making and printing them.
func BenchmarkCheckFinal(b *testing.B) {
	order := orderOf(b, "../../../examples/chess-champions.txt --count 2000")
	batches, files := order.finished(b)
	b.Run("make", func(b *testing.B) {
		for b.Loop() {
			order.finished(b)
		}
	})
	for name, coverage := range map[string]orders.Coverage{"collector": orders.SomePages, "audit": orders.AllPages} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for file, data := range files {
					must(b, order.CheckFinal(b.Context(), batches, file, data, coverage))
				}
			}
		})
	}
}
