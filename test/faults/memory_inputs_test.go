package faults

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/render"
)

func writeInput(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

// costliestJPEG returns a blank square in the form that takes most memory to decode:
// progressive, with four inks. Go cannot write one. Each mark gives another file.
func costliestJPEG(side int, mark string) []byte {
	file := []byte("\xFF\xD8")
	segment := func(marker byte, data string) {
		file = append(binary.BigEndian.AppendUint16(append(file, 0xFF, marker), uint16(2+len(data))), data...)
	}
	size := string(binary.BigEndian.AppendUint16(nil, uint16(side)))
	segment(0xFE, mark)                                                                    // a comment
	segment(0xEE, "Adobe\x00\x64\x00\x00\x00\x00\x00")                                     // CMYK
	segment(0xDB, "\x00"+strings.Repeat("\x01", 64))                                       // no quantisation
	segment(0xC2, "\x08"+size+size+"\x04\x01\x11\x00\x02\x11\x00\x03\x11\x00\x04\x11\x00") // four whole planes
	segment(0xC4, "\x00\x01"+strings.Repeat("\x00", 16))                                   // one bit means "as before"
	segment(0xDA, "\x04\x01\x00\x02\x00\x03\x00\x04\x00\x00\x00\x00")                      // the mean of each block
	blocks := 4 * ((side + 7) / 8) * ((side + 7) / 8)
	return slices.Concat(file, make([]byte, (blocks+7)/8), []byte("\xFF\xD9"))
}

// noisyPNG returns a picture in the proportions of A4, with so many bytes of noise,
// which no file can store in less.
func noisyPNG(t *testing.T, width, noise int, seed engine.Seed) []byte {
	picture, random := image.NewRGBA(image.Rect(0, 0, width, width*297/210)), seed.Rand("noise")
	for i := range picture.Pix {
		if picture.Pix[i] = 255; i%4 != 3 && i < noise*4/3 {
			picture.Pix[i] = uint8(random.Uint32())
		}
	}
	var file bytes.Buffer
	must(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))
	return file.Bytes()
}

// paddedJPEG returns a file of some size, all of which a PDF holds.
func paddedJPEG(t *testing.T, size int) []byte {
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 2100, 2970)), nil))
	return append(file.Bytes(), make([]byte, size-file.Len())...)
}

// paddedPDF returns a page of A4 that is a little larger than size.
func paddedPDF(t *testing.T, size int) []byte {
	picture, err := render.OpenArtwork(paddedJPEG(t, size))
	must(t, err)
	fitted, err := picture.Fit(render.A4, 0)
	must(t, err)
	document, err := render.NewDocument(render.Setup{Title: "Artwork", Date: time.Unix(0, 0), Paper: render.A4})
	must(t, err)
	document.Page(func(c *render.Canvas) { c.Artwork(render.Point{}, render.A4.Rect(), fitted) })
	file, err := document.Finish()
	must(t, err)
	return file
}

// densePack has as many tiles in a byte as a pack can, and no solutions, so that a
// sweep makes its lines longer. With only two symbols, it is quick to solve.
func densePack(levels, tiles int) []byte {
	var pack []byte
	random, symbols := engine.Seed("pack").Rand("symbols"), make([]int, tiles)
	for i := range symbols {
		symbols[i] = i / 2 % 2
	}
	for level := 1; level <= levels; level++ {
		random.Shuffle(tiles, func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
		pack = fmt.Appendf(pack, `{"level":%d,"tiles":[`, level)
		for i, symbol := range symbols {
			pack = fmt.Appendf(pack, "[%d,%d,%d,%d],", i%5*2, i/5%5*2, i/25, symbol)
		}
		pack = append(pack[:len(pack)-1], "]}\n"...)
	}
	return pack
}

// wordList returns different words of five letters, a line each.
func wordList(words int) []byte {
	var list []byte
	for i := range words {
		list = fmt.Appendf(list, "q%c%c%cz\n", 'a'+i%25, 'a'+i/25%25, 'a'+(i*7+i/625)%25)
	}
	return list
}
