package pdftest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ReplaceOnPage is [EditPage] for the first match of a pattern.
func ReplaceOnPage(t testing.TB, file []byte, page int, pattern, replacement string) []byte {
	t.Helper()
	return EditPage(t, file, page, func(content string) string {
		return regexp.MustCompile(`(?s)^(?<before>.*?)(?<match>`+pattern+`)`).ReplaceAllString(content, "${before}"+replacement)
	})
}

var (
	pageCount     = regexp.MustCompile(`/Count (\d+)`)
	pageReference = regexp.MustCompile(`\d+ 0 R`)
)

// WithoutPage takes a page out of a PDF whose pages all hang on one branch.
func WithoutPage(t testing.TB, file []byte, page int) []byte {
	t.Helper()
	return Edit(t, file, func(dictionary, _ *string) {
		head, kids, isTree := strings.Cut(*dictionary, "/Kids")
		if !isTree {
			return
		}
		count, err := strconv.Atoi(pageCount.FindStringSubmatch(head)[1])
		must(t, err)
		if strings.Contains(head, "/Parent") {
			kids = "[" + strings.Join(slices.Delete(pageReference.FindAllString(kids, -1), page-1, page), " ") + "]>>"
		}
		*dictionary = pageCount.ReplaceAllString(head, fmt.Sprint("/Count ", count-1)) + "/Kids" + kids
	})
}
