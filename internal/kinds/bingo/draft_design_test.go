package bingo

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font/gofont/gomonobold"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestABadDesignIsRefusedWithItsCure(t *testing.T) {
	t.Parallel()
	files := strings.NewReplacer("A4FILE", artworkFile(t, 210, 297, frontInk), "TEXT", tempFile(t, "notes.txt", []byte("notes")))
	for args, want := range map[string][]string{
		"--on=4":           {"--on", "use 1, 2, 3, 6 or 12"},
		"--style=fancy":    {"--style", "use plain or bold"},
		"--margin=60mm":    {"--margin", "use 0 to 50 mm"},
		"--artwork=A4FILE": {"--artwork", "--card-area 20mm"},
		"--cover=A4FILE":   {"--cover", "add --games"},
		"--flip=short":     {"--flip", "add --back"},
		"--back=TEXT":      {"--back", "not a PDF, PNG or JPEG"},
		"--font=TEXT":      {"--font"},

		"--artwork=A4FILE --card-area=9,9,190x270 --margin=5":    {"--margin", "leave --margin out"},
		"--card-area=1,1,99x99":                                  {"--card-area", "add --artwork"},
		"--artwork=A4FILE --card-area=20,90":                     {"20mm,90mm,170x180mm"},
		"--artwork=A4FILE --card-area=50,90,170x180":             {"--card-area", "220 mm from the left", "a piece is 210 mm × 297 mm"},
		"--artwork=A4FILE --card-area=20,90,60x40":               {"--card-area", "use a larger area"},
		"--back=A4FILE --paper=Letter":                           {"--back", "export it"},
		"--back=A4FILE --paper=297x210mm":                        {"--back", "wrong way round"},
		"--back=A4FILE --bleed=5mm":                              {"--back", "5 mm is needed"},
		"--back=A4FILE --paper=SRA3 --series-per-sheet=2":        {"--cut-size", "give that size"},
		"--cut-size=105x297mm --series-per-sheet=2":              {"--cut-size", "a smaller margin"},
		"--balls=75 --on=18 --paper=A5":                          {"--paper", "use larger paper"},
		"--balls=75 --on=9 --paper=A5 --barcode":                 {"use larger paper"},
		"--balls=30 --on=18 --cards=200000 --batch=7000":         {"--batch", "use up to 6666"},
		"--balls=75 --maker=" + strings.Repeat("W", 90):          {"--maker", "shorten it"},
		"--balls=75 --set=\U0001F600 --maker=Lakeside":           {"--set", "emoji"},
		"--balls=75 --title=Fair --price=\U0001F600":             {"--price", "emoji"},
		"--balls=75 --price=Five-pounds --title=\U0001F600":      {"--title", "emoji"},
		"--balls=75 --paper=A3 --set=" + strings.Repeat("W", 70): {"--set", "shorten it"},
	} {
		_, err := tryPlan(t, strings.Fields("--cards=12 "+files.Replace(args))...)
		wantError(t, err, want...)
	}
}

func TestArtworkThatWouldMakeAPDFTooLargeIsRefused(t *testing.T) {
	t.Parallel()
	// A PDF holds a JPEG's own bytes, even those after its end.
	var picture bytes.Buffer
	must(0, jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 210, 297)), nil))(t)
	padded := make([]byte, 35<<20)
	copy(padded, picture.Bytes())
	for _, reader := range []designReader{pictureHeaders, wholePictures} {
		_, err := reader.read(jobs.Inputs{artworkInput: padded[:31<<20], coverInput: padded, backInput: padded[:32<<20]})
		wantError(t, err, "--cover", "all the artwork 9", "and the limit is 96 MiB", "compressed as JPEG")
		must(reader.read(jobs.Inputs{artworkInput: padded, coverInput: padded, backInput: padded}))(t)
	}
}

