package pack

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// faultKey holds, on a level with no tiles, why its file could not be read. The
// pack that an order stores must be JSON, so it cannot hold the file itself.
const faultKey = sweepPrefix + "fault"

// A brokenFileError is about a file in a folder that is not JSON, and whose name says
// which level it was meant to be.
type brokenFileError struct {
	error
	path   string
	number int
}

// isOneBrokenLevel is false for a file that may hold several levels, or another than
// its name says: those would be lost in silence.
func isOneBrokenLevel(path, content string, number int) bool {
	if number == noNumber || gjson.Valid(content) {
		return false
	}
	lower := strings.ToLower(content)
	boards := strings.Count(lower, `"tiles"`)
	keys := objectOf(content) // as many as can be made out
	stated, err := numberIn(keys)
	return (boards == 1 || boards == 0 && strings.EqualFold(filepath.Ext(path), ".json")) &&
		!strings.HasPrefix(strings.TrimSpace(content), "[") && levelsIn(keys).key == "" &&
		err == nil && (stated == number || stated == noNumber)
}

// addBroken adds an invalid level for the file, unless another file has its number.
func (r *reader) addBroken(file brokenFileError) error {
	if _, taken := r.fileOf[file.number]; taken {
		return file.error
	}
	// Without its folder, the pack is the same wherever it is read from.
	reason := fmt.Sprintf("%.60s%.250s", filepath.Base(file.path), strings.TrimPrefix(file.Error(), file.path))
	level := object{{"level", strconv.Itoa(file.number)}, {faultKey, quote(reason)}}
	r.pack.Entries = append(r.pack.Entries, Entry{Number: file.number, source: level.String(), reading: r.reading})
	r.fileOf[file.number], r.count, r.numberedByName = file.path, r.count+1, true
	return nil
}
