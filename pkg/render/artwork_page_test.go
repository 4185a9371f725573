package render_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/internal/pdfimport"
)

// poster is PostScript with text, a shading, a pattern, a picture and a line in the default pen.
const poster = `<</PageSize[318 218]>> setpagedevice
	10 10 moveto 300 30 lineto stroke
	gsave 0 150 318 68 rectclip <</ShadingType 2/ColorSpace/DeviceCMYK/Coords[0 0 318 0]
		/Function<</FunctionType 2/Domain[0 1]/C0[1 0 0 0]/C1[0 1 1 0]/N 1>> >> shfill grestore
	<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 20 20]/XStep 20/YStep 20
		/PaintProc{pop 0 0.5 1 0 setcmykcolor 0 0 10 10 rectfill}>> matrix makepattern setpattern 200 40 100 100 rectfill
	0 0 0 1 setcmykcolor /URWGothic-Demi 30 selectfont 20 110 moveto (Bingo night) show
	20 40 translate 60 60 scale 2 2 8 [2 0 0 2 0 0] {<FF000000 00FF0000 0000FF00 000000FF>} false 4 colorimage showpage`

func distil(t testing.TB, postScript string, flags ...string) []byte {
	t.Helper()
	return convert(t, []byte(postScript), "gs", append(flags, "-q", "-sDEVICE=pdfwrite", "-o", "OUT", "IN")...)
}

func TestOtherProgramsPagesPrintAsTheyLook(t *testing.T) {
	t.Parallel()
	distilled := distil(t, poster, "-sColorConversionStrategy=CMYK")
	for name, test := range map[string]struct {
		program string
		args    []string
		breach  string
	}{
		"Ghostscript":    {},
		"object streams": {program: "qpdf", args: []string{"--object-streams=generate", "--linearize", "IN", "OUT"}},
		"not compressed": {program: "qpdf", args: []string{"--qdf", "IN", "OUT"}},
		"cairo":          {program: "pdftocairo", args: []string{"-pdf", "IN", "OUT"}, breach: "RGB colour"},
	} {
		t.Run(name, func(t *testing.T) {
			file := distilled
			if test.program != "" {
				file = convert(t, file, test.program, test.args...)
			}
			artwork := fitToCard(t, file)
			if !reflect.DeepEqual(must(pdfimport.Read(file)), must(pdfimport.Read(file))) {
				t.Error("reading it again gives other objects")
			}
			pdf := pdftest.Open(t, onCard(t, artwork))
			if test.breach == "" {
				wantWarnings(t, artwork.Warnings(render.FOGRA39))
				pdf.Preflight()
			} else {
				wantWarnings(t, artwork.Warnings(render.FOGRA39), test.breach)
				pdf.PreflightPlain(string(file[len("%PDF-"):][:3]))
			}
			if !pdf.Raster(1, 72).Equal(pdftest.Open(t, file).Raster(1, 72)) {
				t.Error("its pixels differ from the original's")
			}
		})
	}
}

