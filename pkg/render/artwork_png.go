package render

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// convertedImage returns a picture in process inks, with all its pixels. One that
// has a byte for a pixel stays so, and only its palette is converted.
func convertedImage(picture image.Image) pdf.Object {
	size := picture.Bounds().Size()
	switch p := picture.(type) {
	case *image.Paletted:
		inks := make([]color.CMYK, len(p.Palette))
		for i, c := range p.Palette {
			inks[i] = inksFor(color.RGBAModel.Convert(c).(color.RGBA))
		}
		return pdf.LosslessImage(size, pdf.Palette(inks), 1, func(y int, row []byte) { copy(row, p.Pix[y*p.Stride:]) })
	case *image.Gray:
		return pdf.LosslessImage(size, pdf.BlackTints(), 1, func(y int, row []byte) {
			for x := range row {
				row[x] = 255 - p.Pix[y*p.Stride+x]
			}
		})
	}
	return pdf.LosslessImage(size, pdf.DeviceCMYK, 4, func(y int, row []byte) {
		line := &image.RGBA{Pix: row, Stride: len(row), Rect: image.Rect(0, 0, size.X, 1)}
		draw.Draw(line, line.Rect, picture, image.Pt(0, y), draw.Src)
		for ; len(row) >= 4; row = row[4:] {
			c := inksFor(color.RGBA{R: row[0], G: row[1], B: row[2], A: row[3]})
			row[0], row[1], row[2], row[3] = c.C, c.M, c.Y, c.K
		}
	})
}
