package pdftest

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/tirada/tirada/internal/testutil"
)

// Raster returns the file as librsvg draws it on white. That ignores embedded
// fonts, and finds only the font files given here.
func (s *SVG) Raster(dpi int, fonts ...[]byte) Raster {
	s.t.Helper()
	picture := s.run(fonts, "rsvg-convert", "-b", "white", "-d", strconv.Itoa(dpi), "-p", strconv.Itoa(dpi), tempFile(s.t, "page.svg", s.content))
	return s.decode(picture, dpi)
}

// Alike is the greatest [Raster.Difference] between two programs' pictures of a page.
const Alike = 0.12

// LooksLike fails the test unless the file, in its own fonts, looks like a page of a PDF.
func (s *SVG) LooksLike(pdf *PDF, page int) {
	s.t.Helper()
	const dpi = 192
	want, got := pdf.Raster(page, dpi), s.Raster(dpi, s.Fonts...)
	if difference, at := want.Difference(got); difference > Alike || got.Rect != want.Rect {
		s.t.Errorf("an SVG of %v differs from page %d, of %v, by %.2f at %v", got.Rect, page, want.Rect, difference, at)
	}
}

// BrowserRaster returns the file as Chromium shows it, at 192 dpi, with only the
// given fonts installed. The picture is larger than a page of A4.
func (s *SVG) BrowserRaster(fonts ...[]byte) Raster {
	s.t.Helper()
	dir := s.t.TempDir()
	shot := filepath.Join(dir, "page.png")
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-lcd-text", "--user-data-dir=" + dir, "--force-device-scale-factor=2", "--window-size=1000,1400", "--screenshot=" + shot,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	s.run(fonts, "chromium", append(args, "file://"+tempFile(s.t, "page.svg", s.content))...)
	picture, err := os.ReadFile(shot)
	must(s.t, err)
	return s.decode(picture, 192)
}

func (s *SVG) run(fonts [][]byte, program string, args ...string) []byte {
	s.t.Helper()
	dir := s.t.TempDir()
	for i, font := range fonts {
		must(s.t, os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".ttf"), font, 0o600))
	}
	config := tempFile(s.t, "fonts.conf", fmt.Appendf(nil, "<fontconfig><dir>%s</dir><cachedir>%[1]s</cachedir></fontconfig>", dir))
	var stderr bytes.Buffer
	command := exec.CommandContext(s.t.Context(), testutil.Program(s.t, program), args...)
	command.Env, command.Stderr = append(os.Environ(), "FONTCONFIG_FILE="+config), &stderr
	stdout, err := command.Output()
	if err != nil {
		s.t.Fatalf("%s: %v: %s", program, err, stderr.Bytes())
	}
	return stdout
}

func (s *SVG) decode(file []byte, dpi int) Raster {
	s.t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	must(s.t, err)
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return Raster{picture, dpi}
}

// Difference compares two rasters in squares of 12 pixels, since no two programs
// smooth an edge alike. It returns the greatest difference in a square's mean red,
// green or blue, from 0 to 1, and where that square is.
func (r Raster) Difference(other Raster) (greatest float64, at image.Point) {
	const side = 12
	area := r.Rect.Intersect(other.Rect)
	for top := 0; top+side <= area.Max.Y; top += side / 2 {
		for left := 0; left+side <= area.Max.X; left += side / 2 {
			var sums [4]int
			for y := top; y < top+side; y++ {
				ours, theirs := r.Pix[r.PixOffset(left, y):], other.Pix[other.PixOffset(left, y):]
				for i := range 4 * side {
					sums[i%4] += int(ours[i]) - int(theirs[i])
				}
			}
			if d := float64(max(sums[0], sums[1], sums[2], -sums[0], -sums[1], -sums[2])) / (255 * side * side); d > greatest {
				greatest, at = d, image.Pt(left, top)
			}
		}
	}
	return greatest, at
}
