package ui

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/web/i18n"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func TestEachPictureIsCalledAfterTheFunctionThatDrawsIt(t *testing.T) {
	source, err := os.ReadFile("../../../pkg/render/internal/faces/faces.go")
	if err != nil {
		t.Fatal(err)
	}
	drawn := regexp.MustCompile(`\w+`).FindAllString(string(regexp.MustCompile(`func\(painter\)\{([^}]*)`).FindSubmatch(source)[1]), -1)
	names := pictureNames(&i18n.Language{})
	if len(names) != len(drawn) {
		t.Fatalf("there are %d names for %d pictures", len(names), len(drawn))
	}
	for i, name := range names {
		if !strings.HasSuffix(strings.ReplaceAll(name, " ", ""), strings.ToLower(drawn[i])) {
			t.Errorf("picture %d is %s, and is called %q", i, drawn[i], name)
		}
	}
	name := tileNamer(&i18n.Language{}, []string{`"bamboo"`})
	for symbol, want := range map[mahjong.Symbol]string{0: `apple ("bamboo")`, 1: "fish", 49: "fish 49", -1: "pear -1"} {
		if got := name(symbol); got != want {
			t.Errorf("symbol %d is called %q", symbol, got)
		}
	}
}
