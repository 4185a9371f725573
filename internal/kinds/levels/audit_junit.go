package levels

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An xmlNode is any element, so that none that a CI server would heed, such as
// <skipped>, goes unseen.
type xmlNode struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []xmlNode  `xml:",any"`
}

// A wantedElement is what an element of junit.xml should be.
type wantedElement struct {
	name       string
	attributes map[string]string
	text       string
	children   []wantedElement
}

func (f *sweepFacts) checkJUnit(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	var root xmlNode
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return errors.New("the file has no tests")
	} else if err != nil {
		return err
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("something follows the last element")
	}
	cases, failures := f.wantedCases()
	totals := func(name string) map[string]string {
		return map[string]string{"name": name, "tests": strconv.Itoa(len(cases)), "failures": strconv.Itoa(failures), "errors": "0", "time": "0"}
	}
	suite := wantedElement{name: "testsuite", attributes: totals("levels"), children: cases}
	suite.attributes["timestamp"] = f.order.Date.UTC().Format("2006-01-02T15:04:05")
	return wantedElement{name: "testsuites", attributes: totals(string(f.order.Name)), children: []wantedElement{suite}}.check(root)
}

func (f *sweepFacts) wantedCases() (cases []wantedElement, failures int) {
	children := make(map[int][]wantedElement)
	for _, failure := range f.failures() {
		attributes := map[string]string{"type": failure.cause, "message": strings.Map(storableInXML, failure.message)}
		children[failure.level] = []wantedElement{{name: "failure", attributes: attributes, text: strings.Map(storableInXML, failure.reason)}}
		failures++
	}
	for _, level := range f.levels {
		own := children[level.Number]
		if _, text := f.sayOf(level, "", false); text != "" {
			own = append(own, wantedElement{name: "system-out", text: text})
		}
		children[level.Number] = own
	}
	for _, number := range slices.Sorted(maps.Keys(children)) {
		attributes := map[string]string{"classname": "levels", "name": "level " + strconv.Itoa(number), "time": "0"}
		cases = append(cases, wantedElement{name: "testcase", attributes: attributes, children: children[number]})
	}
	return cases, failures
}

// storableInXML replaces the characters that XML 1.0 cannot hold.
func storableInXML(r rune) rune {
	if r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF {
		return '\uFFFD'
	}
	return r
}

func (w wantedElement) String() string {
	if name := w.attributes["name"]; name != "" {
		return fmt.Sprintf("<%s name=%q>", w.name, name)
	}
	return "<" + w.name + ">"
}

func (w wantedElement) check(node xmlNode) error {
	if node.XMLName.Local != w.name {
		return fmt.Errorf("<%.40s> is in the place of %v", node.XMLName.Local, w)
	}
	attributes := make(map[string]string, len(node.Attributes))
	for _, a := range node.Attributes {
		if attributes[a.Name.Local] = a.Value; a.Value != w.attributes[a.Name.Local] {
			return fmt.Errorf("%v has %.40s=%.80q and should have %.80q", w, a.Name.Local, a.Value, w.attributes[a.Name.Local])
		}
	}
	if !maps.Equal(attributes, w.attributes) {
		return fmt.Errorf("%v should have the attributes %s", w, strings.Join(slices.Sorted(maps.Keys(w.attributes)), ", "))
	}
	if text := strings.TrimSpace(node.Text); text != strings.TrimSpace(w.text) {
		return fmt.Errorf("%v says %.80q and should say %.80q", w, text, w.text)
	}
	for i, child := range w.children {
		if i == len(node.Children) {
			return fmt.Errorf("%v lacks %v", w, child)
		}
		// A case's own elements have no name to tell them by.
		if err := child.check(node.Children[i]); err != nil && child.attributes["name"] == "" {
			return fmt.Errorf("in %v, %w", w, err)
		} else if err != nil {
			return err
		}
	}
	if len(node.Children) > len(w.children) {
		return fmt.Errorf("%v has a <%.40s> that should not be there", w, node.Children[len(w.children)].XMLName.Local)
	}
	return nil
}
