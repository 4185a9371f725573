package bingo

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/jobs"
)

func TestBatchesHoldExactlyWhatWasOrdered(t *testing.T) {
	for args, want := range map[string][]int{
		"--series=1":                              {1},
		"--series=999":                            {999},
		"--series=1001":                           {1000, 1},
		"--series=200 --games=6":                  {996, 204},
		"--series=2 --games=6 --batch=4":          {6, 6},
		"--series=5000 --games=6 --proof":         {6},
		"--series=9 --series-per-sheet=2 --proof": {2},
		"--series=1 --series-per-sheet=2 --proof": {1},
	} {
		p := mustPlan(t, strings.Fields(args)...)
		if got := p.Shape().Sizes; !slices.Equal(got, want) {
			t.Errorf("%s has batches of %d, want %d", args, got, want)
		}
		for i, size := range want {
			if got := makeBatch(t, p, i+1).Count; got != size {
				t.Errorf("%s makes %d series for batch %d, want %d", args, got, i+1, size)
			}
		}
	}
}

func TestTheLargestOrdersAreAccepted(t *testing.T) {
	for args, want := range map[string]int{"--series=10000000 --barcode": 10_000_000, "--series=30000 --unique=lines": 30_000} {
		if got := mustPlan(t, strings.Fields(args)...).Shape().Count(); got != want {
			t.Errorf("%s counts %d", args, got)
		}
	}
}

// A change to these changes what released seeds give, or which stored orders can
// be resumed.
func TestStoredFormsNeverChange(t *testing.T) {
	p := mustPlan(t, "--series=1500")
	const wantParameters = `{"series":1500,"batch":1000,"unique":"cards","rules":"spanish","method":"exact","paper":"A4",` +
		`"output_condition":"FOGRA39","series_per_sheet":1,"colours":["black"],"lang":"en","first_serial":1}`
	if got := string(p.order.Parameters); got != wantParameters {
		t.Errorf("default parameters are\n%s, want\n%s", got, wantParameters)
	}
	if got, want := jobs.DigestOf(must(p.Encode(makeBatch(t, p, 2)))(t))[:16], jobs.Digest("bf10cc323a1329d9"); got != want {
		t.Errorf("the CSV has the digest %s, want %s", got, want)
	}
}

func TestTopUpsAndProofsHaveCardsOfTheirOwn(t *testing.T) {
	live, proof := mustPlan(t, "--series=2", "--batch=1"), mustPlan(t, "--series=2", "--batch=1", "--proof", "--registry=hall")
	if proof.order.Registry != "" || !strings.HasPrefix(string(proof.order.Name), "friday-proof-") {
		t.Errorf("the proof is named %s in registry %q", proof.order.Name, proof.order.Registry)
	}
	if other := mustPlan(t, "--series=2", "--batch=1", "--proof", "--title=New"); other.order.Name == proof.order.Name {
		t.Errorf("two different proofs are both named %s", proof.order.Name)
	}
	items := makeBatch(t, proof, 1).Items
	for _, place := range []jobs.Place{{Batch: 1}, {Batch: 2}, {Batch: 1, TopUp: 1}, {Batch: 2, TopUp: 1}, {Batch: 1, TopUp: 2}} {
		items = append(items, must(live.Make(t.Context(), place))(t)...)
	}
	keys := slices.Concat(must(live.Check(jobs.Place{}, items))(t)...)
	slices.Sort(keys)
	if got, want := len(slices.Compact(keys)), 6*(3+3*1000); got != want {
		t.Errorf("there are %d different cards, want %d", got, want)
	}
}

func TestCheckRefusesInvalidCandidates(t *testing.T) {
	p := mustPlan(t, "--series=2")
	good := makeBatch(t, p, 1).Items
	changed := bytes.Clone(good[1])
	changed[2] ^= 1
	for name, bad := range map[string]jobs.Item{
		"changed number": changed,
		"short":          good[1][:89],
		"empty":          nil,
		"other rules":    makeBatch(t, mustPlan(t, "--series=1", "--rules=uk"), 1).Items[0],
	} {
		_, err := p.Check(jobs.Place{Batch: 1}, []jobs.Item{good[0], bad})
		t.Run(name, func(t *testing.T) { wantError(t, err, "candidate 2") })
	}
	if keys := must(mustPlan(t, "--series=2", "--unique=lines").Check(jobs.Place{}, good))(t); len(keys[1]) != 6+18 {
		t.Errorf("a series has %d keys for its cards and lines", len(keys[1]))
	}
}

func TestJobsStopWithTheirContext(t *testing.T) {
	p := mustPlan(t, "--series=2")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, makeErr := p.Make(ctx, jobs.Place{Batch: 1})
	_, renderErr := p.Render(ctx, makeBatch(t, p, 1))
	_, finishErr := p.Finish(ctx, nil)
	for _, err := range []error{makeErr, renderErr, finishErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled job returns %v", err)
		}
	}
}

func TestDefaultSheetsAreSmall(t *testing.T) {
	p := mustPlan(t, "--series=1000")
	if size := len(must(p.Render(t.Context(), makeBatch(t, p, 1)))(t)) / 1000; size > 1400 {
		t.Errorf("a sheet takes %d bytes, want at most 1,400", size)
	}
}

