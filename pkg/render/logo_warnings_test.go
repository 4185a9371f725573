package render_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/render"
)

// speck is so small that no picture is coarse in it.
var speck = rect(0, 0, 1, 1)

// wantWarnings checks that there is one warning for each part, and no other.
func wantWarnings(t *testing.T, got []error, parts ...string) {
	t.Helper()
	if !slices.EqualFunc(got, parts, func(warning error, part string) bool { return strings.Contains(warning.Error(), part) }) {
		t.Errorf("got the warnings %q, want those with %q", got, parts)
	}
}

// ghostPicture returns a picture in one colour, which is given in PostScript.
// Ghostscript embeds the ICC profile of its output.
func ghostPicture(t testing.TB, device, colour string, flags ...string) []byte {
	t.Helper()
	args := slices.Concat(flags, []string{"-q", "-sDEVICE=" + device, "-dJPEGQ=100", "-g16x16", "-o", "-", "-c", colour + " clippath fill showpage"})
	file, err := exec.CommandContext(t.Context(), testutil.Program(t, "gs"), args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWarnsOfALogoThatIsInvisible(t *testing.T) {
	on := func(ground, mark color.Color) *image.NRGBA {
		return paint(plain(100, 100, ground), image.Rect(10, 10, 40, 40), mark)
	}
	lettering, yellow := image.Rect(50, 10, 80, 40), color.NRGBA{255, 255, 0, 255}
	for name, test := range map[string]struct {
		picture        image.Image
		inColour, grey []string
	}{
		"black on white":          {picture: on(color.White, color.Black)},
		"black on nothing":        {picture: on(color.Transparent, color.Black)},
		"white on black":          {picture: on(color.Black, color.White)},
		"white inside an outline": {picture: paint(on(color.Transparent, color.Black), image.Rect(11, 11, 39, 39), color.White)},
		"one thin line":           {picture: paint(plain(100, 100, color.White), image.Rect(0, 50, 100, 51), color.Black)},
		"beige":                   {picture: on(color.White, color.NRGBA{221, 204, 195, 255})},
		"a tint of 15%":           {picture: on(color.White, color.Gray{217})},
		"a tint of 14%":           {on(color.White, color.Gray{219}), []string{"a tint of 14%"}, []string{"a tint of 14%"}},
		"white on nothing":        {on(color.Transparent, color.White), []string{"prints nothing"}, []string{"prints nothing"}},
		"nearly transparent":      {on(color.Transparent, color.NRGBA{A: 20}), []string{"a tint of 8%"}, []string{"a tint of 8%"}},
		"one stray pixel": {
			paint(plain(100, 100, color.White), image.Rect(0, 0, 1, 1), color.Black), []string{"prints nothing"}, []string{"prints nothing"},
		},
		"white lettering beside a sign": {
			paint(on(color.Transparent, color.Black), lettering, color.White), []string{"50% of its artwork is invisible"}, []string{"50% of"},
		},
		"yellow":                         {on(color.White, yellow), nil, []string{"in grey, it is almost invisible"}},
		"yellow lettering beside a sign": {paint(on(color.Transparent, color.Black), lettering, yellow), nil, []string{"in grey, 50% of"}},
	} {
		t.Run(name, func(t *testing.T) {
			logo := must(render.ParseLogo(asPNG(test.picture)))
			wantWarnings(t, logo.Warnings(speck, render.FOGRA39), test.inColour...)
			wantWarnings(t, logo.BlackOnly().Warnings(speck, render.FOGRA39), test.grey...)
		})
	}
}

func TestWarnsOfALogoThatIsCoarse(t *testing.T) {
	warnings := func(width, height int, box render.Rect) []error {
		return must(render.ParseLogo(asPNG(plain(width, height, color.Black)))).Warnings(box, render.FOGRA39)
	}
	squareInch := rect(0, 0, 72, 72)
	wantWarnings(t, warnings(150, 10, squareInch))
	wantWarnings(t, warnings(149, 10, squareInch), "it prints at 149 ppi")
	wantWarnings(t, warnings(50, 100, squareInch), "its 50 × 100 pixels cover 13 × 25 mm; use a picture of at least 75 × 150 pixels")
	// What counts is the picture as it is kept, and this one is halved.
	wantWarnings(t, warnings(1300, 10, rect(0, 0, 5*72, 72)), "use a picture with 750 to 1200 pixels")
	wantWarnings(t, warnings(1200, 10, rect(0, 0, 9*72, 72)), "only a smaller design would help")
}

func TestWarnsOfAProfileThatIsNotSRGB(t *testing.T) {
	warnings := func(file []byte) []error { return must(render.ParseLogo(file)).Warnings(speck, render.FOGRA39) }
	for _, test := range []struct {
		device, profile string
		want            []string
	}{
		{"png16m", "srgb.icc", nil},
		{"jpeg", "srgb.icc", nil},
		{"pnggray", "default_gray.icc", nil},
		{"png16m", "a98.icc", []string{`A98 ICC Profile" and is printed as if it were sRGB`}},
		{"jpeg", "rommrgb.icc", []string{"ROMMRGB"}},
		{"pnggray", "ps_gray.icc", []string{"PS Gray Profile"}},
	} {
		wantWarnings(t, warnings(ghostPicture(t, test.device, "0.2 setgray", "-sOutputICCProfile="+test.profile)), test.want...)
	}
	wantWarnings(t, warnings(asJPEG(plain(8, 8, color.Black))))
}

// withProfileParts returns a JPEG with ICC segments, each of which starts with its
// number and the count of parts.
func withProfileParts(parts ...string) []byte {
	picture := asJPEG(plain(8, 8, color.Black))
	file := slices.Clone(picture[:2])
	for _, part := range parts {
		data := "ICC_PROFILE\x00" + part
		file = append(binary.BigEndian.AppendUint16(append(file, 0xFF, 0xE2), uint16(2+len(data))), data...)
	}
	return append(file, picture[2:]...)
}

func TestAProfileInPartsIsJoined(t *testing.T) {
	_, rest, _ := bytes.Cut(ghostPicture(t, "jpeg", "0 setgray", "-sOutputICCProfile=a98.icc"), []byte("ICC_PROFILE\x00\x01\x01"))
	first, second := "\x01\x02"+string(rest[:100]), "\x02\x02"+string(rest[100:binary.BigEndian.Uint32(rest)])
	for _, test := range []struct {
		parts []string
		want  string
	}{
		{[]string{first, second}, "A98"},
		{[]string{second, first}, "A98"},
		{[]string{first}, "cannot be read (a part of it is missing or repeated)"},
		{[]string{first, first}, "missing or repeated"},
		{[]string{"\x00\x00"}, "missing or repeated"},
		{[]string{""}, "missing or repeated"},
		{[]string{"\x01\x01text"}, "cannot be read (it is not an ICC profile)"},
	} {
		wantWarnings(t, must(render.ParseLogo(withProfileParts(test.parts...))).Warnings(speck, render.FOGRA39), test.want)
	}
}

func TestWarnsOfInksThatDoNotSuitThePress(t *testing.T) {
	// Ghostscript's CMYK profile is for SWOP.
	const otherPress = "its inks are not converted for"
	inked := func(inks string) *render.Logo {
		return must(render.ParseLogo(ghostPicture(t, "jpegcmyk", inks+" setcmykcolor")))
	}
	atLimit, over := inked("0.8 0.6 0.6 1"), inked("0.8 0.8 0.6 1")
	wantWarnings(t, atLimit.Warnings(speck, "SWOP"))
	wantWarnings(t, over.Warnings(speck, "SWOP"), "320% of ink, and the ink limit of SWOP is 300%")
	wantWarnings(t, over.BlackOnly().Warnings(speck, "SWOP"))
	wantWarnings(t, over.Warnings(speck, render.FOGRA39), otherPress+" FOGRA39")
	wantWarnings(t, atLimit.Warnings(speck, "IFRA26"), otherPress, "the ink limit of IFRA26 is 240%")
}

func TestNoRGBColourHasTooMuchInkEvenForNewsprint(t *testing.T) {
	for i := range 6 * 6 * 5 {
		colour := color.NRGBA{uint8(i % 6 * 51), uint8(i / 6 % 6 * 51), uint8(i / 36 * 51), 255}
		if warnings := plainLogo(colour).Warnings(speck, "IFRA26"); len(warnings) > 0 {
			t.Fatalf("%v: %q", colour, warnings)
		}
	}
}
