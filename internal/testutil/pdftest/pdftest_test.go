package pdftest

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/boombuler/barcode/code128"
)

// specimen is a sound PDF/X file with an object on each line, written out so
// that a fault can be planted by replacing text. A bar starts a stream's data.
const specimen = `%PDF-1.3
<</Type/Catalog/Pages 2 0 R/OutputIntents[<</S/GTS_PDFX/OutputConditionIdentifier(FOGRA39)/Info(Coated)/RegistryName(ICC)>>]>>
<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 300 200]>>
<</Type/Page/Parent 2 0 R/BleedBox[5 5 295 195]/TrimBox[10 20 290 190]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>/Font<<>>>>>>
|q /X Do Q BT ET
/Subtype/Form/BBox[0 0 300 200]/Resources<<>>|0 0 0 1 k 0 100 150 100 re f
<</Title(Specimen)/CreationDate(D:20260301120000Z)/ModDate(D:20260301120000Z)/Trapped/False/GTS_PDFXVersion(PDF/X-1:2001)/GTS_PDFXConformance(PDF/X-1a:2001)>>
<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>
/Root 1 0 R/Info 6 0 R/ID[<01><01>]`

const helvetica = "/Font<</F 7 0 R>>"

// assemble returns the specimen as a file, with each old text replaced by its new.
func assemble(oldNew ...string) []byte {
	lines := strings.Split(strings.NewReplacer(oldNew...).Replace(specimen), "\n")
	last := len(lines) - 1
	file, table := lines[0]+"\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", last)
	for i, body := range lines[1:last] {
		if entries, data, isStream := strings.Cut(body, "|"); isStream {
			body = fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
		}
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, body)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d%s>>\nstartxref\n%d\n%%%%EOF\n", file, table, last, lines[last], len(file))
}

func TestPreflightPassesASoundFile(t *testing.T) {
	Open(t, assemble()).Preflight()
	Open(t, assemble("BT ET", `/Span<</Alt(1 0 0 rg \) (Q) /DeviceRGB)>>BDC EMC`)).Preflight()
}

func TestPreflightRejectsPlantedFaults(t *testing.T) {
	for _, fault := range []struct{ old, new, want string }{
		{"%PDF-1.3", "%PDF-1.4", "version is 1.4"},
		{"/ID[<01><01>]", "", "no /ID"},
		{"(Specimen)", "( )", "no /Title"},
		{"/CreationDate", "/Created", "/CreationDate"},
		{"/ModDate(D:2026", "/ModDate(D:26", "/ModDate"},
		{"/Trapped/False", "/Trapped(False)", "/Trapped"},
		{"PDF/X-1:2001", "PDF/X-3:2002", "/GTS_PDFXVersion"},
		{"PDF/X-1a:2001", "PDF/X-1:2001", "/GTS_PDFXConformance"},
		{"/OutputIntents", "/Intents", "0 output intents"},
		{"/OutputIntents[", "/OutputIntents[<<>>", "2 output intents"},
		{"/S/GTS_PDFX", "/S/GTS_PDFA1", "not /GTS_PDFX"},
		{"(FOGRA39)", "()", "no /OutputConditionIdentifier"},
		{"/Info(Coated)", "", "no /Info"},
		{"/RegistryName(ICC)", "", "no /RegistryName"},
		{"/TrimBox[10 20 290 190]", "", "no TrimBox"},
		{"/BleedBox[5 5 295 195]", "", "no BleedBox"},
		{"/TrimBox[10 20", "/TrimBox[10 4.99", "TrimBox outside"},
		{"295 195]", "300.01 195]", "BleedBox outside"},
		{"/Contents", "/ArtBox[10 20 290 190]/Contents", "ArtBox"},
		{"/Font<<>>", helvetica, "Helvetica is not embedded"},
		{"BT ET", "1 0 0 RG", "page 1 draws in RGB"},
		{"0 0 0 1 k", "0 0 0 rg", "5 0 R draws in RGB"},
		{"BT ET", "/DeviceRGB cs", "RGB"},
		{"/Font<<>>", "/ColorSpace<</C[/Indexed/DeviceRGB 0<000000>]>>", "RGB"},
		{"/Contents", "/Group<</S/Transparency>>/Contents", "transparency"},
		{"/Font<<>>", "/ExtGState<</G<</ca 0.5>>>>", "transparency"},
		{"/Type/Catalog", "/Type/Catalog/OpenAction[3 0 R/Fit]", "an action"},
		{"/Contents", "/Annots[]/Contents", "annotations"},
		{"/Contents", "/Long[" + strings.Repeat("0 ", 8192) + "]/Contents", "more than 8191 entries"},
		{"q /X Do Q", "q /X Do", "q and Q"},
		{"q /X Do Q", "Q /X Do q", "q and Q"},
		{"BT ET", "BT", "BT and ET"},
		{"BT ET", "BT /F 9 Tf ET", "missing font /F"},
		{"/X Do", "/Y Do", "missing form or image /Y"},
		{"150 100 re", "NaN 100 re", "NaN"},
		{"|q", "/Filter/FlateDecode|q", "qpdf"},
	} {
		t.Run(fault.want, func(t *testing.T) {
			t.Parallel()
			found := strings.Join(Open(t, assemble(fault.old, fault.new)).faults(), "\n")
			if !strings.Contains(found, fault.want) {
				t.Errorf("with %q for %q, the faults are %q", fault.new, fault.old, found)
			}
		})
	}
}

