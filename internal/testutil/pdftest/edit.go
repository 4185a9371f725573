package pdftest

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const beginStream, endStream = "\nstream\n", "\nendstream"

var (
	objectStart  = regexp.MustCompile(`^(\d+) 0 obj\n`)
	streamLength = regexp.MustCompile(`/Length \d+`)
	streamFilter = regexp.MustCompile(`/Filter ?/FlateDecode`)
)

// Edit plants a fault in one of Tirada's PDFs, and leaves the file well formed. It
// calls change for each object in turn, with a stream's data inflated, or "" if
// there is none. It fails the test if nothing changes.
func Edit(t testing.TB, file []byte, change func(dictionary, data *string)) []byte {
	t.Helper()
	body, tail, _ := strings.Cut(string(file), "\nendobj\nxref\n")
	first := strings.Index(body, " 0 obj\n")
	first = strings.LastIndexByte(body[:first], '\n') + 1
	out, offsets, changed := []byte(body[:first]), map[int]int{}, false
	for object := range strings.SplitSeq(body[first:], "\nendobj\n") {
		start := objectStart.FindStringSubmatch(object)
		number, err := strconv.Atoi(start[1])
		must(t, err)
		edited := editObject(t, object[len(start[0]):], change)
		changed = changed || start[0]+edited != object
		offsets[number], out = len(out), append(out, start[0]+edited+"\nendobj\n"...)
	}
	if !changed {
		t.Fatal("the edit changes nothing")
	}
	xref := len(out)
	out = fmt.Appendf(out, "xref\n0 %d\n0000000000 65535 f \n", len(offsets)+1)
	for _, number := range slices.Sorted(maps.Keys(offsets)) {
		out = fmt.Appendf(out, "%010d 00000 n \n", offsets[number])
	}
	return fmt.Appendf(out, "%sstartxref\n%d\n%%%%EOF\n", tail[strings.Index(tail, "trailer"):strings.Index(tail, "startxref")], xref)
}

func editObject(t testing.TB, object string, change func(dictionary, data *string)) string {
	dictionary, data, isStream := strings.Cut(strings.TrimSuffix(object, endStream), beginStream)
	deflated := streamFilter.MatchString(dictionary)
	if deflated {
		r, err := zlib.NewReader(strings.NewReader(data))
		must(t, err)
		inflated, err := io.ReadAll(r)
		must(t, err)
		data = string(inflated)
	}
	oldDictionary, oldData := dictionary, data
	switch change(&dictionary, &data); {
	case dictionary == oldDictionary && data == oldData:
		return object
	case !isStream:
		return dictionary
	case deflated:
		var b bytes.Buffer
		w := zlib.NewWriter(&b)
		_, err := io.WriteString(w, data)
		must(t, err)
		must(t, w.Close())
		data = b.String()
	}
	return streamLength.ReplaceAllString(dictionary, fmt.Sprint("/Length ", len(data))) + beginStream + data + endStream
}

// EditPage is [Edit] for the content of one page, counted from 1.
func EditPage(t testing.TB, file []byte, page int, change func(content string) string) []byte {
	t.Helper()
	pages := 0
	return Edit(t, file, func(dictionary, data *string) {
		// A page's content is the object that follows it.
		if strings.Contains(*dictionary, "/Contents") {
			pages++
		} else if pages == page {
			*data = change(*data)
			pages++
		}
	})
}

// Encoded returns text as a page's content holds it, if none of it needs escaping.
func Encoded(text string) string {
	var codes []byte
	for _, r := range text {
		codes = append(codes, byte(r>>8), byte(r))
	}
	return string(codes)
}
