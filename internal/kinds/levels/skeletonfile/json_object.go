package skeletonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A jsonObject has its keys in lower case.
type jsonObject map[string]json.RawMessage

// decodeObject refuses a key that occurs twice, of which package json would keep
// the last in silence.
func decodeObject(raw json.RawMessage) (jsonObject, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if start, _ := decoder.Token(); start != json.Delim('{') {
		return nil, errors.New(`it is not an object; give it a "name" and a "map" of layers`)
	}
	object := jsonObject{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		key := strings.ToLower(fmt.Sprint(token))
		if first, repeated := object[key]; repeated && !bytes.Equal(first, value) {
			return nil, fmt.Errorf("the key %.40q occurs twice; remove one", key)
		}
		object[key] = value
	}
	return object, nil
}

// unknownKeys returns the keys that are not among known.
func (o jsonObject) unknownKeys(known ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o)), func(key string) bool { return slices.Contains(known, key) })
}

// decodeList refuses null, which package json would read as an empty list.
func decodeList(raw json.RawMessage) (list []json.RawMessage, ok bool) {
	err := json.Unmarshal(raw, &list)
	return list, err == nil && list != nil
}
