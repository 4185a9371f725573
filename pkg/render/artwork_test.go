package render_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func blankPNG(width, height int) []byte {
	return asPNG(image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White}))
}

// withResolution returns a PNG that states its pixels to the metre.
func withResolution(file []byte, pixels uint32) []byte {
	const afterHeader = 33
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("pHYs"), pixels), pixels), 1)
	return slices.Concat(file[:afterHeader], []byte{0, 0, 0, 9}, binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), file[afterHeader:])
}

func TestArtworkThatDoesNotFitIsToldTheSizeThatWould(t *testing.T) {
	page := func(media, more string) []byte {
		return design{tree: "/MediaBox[0 0 " + media + "]", page: more}.file()
	}
	square := render.Paper{Width: 100 * mm, Height: 100 * mm}
	const pageCure = "export it at 210 × 297 mm with 3 mm of bleed on every side, which is 216 × 303 mm in all"
	for _, test := range []struct {
		file  []byte
		piece render.Paper
		bleed render.Length
		want  string
	}{
		{page("595 842", ""), render.A4, 0, ""},
		{page("612 859", ""), render.A4, 3 * mm, ""},
		{page("612 859", ""), render.A4, 0, ""},
		{page("629 809", ""), render.Letter, render.Inch / 8, ""},
		{page("595 842", ""), render.A4, 3 * mm, "it has no bleed and 3 mm is needed, or a cut could leave a white edge; " + pageCure},
		{page("700 900", "/TrimBox[20 20 615 862]/BleedBox[10 16 625 872]"), render.A4, 3 * mm, "it has only 1.4 mm of bleed"},
		{page("612 792", ""), render.A4, 3 * mm, "its page is 215.9 × 279.4 mm and the piece is 210 × 297 mm; " + pageCure},
		{page("700 900", "/TrimBox[20 20 632 879]"), render.A4, 0, "it is 215.9 × 303 mm when trimmed"},
		{page("859 612", ""), render.A4, 3 * mm, "so it is the wrong way round; turn it, and " + pageCure},
		{page("612 859", "/Rotate 90"), render.A4, 3 * mm, "wrong way round"},
		{page("595 842", ""), render.Paper{}, 0, "no room"},
		{blankPNG(1276, 1789), render.A4, 3 * mm, ""},
		{blankPNG(1313, 1688), render.Letter, 3 * mm, ""},
		{blankPNG(1240, 1754), render.A4, 0, ""},
		{blankPNG(1240, 1754), render.A4, 3 * mm, "it has no bleed and 3 mm is needed, or a cut could leave a white edge; export it at 2551 × 3579 pixels"},
		{blankPNG(1276, 1789), render.A4, 5 * mm, "it has only 3 mm of bleed"},
		{blankPNG(1789, 1276), render.A4, 3 * mm, "wrong way round"},
		{blankPNG(300, 400), render.A4, 0, "its 300 × 400 pixels do not have the proportions of the piece, 210 × 297 mm; export it at 2480 × 3508 pixels"},
		{blankPNG(2, 3), render.A4, 0, "do not have the proportions"},
		{blankPNG(1000, 1000), square, 3 * mm, ""},
		{withResolution(blankPNG(1000, 1000), 10_000), square, 3 * mm, "it has no bleed"},
	} {
		_, err := must(render.ParseArtwork(test.file)).Fit(test.piece, test.bleed)
		if test.want != "" {
			wantError(t, err, test.want)
		} else if err != nil {
			t.Errorf("%v with %v of bleed: %v", test.piece, test.bleed, err)
		}
	}
}

func TestWarnsOfAPictureThatPrintsBadly(t *testing.T) {
	warnings := func(file []byte, piece render.Paper) []error {
		return must(must(render.ParseArtwork(file)).Fit(piece, 3*mm)).Warnings("SWOP")
	}
	square := render.Paper{Width: 100 * mm, Height: 100 * mm}
	wantWarnings(t, warnings(blankPNG(1276, 1789), render.A4))
	wantWarnings(t, warnings(blankPNG(612, 859), render.A4), "it prints at 72 ppi, and under 150 looks coarse; export it at 2551 × 3579 pixels")
	wantWarnings(t, warnings(withResolution(blankPNG(1276, 1789), 2835), render.A4))
	wantWarnings(t, warnings(withResolution(blankPNG(1276, 1789), 11_811), render.A4), "makes it 108 × 151.5 mm, so it is scaled to 200% for a piece of 210 × 297 mm")
	wantWarnings(t, warnings(blankPNG(1060, 1060), square), "do not show how much of it is bleed, so that is taken to be 3 mm")
	wantWarnings(t, warnings(withResolution(blankPNG(1060, 1060), 10_000), square))
	wantWarnings(t, warnings(ghostPicture(t, "jpegcmyk", "1 1 1 1 setcmykcolor"), square), "4 ppi", "bleed", "400% of ink")
	wantWarnings(t, warnings(ghostPicture(t, "png16m", "0 setgray", "-sOutputICCProfile=a98.icc"), square), "4 ppi", "bleed", "as if it were sRGB")
}

