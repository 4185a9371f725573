package ui

import (
	"encoding/base64"
	"html/template"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/tirada/tirada/internal/web/i18n"
)

// templateFuncs are those of the templates of one language.
func templateFuncs(l *i18n.Language) template.FuncMap {
	return template.FuncMap{
		// t and n take a literal format, which a test looks for in the catalogue.
		"t": l.T,
		"n": l.N,
		// These are for text from below the console: a sentence such as an error, or a phrase.
		"message":    func(english string) string { return sentence(l.Message(english)) },
		"translated": l.Message,
		"number":     func(n int) string { return l.T("%d", n) },
		"unit": func(count int, english string) string {
			// English has one word for one series and for several.
			if count == 1 && english == "series" {
				return strings.TrimSuffix(l.T("series (one)"), " (one)")
			}
			return l.Text(english)
		},
		"percent": func(share float64) string { return l.T("%.0f%%", 100*share) },
		// These two keep the tenth of a point to which win rates are measured.
		"exactPercent": func(share float64) string { return l.T("%.1f%%", 100*share) },
		"points":       func(share float64) string { return l.T("%+.1f", 100*share) },
		// numeral is for a number that names something, and so is not grouped.
		"numeral": strconv.Itoa,
		"bytes": func(n int) string {
			value, prefix := humanize.ComputeSI(float64(n))
			if value < 10 && prefix != "" {
				return l.T("%.1f %s", value, prefix+"B")
			}
			return l.T("%.0f %s", value, prefix+"B")
		},
		"seconds": func(s float64) string { return time.Duration(s * float64(time.Second)).Round(time.Second).String() },
		"svgURL":  svgURL,
	}
}

// svgURL is for an img, in which a drawing can run no script and style nothing else.
func svgURL(svg []byte) template.URL {
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
}
