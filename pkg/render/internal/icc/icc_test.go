package icc

import (
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

type tags map[string]string

func number(n int) string { return string(binary.BigEndian.AppendUint32(nil, uint32(n))) }

func fixed(values ...float64) (data string) {
	for _, v := range values {
		data += number(int(math.Round(v * 0x10000)))
	}
	return data
}

// profile takes the space of the samples and that of the connection, as "RGB XYZ ".
func profile(spaces string, t tags) []byte {
	table, data := number(len(t)), ""
	for _, name := range slices.Sorted(maps.Keys(t)) {
		table += name + number(headerSize+4+12*len(t)+len(data)) + number(len(t[name]))
		data += t[name]
	}
	header := make([]byte, headerSize)
	copy(header, number(headerSize+len(table)+len(data)))
	copy(header[16:], spaces)
	copy(header[36:], "acsp")
	return append(header, table+data...)
}

func asciiName(name string) string { return "desc" + number(0) + number(len(name)+1) + name + "\x00" }

func formula(kind int, parameters ...float64) string {
	return "para" + number(0) + number(kind<<16) + fixed(parameters...)
}

func table(points int, data string) string { return "curv" + number(0) + number(points) + data }

func rgb(red [3]float64, curve string) []byte {
	xyz := func(values ...float64) string { return "XYZ " + number(0) + fixed(values...) }
	return profile("RGB XYZ ", tags{
		"rXYZ": xyz(red[:]...), "gXYZ": xyz(0.385, 0.717, 0.097), "bXYZ": xyz(0.143, 0.061, 0.714),
		"rTRC": curve, "gTRC": curve, "bTRC": curve,
	})
}

var (
	srgbRed, p3Red = [3]float64{0.436, 0.222, 0.014}, [3]float64{0.515, 0.241, -0.001}
	srgbCurve      = formula(3, 2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)
)

var samples = map[string]struct {
	data []byte
	want Profile
}{
	"sRGB as a formula":  {rgb(srgbRed, srgbCurve), Profile{LikeSRGB: true}},
	"sRGB as a table":    {rgb(srgbRed, table(3, "\x00\x00\x36\xC9\xFF\xFF")), Profile{LikeSRGB: true}},
	"a gamma of 2.2":     {rgb(srgbRed, table(1, "\x02\x33")), Profile{LikeSRGB: true}},
	"a gamma of 1.8":     {rgb(srgbRed, formula(0, 1.8)), Profile{}},
	"linear":             {rgb(srgbRed, table(0, "")), Profile{}},
	"Display P3":         {rgb(p3Red, srgbCurve), Profile{}},
	"a curve cut short":  {rgb(srgbRed, table(9, "\x02\x33")), Profile{}},
	"an unknown formula": {rgb(srgbRed, formula(5, 2.2)), Profile{}},
	"sRGB in tables":     {profile("RGB Lab ", tags{"desc": asciiName("sRGB v4")}), Profile{Name: "sRGB v4", LikeSRGB: true}},
	"a scanner":          {profile("RGB Lab ", tags{"desc": asciiName("Scan\x1B\n")}), Profile{Name: "Scan"}},
	"usual greys":        {profile("GRAYXYZ ", tags{"kTRC": formula(0, 2.2)}), Profile{LikeSRGB: true}},
	"greys by lightness": {profile("GRAYLab ", tags{"kTRC": table(0, "")}), Profile{LikeSRGB: true}},
	"linear greys":       {profile("GRAYXYZ ", tags{"kTRC": table(0, "")}), Profile{}},
	"inks, named in UTF-16": {
		profile("CMYKLab ", tags{"desc": "mluc" + number(0) + number(1) + number(12) + "esES" + number(6) + number(28) + "\x00A\x00\xF1\x00o"}),
		Profile{Name: "Año", CMYK: true},
	},
}

func TestParse(t *testing.T) {
	for name, sample := range samples {
		if got, err := Parse(sample.data); err != nil || *got != sample.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, sample.want)
		}
		if got, err := Parse(sample.data[:len(sample.data)-1]); err == nil {
			t.Errorf("%s without its last byte: got %+v", name, got)
		}
	}
}

// FuzzParse checks that any profile is refused, or has a name that is fit to show.
func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse(data)
		if err == nil && (utf8.RuneCountInString(p.Name) > maxNameLength || strings.ContainsFunc(p.Name, unicode.IsControl)) {
			t.Errorf("got the name %q", p.Name)
		}
	})
}
