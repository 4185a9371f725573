package render_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"runtime"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func paint[P draw.Image](picture P, area image.Rectangle, colour color.Color) P {
	draw.Draw(picture, area, image.NewUniform(colour), image.Point{}, draw.Src)
	return picture
}

func plain(width, height int, colour color.Color) *image.NRGBA {
	area := image.Rect(0, 0, width, height)
	return paint(image.NewNRGBA(area), area, colour)
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	return must(&file, png.Encode(&file, picture)).Bytes()
}

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	return must(&file, jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95})).Bytes()
}

func plainLogo(colour color.Color) *render.Logo {
	return must(render.ParseLogo(asPNG(plain(8, 8, colour))))
}

// printLogo returns a page with a picture fitted to the square from 0, 0 to 200, 200.
func printLogo(t *testing.T, file []byte) *pdftest.PDF {
	t.Helper()
	logo, err := render.ParseLogo(file)
	if err != nil {
		t.Fatal(err)
	}
	return card(t, func(c *render.Canvas) { c.Logo(rect(0, 0, 200, 200), logo) })
}

func TestEveryKindOfPNGIsFlattenedOntoPaper(t *testing.T) {
	whole, left := image.Rect(0, 0, 40, 20), image.Rect(0, 0, 20, 20)
	unseen := color.NRGBA{R: 200} // a colour that must not show
	for name, picture := range map[string]image.Image{
		"alpha":   paint(plain(40, 20, unseen), left, color.Black),
		"16 bits": paint(image.NewNRGBA64(whole), left, color.Black),
		"palette": paint(image.NewPaletted(whole, color.Palette{unseen, color.Black}), left, color.Black),
		"grey":    paint(paint(image.NewGray(whole), whole, color.White), left, color.Black),
		"reduced": paint(plain(2500, 1250, unseen), image.Rect(0, 0, 1250, 1250), color.Black),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			pdf := printLogo(t, asPNG(picture))
			pdf.Preflight()
			if got, inks := inked(pdf.Raster(1, 72)), pdf.Inks()[0]; !near(got, box(0, 50, 100, 150), 3) || !inks.BlackOnly() {
				t.Errorf("ink is in %v, with coverage %+v", got, inks)
			}
		})
	}
	if got := printLogo(t, asPNG(plain(8, 8, color.NRGBA{A: 128}))).Raster(1, 72).Darkness(box(9, 9, 190, 190)); got < 0.35 || got > 0.55 {
		t.Errorf("half-transparent black has a darkness of %v", got)
	}
}

func TestColoursKeepTheirHue(t *testing.T) {
	for name, test := range map[string]struct {
		colour color.NRGBA
		inks   [4]bool
	}{
		"red":         {color.NRGBA{255, 0, 0, 255}, [4]bool{false, true, true, false}},
		"navy":        {color.NRGBA{0, 0, 100, 255}, [4]bool{true, true, false, true}},
		"noisy black": {color.NRGBA{3, 0, 1, 255}, [4]bool{false, false, false, true}},
		"noisy white": {color.NRGBA{253, 255, 252, 255}, [4]bool{}},
	} {
		c := printLogo(t, asPNG(plain(8, 8, test.colour))).Inks()[0]
		if got := [4]bool{c.Cyan > 0, c.Magenta > 0, c.Yellow > 0, c.Black > 0}; got != test.inks {
			t.Errorf("%s has the inks %+v", name, c)
		}
	}
}

// withOrientation returns a JPEG with an Exif segment, as a camera writes it.
func withOrientation(file []byte, code uint16, order binary.AppendByteOrder) []byte {
	tiff := order.AppendUint16(nil, 42)
	tiff = append(bytes.Repeat([]byte{map[byte]byte{0: 'M', 42: 'I'}[tiff[0]]}, 2), tiff...)
	tiff = order.AppendUint16(order.AppendUint32(tiff, 8), 1)
	tiff = order.AppendUint32(order.AppendUint16(order.AppendUint16(tiff, 0x0112), 3), 1)
	tiff = append(order.AppendUint16(tiff, code), 0, 0, 0, 0, 0, 0)
	segment := binary.BigEndian.AppendUint16([]byte{0xFF, 0xE1}, uint16(8+len(tiff)))
	return slices.Concat(file[:2], segment, []byte("Exif\x00\x00"), tiff, file[2:])
}

