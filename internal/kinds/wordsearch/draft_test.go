package wordsearch

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/pdftest"
)

// Each list goes from its file to the JSON, the audit and the printed page.
func TestListsThatAreEasyToGetWrong(t *testing.T) {
	for _, test := range []struct{ list, flags, letters, warning string }{
		{"tin, platinum, erbium, terbium", "", "TIN PLATINUM ERBIUM TERBIUM", ""},
		{"kayak, oso, dog", "", "KAYAK OSO DOG", ""},
		{"amor, roma", "--size 4", "AMOR ROMA", ""},
		{"sol, mar", "--blocklist blocked.txt --size 20", "SOL MAR", ""},
		{"ice cream, x-ray", "", "ICECREAM XRAY", ""},
		{"izmir, ırmak, çiğdem", "--lang tr", "İZMİR IRMAK ÇİĞDEM", ""},
		{"izmir, ırmak", "", "IZMIR IRMAK", "add --lang tr"},
		{"niño, camión", "--lang es", "NIÑO CAMION", ""},
		{"кошка", "--lang ru", "КОШКА", ""},
		{"cat, hippopotamus", "--size 12x9 --font mono.ttf", "CAT HIPPOPOTAMUS", ""},
	} {
		t.Run(test.list, func(t *testing.T) {
			inFolder(t, map[string]string{"list.txt": test.list, "blocked.txt": "ola", "mono.ttf": string(gomono.TTF)})
			order := orderOf(t, "list.txt --count 20 "+test.flags)
			files := order.run(t)
			must(t, audit(t.Context(), []*orders.Order{order.stored(t, files)}))
			if !strings.Contains(order.warnings, test.warning) || test.warning == "" && order.warnings != "" {
				t.Errorf("got the warnings %q, want %q", order.warnings, test.warning)
			}

			puzzle := recordsOf(t, files[firstBatch])[0]
			var letters []string
			for _, word := range puzzle.Words {
				letters = append(letters, word.Letters)
			}
			if got := strings.Join(letters, " "); got != test.letters {
				t.Errorf("the grid has %s, want %s", got, test.letters)
			}
			grid := strings.Join(strings.Split(strings.Join(puzzle.Grid, ""), ""), " ")
			want := fmt.Sprintf("1 List %s %s ", grid, strings.ReplaceAll(test.list, ",", ""))
			if got := pdftest.Open(t, files[bookFile]).Text(1); !strings.HasPrefix(got, want) {
				t.Errorf("the page reads %q, want %q", got, want)
			}
		})
	}
}

func TestRepeatsAreOneWord(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "Cat\ncat\nCAT\n"})
	order := orderOf(t, "list.txt")
	if got := string(order.inputs[wordsInput]); got != `[["Cat"]]` || strings.Count(order.warnings, "repeats CAT, which is at list.txt:1") != 2 {
		t.Errorf("got the words %s and the warnings %s", got, order.warnings)
	}
}

func TestFontIsTheUsers(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat", "mono.ttf": string(gomono.TTF)})
	fonts := pdftest.Open(t, orderOf(t, "list.txt --font mono.ttf").run(t)[bookFile]).Fonts()
	if len(fonts) != 1 || !strings.HasSuffix(fonts[0].Name, "GoMono") || !fonts[0].Embedded {
		t.Errorf("got the fonts %+v, want Go Mono alone", fonts)
	}
}

func TestChosenSizeYieldsToThePage(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "characteristics"})
	if size := orderOf(t, "list.txt --paper 6x9in --large-print").Lists[0].Size; size.String() != "15x16" {
		t.Errorf("got %v, want 16 trimmed to the 15 columns that the page holds", size)
	}
}

func TestBadInputIsRefusedBeforeAnyWork(t *testing.T) {
	inFolder(t, map[string]string{
		"ok.txt": "cat\ndog", "emoji.txt": "cat\ndog🐶", "empty.txt": "", "long.txt": "cat\n\notorrinolaringólogo",
		"five.txt": "cat,dog,bee,owl,fox", "han.txt": "cat\n熊猫", "short.txt": "cat\nx", "hebrew.txt": "שלום",
		"wide.txt": "cat\nca" + strings.Repeat("—", 70), "huge.txt": "ca" + strings.Repeat("!", maxText),
	})
	for args, want := range map[string]string{
		"emoji.txt":                        `emoji.txt:2: "dog🐶" has U+1F436`,
		"ok.txt empty.txt":                 "empty.txt:1: the list has no words",
		"long.txt --size 15":               `long.txt:3: "otorrinolaringólogo" has 19 letters and the grid is 15 × 15; use --size 19 or more`,
		"five.txt --size 3":                "in a grid of 3 × 3; use --size 4 or more",
		"han.txt":                          `han.txt:2: "熊猫" has '熊' (U+718A), which the font LiberationSans lacks; `,
		"hebrew.txt":                       "right-to-left",
		"short.txt":                        `short.txt:2: "x" is too short`,
		"wide.txt":                         "wide.txt:2:",
		"huge.txt --data-only":             "longer than 400 bytes",
		"none.txt":                         "none.txt: file does not exist",
		"ok.txt --size 64":                 "too small to read on A4 paper",
		"ok.txt --size 65":                 "--size: ",
		"ok.txt --count 0":                 "--count: 0",
		"ok.txt --count 10001":             "at most 10000 puzzles",
		"ok.txt --count 9000 --size 45":    "at most 3855 puzzles",
		"ok.txt --batch 0":                 "--batch: 0",
		"ok.txt --lang xx":                 "--lang: ",
		"ok.txt --directions up":           "--directions: ",
		"ok.txt --encoding ansi":           "--encoding: ",
		"ok.txt --font ok.txt":             "--font: ",
		"ok.txt --blocklist short.txt":     "--blocklist: short.txt:2",
		"ok.txt --title 🐶":                 "the title page",
		"ok.txt --gutter 100mm":            "a gutter of",
		"ok.txt --answers-per-page 7":      "--answers-per-page: 7",
		"ok.txt --data-only --large-print": "--data-only makes no book",
	} {
		_, err := tryOrder(t, args)
		wantError(t, err, want)
	}
	if files := orderOf(t, "han.txt hebrew.txt --data-only").run(t); len(files) != 2 {
		t.Errorf("data in scripts that the font lacks gave %d files, want 2", len(files))
	}
}
