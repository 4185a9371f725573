package skeletonfile

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

func TestCorpus(t *testing.T) {
	folder := filepath.Join(testutil.Corpus(t), "mahjong", "layouts")
	counts, err := os.ReadFile(filepath.Join(folder, "counts.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	unseen, loaded, refused := map[string][]*mahjong.Skeleton{}, 0, 0
	for _, row := range strings.Split(strings.TrimSuffix(string(counts), "\n"), "\n")[1:] {
		cells := strings.Split(row, "\t")
		file, tiles, quirks := cells[0], cells[2], cells[3]
		if unseen[file] == nil {
			var warnings problem.Warnings
			if unseen[file], warnings, err = Read(userfile.Disk, filepath.Join(folder, file), mahjong.Rules{}); len(warnings) > 0 {
				t.Errorf("a game's own file has warnings: %v", warnings)
			}
		}
		if quirks == "odd" {
			if refused++; err == nil || !strings.Contains(err.Error(), "odd ("+tiles+")") {
				t.Errorf("%s has %s tiles: %v", file, tiles, err)
			}
			continue
		}
		if len(unseen[file]) == 0 {
			t.Fatalf("%s lacks %s: %v", file, cells[1], err)
		}
		skeleton := unseen[file][0]
		unseen[file] = unseen[file][1:]
		if loaded++; strconv.Itoa(skeleton.Len()) != tiles {
			t.Errorf("%s, %s: %d tiles, want %s", file, skeleton.Name(), skeleton.Len(), tiles)
		}
		isTurtle := slices.Contains([]string{"default", "Turtle"}, skeleton.Name())
		if isTurtle && !slices.Equal(skeleton.Positions(), mahjong.Turtle().Positions()) {
			t.Errorf("%s is not the Turtle", file)
		}
		checkLevels(t, skeleton)
	}
	if loaded < 141 || refused < 6 {
		t.Errorf("%d skeletons were loaded and %d refused", loaded, refused)
	}
}

func checkLevels(t *testing.T, skeleton *mahjong.Skeleton) {
	t.Helper()
	stride := 1500
	if testutil.Long() {
		stride = 150
	}
	for number := stride; number <= 1500; number += stride {
		result, err := gate.Judge(t.Context(), mahjong.NewGenerator("test", skeleton).Level(number), 0)
		if err != nil || result.Verdict != mahjong.Solved {
			t.Errorf("%s, level %d: %s (%s): %v", skeleton.Name(), number, result.Verdict, result.Reason, err)
		}
	}
}