func TestAPhotographIsTurnedUpright(t *testing.T) {
	// Black marks the start of the first row. Exif says where that row and the
	// first column belong.
	stored := asJPEG(paint(plain(128, 64, color.White), image.Rect(0, 0, 32, 16), color.Black))
	for code, want := range map[uint16]pdftest.Box{
		1: box(0, 50, 50, 75), 2: box(150, 50, 200, 75), 3: box(150, 125, 200, 150), 4: box(0, 125, 50, 150),
		5: box(50, 0, 75, 50), 6: box(125, 0, 150, 50), 7: box(125, 150, 150, 200), 8: box(50, 150, 75, 200),
		9: box(0, 50, 50, 75),
	} {
		order := []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian}[code%2]
		if got := inked(printLogo(t, withOrientation(stored, code, order)).Raster(1, 72)); !near(got, want, 2) {
			t.Errorf("orientation %d: the mark is in %v, want %v", code, got, want)
		}
	}
}

func TestACMYKJPEGKeepsItsInks(t *testing.T) {
	// Through RGB, this blue-black would come back with some black and no cyan.
	file := ghostPicture(t, "jpegcmyk", "0.6 0 0 1 setcmykcolor")
	if got := printLogo(t, file).Inks()[0]; got.Cyan < 0.6 || got.Black < 0.6 || got.Magenta+got.Yellow > 0 {
		t.Errorf("the inks are %+v", got)
	}
}

func TestALogoIsStoredOnce(t *testing.T) {
	logo := plainLogo(color.Black)
	file := build(t, cardSetup, func(doc *render.Document) {
		for range 5 {
			doc.Page(func(c *render.Canvas) { c.Logo(rect(0, 0, 9, 9), logo) })
		}
	})
	if count := bytes.Count(file, []byte("/Subtype/Image")); count != 1 {
		t.Errorf("the file has %d images", count)
	}
}

// claimingSize returns a small PNG whose header gives another size.
func claimingSize(width, height uint32) []byte {
	file := asPNG(plain(1, 1, color.Black))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return file
}

func TestBadLogosAreRefused(t *testing.T) {
	soundPNG, soundJPEG := asPNG(plain(64, 64, color.Black)), asJPEG(plain(64, 64, color.Black))
	hugeJPEG := bytes.Replace(soundJPEG, []byte{8, 0, 64, 0, 64}, []byte{8, 0x27, 0x10, 0x27, 0x10}, 1)
	for _, test := range []struct {
		file []byte
		want string
	}{
		{nil, "not a PNG or JPEG"},
		{[]byte("<svg/>"), "not a PNG or JPEG"},
		{soundPNG[:len(soundPNG)/2], "cannot be read"},
		{soundJPEG[:len(soundJPEG)-20], "cannot be read"},
		{claimingSize(0, 1), "cannot be read"},
		{claimingSize(10_000, 10_000), "10000 × 10000 pixels and the limit is 25 megapixels"},
		{hugeJPEG, "10000 × 10000 pixels"},
		{claimingSize(20_000_000, 1), "20000000 × 1 pixels"},
		{append(soundPNG, make([]byte, render.MaxLogoBytes)...), "larger than 20 MiB"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := render.ParseLogo(test.file)
		runtime.ReadMemStats(&after)
		wantError(t, err, test.want)
		if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
			t.Errorf("%s: refusing it took %d bytes", test.want, spent)
		}
	}
}

// FuzzParseLogo checks that a picture is either refused or printed.
func FuzzParseLogo(f *testing.F) {
	f.Add(asPNG(plain(3, 2, color.NRGBA{R: 9, A: 99})))
	f.Add(withOrientation(asJPEG(plain(3, 2, color.White)), 6, binary.LittleEndian))
	f.Fuzz(func(t *testing.T, file []byte) {
		render.ForgetParsedFiles()
		if logo, err := render.ParseLogo(file); err == nil {
			logo.BlackOnly().Warnings(rect(0, 0, 9, 9), render.FOGRA39)
			build(t, cardSetup, func(doc *render.Document) {
				doc.Page(func(c *render.Canvas) {
					c.Logo(rect(0, 0, 9, 9), logo)
					c.Logo(rect(0, 0, 9, 9), logo.BlackOnly())
				})
			})
		}
	})
}
