package levels

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"

	"github.com/tirada/tirada/pkg/render/report"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	// Time is always 0. Some readers need it, and a sweep reads no clock.
	Time int `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitCounts
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    int           `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// encodeJUnit makes a test of each level. Its name is the same in every sweep,
// so that a CI server can follow it from night to night. A level that is gone has
// a test only if that fails the sweep.
func (p *plan) encodeJUnit(sweep report.Sweep) ([]byte, error) {
	if !p.extended {
		// The file must say the same whichever worker makes it.
		sweep.Levels = slices.Clone(sweep.Levels)
		for i := range sweep.Levels {
			level := &sweep.Levels[i]
			level.Target, level.Strays, level.DuplicateOf = 0, nil, nil
		}
	}
	remarks, cases := p.remarksOn(sweep), make(map[int]junitCase, len(sweep.Levels))
	for _, level := range sweep.Levels {
		// A change that fails nothing is no news about the level itself.
		notes := slices.DeleteFunc(slices.Clone(remarks[level.Number]), func(r remark) bool {
			return r.finding == report.Changed || slices.Contains(sweep.FailOn, r.finding)
		})
		cases[level.Number] = junitCase{Output: joinRemarks(notes)}
	}
	failures := failuresOf(sweep, remarks)
	for _, f := range failures {
		cases[f.level] = junitCase{Output: cases[f.level].Output, Failure: &junitFailure{Type: f.cause, Message: f.sentence, Text: f.reason}}
	}
	suite := junitSuite{
		junitCounts: junitCounts{Name: "levels", Tests: len(cases), Failures: len(failures)},
		Timestamp:   sweep.Date.UTC().Format("2006-01-02T15:04:05"),
	}
	for _, number := range slices.Sorted(maps.Keys(cases)) {
		test := cases[number]
		test.Class, test.Name = "levels", fmt.Sprintf("level %d", number)
		suite.Cases = append(suite.Cases, test)
	}
	all := junitSuites{junitCounts: suite.junitCounts, Suite: suite}
	all.Name = sweep.Name
	data, err := xml.MarshalIndent(all, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}
