// Package pdfread reads Tirada's PDFs back, to say what they print. It shares no
// code with pkg/render, which writes them.
//
// It finds pages as a viewer does, by the cross-reference table and the page tree.
// It knows only the part of PDF that Tirada writes. Whatever else could change a
// page (an operator, a key of a dictionary, a later revision of the file) is an
// error and is never skipped. A customer's artwork is the one exception: it is
// checked against its checksum, and reported as one opaque [Shape].
//
// A page, or all of a file's forms, may inflate to 96 MiB, a font to 32 MiB and all
// its images to 1 GiB. A page may have four million marks and points, and a file 32
// fonts. Forms may lie 16 deep. More is an error too.
//
// Lengths are in points. X runs to the right and Y runs up, as in PDF.
package pdfread

import (
	"bytes"
	"errors"
	"fmt"
)

// A Document is an open PDF. It keeps the fonts and forms that its pages share,
// and is not safe for concurrent use.
type Document struct {
	data []byte
	// xref holds the entries of the cross-reference table, from object 0.
	xref []byte
	// visited marks the objects that have been read, for [Document.CheckRest].
	visited []bool
	pages   []pageRef

	// These are keyed by the number of the object.
	resources map[int]*resources
	fonts     map[int]*Font
	forms     map[int]*Form

	// formDepth counts the forms being read, each inside the last. formBytes counts
	// the content of all that have been read.
	formDepth, formBytes int
	// pageReader is reused from page to page.
	pageReader interpreter
}

const xrefEntrySize = len("0000000000 00000 n \n")

// Open reads a PDF's cross-reference table and page tree. The caller must not
// change data afterwards.
func Open(data []byte) (*Document, error) {
	if !bytes.HasPrefix(data, []byte("%PDF-1.")) {
		return nil, errors.New("it is not a PDF")
	}
	d := &Document{data: data, resources: map[int]*resources{}, fonts: map[int]*Font{}, forms: map[int]*Form{}}
	trailer, err := d.readXref()
	if err != nil {
		return nil, err
	}
	var root, tree object
	if err := trailer.decode(fields{"/Root": &root, "/Size": nil, "/Info": nil, "/ID": nil}); err != nil {
		return nil, fmt.Errorf("the trailer: %w", err)
	}
	// Layers can hide only what is in artwork: elsewhere, naming one is an error.
	if err := d.decode(root, "/Catalog", fields{"/Pages": &tree, "/OutputIntents": nil, "/OCProperties": nil}); err != nil {
		return nil, fmt.Errorf("the catalogue: %w", err)
	}
	if err := d.addPages(tree, &pageAttributes{}); err != nil {
		return nil, fmt.Errorf("the page tree: %w", err)
	}
	return d, nil
}

// readXref finds the cross-reference table, and returns the trailer that follows it.
func (d *Document) readXref() (trailer object, err error) {
	damaged := errors.New("its cross-reference table is damaged")
	const longestTail = 64
	_, tail, _ := bytes.Cut(d.data[max(0, len(d.data)-longestTail):], []byte("startxref"))
	s := scanner{data: tail}
	offset, ok := s.next().integer()
	if !ok || string(bytes.TrimSpace(tail[s.at:])) != "%%EOF" {
		return nil, errors.New("its end is missing or damaged")
	}
	s = scanner{data: d.data[min(offset, len(d.data)):]}
	if !s.next().is("xref") || !s.next().is("0") {
		return nil, damaged
	}
	count, ok := s.next().integer()
	s.skipSpace()
	if !ok || count > (len(s.data)-s.at)/xrefEntrySize {
		return nil, damaged
	}
	d.xref, d.visited = s.data[s.at:][:count*xrefEntrySize], make([]bool, count)
	s.at += len(d.xref)
	if !s.next().is("trailer") {
		return nil, damaged
	}
	return s.value(), nil
}

// locate returns a scanner at an object's value, and the offset of its number.
func (d *Document) locate(number int) (s scanner, offset int, err error) {
	if number < 1 || number >= len(d.visited) {
		return s, 0, fmt.Errorf("object %d is missing", number)
	}
	entry := d.xref[number*xrefEntrySize:][:xrefEntrySize]
	offset, ok := object(entry[:10]).integer()
	s = scanner{data: d.data[min(offset, len(d.data)):]}
	found, _ := s.next().integer()
	if !ok || string(entry[10:18]) != " 00000 n" || found != number || !s.next().is("0") || !s.next().is("obj") {
		return s, 0, fmt.Errorf("object %d is not where the cross-reference table says", number)
	}
	return s, offset, nil
}

// load returns an object by its number, and its data if it is a stream.
func (d *Document) load(number int) (value object, stream []byte, err error) {
	s, _, err := d.locate(number)
	if err != nil {
		return nil, nil, err
	}
	d.visited[number] = true
	value = s.value()
	end := s.next()
	if end.is("stream") {
		length, ok := value.get("/Length").integer()
		rest, startsLine := bytes.CutPrefix(bytes.TrimPrefix(s.data[s.at:], []byte("\r")), []byte("\n"))
		if ok && startsLine && length <= len(rest) {
			if stream, s = rest[:length], (scanner{data: rest[length:]}); s.next().is("endstream") {
				end = s.next()
			}
		}
	}
	if !end.is("endobj") || bytes.IndexByte(value, 0) >= 0 {
		return nil, nil, fmt.Errorf("object %d is damaged", number)
	}
	return value, stream, nil
}

// resolve returns what o refers to, or o if it is not a reference.
func (d *Document) resolve(o object) (object, error) {
	number, ok := o.reference()
	if !ok {
		return o, nil
	}
	value, _, err := d.load(number)
	return value, err
}

// decode is [object.decode] for a dictionary that may be referred to, and must be
// of a given /Type.
func (d *Document) decode(o object, dictionaryType string, into fields) error {
	o, err := d.resolve(o)
	if err != nil {
		return err
	}
	var found object
	into["/Type"] = &found
	if err := o.decode(into); err != nil {
		return err
	}
	if !found.is(dictionaryType) {
		return fmt.Errorf("it has the type %.20q, not %s", found, dictionaryType)
	}
	return nil
}

// CheckRest checks that the objects which nothing has read yet are whole, and that
// their streams match their checksums. After the last page, that is images and
// what describes the file.
func (d *Document) CheckRest() error {
	budget := int64(maxUnreadBytes)
	for number := 1; number < len(d.visited); number++ {
		if d.visited[number] {
			continue
		}
		value, stream, err := d.load(number)
		if err != nil {
			return err
		}
		if value.get("/Tirada_Artwork") != nil { // on a page that has not been read
			if _, err := d.loadForm(number); err != nil {
				return err
			}
			continue
		}
		if value.get("/Filter") == nil {
			continue
		}
		size, err := inflatedSize(stream, budget)
		if err != nil {
			return fmt.Errorf("object %d: %w", number, err)
		}
		budget -= size
	}
	return nil
}