func TestEveryLayoutOfAPageIsPlacedByItsTrim(t *testing.T) {
	t.Parallel()
	// Each draws the mark where it belongs once the page is upright.
	layouts := map[string]design{
		"no boxes":        {content: cornerMark},
		"all boxes equal": {page: "/TrimBox[0 0 318 218]/BleedBox[0 0 318 218]/CropBox[0 0 318 218]", content: cornerMark},
		"offset media":    {tree: "/MediaBox[218 268 -100 50]", content: "1 0 0 1 -100 50 cm " + cornerMark},
		"crop box":        {tree: "/MediaBox[-70 -5 400 300]/CropBox[0 0 318 218]", content: cornerMark + "-70 -5 60 300 re f"},
		"bleed box alone": {tree: "/MediaBox[-70 -5 400 300]", page: "/BleedBox[0 0 318 218]", content: cornerMark},
		"off-centre trim": {tree: "/MediaBox[-70 -5 400 300]", page: "/TrimBox[9 9 309 209]", content: cornerMark + "-70 -5 60 300 re f"},
		"cropped to trim": {page: "/CropBox[9 9 309 209]/TrimBox[9 9 309 209]/BleedBox[0 0 318 218]", content: cornerMark},
		"turned right":    {tree: "/MediaBox[0 -7 218 340]/Rotate 90", page: "/TrimBox[9 9 209 309]", content: "0 1 -1 0 218 0 cm " + cornerMark},
		"upside down":     {page: "/Rotate 540", content: "-1 0 0 -1 318 218 cm " + cornerMark},
		"turned left":     {tree: "/MediaBox[0 0 218 318]", page: "/Rotate -90", content: "0 -1 1 0 0 318 cm " + cornerMark},
		"user unit":       {tree: "/MediaBox[0 0 159 109]", page: "/UserUnit 2", content: ".5 0 0 .5 0 0 cm " + cornerMark},
		"inherited resources": {
			tree: "/MediaBox 7 0 R/Resources<</XObject<</A#20b 5 0 R/C 6 0 R>>>>", content: "/A#20b Do",
			objects: []string{form("", "/C Do"), form("/Resources<<>>", cornerMark), "[0 0 318 218]"},
		},
		"several streams": {
			page: "/Contents[4 0 R 5 0 R 6 0 R]", content: "0 0 0 1 k 29 159 60",
			objects: []string{pdftest.Stream("", "30 re % a comment"), pdftest.Stream("/Filter/ASCIIHexDecode", "66>")},
		},
		"left open":  {content: "Q Q " + cornerMark + "q 0 0 1 1 re W n /P BMC BT"},
		"idle state": {resources: "/ExtGState<</G<</CA 1/ca 1.0/BM/Normal/SMask/None/AIS false/TR/Identity/TR2/Default>>>>", content: "/G gs " + cornerMark},
		"idle group": {page: "/Group<</S/Transparency/CS/DeviceRGB>>", content: cornerMark},
		"unused resources": {
			resources: "/ColorSpace<</C/DeviceRGB/DefaultRGB[/CalRGB<<>>]>>/Font<</F<</Subtype/Type1/BaseFont/Courier>>>>/XObject<</X 99 0 R>>",
			content:   "% 1 0 0 rg\n/P<</ActualText(1 0 0 rg \\) /X Do)>>BDC EMC " + cornerMark,
		},
	}
	var names []string
	var files [][]byte
	for name, layout := range layouts {
		names, files = append(names, name), append(files, layout.file())
		wantWarnings(t, fitToCard(t, layout.file()).Warnings(render.FOGRA39))
	}
	pdf := pdftest.Open(t, onCards(t, files...))
	pdf.Preflight()
	for i, name := range names {
		if got := inked(pdf.Raster(i+1, 72)); !near(got, box(29, 29, 89, 59), 1) {
			t.Errorf("%s: the mark is in %v", name, got)
		}
	}
}

func TestArtworkIsClippedAndTurnsWithItsPiece(t *testing.T) {
	artwork := fitToCard(t, design{content: "0 0 318 218 re f"}.file())
	got := inked(card(t, func(c *render.Canvas) {
		c.Within(render.Transform{Origin: at(100, 150), Degrees: 90}, func() { c.Artwork(at(10, 0), rect(-50, -4, 100, 64), artwork) })
	}).Raster(1, 72))
	if want := box(96, 100, 160, 149); !near(got, want, 1) {
		t.Errorf("ink is in %v, want %v", got, want)
	}
}

