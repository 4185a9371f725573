package book_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/book"
)

const (
	champions = "Steinitz,Lasker,Capablanca,Alekhine,Euwe,Botvinnik,Smyslov,Tal,Petrosian,Spassky," +
		"Fischer,Karpov,Kasparov,Kramnik,Anand,Carlsen,Ding,Gukesh,Topalov,Ponomariov"
	hospital = "otorrinolaringólogo,cardiólogo,dermatólogo,pediatra,enfermera,cirujano,anestesista,radiólogo,oftalmólogo," +
		"traumatólogo,psiquiatra,neurólogo,ginecóloga,farmacéutico,fisioterapeuta,matrona,dentista,hospital,ambulancia," +
		"quirófano,estetoscopio,termómetro,jeringuilla,vendaje,camilla,receta,vacuna,análisis,radiografía,urgencias," +
		"consulta,paciente,diagnóstico,tratamiento,pastilla,jarabe,muletas,escayola,bisturí,sala de espera"
)

var sixByNine = render.Paper{Width: 6 * render.Inch, Height: 9 * render.Inch}

func designOn(paper render.Paper) book.Design {
	return book.Design{
		Setup:  render.Setup{Title: "Test", Date: time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), Paper: paper},
		Gutter: 6 * render.Millimetre,
	}
}

func specOf(t testing.TB, language wordsearch.Language, size, list string) wordsearch.Spec {
	t.Helper()
	spec := wordsearch.Spec{Language: language}
	var err error
	spec.Size, err = wordsearch.ParseSize(size)
	must(t, err)
	for text := range strings.SplitSeq(list, ",") {
		word, err := language.Word(text)
		must(t, err)
		spec.Words = append(spec.Words, word)
	}
	return spec
}

func chapterOf(t testing.TB, title string, spec wordsearch.Spec, count int) book.Chapter {
	t.Helper()
	generator, err := wordsearch.New(spec)
	must(t, err)
	chapter := book.Chapter{Title: title, Directions: []wordsearch.Direction{0, 1, 2, 3, 4, 5, 6, 7}}
	for i := range count {
		puzzle, err := generator.Generate(t.Context(), engine.Seed("book").Rand("wordsearch", i))
		must(t, err)
		chapter.Puzzles = append(chapter.Puzzles, puzzle)
	}
	return chapter
}

// numbered returns a list of distinct invented words.
func numbered(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = fmt.Sprintf("no%03dx", i)
	}
	return strings.Join(words, ",")
}

func printed(t testing.TB, design book.Design, chapters ...book.Chapter) *pdftest.PDF {
	t.Helper()
	file, err := book.Render(t.Context(), design, chapters)
	must(t, err)
	return pdftest.Open(t, file)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// gridOn returns the boxes of a grid's letters, by row and column, if the page
// shows that grid with its rows and columns in line.
func gridOn(page []pdftest.Word, grid []string) [][]pdftest.Box {
	letters := []rune(strings.Join(grid, ""))
	columns := len(letters) / len(grid)
starts:
	for start := 0; start+len(letters) <= len(page); start++ {
		boxes := make([][]pdftest.Box, len(grid))
		for i, letter := range letters {
			word, row, column := page[start+i], i/columns, i%columns
			x, y := word.Centre()
			columnX, _ := page[start+column].Centre()
			_, rowY := page[start+row*columns].Centre()
			if word.Text != string(letter) || max(x-columnX, columnX-x, y-rowY, rowY-y) > 0.1 {
				continue starts
			}
			boxes[row] = append(boxes[row], word.Box)
		}
		return boxes
	}
	return nil
}

func overlap(a, b pdftest.Box) bool {
	return a.Left < b.Right && b.Left < a.Right && a.Top < b.Bottom && b.Top < a.Bottom
}
