// Package icc reads enough of an ICC colour profile to name it, and to tell
// whether a picture that carries it may be taken for sRGB.
package icc

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// A Profile is what is known of an ICC profile.
type Profile struct {
	// Name is its description, made safe to show. It may be empty.
	Name string
	// CMYK says that it describes inks.
	CMYK bool
	// LikeSRGB says that its colours or greys look as they would in sRGB.
	LikeSRGB bool
}

const headerSize = 128

// Parse reads a profile of version 2 or 4.
func Parse(data []byte) (*Profile, error) {
	if len(data) < headerSize+4 || string(data[36:40]) != "acsp" {
		return nil, errors.New("it is not an ICC profile")
	}
	if uint32At(data, 0) > int64(len(data)) {
		return nil, errors.New("it is cut short")
	}
	t := tagTable(data)
	p := &Profile{Name: description(t.find("desc"))}
	switch string(data[16:20]) {
	case "CMYK":
		p.CMYK = true
	case "GRAY":
		p.LikeSRGB = t.hasUsualGreys()
	case "RGB ":
		if t.find("rXYZ") == nil {
			// The colours are in lookup tables, as in the ICC's own sRGB of version 4.
			p.LikeSRGB = strings.HasPrefix(p.Name, "sRGB")
		} else {
			// Names prove nothing here: sRGB also goes by "c2" and "Display".
			p.LikeSRGB = t.hasSRGBColours()
		}
	}
	return p, nil
}

// A tagTable is a profile that is long enough to have a count of tags.
type tagTable []byte

// find returns a tag's data, or nil if it is absent or lies outside the profile.
func (t tagTable) find(signature string) []byte {
	const entrySize = 12
	entries := t[headerSize+4:]
	for i := range min(uint32At(t, headerSize), int64(len(entries)/entrySize)) {
		if entry := entries[i*entrySize:]; string(entry[:4]) == signature {
			return slice(t, uint32At(entry, 4), uint32At(entry, 8))
		}
	}
	return nil
}

// srgbPrimaries are in XYZ, adapted to D50 as profiles store them.
var srgbPrimaries = map[string][3]float64{
	"r": {0.4361, 0.2225, 0.0139},
	"g": {0.3851, 0.7169, 0.0971},
	"b": {0.1431, 0.0606, 0.7141},
}

func (t tagTable) hasSRGBColours() bool {
	// This admits a plain gamma of 2.2, and is a quarter of the way to Display P3.
	const tolerance = 0.02
	for channel, want := range srgbPrimaries {
		primary := slice(t.find(channel+"XYZ"), 8, 12)
		if primary == nil {
			return false
		}
		for i := range want {
			if math.Abs(fixedAt(primary, 4*i)-want[i]) > tolerance {
				return false
			}
		}
		if light, ok := midtone(t.find(channel + "TRC")); !ok || math.Abs(light-srgbMidtone) > tolerance {
			return false
		}
	}
	return true
}

// hasUsualGreys admits what editors give a grey picture by default, from a gamma
// of 2.4 to a dot gain of 10%. Linear greys would print far too dark.
func (t tagTable) hasUsualGreys() bool {
	light, ok := midtone(t.find("kTRC"))
	if string(t[20:24]) == "Lab " { // the curve gives lightness
		root := (100*light + 16) / 116
		light = root * root * root
	}
	return ok && 0.17 < light && light < 0.43
}

// slice returns size bytes from start, or nil if b does not have them.
func slice(b []byte, start, size int64) []byte {
	if start+size > int64(len(b)) {
		return nil
	}
	return b[start : start+size]
}

func uint16At(b []byte, offset int) int   { return int(binary.BigEndian.Uint16(b[offset:])) }
func uint32At(b []byte, offset int) int64 { return int64(binary.BigEndian.Uint32(b[offset:])) }

// fixedAt reads a signed number with 16 bits of fraction.
func fixedAt(b []byte, offset int) float64 { return float64(int32(uint32At(b, offset))) / 0x10000 }
