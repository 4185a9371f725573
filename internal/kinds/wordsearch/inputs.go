package wordsearch

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// encodeInputs is the reverse of [parameters.specs].
func encodeInputs(lists []list, common wordsearch.Spec, font []byte) (jobs.Inputs, error) {
	texts, clues := make([][]string, len(lists)), make([][]string, len(lists))
	for i, list := range lists {
		for _, word := range list.words {
			texts[i], clues[i] = append(texts[i], word.Text), append(clues[i], word.Clue)
		}
	}
	words, err := json.Marshal(texts)
	inputs := jobs.Inputs{wordsInput: words}
	if err == nil && slices.ContainsFunc(lists, func(l list) bool { return countClues(l.words) > 0 }) {
		inputs[cluesInput], err = json.Marshal(clues)
	}
	for name, lines := range map[jobs.InputName][]string{blocklistInput: common.Blocked, shapeInput: common.Shape} {
		if len(lines) > 0 {
			inputs[name] = []byte(strings.Join(lines, "\n") + "\n")
		}
	}
	if font != nil {
		inputs[fontInput] = font
	}
	return inputs, err
}

func countClues(words []wordsearch.Word) (count int) {
	for _, word := range words {
		if word.Clue != "" {
			count++
		}
	}
	return count
}

// addClues gives the words of the specs their clues, from an order's input.
func (p parameters) addClues(specs []wordsearch.Spec, input []byte) error {
	var clues [][]string
	if input != nil {
		if err := json.Unmarshal(input, &clues); err != nil {
			return fmt.Errorf("the order's clues: %w", err)
		}
	}
	for i, list := range p.Lists {
		if i < len(clues) && len(clues[i]) == list.Words {
			for j, clue := range clues[i] {
				if len(clue) > maxText {
					return fmt.Errorf("the list %q has a clue of more than %d bytes", list.Title, maxText)
				}
				specs[i].Words[j].Clue = clue
			}
		}
		if count := countClues(specs[i].Words); count != list.Clues {
			return fmt.Errorf("the list %q should have %d clues and has %d", list.Title, list.Clues, count)
		}
	}
	return nil
}

func wordOf(language wordsearch.Language, text string) (wordsearch.Word, error) {
	word, err := language.Word(text)
	if err == nil && len(text) > maxText {
		err = fmt.Errorf("%.30q… is longer than %d bytes; shorten it", text, maxText)
	}
	return word, err
}

// parseFont returns nil, which stands for the built-in font, if there is no file.
func parseFont(file []byte) (*render.Font, error) {
	if file == nil {
		return nil, nil
	}
	font, err := render.ParseFont(file)
	if err != nil {
		return nil, problem.In("font", err)
	}
	return font, nil
}
