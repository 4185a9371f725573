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
	totals := func(name string) map[string]string {
		failures := len(levelsWhere(f.levels, levelFacts.failed))
		return map[string]string{"name": name, "tests": strconv.Itoa(len(f.levels)), "failures": strconv.Itoa(failures), "errors": "0", "time": "0"}
	}
	suite := wantedElement{name: "testsuite", attributes: totals("levels")}
	suite.attributes["timestamp"] = f.order.Date.UTC().Format("2006-01-02T15:04:05")
	for _, level := range f.levels {
		suite.children = append(suite.children, level.wantedCase())
	}
	return wantedElement{name: "testsuites", attributes: totals(string(f.order.Name)), children: []wantedElement{suite}}.check(root)
}

func (l levelFacts) wantedCase() wantedElement {
	name := "level " + strconv.Itoa(l.Number)
	test := wantedElement{name: "testcase", attributes: map[string]string{"classname": "levels", "name": name, "time": "0"}}
	switch {
	case l.failed():
		reason := strings.Map(storableInXML, l.Reason)
		attributes := map[string]string{"type": string(l.Verdict), "message": fmt.Sprintf("%s is %s: %s", name, l.Verdict, reason)}
		test.children = []wantedElement{{name: "failure", attributes: attributes, text: reason}}
	case l.outlying:
		text := fmt.Sprintf("outlying: a win rate of %.3f among neighbours of %.3f", l.WinRate(), l.neighbours)
		test.children = []wantedElement{{name: "system-out", text: text}}
	}
	return test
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