func TestEveryKindOfPictureIsPlacedWithAllItsPixels(t *testing.T) {
	t.Parallel()
	// At 4 pixels to the point it is wider than a logo may be.
	whole, mark := image.Rect(0, 0, 4*318, 4*218), image.Rect(4*29, 4*29, 4*89, 4*59)
	small, smallMark := image.Rect(0, 0, 318, 218), image.Rect(29, 29, 89, 59)
	grey := paint(paint(image.NewGray(small), small, color.White), smallMark, color.Black)
	ghost := func(device string) []byte {
		return convert(t, []byte("0 0 0 1 setcmykcolor 29 159 60 30 rectfill showpage"), "gs", "-q", "-sDEVICE="+device, "-g318x218", "-r72", "-o", "OUT", "IN")
	}
	pdfx := [][]byte{
		asPNG(paint(image.NewPaletted(whole, color.Palette{color.Transparent, color.Black}), mark, color.Black)),
		asPNG(paint(plain(318, 218, color.NRGBA{R: 200}), smallMark, color.Black)),
		asPNG(grey), asJPEG(grey), ghost("jpegcmyk"),
	}
	rgb := asJPEG(paint(plain(318, 218, color.White), smallMark, color.Black))
	pdf := printPictures(t, pdfx...)
	pdf.Preflight()
	for i, inks := range pdf.Inks() {
		if !inks.BlackOnly() {
			t.Errorf("picture %d has the inks %+v", i+1, inks)
		}
	}
	printPictures(t, rgb).PreflightPlain("1.3")
	printPictures(t, ghost("jpeg")).PreflightPlain("1.7") // for its ICC profile
	wantWarnings(t, fitToCard(t, rgb).Warnings(render.FOGRA39), "72 ppi", "it has RGB colour, which PDF/X-1a forbids")
}

// printPictures gives each picture a page, and checks that it is whole and has the
// corner mark in its place.
func printPictures(t *testing.T, pictures ...[]byte) *pdftest.PDF {
	t.Helper()
	file := onCards(t, pictures...)
	pdf := pdftest.Open(t, file)
	for i, picture := range pictures {
		if got := inked(pdf.Raster(i+1, 72)); !near(got, box(29, 29, 89, 59), 1) {
			t.Errorf("picture %d has its mark in %v", i+1, got)
		}
		size, format, _ := image.DecodeConfig(bytes.NewReader(picture))
		if want := fmt.Sprintf("/Width %d/Height %d", size.Width, size.Height); !bytes.Contains(file, []byte(want)) {
			t.Errorf("the file has no image of %s", want)
		}
		if format == "jpeg" && !bytes.Contains(file, picture) {
			t.Errorf("the bytes of picture %d are not kept", i+1)
		}
	}
	return pdf
}

// noise returns a picture that hardly compresses.
func noise(width, height int) *image.RGBA {
	picture, random := image.NewRGBA(image.Rect(0, 0, width, height)), rand.NewChaCha8([32]byte{})
	_, _ = random.Read(picture.Pix) // it cannot fail
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}

func TestAPNGPrintsInTheInksOfALogo(t *testing.T) {
	file := asPNG(noise(318, 218))
	setup := cardSetup
	setup.Bleed = cardBleed
	asLogo := build(t, setup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) { c.Logo(rect(-9, -9, 318, 218), must(render.ParseLogo(file))) })
	})
	if !pdftest.Open(t, onCard(t, fitToCard(t, file))).Raster(1, 72).Equal(pdftest.Open(t, asLogo).Raster(1, 72)) {
		t.Error("the two differ")
	}
}

func TestAPhotographAsArtworkIsTurnedUpright(t *testing.T) {
	t.Parallel()
	// Black marks the start of the first row. Exif says where that row and the first column belong.
	stored := func(width, height int) []byte {
		area := image.Rect(0, 0, width, height)
		return asJPEG(paint(paint(image.NewGray(area), area, color.White), image.Rect(0, 0, 64, 32), color.Black))
	}
	for code, want := range map[uint16]pdftest.Box{
		1: box(0, 0, 64, 32), 2: box(254, 0, 318, 32), 3: box(254, 186, 318, 218), 4: box(0, 186, 64, 218),
		5: box(0, 0, 32, 64), 6: box(286, 0, 318, 64), 7: box(286, 154, 318, 218), 8: box(0, 154, 32, 218),
	} {
		file := stored(318, 218)
		if code > 4 {
			file = stored(218, 318)
		}
		if got := inked(pdftest.Open(t, onCard(t, fitToCard(t, withOrientation(file, code, binary.BigEndian)))).Raster(1, 72)); !near(got, want, 1) {
			t.Errorf("orientation %d: the mark is in %v, want %v", code, got, want)
		}
	}
}

// fileWith returns a file of some pages, each with two pieces that have artwork, or
// only a mark if there is none.
func fileWith(t testing.TB, pages int, artwork ...render.FittedArtwork) []byte {
	return build(t, plainSetup, func(doc *render.Document) {
		for page := range pages {
			doc.Page(func(c *render.Canvas) {
				for _, corner := range []render.Point{at(20, 20), at(20, 300)} {
					if len(artwork) > 0 {
						c.Artwork(corner, render.A4.Rect(), artwork[page%len(artwork)])
					}
					c.Text(corner, fmt.Sprint(page), render.Style{Size: 10 * pt})
				}
			})
		}
	})
}

