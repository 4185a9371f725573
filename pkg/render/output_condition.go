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

type knownCondition struct {
	id    Condition
	alias string
	// inkLimit is the most ink on one spot, in percent, in the usual ICC profile,
	// which has the name profile.
	inkLimit      int
	profile, info string
}

var conditions = []knownCondition{
	{FOGRA39, "", 330, "ISO Coated v2", "Offset printing, gloss or matt coated paper (ISO Coated v2)"},
	{"FOGRA47", "", 300, "PSO Uncoated ISO12647", "Offset printing, uncoated white paper (PSO Uncoated ISO12647)"},
	{"FOGRA51", "", 300, "PSO Coated v3", "Offset printing, premium coated paper (PSO Coated v3)"},
	{"FOGRA52", "", 300, "PSO Uncoated v3", "Offset printing, wood-free uncoated paper (PSO Uncoated v3)"},
	{"IFRA26", "", 240, "ISOnewspaper26", "Coldset offset printing, newsprint (ISOnewspaper26)"},
	{"CGATS TR 001", "SWOP", 300, "U.S. Web Coated (SWOP)", "Web offset printing, coated publication paper (SWOP)"},
	{"CGATS TR 006", "GRACoL", 340, "Coated GRACoL 2006", "Sheet-fed offset printing, grade 1 coated paper (GRACoL 2006)"},
	{"JC200103", "", 350, "Japan Color 2001 Coated", "Offset printing, coated paper (Japan Color 2001 Coated)"},
}

// name returns what users call the condition.
func (k knownCondition) name() string { return cmp.Or(k.alias, string(k.id)) }

// hasProfile reports whether the name of an ICC profile shows it to be for k.
func (k knownCondition) hasProfile(name string) bool {
	return strings.Contains(foldName(name), foldName(k.name())) || strings.Contains(foldName(name), foldName(k.profile))
}

var withoutSeparators = strings.NewReplacer(" ", "", "-", "", "_", "")

func foldName(name string) string { return strings.ToLower(withoutSeparators.Replace(name)) }

func (c Condition) lookUp() (knownCondition, error) {
	wanted := cmp.Or(foldName(string(c)), foldName(string(FOGRA39)))
	var names []string
	for _, known := range conditions {
		if wanted == foldName(string(known.id)) || wanted == foldName(known.alias) {
			return known, nil
		}
		names = append(names, known.name())
	}
	return knownCondition{}, fmt.Errorf("unknown output condition %q; use one of %s", excerpt(string(c)), strings.Join(names, ", "))
}

// UnmarshalText reads FOGRA39, FOGRA47, FOGRA51, FOGRA52, IFRA26, CGATS TR 001
// (or SWOP), CGATS TR 006 (or GRACoL) or JC200103. Case, spaces and hyphens do
// not matter, and empty text is FOGRA39.
func (c *Condition) UnmarshalText(text []byte) error {
	known, err := Condition(text).lookUp()
	*c = known.id
	return err
}
