package shape

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func read(content []byte) (wordsearch.Shape, problem.Warnings, error) {
	var warnings problem.Warnings
	drawing, err := Read(fstest.MapFS{"shape": {Data: content}}, "shape", &warnings)
	return drawing, warnings, err
}

func TestTextsAsPeopleDrawThem(t *testing.T) {
	want := wordsearch.Shape{".#.", "###", "#.#"}
	for _, text := range []string{
		".#.\n###\n#.#", "\ufeff.#.\r\n###\r\n#.#\r\n", "\n\n *\n***\n* *  \n\n", "-x-\nXXX\nx-X", "010\n111\n101",
		". # .\n# # #\n# . #", ";x;\nx;x;x\nx;;x\n;;\n", `"","x",""` + "\nx,x,x\nx,,x", "\tx\nx\tx\tx\nx\t\tx", "sep=;\n;x;;\nx;x;x;\nx;;x;", ".....\n..#..\n.###.\n.#.#.", "·█·\n███\n█·█",
	} {
		if got, warnings, err := read([]byte(text)); err != nil || len(warnings) > 0 || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v and %v", text, got, warnings, err)
		}
	}
	if got, warnings, _ := read([]byte(".#.\n\n###\n#.#")); len(warnings) != 1 || !slices.Equal(got, want) {
		t.Errorf("an empty line gives %q and %v", got, warnings)
	}
}

func TestWhatIsNoShapeIsRefused(t *testing.T) {
	blank := encoded(t, ellipse(0, 0, 0, 0), color.White, color.White)
	for content, want := range map[string]string{
		"...\n":                      "draws no shape",
		"Tree\n.#.\n###":             `shape:1: the shape is drawn with "#", and this line has "T"`,
		strings.Repeat("#", 257):     "is 257 × 1 and the limit is 256",
		"GIF89a\x00\x01\x00\x00\xff": "a shape is a PNG or JPEG picture, or text",
		string(blank):                "the picture shows no shape",
		string(blank[:60]):           "the picture cannot be read",
	} {
		if _, _, err := read([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %s", content, err, want)
		}
	}
}

// picture shows a figure with a wide border.
func picture(covers figure, ink, paper color.Color) image.Image {
	img := image.NewNRGBA(image.Rect(0, 0, 300, 240))
	for i := range 300 * 240 {
		if img.Set(i%300, i/300, paper); covers(i%300-70, i/300-20) {
			img.Set(i%300, i/300, ink)
		}
	}
	return img
}

func encoded(t *testing.T, covers figure, ink, paper color.Color) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, picture(covers, ink, paper)); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestPicturesGiveTheirFigure(t *testing.T) {
	cross, size := builtIn["cross"], wordsearch.Size{Columns: 17, Rows: 17}
	inner := union(polygon(31, 2, 69, 2, 69, 98, 31, 98), polygon(2, 31, 98, 31, 98, 69, 2, 69))
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, picture(cross, color.RGBA{200, 30, 30, 255}, color.Gray{235}), &jpeg.Options{Quality: 40}); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{
		"black on white": encoded(t, cross, color.Black, color.White),
		"white on black": encoded(t, cross, color.White, color.Black),
		"white on clear": encoded(t, cross, color.White, color.Transparent),
		"outline":        encoded(t, minus(cross, inner), color.Black, color.White),
		"speck":          encoded(t, union(cross, ellipse(110, 105, 2, 2)), color.Black, color.White),
		"photo":          photo.Bytes(),
	} {
		got, warnings, err := read(file)
		if err != nil || !slices.Equal(got.At(size), BuiltIn("cross").At(size)) || (len(warnings) > 0) != (name == "outline") {
			t.Errorf("%s gives %v, %v and\n%s", name, warnings, err, strings.Join(got.At(size), "\n"))
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{".#.\n###", "x;;x\r\n\"x\"", "# #\n\n  #"} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		drawing, _, err := read(content)
		if err != nil {
			return
		}
		spec := wordsearch.Spec{Shape: drawing, Words: []wordsearch.Word{{Text: "ox", Letters: "OX"}}, Size: wordsearch.Size{Columns: 9, Rows: 9}}
		if err := spec.Validate(); err != nil {
			t.Errorf("%q gives %q: %v", content, drawing, err)
		}
	})
}