func TestArtworkAddsItsOwnSizeOnceToAFile(t *testing.T) {
	const pages, perPage, perFile = 50, 80, 1500
	photograph := asJPEG(noise(318, 218))
	page := design{
		content: "318 0 0 218 0 0 cm/X Do", resources: "/XObject<</X 5 0 R>>",
		objects: []string{pdftest.Stream("/Subtype/Image/Width 318/Height 218/BitsPerComponent 8/ColorSpace/DeviceRGB/Filter/DCTDecode", string(photograph))},
	}
	for _, file := range [][]byte{photograph, page.file()} {
		// One file may serve as front and back, and is then read twice.
		added := len(fileWith(t, pages, fitToCard(t, file), fitToCard(t, bytes.Clone(file)))) - len(fileWith(t, pages))
		if added < len(photograph) || added > len(file)+perFile+pages*perPage {
			t.Errorf("artwork of %d bytes adds %d", len(file), added)
		}
	}
}

// BenchmarkArtwork reports what artwork adds to a file of 1,000 pages that place it
// twice each, as a multiple of its own size, and what it adds to each page.
func BenchmarkArtwork(b *testing.B) {
	const pages = 1000
	flyer := must(os.ReadFile("../../examples/sponsor.pdf"))
	picture := func(device string) []byte {
		return convert(b, flyer, "gs", "-q", "-sDEVICE="+device, "-r300", "-o", "OUT", "IN")
	}
	for _, test := range []struct {
		name string
		file []byte
	}{{"PDF", flyer}, {"JPEG", picture("jpegcmyk")}, {"PNG", picture("png16m")}} {
		artwork := must(must(render.ParseArtwork(test.file)).Fit(render.A4, 3*mm))
		added := func(pages int) float64 { return float64(len(fileWith(b, pages, artwork)) - len(fileWith(b, pages))) }
		b.Run(test.name, func(b *testing.B) {
			once, all := added(1), added(pages)
			for b.Loop() {
				fileWith(b, pages, artwork)
			}
			b.ReportMetric(once/float64(len(test.file)), "×own-size/file")
			b.ReportMetric((all-once)/(pages-1), "B/page")
		})
	}
}

func TestTheExamplesAreFitForPress(t *testing.T) {
	setup := plainSetup
	setup.Bleed = 3 * mm
	pdftest.Open(t, build(t, setup, func(doc *render.Document) {
		for _, name := range []string{"sponsor", "club-cover", "club-back"} {
			artwork := must(must(render.ParseArtwork(must(os.ReadFile("../../examples/"+name+".pdf")))).Fit(render.A4, setup.Bleed))
			wantWarnings(t, artwork.Warnings(render.FOGRA39))
			doc.Page(func(c *render.Canvas) { c.Artwork(render.Point{}, render.A4.Rect().Inset(-setup.Bleed), artwork) })
		}
	})).Preflight()
}

func TestUnfittedArtworkFailsTheDocument(t *testing.T) {
	_, err := attempt(cardSetup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) { c.Artwork(render.Point{}, speck, render.FittedArtwork{}) })
	})
	wantError(t, err, "without being fitted")
}

func FuzzParseArtwork(f *testing.F) {
	f.Add(blankPNG(318, 218))
	f.Add(asJPEG(image.NewGray(image.Rect(0, 0, 159, 109))))
	f.Add(design{
		catalog: "/OCProperties<</OCGs[6 0 R]/D<</OFF[6 0 R]>>>>", page: "/TrimBox[9 9 309 209]/Rotate 180/Annots[<</Subtype/Stamp>>]",
		resources: "/XObject<</X 5 0 R>>/Properties<</L 6 0 R>>/ExtGState<</G<</ca .5>>>>/ColorSpace<</C[/Separation/A/DeviceRGB<<>>]>>" +
			"/Font<</F<</Subtype/Type3/CharProcs<</a 4 0 R>>>>>>",
		content: "q/G gs/C cs/OC/L BDC 2 0 0 2 0 0 cm/X Do EMC Q BT(a\\))Tj ET BI/W 1/H 1/BPC 8/CS/G ID a EI",
		objects: []string{form("/Matrix[1 0 0 1 0 0]", cornerMark), "<</Type/OCG/Name(a)>>"},
	}.file())
	f.Fuzz(func(t *testing.T, file []byte) {
		render.ForgetParsedFiles()
		artwork, err := render.ParseArtwork(file)
		if err != nil {
			return
		}
		fitted, err := artwork.Fit(cardSetup.Paper, 0)
		if err != nil {
			return
		}
		fitted.Warnings(render.FOGRA39)
		doc, err := pdfread.Open(fileWith(t, 1, fitted))
		if err == nil {
			_, err = doc.Page(1)
		}
		if err == nil {
			err = doc.CheckRest()
		}
		if err != nil {
			t.Errorf("the file cannot be read back: %v", err)
		}
	})
}
