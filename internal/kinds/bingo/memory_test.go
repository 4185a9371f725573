package bingo

import (
	"bytes"
	"image"
	"image/png"
	"strconv"
	"testing"

	"golang.org/x/image/font/gofont/gomonobold"

	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// speckledPNG returns a picture that no other test has, which is much smaller as a file.
func speckledPNG(t *testing.T, width, height int) []byte {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, width, height))
	random := engine.Seed(t.Name()).Rand("speckles")
	for range len(picture.Pix) / 20 {
		picture.Pix[random.IntN(len(picture.Pix))] = uint8(random.IntN(256))
	}
	var file bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))(t)
	return file.Bytes()
}

// withInput returns an order as other roles get it: with a file that no draft in this
// process has decoded.
func withInput(t *testing.T, input jobs.InputName, file []byte) drafttest.Drafted {
	t.Helper()
	args := []string{"--series=1"}
	if input == artworkInput {
		args = append(args, "--card-area=9,9,190x270", "--artwork="+artworkFile(t, 210, 297, frontInk))
	}
	drafted := must(drafttest.Draft(t, "friday", new(Options), args...))(t)
	drafted.Inputs, drafted.Order.Inputs[input] = jobs.Inputs{input: file}, jobs.DigestOf(file)
	return drafted
}

func TestAPlanKnowsItsMemoryAndHoldsNoPixelsUntilItPrints(t *testing.T) {
	for input, file := range map[jobs.InputName][]byte{
		logoInput: speckledPNG(t, 1000, 800), artworkInput: speckledPNG(t, 1050, 1485), fontInput: gomonobold.TTF,
	} {
		t.Run(string(input), func(t *testing.T) {
			drafted := withInput(t, input, file)
			if held := drafttest.CheckMemoryBytes(t, Kind{}, drafted, nil); held > len(file)+128<<10 {
				t.Errorf("it holds %d bytes for a file of %d", held, len(file))
			}
			drafttest.CheckMemoryBytes(t, Kind{}, drafted, func(p jobs.Plan) {
				must(p.Render(t.Context(), makeBatch(t, p.(*plan), 1)))(t)
			})
		})
	}
}

func TestAPlanCountsItsPerm(t *testing.T) {
	const series = 5000
	p := mustPlan(t, "--series="+strconv.Itoa(series), "--batch="+strconv.Itoa(series))
	perm := tempFile(t, "perm.csv", must(p.Encode(makeBatch(t, p, 1)))(t))
	drafttest.CheckMemoryBytes(t, Kind{}, must(drafttest.Draft(t, "friday", new(Options), "--cards-from="+perm))(t), nil)
}

func TestDamagedPixelsAreRefusedInADraftAndOtherwiseFailThePrinting(t *testing.T) {
	t.Parallel()
	for _, input := range []jobs.InputName{logoInput, artworkInput} {
		file := speckledPNG(t, 210, 297)
		file = file[:len(file)/2]
		drafted := withInput(t, input, file)
		p := must(newPlan(drafted.Order, drafted.Inputs))(t)
		_, err := p.Render(t.Context(), makeBatch(t, p, 1))
		if wantError(t, err, "the "+string(input)+": the picture cannot be read"); !jobs.IsFinal(err) {
			t.Errorf("%v would be tried again", err)
		}
		args := []string{"--series=1", "--" + string(input) + "=" + tempFile(t, "cut.png", file)}
		if input == artworkInput {
			args = append(args, "--card-area=9,9,190x270")
		}
		_, _, err = draftOrder(t, args...)
		wantError(t, err, "--"+string(input), "the picture cannot be read")
	}
}