func TestPreflightRejectsDamagedAndRewrittenFiles(t *testing.T) {
	sound := assemble()
	rewrite := func(args ...string) []byte {
		pdf := Open(t, sound)
		return pdf.output("qpdf", append(args, pdf.path, "-")...)
	}
	for want, file := range map[string][]byte{
		"qpdf":          sound[:len(sound)-40],
		"encryption":    rewrite("--encrypt", "", "owner", "256", "--"),
		"object stream": rewrite("--object-streams=generate"),
	} {
		if found := strings.Join(Open(t, file).faults(), "\n"); !strings.Contains(found, want) {
			t.Errorf("want a fault about %s, got %q", want, found)
		}
	}
}

func TestBoxesAndKeys(t *testing.T) {
	pdf := Open(t, assemble())
	want := []Page{{Media: Box{0, 0, 300, 200}, Bleed: Box{5, 5, 295, 195}, Trim: Box{10, 10, 290, 180}}}
	if got := pdf.Pages(); !slices.Equal(got, want) {
		t.Errorf("pages = %v, want %v", got, want)
	}
	if title, condition := pdf.Info("Title"), pdf.Condition(); title != "Specimen" || condition != "FOGRA39" {
		t.Errorf("title %q and condition %q", title, condition)
	}
}

func TestWords(t *testing.T) {
	pdf := Open(t, assemble("/Font<<>>", helvetica, "BT ET", "BT /F 10 Tf 200 50 Td(a<b & c)Tj -180 100 Td(90)Tj ET"))
	if got := pdf.Text(1); got != "a<b & c 90" {
		t.Errorf("text = %q", got)
	}
	corner := Within(Box{0, 0, 150, 100}, pdf.AllWords()[0])
	if Join(corner) != "90" || corner[0].Left != 20 || corner[0].Top > 50 || corner[0].Bottom < 50 {
		t.Errorf("the top left quarter holds %v, want 90 on a baseline from 20, 50", corner)
	}
}

func TestRasterAndInks(t *testing.T) {
	black, red := Open(t, assemble()), Open(t, assemble("0 0 0 1 k", "0 1 1 0 k"))
	picture := black.Raster(1, 144)
	if inked, bare := picture.Darkness(Box{0, 0, 149, 99}), picture.Darkness(Box{151, 0, 300, 200}); inked < 0.8 || bare != 0 {
		t.Errorf("darkness is %v on ink and %v on paper", inked, bare)
	}
	if got := picture.Colour(200, 50); got != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("paper is %v", got)
	}
	if !picture.Equal(black.Raster(1, 144)) || picture.Equal(red.Raster(1, 144)) {
		t.Error("Equal does not tell the same page from another")
	}
	if got := black.Inks()[0]; !got.BlackOnly() || math.Abs(got.Black-0.25) > 0.01 {
		t.Errorf("a quarter in black covers %+v", got)
	}
	for _, ink := range []string{"0.01 0 0 1 k", "0 0 0 rg", "0 0 0 0 k"} {
		if got := Open(t, assemble("0 0 0 1 k", ink)).Inks()[0]; got.BlackOnly() {
			t.Errorf("%q passes as black alone: %+v", ink, got)
		}
	}
}

func TestBarcodes(t *testing.T) {
	code, err := code128.Encode("41 K7Q2")
	must(t, err)
	var bars strings.Builder
	for x := range code.Bounds().Dx() {
		if code.At(x, 0) == color.Black {
			fmt.Fprintf(&bars, "%d 40 1 20 re ", 50+x)
		}
	}
	if got := Open(t, assemble("BT ET", bars.String()+"f")).Barcodes(1); !slices.Equal(got, []string{"41 K7Q2"}) {
		t.Errorf("read %q", got)
	}
	if got := Open(t, assemble()).Barcodes(1); got != nil {
		t.Errorf("read %q from a page with no barcode", got)
	}
}
