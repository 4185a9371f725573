package truetype

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/jung-kurt/gofpdf"
	"github.com/klauspost/compress/zlib"
)

// The objects in which gofpdf embeds a font, in order.
const (
	type0Object = iota
	cidFontObject
	toUnicodeObject
	systemInfoObject
	descriptorObject
	glyphMapObject
	fontFileObject
	objectsPerFont
)

const (
	// firstFontObject is the number of type0Object in a document of one page. The
	// page tree, the resources, the page and its content come before it.
	firstFontObject = 5

	gofpdfFamily = "subset"
	// gofpdfFontName is what gofpdf calls a font of that family.
	gofpdfFontName = "utf8" + gofpdfFamily
)

var errUnexpectedOutput = errors.New("gofpdf laid the file out in an unexpected way")

// cutFont returns a font file with only the given characters.
func cutFont(ttf []byte, characters string) []byte {
	return gofpdf.UTF8CutFont(bytes.Clone(ttf), characters) // it writes into its argument
}

// fontObjects returns the bodies of the objects that embed a font. gofpdf writes
// them only as part of a document, so it is given one page with the characters.
func fontObjects(ttf []byte, characters string) ([][]byte, error) {
	doc := gofpdf.New("P", "pt", "A4", "")
	doc.SetCompression(false)
	doc.AddUTF8FontFromBytes(gofpdfFamily, "", ttf)
	doc.AddPage()
	doc.SetFont(gofpdfFamily, "", 10)
	doc.Text(0, 0, characters)
	var file bytes.Buffer
	if err := doc.Output(&file); err != nil {
		return nil, err
	}
	objects, err := readObjects(file.Bytes())
	if err != nil {
		return nil, err
	}
	if len(objects) < firstFontObject+objectsPerFont {
		return nil, errUnexpectedOutput
	}
	return objects[firstFontObject:][:objectsPerFont], nil
}

// readObjects returns the body of each object in a file that gofpdf wrote,
// indexed by number. It goes by the cross-reference table and by lengths, since
// a stream may hold any keyword.
func readObjects(file []byte) ([][]byte, error) {
	const xrefEntrySize = len("0000000000 00000 n \n")
	var table int
	tail := file[max(0, bytes.LastIndex(file, []byte("startxref"))):]
	if _, err := fmt.Sscanf(string(tail), "startxref\n%d", &table); err != nil {
		return nil, errUnexpectedOutput
	}
	header, entries, _ := bytes.Cut(bytes.TrimPrefix(file[table:], []byte("xref\n0 ")), []byte("\n"))
	count, err := strconv.Atoi(string(header))
	if err != nil {
		return nil, errUnexpectedOutput
	}
	objects := make([][]byte, count)
	for n := 1; n < count; n++ {
		offset, err := strconv.Atoi(string(entries[n*xrefEntrySize:][:10]))
		if err != nil {
			return nil, errUnexpectedOutput
		}
		_, body, _ := bytes.Cut(file[offset:], []byte("\n"))
		end := 0
		if dictionary, data, ok := cutStream(body); ok {
			end = len(dictionary) + len(data)
		}
		objects[n] = body[:end+bytes.Index(body[end:], []byte("\nendobj\n"))]
	}
	return objects, nil
}

// cutStream splits a stream that gofpdf wrote into its data and all that goes
// before. It reports false for any other object.
func cutStream(body []byte) (dictionary, data []byte, ok bool) {
	rest, ok := bytes.CutPrefix(body, []byte("<</Length "))
	if !ok {
		return nil, nil, false
	}
	length := 0
	for ; '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
		length = 10*length + int(rest[0]-'0')
	}
	_, rest, ok = bytes.Cut(rest, []byte("\nstream\n"))
	return body[:len(body)-len(rest)], rest[:length], ok
}

// inflateStream returns the data of a stream that gofpdf deflated.
func inflateStream(body []byte) ([]byte, error) {
	_, deflated, _ := cutStream(body) // zlib refuses what is not a stream
	reader, err := zlib.NewReader(bytes.NewReader(deflated))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}
