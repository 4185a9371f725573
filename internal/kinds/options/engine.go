package options

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/tirada/tirada/pkg/jobs"
)

// NewDraft returns a draft that holds a kind's parameters, and asks for the
// lowest engine that knows all of them.
//
// A parameter that engine 1 lacks has two tags, as in
//
//	Balls int `json:"balls,omitzero" engine:"2"`
//
// and its default is its zero value. An order that does not use it is then
// stored as before, so it resumes, and runs on released workers.
func NewDraft[P any](parameters P) (jobs.Draft, error) {
	encoded, err := json.Marshal(parameters)
	return jobs.Draft{Parameters: encoded, Engine: lowestEngine(reflect.ValueOf(parameters))}, err
}

func lowestEngine(value reflect.Value) int {
	lowest := 1
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Slice:
		for _, element := range value.Seq2() {
			lowest = max(lowest, lowestEngine(element))
		}
	case reflect.Struct:
		for field, value := range value.Fields() {
			if !value.IsZero() {
				since, _ := strconv.Atoi(field.Tag.Get("engine")) // No tag gives 0.
				lowest = max(lowest, since, lowestEngine(value))
			}
		}
	default:
	}
	return lowest
}
