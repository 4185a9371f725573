package truetype

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

const postScriptSignature = "OTTO"

func isPostScript(font []byte) bool { return bytes.HasPrefix(font, []byte(postScriptSignature)) }

// Validate refuses the fonts that gofpdf cannot embed. gofpdf panics on some of
// them, and for others prints a complaint to standard output and carries on.
func Validate(ttf []byte) (err error) {
	const advice = "; use a TrueType (.ttf) or OpenType (.otf) file"
	switch string(ttf[:min(4, len(ttf))]) {
	case "\x00\x01\x00\x00", "true", postScriptSignature:
	case "ttcf":
		return errors.New("the file is a collection of fonts" + advice + " with one font")
	case "wOFF", "wOF2":
		return errors.New("the file is a web font (WOFF)" + advice + ", which makers offer as the desktop font")
	default:
		return errors.New("the file is not a font" + advice)
	}
	defer func() {
		if recover() != nil { // an offset led outside its table
			err = Damaged(errors.New("it is cut short"))
		}
	}()
	tables := readTables(ttf)
	needed := []string{"cmap", "head", "hhea", "hmtx", "maxp", "name", "post"}
	switch {
	case tables["CFF2"] != nil:
		return errors.New("the font is a variable one with PostScript (CFF2) outlines; use one of the family's static .otf or .ttf files")
	case isPostScript(ttf):
		needed = append(needed, "CFF ")
	case tables["glyf"] == nil:
		return errors.New("the font has no TrueType outlines" + advice + " that is not a bitmap or colour font")
	default:
		needed = append(needed, "loca")
	}
	for _, name := range needed {
		if tables[name] == nil {
			return Damaged(fmt.Errorf("it has no %s table", strings.TrimSpace(name)))
		}
	}
	if os2 := tables["OS/2"]; os2 != nil {
		const restricted, noSubsetsOrOutlines = 0x0002, 0x0300
		if rights := uint16At(os2, 8); rights&0xF == restricted || rights&noSubsetsOrOutlines != 0 {
			return errors.New("the font's licence flags forbid embedding it in a PDF; use another font")
		}
	}
	if uint16At(tables["head"], 50) > 1 || uint16At(tables["head"], 52) != 0 || uint16At(tables["hhea"], 32) != 0 {
		return Damaged(errors.New("its glyphs are in an unknown format"))
	}
	if !hasPlainNames(tables["name"]) {
		return errors.New("the font's table of names is in a format that cannot be embedded; use another font")
	}
	if !hasUnicodeMap(tables["cmap"]) {
		return errors.New("the font has no Unicode character map, as with symbol fonts; use another font")
	}
	return nil
}

// Damaged returns the error that a user sees for a font that cannot be read.
func Damaged(cause error) error {
	return fmt.Errorf("the font is damaged (%w); use another copy or another font", cause)
}

func readTables(ttf []byte) map[string][]byte {
	ttf = ttf[:len(ttf):len(ttf)]
	tables := make(map[string][]byte)
	for i := range uint16At(ttf, 4) {
		record := ttf[12+16*i:]
		start := uint32At(record, 8)
		end := start + uint32At(record, 12)
		tables[string(record[:4])] = ttf[start:end:end]
	}
	return tables
}

// hasPlainNames reports whether a name table has format 0, and whole UTF-16
// units in its Windows names.
func hasPlainNames(table []byte) bool {
	for i := range uint16At(table, 2) {
		if record := table[6+12*i:]; uint16At(record, 0) == 3 && uint16At(record, 8)%2 != 0 {
			return false
		}
	}
	return uint16At(table, 0) == 0
}

// hasUnicodeMap reports whether a cmap table has a Unicode map of format 4 whose
// ranges ascend. Ranges that overlap could take gofpdf minutes to expand.
func hasUnicodeMap(table []byte) bool {
	for i := range uint16At(table, 2) {
		record := table[4+8*i:]
		platform, encoding, subtable := uint16At(record, 0), uint16At(record, 2), table[uint32At(record, 4):]
		if isUnicode := platform == 0 || platform == 3 && encoding == 1; !isUnicode || uint16At(subtable, 0) != 4 {
			continue
		}
		ranges, previousEnd := uint16At(subtable, 6)/2, 0
		for n := range ranges {
			start, end := uint16At(subtable, 16+2*ranges+2*n), uint16At(subtable, 14+2*n)
			if start < previousEnd || end < start {
				return false
			}
			previousEnd = end
		}
		return true
	}
	return false
}

func uint16At(b []byte, offset int) int { return int(binary.BigEndian.Uint16(b[offset:])) }
func uint32At(b []byte, offset int) int { return int(binary.BigEndian.Uint32(b[offset:])) }
