package pdfread

import (
	"slices"
	"sync"
)

// These bound plainForms, which a book of six games gives about 750 of under 1 KiB.
const maxPlainForms, maxPlainFormBytes = 1 << 10, 2 << 10

// A plainForm has no resources, so its own bytes decide what it draws in any file.
type plainForm struct {
	Drawing
	contentBytes int
}

// plainForms holds those that were sound, by all of their dictionary and data. The files
// of an order share them, and they were a third of the cost of sampling a file.
var plainForms struct {
	sync.Mutex
	byBytes map[string]plainForm
}

// readPlainForm is readForm for a form without resources.
func (d *Document) readPlainForm(number int, dictionary object, data []byte, form *Form) error {
	if data == nil || len(dictionary)+len(data) > maxPlainFormBytes || d.formDepth == maxFormDepth {
		return d.readForm(number, dictionary, form)
	}
	key := slices.Concat(dictionary, data)
	plainForms.Lock()
	known, found := plainForms.byBytes[string(key)]
	plainForms.Unlock()
	before := d.formBytes
	if found && before+known.contentBytes <= maxContentBytes {
		form.Drawing, d.formBytes = known.Drawing, before+known.contentBytes
		return nil
	}
	if err := d.readForm(number, dictionary, form); err != nil || d.formBytes-before > maxPlainFormBytes {
		return err
	}
	plainForms.Lock()
	defer plainForms.Unlock()
	if plainForms.byBytes == nil || len(plainForms.byBytes) == maxPlainForms {
		plainForms.byBytes = map[string]plainForm{}
	}
	plainForms.byBytes[string(key)] = plainForm{form.Drawing, d.formBytes - before}
	return nil
}
