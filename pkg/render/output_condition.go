package render

import (
	"cmp"
	"fmt"
	"strings"
)

// A Condition is the press and paper that a file is meant for, by its name in
// the ICC's registry of characterization data. It labels the file and changes
// no ink value. The zero Condition stands for [FOGRA39].
type Condition string

// FOGRA39 is offset printing on coated paper, the usual condition in Europe.
const FOGRA39 Condition = "FOGRA39"

var conditions = []struct {
	id          Condition
	alias, info string
}{
	{FOGRA39, "", "Offset printing, gloss or matt coated paper (ISO Coated v2)"},
	{"FOGRA47", "", "Offset printing, uncoated white paper (PSO Uncoated ISO12647)"},
	{"FOGRA51", "", "Offset printing, premium coated paper (PSO Coated v3)"},
	{"FOGRA52", "", "Offset printing, wood-free uncoated paper (PSO Uncoated v3)"},
	{"IFRA26", "", "Coldset offset printing, newsprint (ISOnewspaper26)"},
	{"CGATS TR 001", "SWOP", "Web offset printing, coated publication paper (SWOP)"},
	{"CGATS TR 006", "GRACoL", "Sheet-fed offset printing, grade 1 coated paper (GRACoL 2006)"},
	{"JC200103", "", "Offset printing, coated paper (Japan Color 2001 Coated)"},
}

// lookUp returns the registered spelling of c, and its description.
func (c Condition) lookUp() (id Condition, info string, err error) {
	normalise := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	wanted := cmp.Or(normalise(string(c)), string(FOGRA39))
	var names []string
	for _, known := range conditions {
		if strings.EqualFold(wanted, normalise(string(known.id))) || strings.EqualFold(wanted, known.alias) {
			return known.id, known.info, nil
		}
		names = append(names, cmp.Or(known.alias, string(known.id)))
	}
	return "", "", fmt.Errorf("unknown output condition %q; use one of %s", excerpt(string(c)), strings.Join(names, ", "))
}

// UnmarshalText reads FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, CGATS TR 001
// (or SWOP), CGATS TR 006 (or GRACoL) or JC200103. Case, spaces and hyphens do
// not matter, and empty text is FOGRA39.
func (c *Condition) UnmarshalText(text []byte) (err error) {
	*c, _, err = Condition(text).lookUp()
	return err
}
