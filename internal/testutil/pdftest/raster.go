package pdftest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os/exec"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/testutil"
)

// A Raster is a picture of a page.
type Raster struct {
	*image.RGBA
	DPI int
}

// Raster returns a page as Poppler draws it.
func (p *PDF) Raster(page, dpi int) Raster {
	p.t.Helper()
	ppm := bytes.NewBuffer(p.output("pdftoppm", onPage(page, "-r", strconv.Itoa(dpi), p.path)...))
	var width, height int
	_, err := fmt.Fscanf(ppm, "P6\n%d %d\n255\n", &width, &height)
	must(p.t, err)
	picture, rgb := image.NewRGBA(image.Rect(0, 0, width, height)), ppm.Bytes()
	for i := range width * height {
		copy(picture.Pix[4*i:], rgb[3*i:3*i+3])
		picture.Pix[4*i+3] = math.MaxUint8
	}
	return Raster{picture, dpi}
}

// Equal reports whether two rasters are the same, pixel for pixel.
func (r Raster) Equal(other Raster) bool {
	return r.Rect == other.Rect && bytes.Equal(r.Pix, other.Pix)
}

// Colour returns the pixel at a position in points.
func (r Raster) Colour(x, y float64) color.RGBA { return r.RGBAAt(r.pixel(x), r.pixel(y)) }

// Darkness returns the mean darkness of a box: 0 for bare paper, and about 0.87
// for solid black ink, which Poppler shows as a very dark grey.
func (r Raster) Darkness(box Box) float64 {
	area := image.Rect(r.pixel(box.Left), r.pixel(box.Top), r.pixel(box.Right), r.pixel(box.Bottom)).Intersect(r.Rect)
	total := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			c := r.RGBAAt(x, y)
			luma, _, _ := color.RGBToYCbCr(c.R, c.G, c.B)
			total += math.MaxUint8 - int(luma)
		}
	}
	return float64(total) / float64(math.MaxUint8*max(1, area.Dx()*area.Dy()))
}

func (r Raster) pixel(points float64) int { return int(points * float64(r.DPI) / 72) }

// Coverage is the share of a page, from 0 to 1, that each ink touches at any
// strength.
type Coverage struct{ Cyan, Magenta, Yellow, Black float64 }

// BlackOnly reports whether the page has black ink and no other.
func (c Coverage) BlackOnly() bool { return c.Black > 0 && c == Coverage{Black: c.Black} }

// Inks returns each page's coverage, as Ghostscript separates it.
func (p *PDF) Inks() []Coverage {
	p.t.Helper()
	var pages []Coverage
	for line := range strings.Lines(string(p.output("gs", "-q", "-dPDFSTOPONERROR", "-sDEVICE=inkcov", "-o", "-", p.path))) {
		var c Coverage
		if _, err := fmt.Sscanf(line, "%f %f %f %f CMYK OK", &c.Cyan, &c.Magenta, &c.Yellow, &c.Black); err != nil {
			p.t.Fatalf("gs printed an unexpected line: %q", line)
		}
		pages = append(pages, c)
	}
	return pages
}

// Barcodes returns what zbarimg reads from a page at 300 dpi, in no set order.
// Equal barcodes count once.
func (p *PDF) Barcodes(page int) []string {
	p.t.Helper()
	picture := tempFile(p.t, "page.pgm", p.output("pdftoppm", onPage(page, "-r", "300", "-gray", p.path)...))
	read, err := exec.CommandContext(p.t.Context(), testutil.Program(p.t, "zbarimg"), "--quiet", "--raw", "--nodbus", picture).Output()
	const foundNone = 4
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == foundNone {
		return nil
	}
	must(p.t, err)
	return strings.Split(strings.TrimSuffix(string(read), "\n"), "\n")
}
