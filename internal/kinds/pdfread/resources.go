package pdfread

import (
	"errors"
	"fmt"
)

// resources holds the number of the object behind each name that content may use.
type resources struct{ fonts, xObjects map[string]int }

func (d *Document) loadResources(o object) (*resources, error) {
	number, isShared := o.reference()
	if r := d.resources[number]; isShared && r != nil {
		return r, nil
	}
	o, err := d.resolve(o)
	if err != nil {
		return nil, err
	}
	var fonts, xObjects object
	if err := o.decode(fields{"/Font": &fonts, "/XObject": &xObjects, "/ProcSet": nil}); err != nil {
		return nil, fmt.Errorf("the resources: %w", err)
	}
	r := new(resources)
	if r.fonts, err = d.namedObjects(fonts); err != nil {
		return nil, err
	}
	if r.xObjects, err = d.namedObjects(xObjects); err != nil {
		return nil, err
	}
	if isShared {
		d.resources[number] = r
	}
	return r, nil
}

func (d *Document) namedObjects(dictionary object) (map[string]int, error) {
	dictionary, err := d.resolve(dictionary)
	if err != nil || dictionary == nil {
		return nil, err
	}
	numbers := map[string]int{}
	for name, value := range dictionary.entries() {
		numbers[string(name)], _ = value.reference() // there is no object 0, so using it fails
	}
	return numbers, nil
}

// A Form is a drawing that a file stores once and may place many times. A document
// has one *Form for each, so the pointer can key a cache. An image is a form with
// one shape, the unit square.
type Form struct {
	Drawing
	// artwork is set instead in a form that is drawn as a shape, and never as a placement.
	artwork *artwork
}

const maxFormDepth = 16

// loadForm returns the form or image in an object.
func (d *Document) loadForm(number int) (*Form, error) {
	if form := d.forms[number]; form != nil {
		return form, nil
	}
	dictionary, data, err := d.load(number)
	if err != nil {
		return nil, err
	}
	form := new(Form)
	switch subtype := dictionary.get("/Subtype"); {
	case subtype.is("/Image"):
		d.visited[number] = false // its samples are left to CheckRest
		square := Rect{Max: Point{1, 1}}
		form.Shapes, form.size = []Shape{{Paint: Image, Bounds: square, Points: square.corners()}}, 1
	case subtype.is("/Form") && dictionary.get("/Tirada_Artwork") != nil:
		if form.artwork, err = d.readArtwork(number, dictionary); err != nil {
			return nil, fmt.Errorf("the artwork in object %d: %w", number, err)
		}
	case subtype.is("/Form") && dictionary.get("/Resources").is("<<>>"):
		if err := d.readPlainForm(number, dictionary, data, form); err != nil {
			return nil, err
		}
	case subtype.is("/Form"):
		if err := d.readForm(number, dictionary, form); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("object %d is neither a form nor an image", number)
	}
	d.forms[number] = form
	return form, nil
}

func (d *Document) readForm(number int, dictionary object, form *Form) error {
	if d.formDepth == maxFormDepth {
		return errors.New("forms lie too deep inside each other")
	}
	d.formDepth++
	defer func() { d.formDepth-- }()
	clip, err := dictionary.get("/BBox").rect()
	if err != nil {
		return err
	}
	resources, err := d.loadResources(dictionary.get("/Resources"))
	if err != nil {
		return err
	}
	var in interpreter
	if in.content, err = d.stream(nil, fmt.Appendf(nil, "%d 0 R", number), maxContentBytes-d.formBytes); err != nil {
		return err
	}
	d.formBytes += len(in.content)
	if err := in.run(d, resources, &form.Drawing); err != nil {
		return err
	}
	if !form.liesWithin(clip) {
		return fmt.Errorf("part of the form in object %d is clipped", number)
	}
	return nil
}
