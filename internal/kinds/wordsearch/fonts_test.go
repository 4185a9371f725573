package wordsearch

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/tirada/tirada/internal/testutil/pdftest"
)

func TestOnlyTitlesThatNeedTheFallbackFontNeedEngineTwo(t *testing.T) {
	inFolder(t, map[string]string{"€5.txt": "cat", "₺20.txt": "cat"})
	for _, test := range []struct {
		args, title string
		engine      int
	}{
		{"€5.txt", "€5", 1},
		{"₺20.txt", "₺20", 2},
		{"€5.txt --title ₹50/₽100", "₹50/₽100", 2},
	} {
		order := orderOf(t, test.args+" --classic-look")
		book := pdftest.Open(t, order.run(t)[bookFile])
		book.Preflight()
		if got := strings.ReplaceAll(book.Text(1), " ", ""); !strings.Contains(got, test.title) || order.order.Engine != test.engine {
			t.Errorf("%s: engine %d printed %q, want engine %d and %q", test.args, order.order.Engine, got, test.engine, test.title)
		}
	}
}

func TestVariableFontGetsAWarning(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat", "mono.ttf": strings.Replace(string(gomono.TTF), "fpgm", "fvar", 1)})
	if got := orderOf(t, "list.txt --font mono.ttf").warnings; !strings.HasPrefix(got, "--font: GoMono is a variable font") {
		t.Errorf("got the warnings %q", got)
	}
}

func TestOnlyAFontWithPostScriptOutlinesNeedsEngineTwo(t *testing.T) {
	otf, err := os.ReadFile("../../../examples/fonts/LeagueSpartan-Bold.otf")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{"list.txt": "cat", "mono.otf": string(gomono.TTF), "spartan.otf": string(otf)})
	if engine := orderOf(t, "list.txt --font mono.otf --classic-look").order.Engine; engine != 1 {
		t.Errorf("TrueType outlines need engine %d", engine)
	}
	order := orderOf(t, "list.txt --font spartan.otf --classic-look")
	book := pdftest.Open(t, order.run(t)[bookFile])
	book.Preflight()
	if fonts := book.Fonts(); order.order.Engine != 2 || len(fonts) != 1 || !strings.HasSuffix(fonts[0].Name, "LeagueSpartan-Bold") {
		t.Errorf("engine %d printed in %+v", order.order.Engine, fonts)
	}
}
