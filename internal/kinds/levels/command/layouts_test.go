package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels"
)

func TestLayoutsAreListedUnderTheirRules(t *testing.T) {
	path := filepath.Join(t.TempDir(), "three")
	if err := os.WriteFile(path, []byte("0 0 0\n0 4 0\n0 8 0"), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	pairs, triples := layoutsCommand{Files: []string{path}}, layoutsCommand{Files: []string{path}, Game: levels.Game{Match: new(3)}}
	if err := pairs.Run(t.Context(), cli.Streams{Out: &out}); err == nil || !strings.Contains(err.Error(), "odd (3)") {
		t.Errorf("pairs give %v", err)
	}
	if err := triples.Run(t.Context(), cli.Streams{Out: &out}); err != nil || out.String() != "three\t3\n" {
		t.Errorf("triples give %q and %v", &out, err)
	}
}
