package wordsearch

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/book"
)

// specs returns a spec for each list, with all its words. It is valid with as many of
// them as a puzzle has.
func (p parameters) specs(inputs jobs.Inputs) ([]wordsearch.Spec, error) {
	var texts [][]string
	if err := json.Unmarshal(inputs[wordsInput], &texts); err != nil {
		return nil, fmt.Errorf("the order's words: %w", err)
	}
	if len(texts) != len(p.Lists) {
		return nil, fmt.Errorf("the order names %d lists and holds the words of %d", len(p.Lists), len(texts))
	}
	var shape wordsearch.Shape
	if p.Shape != "" {
		shape = append(wordsearch.Shape{}, strings.Fields(string(inputs[shapeInput]))...)
	}
	common := p.commonSpec(strings.Fields(string(inputs[blocklistInput])), shape)
	specs := make([]wordsearch.Spec, len(texts))
	for i, list := range p.Lists {
		if len(texts[i]) != list.Words {
			return nil, fmt.Errorf("the list %q should have %d words and has %d", list.Title, list.Words, len(texts[i]))
		}
		var err error
		if specs[i], err = p.specOf(common, list, texts[i]); err != nil {
			return nil, inList(list, err)
		}
	}
	return specs, p.addClues(specs, inputs[cluesInput])
}

// commonSpec returns what the specs of all lists share.
func (p parameters) commonSpec(blocked []string, shape wordsearch.Shape) wordsearch.Spec {
	spec := wordsearch.Spec{Directions: p.Directions, Language: p.Language, Blocked: blocked, OwnScript: p.OwnScript, Shape: shape}
	if p.Even {
		spec.Placement = wordsearch.Even
	}
	return spec
}

func (p parameters) specOf(spec wordsearch.Spec, list listParameters, texts []string) (_ wordsearch.Spec, err error) {
	spec.Size = list.Size
	if spec.Message, _, err = spellMessage(p.Language, list.Message); err != nil {
		return spec, err
	}
	seen := map[string]bool{}
	for _, text := range texts {
		word, err := p.word(text)
		if err != nil {
			return spec, err
		}
		if seen[word.Letters] {
			return spec, fmt.Errorf("%s is in the list twice", word.Letters)
		}
		spec.Words, seen[word.Letters] = append(spec.Words, word), true
	}
	return spec, withWords(spec, spec.Words[:p.wordsEach(list)]).Validate()
}

func withWords(spec wordsearch.Spec, words []wordsearch.Word) wordsearch.Spec {
	spec.Words = slices.Clip(words)
	return spec
}

// spellMessage returns a message's letters in the grid, and what a book needs of it.
func spellMessage(language wordsearch.Language, text string) (letters string, message book.Message, _ error) {
	message.Text = text
	for word := range strings.FieldsSeq(text) {
		spelled, err := language.Spell(word)
		if err != nil {
			return "", message, err
		}
		if spelled != "" {
			letters, message.Words = letters+spelled, append(message.Words, utf8.RuneCountInString(spelled))
		}
	}
	if text != "" && letters == "" {
		return "", message, problem.Errorf("%.40q has no letters; give some, or leave it out", text)
	}
	return letters, message, nil
}