func TestADesignIsWarnedAbout(t *testing.T) {
	t.Parallel()
	font := "--font=" + tempFile(t, "font.ttf", gomonobold.TTF)
	// 200 ppi, since a coarser picture has a warning of its own.
	var picture bytes.Buffer
	must(0, jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 874, 1213)), nil))(t)
	onArtwork := "--cards=6 --on=1 --card-area=5,5,95x130 --artwork=" + tempFile(t, "a6.jpg", picture.Bytes())
	for args, want := range map[string]string{
		onArtwork + " --paper=105x148mm":                                  "",
		onArtwork + " --paper=105x148mm --perforation-marks":              "no room for them; add crop marks",
		onArtwork + " --paper=105x148mm --perforation-marks --crop-marks": "",
		onArtwork + " --cut-size=105x148mm --margin=5":                    "no cut or perforation marks; use 7 mm or more",
		onArtwork + " --cut-size=105x148mm --margin=7":                    "",

		"--series=1000 --paper=SRA3 --series-per-sheet=6":                          "",
		"--series=1000 --paper=SRA3 --series-per-sheet=6 --batch=96":               "",
		"--series=1000 --paper=SRA3 --series-per-sheet=6 --batch=100":              "wastes 3 sheets in all; batch 96 fills",
		"--series=100 --games=2 --on=2 --paper=A3 --series-per-sheet=4 --batch=30": "wastes 10 sheets in all; batch 24 fills",
		"--balls=75 --cards=200":                                   "the last piece holds 2 cards and not 6; 204 cards would fill it",
		"--series=1 --gutter=4mm":                                  "gutter: it has no effect with one piece on a sheet",
		"--series=1 --data-only --games=2 --lang=es":               "",
		"--series=1 --data-only --crop-marks --title=Fair " + font: "none will show crop-marks, title, font;",
		"--series=1 --proof --registry=hall":                       "a proof does not consult registry hall",
		"--series=1 --title=Peña " + font:                          "",
		"--series=1 --price=₹20 " + font:                           "so that line is set in Liberation Sans",
	} {
		var said []string
		for _, warning := range must(drafttest.Draft(t, "friday", new(Options), strings.Fields(args)...))(t).Warnings {
			said = append(said, warning.String())
		}
		if got := strings.Join(said, "\n"); (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s warns %q, want %q", args, got, want)
		}
	}
}

func TestTwoStripsOf105MillimetresFitA4(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=2", "--series-per-sheet=2", "--cut-size=105x297mm", "--margin=0", "--gutter=0")
	must(f.auditPaper(t))(t)
	const cut = 105 * pointsPerMM
	raster := f.pdf(t, 1).Raster(1, 150)
	if mark, blank := (pdftest.Box{Left: cut - 1, Right: cut + 1, Top: 14, Bottom: 24}), (pdftest.Box{Left: cut - 5, Right: cut + 5, Top: 30, Bottom: 810}); raster.Darkness(mark) == 0 || raster.Darkness(blank) > 0 {
		t.Errorf("the cut is %.3f dark at its mark, and %.3f along its length", raster.Darkness(mark), raster.Darkness(blank))
	}
}

func TestEveryFileChangesTheNameOfAProof(t *testing.T) {
	t.Parallel()
	a, b := artworkFile(t, 210, 297, frontInk), artworkFile(t, 210, 297, backInk)
	names := map[jobs.Name]bool{}
	designs := [][]string{
		{}, {"--artwork=" + b}, {"--cover=" + b}, {"--back=" + b}, {"--logo=" + b},
		{"--font=" + tempFile(t, "a.ttf", gomonobold.TTF)}, {"--font=" + tempFile(t, "b.ttf", dejavusansbold.TTF)},
	}
	for _, args := range designs {
		order, _, err := draftOrder(t, append([]string{"--series=1", "--games=2", "--proof", "--card-area=9,9,190x270", "--artwork=" + a, "--cover=" + a, "--back=" + a}, args...)...)
		names[must(order, err)(t).Name] = true
	}
	if len(names) != len(designs) {
		t.Errorf("%d designs have the names %v", len(designs), names)
	}
}

func TestAnOrderWithItsOwnFontWaitsForAWorkerThatReadsIt(t *testing.T) {
	order, _, err := draftOrder(t, "--series=1", "--font="+tempFile(t, "a.ttf", gomonobold.TTF))
	if must(order, err)(t).Engine != 2 {
		t.Errorf("it asks for engine %d", order.Engine)
	}
}

func TestABoldCardsMakerCanBeRead(t *testing.T) {
	t.Parallel()
	for on, least := range map[string]float64{"--on=6": 7.5, "--on=18": 6} {
		f := storeOrder(t, "--balls=75", "--cards=18", "--paper=Letter", "--maker=Lakeside", on)
		page := must(must(pdfread.Open(must(os.ReadFile(f.path("batch-000001.pdf")))(t)))(t).Page(1))(t)
		if !slices.ContainsFunc(page.Texts, func(text pdfread.Text) bool { return text.Value == "Lakeside" && text.Size >= least }) {
			t.Errorf("with %s the maker is under %v pt", on, least)
		}
	}
}
