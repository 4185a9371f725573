package wordsearch

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// encodeInputs is the reverse of [parameters.specs].
func encodeInputs(lists []list, blocked []string, font []byte) (jobs.Inputs, error) {
	texts := make([][]string, len(lists))
	for i, list := range lists {
		for _, word := range list.words {
			texts[i] = append(texts[i], word.Text)
		}
	}
	words, err := json.Marshal(texts)
	inputs := jobs.Inputs{wordsInput: words}
	if len(blocked) > 0 {
		inputs[blocklistInput] = []byte(strings.Join(blocked, "\n") + "\n")
	}
	if font != nil {
		inputs[fontInput] = font
	}
	return inputs, err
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