func TestWhatBreaksPDFXIsFoundAtAnyDepth(t *testing.T) {
	const (
		grey    = "/ColorSpace/DeviceGray/BitsPerComponent 8"
		tiling  = "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 9 9]/XStep 9/YStep 9"
		ramp    = "<</FunctionType 2/Domain[0 1]/C0[0 0 0]/C1[1 0 0]/N 1>>"
		fill    = " 0 0 9 9 re f"
		setFont = "BT/F 9 Tf(a)Tj ET"
	)
	state := func(entries string) design {
		return design{resources: "/ExtGState<</G<<" + entries + ">>>>", content: "/G gs" + fill}
	}
	space := func(syntax string, objects ...string) design {
		return design{resources: "/ColorSpace<</C" + syntax + ">>", content: "/C cs" + fill, objects: objects}
	}
	placed := func(objects ...string) design {
		return design{resources: "/XObject<</X 5 0 R>>", content: "/X Do", objects: objects}
	}
	patterned := func(pattern string) design {
		return design{resources: "/Pattern<</P 5 0 R>>", content: "/Pattern cs/P scn" + fill, objects: []string{pattern}}
	}
	lettered := func(objects ...string) design {
		return design{resources: "/Font<</F 5 0 R>>", content: setFont, objects: objects}
	}
	for _, test := range []struct {
		design
		version, breach string
	}{
		{design{content: "1 0 0 RG"}, "1.3", "RGB colour"},
		{design{content: "1 0 0rg"}, "1.3", "RGB colour"},
		{design{content: "/DeviceRGB cs"}, "1.3", "RGB colour"},
		{design{content: "BI/W 2/H 1/BPC 8/CS/G ID (% EI BI/W 1/H 1/BPC 8/CS/RGB ID abc EI"}, "1.3", "RGB colour"},
		{design{content: "BI/W 4/H 1/BPC 8/CS/G ID  EI  EI 1 0 0 rg"}, "1.3", "RGB colour"},
		{design{content: "BI/W 1/H 1/BPC 8/CS[/I/RGB 0<000000>]/F/AHx ID 00> EI"}, "1.3", "RGB colour"},
		{placed(form("/Resources<</XObject<</Y 6 0 R>>>>", "/Y Do"), form("", "1 0 0 rg")), "1.3", "RGB colour"},
		{placed(pixel("/BitsPerComponent 8/ColorSpace[/Indexed/DeviceRGB 0<000000>]", "\x00")), "1.3", "RGB colour"},
		{patterned(pdftest.Stream(tiling+"/Resources<<>>", "1 0 0 rg"+fill)), "1.3", "RGB colour"},
		{patterned("<</PatternType 2/Shading<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 1 1]/Function" + ramp + ">>>>"), "1.3", "RGB colour"},
		{design{resources: "/Shading<</S<</ShadingType 2/ColorSpace/DeviceRGB/Function" + ramp + ">>>>", content: "/S sh"}, "1.3", "RGB colour"},
		{lettered("<</Type/Font/Subtype/Type3/CharProcs<</a 6 0 R>>>>", pdftest.Stream("", "1 0 d0 1 0 0 rg")), "1.3", "RGB colour"},
		{space("[/Separation/Black/DeviceRGB" + ramp + "]"), "1.3", "RGB colour"},
		{space("[/ICCBased 5 0 R]", pdftest.Stream("/N 3", "")), "1.3", "RGB colour"},
		{space("[/ICCBased 5 0 R]", pdftest.Stream("/N 4", "")), "1.3", "ICC-based or calibrated colour"},
		{design{resources: "/ColorSpace<</DefaultGray[/CalGray<<>>]>>", content: "0 g"}, "1.3", "ICC-based or calibrated colour"},
		{space("[/Lab<<>>]"), "1.3", "Lab colour"},
		{state("/ca .5"), "1.4", "transparency"},
		{state("/BM[/Multiply/Normal]"), "1.4", "transparency"},
		{state("/SMask<</S/Alpha>>"), "1.4", "transparency"},
		{patterned("<</PatternType 2/ExtGState<</CA 0>>>>"), "1.4", "transparency"},
		{placed(pixel(grey+"/SMask 6 0 R", "a"), pixel(grey, "a")), "1.4", "transparency"},
		{placed(form("/Group<</S/Transparency>>", "")), "1.4", "transparency"},
		{state("/TR" + ramp), "1.3", "transfer functions"},
		{state("/HT<</HalftoneType 6>>"), "1.3", "halftone screens of its own"},
		{placed(pixel(grey+"/Filter/JPXDecode", "a")), "1.5", "JPEG 2000 (JPX) pictures"},
		{placed(pixel(grey+"/Filter[/JBIG2Decode]", "a")), "1.4", "JBIG2 pictures"},
		{placed(pixel(grey+"/Filter/LZWDecode", "\x80\x18\x60\x20")), "1.3", "LZW compression"},
		{placed(pixel("/ColorSpace/DeviceGray/BitsPerComponent 16", "ab")), "1.5", "16-bit pictures"},
		{placed(pdftest.Stream("/Subtype/PS", "")), "1.3", "PostScript code"},
		{placed(form("/OC<</Type/OCMD/OCGs 6 0 R>>", ""), "<</Type/OCG/Name(a)>>"), "1.5", "layers"},
		{lettered("<</Subtype/Type1/FontDescriptor<</FontFile3 6 0 R>>>>", pdftest.Stream("/Subtype/OpenType", "")), "1.6", "fonts embedded as OpenType"},
		{lettered("<</Subtype/Type0/DescendantFonts[<</Subtype/CIDFontType2/BaseFont/Arial>>]>>"), "1.3", "fonts that are not embedded"},
		{placed(form("/Group<</S/Transparency/CS/DeviceRGB>>/OC 6 0 R", ""), "<</Type/OCG/Name(a)>>"), "1.5", "RGB colour, transparency and layers"},
	} {
		artwork := fitToCard(t, test.file())
		file, warnings := onCard(t, artwork), fmt.Sprint(artwork.Warnings(render.FOGRA39))
		if !strings.Contains(warnings, "it has "+test.breach+", which PDF/X-1a forbids") ||
			!bytes.HasPrefix(file, []byte("%PDF-"+test.version)) || bytes.Contains(file, []byte("GTS_PDFX")) {
			t.Errorf("%+v gives %.8s and the warnings %s, want %s, no label, and %q", test.design, file, warnings, test.version, test.breach)
		}
	}
}

