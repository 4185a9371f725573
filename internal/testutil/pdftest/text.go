package pdftest

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
)

// A Word is a run of text without spaces. Its box is as tall as the font's line,
// which is taller than the letters.
type Word struct {
	Text string
	Box
}

// Words returns the words of a page, in the order in which they were drawn.
func (p *PDF) Words(page int) []Word {
	p.t.Helper()
	return p.words(onPage(page)...)[0]
}

// AllWords returns the [PDF.Words] of every page, from one run of pdftotext.
func (p *PDF) AllWords() [][]Word {
	p.t.Helper()
	return p.words()
}

func (p *PDF) words(args ...string) [][]Word {
	p.t.Helper()
	var html struct {
		Pages []struct {
			Words []struct {
				Text   string  `xml:",chardata"`
				Left   float64 `xml:"xMin,attr"`
				Top    float64 `xml:"yMin,attr"`
				Right  float64 `xml:"xMax,attr"`
				Bottom float64 `xml:"yMax,attr"`
			} `xml:"word"`
		} `xml:"doc>page"`
	}
	// The head is passed over, since Poppler garbles an emoji in the title.
	_, body, _ := bytes.Cut(p.output("pdftotext", append(args, "-bbox", "-raw", p.path, "-")...), []byte("</head>"))
	must(p.t, xml.Unmarshal(body, &html))
	pages := make([][]Word, len(html.Pages))
	for i, page := range html.Pages {
		for _, w := range page.Words {
			pages[i] = append(pages[i], Word{w.Text, Box{w.Left, w.Top, w.Right, w.Bottom}})
		}
	}
	return pages
}

// Text returns the words of a page, joined by single spaces.
func (p *PDF) Text(page int) string {
	p.t.Helper()
	return Join(p.Words(page))
}

// Join returns the text of words, joined by single spaces.
func Join(words []Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return strings.Join(texts, " ")
}

// Within returns the words whose centres lie in a box.
func Within(box Box, words []Word) []Word {
	var inside []Word
	for _, word := range words {
		if x, y := word.Centre(); box.Contains(Box{x, y, x, y}) {
			inside = append(inside, word)
		}
	}
	return inside
}

// A Font is a line of pdffonts' report.
type Font struct {
	Name                      string // with its subset's tag: ABCDEF+LiberationSans
	Embedded, Subset, Unicode bool
}

var fontLine = regexp.MustCompile(`^(\S+) .* (yes|no) +(yes|no) +(yes|no) +\S+ +\S+$`)

// Fonts returns the fonts that the pages name.
func (p *PDF) Fonts() []Font {
	p.t.Helper()
	fonts, err := p.fonts()
	must(p.t, err)
	return fonts
}

func (p *PDF) fonts() ([]Font, error) {
	p.t.Helper()
	report, err := p.run("pdffonts", p.path)
	if err != nil {
		return nil, err
	}
	const headingLines = 2
	var fonts []Font
	for _, line := range strings.Split(strings.TrimSpace(string(report)), "\n")[headingLines:] {
		m := fontLine.FindStringSubmatch(strings.TrimSpace(line))
		if m == nil {
			return nil, fmt.Errorf("pdffonts printed an unexpected line: %q", line)
		}
		fonts = append(fonts, Font{m[1], m[2] == "yes", m[3] == "yes", m[4] == "yes"})
	}
	return fonts, nil
}
