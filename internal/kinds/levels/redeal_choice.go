package levels

import (
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/render/report"
)

// A redealChoice says which levels to deal again.
type redealChoice struct {
	Failed    bool           `json:"failed,omitzero"`
	Outlying  bool           `json:"outlying,omitzero"`
	OffTarget bool           `json:"off_target,omitzero"`
	Levels    options.Ranges `json:"levels,omitzero"`
}

func parseRedeal(words []string) (c redealChoice, _ error) {
	var numbers []string
	for _, word := range words {
		switch word = strings.ToLower(strings.TrimSpace(word)); {
		case word == "failed":
			c.Failed = true
		case word == string(report.Outlying):
			c.Outlying = true
		case word == string(report.OffTarget):
			c.OffTarget = true
		case word == "" || strings.ContainsFunc(word, unicode.IsLetter):
			return c, problem.Invalid("redeal", "unknown value %.40q; use failed, outlying, off-target, or levels such as 5,9-12", word)
		default:
			numbers = append(numbers, word)
		}
	}
	if len(numbers) == 0 {
		return c, nil
	}
	err := c.Levels.UnmarshalText([]byte(strings.Join(numbers, ",")))
	return c, problem.In("redeal", err)
}

func (c redealChoice) isZero() bool { return !c.goesByFindings() && c.Levels == nil }

func (c redealChoice) goesByFindings() bool { return c.Failed || c.Outlying || c.OffTarget }

// stillApplies reports whether a swept level still has what it was chosen for.
func (c redealChoice) stillApplies(level report.Level) bool {
	return c.Levels.Has(level.Number) && !level.Redealt || c.Failed && hasFailed(level) ||
		c.OffTarget && level.OffTarget() || c.Outlying && len(level.Strays) > 0
}

// words reverses [parseRedeal].
func (c redealChoice) words() (words []string) {
	if c.Failed {
		words = append(words, "failed")
	}
	if c.Outlying {
		words = append(words, string(report.Outlying))
	}
	if c.OffTarget {
		words = append(words, string(report.OffTarget))
	}
	for _, levels := range c.Levels {
		words = append(words, levels.String())
	}
	return words
}