func TestLayersAndBlendingPrintAsOnTheirOwnPage(t *testing.T) {
	t.Parallel()
	file := design{
		catalog: "/OCProperties<</OCGs[5 0 R 6 0 R 7 0 R]/D<</OFF[6 0 R]/AS[<</Event/Print/Category[/Print]/OCGs[7 0 R]>>]>>>>",
		page:    "/Group<</S/Transparency/CS/DeviceCMYK>>",
		resources: "/Properties<</Shown 5 0 R/Hidden 6 0 R/Guides 7 0 R>>" +
			"/ExtGState<</G<</ca .5/BM/Multiply>>>>",
		content: "/OC/Shown BDC 1 0 0 0 k 0 0 100 100 re f /G gs 0 1 0 0 k 50 50 100 100 re f EMC " +
			"/OC/Guides BDC 200 0 50 50 re f EMC /OC/Hidden BDC 0 0 318 218 re f",
		objects: []string{"<</Type/OCG/Name(a)>>", "<</Type/OCG/Name(b)>>", "<</Type/OCG/Name(c)/Usage<</Print<</PrintState/OFF>>>>>>"},
	}
	artwork := fitToCard(t, file.file())
	wantWarnings(t, artwork.Warnings(render.FOGRA39), "transparency and layers", "its hidden layers (2) stay hidden")
	// The last layer is left open, and must not hide what is drawn next.
	pdf := pdftest.Open(t, onCard(t, artwork, func(c *render.Canvas) { c.Fill(rect(251, 11, 20, 20), render.Black) }))
	pdf.PreflightPlain("1.5")
	shown, _, _ := strings.Cut(file.content, "/OC/Guides")
	file.content = "q 0 0 0 1 k 260 178 20 20 re f Q " + shown
	if by, at := pdf.Raster(1, 72).Difference(pdftest.Open(t, file.file()).Raster(1, 72)); by > 0.02 {
		t.Errorf("it differs from the original by %.3f at %v", by, at)
	}
}

func TestWarnsOfWhatAPageLosesOrPrintsBadly(t *testing.T) {
	photograph := pdftest.Stream("/Subtype/Image/Width 100/Height 100/ColorSpace/DeviceGray/BitsPerComponent 8", strings.Repeat("a", 100*100))
	for _, test := range []struct {
		design
		want []string
	}{
		{design{page: "/Annots[<</Subtype/Link>><</Subtype/Stamp>><</Subtype/Widget/P 3 0 R>>]"}, []string{"its annotations (2)"}},
		{
			design{resources: "/Font<</F<</Subtype/Type1/BaseFont/Times#1BRoman>>>>", content: "/F 9 Tf"},
			[]string{"not labelled PDF/X", `it does not embed "Times\x1bRoman"`},
		},
		{
			design{resources: "/ColorSpace<</C[/DeviceN[/Black/PANTONE#20186#20C]/DeviceCMYK<<>>]>>", content: "/C cs"},
			[]string{`spot colour ("PANTONE 186 C")`},
		},
		{design{resources: "/XObject<</X 5 0 R>>", content: "q 9 0 0 9 0 0 cm Q 48 0 0 48 0 0 cm/X Do", objects: []string{photograph}}, nil},
		{
			design{
				resources: "/XObject<</X 5 0 R/Y 6 0 R>>", content: "0 3 -3 0 0 0 cm/Y Do",
				objects: []string{photograph, form("/Matrix[2 0 0 2 0 0]", "12 0 0 12 0 0 cm/X Do")},
			},
			[]string{"a picture in it prints at 100 ppi"},
		},
		{design{catalog: "/OutputIntents[<</S/GTS_PDFX/OutputConditionIdentifier(FOGRA39)>>]"}, nil},
		{design{catalog: "/OutputIntents[<</S/GTS_PDFX/OutputConditionIdentifier(CGATS TR 001)>>]"}, []string{"it was made for SWOP"}},
	} {
		wantWarnings(t, fitToCard(t, test.file()).Warnings(render.FOGRA39), test.want...)
	}
}