func TestBadOrdersAreRefusedBeforeAnyJob(t *testing.T) {
	logo := must(os.ReadFile(redLogo(t)))(t)
	files := folder(t.TempDir())
	files.write(t, "broken.png", logo[:len(logo)/2])
	files.write(t, "empty.png", nil)
	// The header of a PNG holds its size, and then a checksum.
	binary.BigEndian.PutUint64(logo[16:], 10_000<<32|10_000)
	binary.BigEndian.PutUint32(logo[29:], crc32.ChecksumIEEE(logo[12:29]))
	files.write(t, "huge.png", logo)

	for args, want := range map[string]string{
		"--series=0":                     "--series: 0 is out of range",
		"--series=-5":                    "--series: -5 is out of range",
		"--series=10000001":              "1 to 10000000 series",
		"--series=2000000 --games=6":     "1 to 1666666 books",
		"--series=30001 --unique=lines":  "too many for --unique lines",
		"--batch=0":                      "--batch: 0",
		"--batch=20001":                  "--batch: 20001",
		"--paper=B7":                     "--paper: unknown paper",
		"--paper=60x60mm":                "--paper: a series on 60x60mm would be too small",
		"--series-per-sheet=12":          "--series-per-sheet: 12 series on A4 would be too small to read (numbers under 12 pt); use at most",
		"--series-per-sheet=0":           "--series-per-sheet: 0",
		"--series-per-sheet=99999999999": "--series-per-sheet: 99999999999",
		"--cut-size=A4":                  "--cut-size: A4 does not fit on A4",
		"--cut-size=A4 --paper=SRA3 --series-per-sheet=3": "SRA3 has room for 2 of A4",
		"--cut-and-stack":                      "add --series-per-sheet",
		"--bleed=30mm":                         "--bleed: 30 mm",
		"--pool=40":                            "add --method pool",
		"--method=pool --pool=0":               "--pool: 0",
		"--method=pool --per-catch=0":          "--per-catch: 0",
		"--games=0":                            "--games: 0",
		"--games=19":                           "list them with --colours",
		"--games=3 --colours=red,blue":         "--colours has 2",
		"--games=3 --colour=red":               "--colours alone",
		"--colour=red,blue":                    "--colours alone",
		"--rules=us":                           "--rules: unknown value",
		"--rules=UK --method=pool --pool=6":    "--pool: 6 is out of range; use 12",
		"--lang=fr":                            "--lang: unknown language",
		"--proof --registry=../x":              "--registry: ",
		"--colours=red,rojo":                   "--colours: games 1 and 2 are both red",
		"--colour=white":                       "--colour: unknown colour",
		"--colour=#ffffff":                     "0% of ink",
		"--first-serial=-1":                    "--first-serial: -1",
		"--first-serial=A100":                  "not a whole number",
		"--barcode --paper=70x250mm":           "--barcode: it needs a card",
		"--title=Bingo🎉":                       "emoji",
		"--title=\xff":                         "--title",
		"--title=" + strings.Repeat("x", 500):  "--title: \"xxxx",
		"--footer=" + strings.Repeat("x", 500): "--footer: \"xxxx",
		"--price=" + strings.Repeat("9", 500):  "--price: \"9999",
		"--logo=" + files.path("broken.png"):   "--logo: the picture cannot be read",
		"--logo=" + files.path("empty.png"):    "--logo: the file is not a PNG or JPEG",
		"--logo=" + files.path("huge.png"):     "--logo: the picture has 10000 × 10000 pixels",
		"--logo=" + files.path("absent.png"):   "absent.png: file does not exist; check the name",
	} {
		_, err := tryPlan(t, append([]string{"--series=10"}, strings.Fields(args)...)...)
		wantError(t, err, want)
	}
}

func TestLeadingZerosDoNotChangeASerial(t *testing.T) {
	if got := mustPlan(t, "--series=1", "--first-serial=000100").FirstSerial; got != 100 {
		t.Errorf("000100 is read as %d", got)
	}
}

// Parameters may come from any client. Whatever is accepted must print.
func FuzzParameters(f *testing.F) {
	for _, args := range []string{"", "--games=3 --barcode --lang=es", "--paper=SRA3 --series-per-sheet=4 --cut-and-stack --proof"} {
		f.Add([]byte(mustPlan(f, append(strings.Fields(args), "--series=5", "--batch=4")...).order.Parameters))
	}
	f.Fuzz(func(t *testing.T, parameters []byte) {
		p, err := newPlan(jobs.Order{Name: "fuzz", Parameters: parameters}, nil)
		if err != nil || p.cardCount() > 300 {
			return
		}
		must(p.Render(t.Context(), makeBatch(t, p, 1)))(t)
		must(p.Finish(t.Context(), nil))(t)
	})
}

// Readers load a form's fonts each time that it is placed, and a sheet places 18
// rows of blanks.
func TestOnlyPagesAndTheirArtworkNameFonts(t *testing.T) {
	p := mustPlan(t, "--series=5")
	file := must(p.Render(t.Context(), makeBatch(t, p, 1)))(t)
	if got := bytes.Count(file, []byte("<</Font ")); got != 2 {
		t.Errorf("%d lists of resources name the fonts, want 2", got)
	}
}
