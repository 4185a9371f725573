package pdftest

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An SVG is a file under test, to be compared with the PDF of the same page.
type SVG struct {
	t       testing.TB
	content []byte
	// Title and Texts are as an XML parser reads them.
	Title string
	Texts []string
	// Fonts are the font files that it embeds.
	Fonts [][]byte
}

// OpenSVG ends the test unless the file is well formed, stands alone, and has
// only elements and attributes that draw.
func OpenSVG(t testing.TB, content []byte) *SVG {
	t.Helper()
	s := &SVG{t: t, content: content}
	must(t, s.read())
	return s
}

var (
	svgElements   = strings.Fields("svg title style defs g use path text image")
	svgAttributes = strings.Fields(`xmlns xlink viewBox width height role id href x y transform d preserveAspectRatio
		fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin stroke-miterlimit
		font-family font-weight font-size text-anchor text-rendering textLength lengthAdjust space`)
	fontFace = regexp.MustCompile(`^@font-face\{font-family:[\w-]+;font-weight:\w+;src:url\(data:font/ttf;base64,([\w+/=]+)\)\}$`)
)

func (s *SVG) read() error {
	decoder, ids := xml.NewDecoder(bytes.NewReader(s.content)), map[string]bool{}
	for within := ""; ; {
		token, err := decoder.Token()
		switch token := token.(type) {
		case nil:
		case xml.StartElement:
			within, err = token.Name.Local, checkElement(token, ids)
		case xml.EndElement:
			within = ""
		case xml.CharData:
			err = s.addText(within, string(token))
		default:
			err = fmt.Errorf("the SVG has %q", token)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func checkElement(element xml.StartElement, ids map[string]bool) error {
	if !slices.Contains(svgElements, element.Name.Local) {
		return fmt.Errorf("the SVG has a <%s>", element.Name.Local)
	}
	for _, attribute := range element.Attr {
		name, value := attribute.Name.Local, attribute.Value
		if !slices.Contains(svgAttributes, name) || strings.Contains(value, "url(") || name == "id" && ids["#"+value] ||
			name == "href" && !ids[value] && !strings.HasPrefix(value, "data:image/") {
			return fmt.Errorf("the SVG has %s=%.80q", name, value)
		}
		if name == "id" {
			ids["#"+value] = true
		}
	}
	return nil
}

func (s *SVG) addText(element, text string) error {
	switch element {
	case "title":
		s.Title = text
	case "text":
		s.Texts = append(s.Texts, text)
	case "style":
		match := fontFace.FindStringSubmatch(text)
		if match == nil {
			return fmt.Errorf("the SVG has the style %.80q", text)
		}
		font, err := base64.StdEncoding.DecodeString(match[1])
		s.Fonts = append(s.Fonts, font)
		return err
	}
	return nil
}