func TestBadPDFsAreRefused(t *testing.T) {
	t.Parallel()
	good := design{content: cornerMark}.file()
	deflated := convert(t, good, "qpdf", "IN", "OUT")
	flipped := bytes.Clone(deflated)
	flipped[bytes.Index(flipped, []byte("stream\n"))+20] ^= 1
	doubling := design{content: "/X Do", resources: "/XObject<</X 5 0 R>>"}
	for i := range 30 {
		doubling.objects = append(doubling.objects, form(fmt.Sprintf("/Resources<</XObject<</X %d 0 R>>>>", i+6), "/X Do/X Do"))
	}
	doubling.objects = append(doubling.objects, form("", cornerMark))
	chain := design{content: "/S sh", resources: "/Shading<</S 5 0 R>>"}
	for i := range 300 {
		chain.objects = append(chain.objects, fmt.Sprintf("[%d 0 R]", i+6))
	}
	placed := func(object string) []byte {
		return design{content: "/X Do", resources: "/XObject<</X 5 0 R>>", objects: []string{object}}.file()
	}
	for _, test := range []struct {
		file []byte
		want string
	}{
		{nil, "not a PDF, PNG or JPEG"},
		{[]byte("%!PS-Adobe-3.0 EPSF-3.0\n"), "not a PDF, PNG or JPEG"},
		{make([]byte, render.MaxArtworkBytes+1), "larger than 64 MiB"},
		{convert(t, good, "qpdf", "--encrypt", "secret", "owner", "256", "--", "IN", "OUT"), "is encrypted; export it again"},
		{convert(t, good, "qpdf", "--encrypt", "", "owner", "256", "--", "IN", "OUT"), "is encrypted; export it again"},
		{convert(t, good, "qpdf", "IN", "--pages", ".", "1,1", "--", "OUT"), "has 2 pages"},
		{good[:len(good)-30], "its end is missing"},
		{flipped, "a stream cannot be inflated"},
		{[]byte("%PDF-1.7\n%%EOF"), "damaged"},
		{bytes.Replace(good, []byte("[3 0 R]"), []byte("[     ]"), 1), "no pages"},
		{bytes.Replace(good, []byte("[3 0 R]"), []byte("[2 0 R]"), 1), "its list of pages is broken"},
		{bytes.Replace(good, []byte("4 0 R"), []byte("9 0 R"), 1), "object 9 is missing"},
		{design{tree: "/MediaBox[0 0 0 218]"}.file(), "its page has no size"},
		{design{page: "/Rotate 45"}.file(), "right angle"},
		{design{content: "/F 9 Tf"}.file(), "the Font F, which it lacks"},
		{design{content: "0 0 \x1B[2J"}.file(), `unknown operator \x1b`},
		{design{content: "(never closed"}.file(), "stops inside"},
		{design{content: "BI/W 1/H 1 ID a"}.file(), "stops inside"},
		{design{content: strings.Repeat("q ", 251)}.file(), "more than 250 groups"},
		{placed(form("", "/X Do")), "a form draws itself"},
		{placed(pixel("/F(/etc/passwd)", "")), "refers to another file"},
		{placed(pixel("/Filter/DCTDecode", "\xFF\xD8\xFF")), "a JPEG picture is not whole"},
		{doubling.file(), "more than 20 million steps"},
		{chain.file(), "more than 200 deep"},
	} {
		_, err := render.ParseArtwork(test.file)
		wantError(t, err, test.want)
	}
}

func TestAPDFThatInflatesTooFarIsRefused(t *testing.T) {
	if !testutil.Long() {
		t.Skip("set TIRADA_LONG=1 to inflate a gigabyte")
	}
	spaces := func(entries string, mebibytes int) string {
		var deflated bytes.Buffer
		w, mebibyte := zlib.NewWriter(&deflated), bytes.Repeat([]byte(" "), 1<<20)
		for range mebibytes {
			must(w.Write(mebibyte))
		}
		return pdftest.Stream(entries+"/Filter/FlateDecode", must(&deflated, w.Close()).String())
	}
	placed := func(object string) design {
		return design{content: "/X Do", resources: "/XObject<</X 5 0 R>>", objects: []string{object}}
	}
	for want, d := range map[string]design{
		"more than 64 MiB of drawing": {page: "/Contents[5 0 R 5 0 R]", objects: []string{spaces("", 33)}},
		"more than 1 GiB":             placed(spaces("/Subtype/Image", 1025)),
		"more than 2 million values":  placed(pixel("/Decode["+strings.Repeat("0 ", 2_000_000)+"]", "")),
		"200000":                      {objects: slices.Repeat([]string{"0"}, 200_000)},
	} {
		_, err := render.ParseArtwork(d.file())
		wantError(t, err, want)
	}
}
