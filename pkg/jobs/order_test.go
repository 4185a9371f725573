package jobs_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/tirada/tirada/pkg/jobs"
)

func TestParametersTellAnUnknownKeyFromAWrongValue(t *testing.T) {
	type parameters struct {
		Series int `json:"series"`
	}
	for text, unknown := range map[string]bool{`{"series":1,"balls":75}`: true, `{"series":"one"}`: false} {
		_, err := jobs.Parameters[parameters](jobs.Order{Parameters: json.RawMessage(text)})
		if err == nil || errors.Is(err, jobs.ErrUnknownParameter) != unknown {
			t.Errorf("%s gives the error %v", text, err)
		}
	}
}
