package wordsearch

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
)

func TestSolveReadsThePlainText(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "\"Paris, Texas\"\nice cream\nniño\n"})
	files := orderOf(t, "list.txt --lang es").run(t)
	_, want, _ := strings.Cut(string(files[solutionsFile]), "\n")
	written := fstest.MapFS{puzzlesFile: {Data: files[puzzlesFile]}, wordsFile: {Data: files[wordsFile]}}
	if got, _, err := Solve(written, puzzlesFile, wordsFile, ReadingOptions{Lang: "es", Header: wordlist.HeaderAuto}); err != nil || got.String() != want {
		t.Errorf("got\n%s\n%v, want\n%s", got, err, want)
	}
}
