package pdfread

import (
	"errors"
	"fmt"
	"slices"
)

// A Page is what one page prints, and where it is cut.
type Page struct {
	Drawing
	MediaBox, TrimBox Rect
}

// pageAttributes are those that a page inherits from the tree above it.
type pageAttributes struct {
	mediaBox  Rect
	resources object
	depth     int
}

// A pageRef is a leaf of the page tree.
type pageRef struct {
	number    int
	inherited *pageAttributes
}

const maxTreeDepth = 32

// addPages adds the pages below a node of the page tree.
func (d *Document) addPages(node object, parent *pageAttributes) error {
	attributes := *parent
	if attributes.depth++; attributes.depth > maxTreeDepth {
		return errors.New("it is too deep")
	}
	var kids, count, mediaBox object
	err := d.decode(node, "/Pages", fields{
		"/Kids": &kids, "/Count": &count, "/MediaBox": &mediaBox, "/Resources": &attributes.resources, "/Parent": nil,
	})
	if err == nil && mediaBox != nil {
		attributes.mediaBox, err = mediaBox.rect()
	}
	if err != nil {
		return err
	}
	before := len(d.pages)
	if err := d.addKids(kids, &attributes); err != nil {
		return err
	}
	if want, _ := count.integer(); want == 0 || want != len(d.pages)-before {
		return fmt.Errorf("a branch counts %.20s pages and has %d", count, len(d.pages)-before)
	}
	return nil
}

// addKids takes the siblings of a page to be pages, so that opening a file does
// not read them all. [Document.ReadPage] finds one that is not.
func (d *Document) addKids(kids object, attributes *pageAttributes) error {
	arePages := false
	for kid := range kids.elements() {
		number, ok := kid.reference()
		if !ok || len(d.pages) == len(d.visited) {
			return errors.New("its list of pages is damaged")
		}
		if !arePages {
			value, _, err := d.load(number)
			if err != nil {
				return err
			}
			arePages = value.get("/Type").is("/Page")
		}
		if arePages {
			d.pages = append(d.pages, pageRef{number, attributes})
		} else if err := d.addPages(kid, attributes); err != nil {
			return err
		}
	}
	return nil
}

// Pages returns the number of pages.
func (d *Document) Pages() int { return len(d.pages) }

// Page returns all that a page prints, with what its forms draw among its own
// texts and shapes. Pages count from 1. An error does not name the page.
func (d *Document) Page(number int) (*Page, error) {
	page := new(Page)
	if err := d.ReadPage(number, page); err != nil {
		return nil, err
	}
	page.Drawing = page.Flatten(Identity)
	return page, nil
}

// ReadPage is [Document.Page] for reading many pages fast. It reuses the memory of
// page, and leaves forms as placements, so that a caller can look at each form once.
func (d *Document) ReadPage(number int, page *Page) error {
	if number < 1 || number > len(d.pages) {
		return fmt.Errorf("the file has only %d pages", len(d.pages))
	}
	contents, named, err := d.readPageDictionary(d.pages[number-1], page)
	if err != nil {
		return err
	}
	resources, err := d.loadResources(named)
	if err != nil {
		return err
	}
	in := &d.pageReader
	if in.content, err = d.stream(slices.Grow(in.content[:0], 8<<10), contents, maxContentBytes); err != nil {
		return err
	}
	return in.run(d, resources, &page.Drawing)
}

// readPageDictionary sets a page's boxes, and returns its content and resources.
func (d *Document) readPageDictionary(ref pageRef, page *Page) (contents, resources object, err error) {
	dictionary, _, err := d.load(ref.number)
	if err != nil {
		return nil, nil, err
	}
	page.MediaBox, page.TrimBox, resources = ref.inherited.mediaBox, Rect{}, ref.inherited.resources
	isPage := false
	for key, value := range dictionary.entries() {
		switch string(key) {
		case "/Type":
			isPage = value.is("/Page")
		case "/Contents":
			contents = value
		case "/Resources":
			resources = value
		case "/MediaBox":
			page.MediaBox, err = value.rect()
		case "/TrimBox":
			page.TrimBox, err = value.rect()
		case "/Parent", "/BleedBox":
		default:
			err = unknownKey(key)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	if !isPage {
		return nil, nil, fmt.Errorf("object %d is not a page", ref.number)
	}
	if page.TrimBox == (Rect{}) {
		page.TrimBox = page.MediaBox
	}
	return contents, resources, nil
}
