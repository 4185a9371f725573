package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
)

func (c *Canvas) logoSVG(r Rect, logo *Logo, pixels *logoPixels) {
	index, known := c.doc.logos[logo]
	if !known {
		index = c.doc.definePicture(pixels.inks, logo.isBlackOnly())
		c.doc.logos[logo] = index
	}
	c.pictureSVG(r, index)
}

// artworkSVG clips with an inner viewport, which needs no id as a clip path would.
func (c *Canvas) artworkSVG(at Point, clip Rect, f FittedArtwork) {
	c.endMark()
	c.content = fmt.Appendf(c.content, `<svg x="%s" y="%s" width="%s" height="%s" viewBox="%[1]s %[2]s %[3]s %[4]s">`+"\n",
		svgNumber(clip.X), svgNumber(clip.Y), svgNumber(clip.W), svgNumber(clip.H))
	whole := Rect{at.X + f.extent.X, at.Y + f.extent.Y, f.extent.W, f.extent.H}
	if source, ok := f.artwork.source.(*picture); ok {
		index, known := c.doc.artwork[f.artwork.digest]
		if !known {
			inks, err := source.preview()
			if err != nil {
				c.doc.fail(fmt.Errorf("the artwork: %w", err))
				return
			}
			index = c.doc.definePicture(inks, false)
			c.doc.artwork[f.artwork.digest] = index
		}
		c.pictureSVG(whole, index)
	} else {
		c.drawPlaceholder(whole, Rect{at.X, at.Y, f.piece.Width, f.piece.Height})
	}
	c.endMark()
	c.write("</svg>\n")
}

// drawPlaceholder stands in for a page of a PDF, which SVG cannot hold. It is
// labelled at the head and the foot, since cards may cover the rest.
func (c *Canvas) drawPlaceholder(whole, piece Rect) {
	const label = "Your PDF artwork prints here. This view cannot show it."
	c.Fill(whole, Black.Tint(8))
	pen := Pen{Width: Pt / 2, Colour: Black.Tint(25)}
	c.Line(Point{piece.X, piece.Y}, Point{piece.Right(), piece.Bottom()}, pen)
	c.Line(Point{piece.X, piece.Bottom()}, Point{piece.Right(), piece.Y}, pen)
	style := Style{Size: min(piece.W/36, 14*Pt), Colour: Black.Tint(75), Align: Centre, Middle: true}
	c.Text(Point{piece.Centre().X, piece.Y + 3*style.Size/2}, label, style)
	c.Text(Point{piece.Centre().X, piece.Bottom() - 3*style.Size/2}, label, style)
}

// pictureSVG stretches a picture from [Document.definePicture] over a rectangle.
func (c *Canvas) pictureSVG(r Rect, index int) {
	c.endMark()
	c.xObjects = append(c.xObjects, index)
	c.content = fmt.Appendf(c.content, `<use xlink:href="#%s" transform="matrix(%s 0 0 %s %s %s)"/>`+"\n",
		c.doc.svg.definitions[index].id, svgNumber(max(r.W, dot)), svgNumber(max(r.H, dot)), svgNumber(r.X), svgNumber(r.Y))
}

// definePicture stores a picture, one unit square, and returns its index.
func (d *Document) definePicture(inks *image.CMYK, blackOnly bool) int {
	screen := image.NewRGBA(inks.Rect)
	for i := 0; i < len(inks.Pix); i += 4 {
		pixel := [4]uint8(inks.Pix[i:])
		if blackOnly {
			pixel = [4]uint8{3: blackTint(pixel[:])}
		}
		rgb := onScreen(pixel)
		copy(screen.Pix[i:], []uint8{rgb[0], rgb[1], rgb[2], 255})
	}
	file, format, err := encodePicture(screen)
	if err != nil {
		d.fail(fmt.Errorf("writing the SVG: %w", err))
	}
	return d.svg.define(svgDrawing{content: fmt.Appendf(nil,
		`<image width="1" height="1" preserveAspectRatio="none" xlink:href="data:image/%s;base64,%s"/>`+"\n", format, base64.StdEncoding.EncodeToString(file))})
}

// encodePicture keeps flat artwork sharp as a PNG. A photograph would be megabytes
// as one, and becomes a JPEG.
func encodePicture(screen image.Image) (file []byte, format string, err error) {
	const largestPNG = 256 << 10
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, screen); err != nil || out.Len() <= largestPNG {
		return out.Bytes(), "png", err
	}
	out.Reset()
	err = jpeg.Encode(&out, screen, &jpeg.Options{Quality: 85})
	return out.Bytes(), "jpeg", err
}
