package pack

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
)

const noNumber = -1

// idKeys stand in for "level", in this order.
var idKeys = []string{"id", "levelId", "level_id", "levelNumber", "level_number"}

// numberedName matches "7" and "level_007", but not a GUID or "2-7".
var numberedName = regexp.MustCompile(`^[\pL _-]*(\d+)$`)

// numberIn returns a level's number, or noNumber if it states none.
func numberIn(level object) (int, error) {
	if value := level.get("level"); value != "" {
		if number := numberOf(value); number != noNumber {
			return number, nil
		}
		return 0, fmt.Errorf(`"level" is %.40s; use a whole number from 0 to %d`, strings.Join(strings.Fields(value), " "), MaxNumber)
	}
	for _, key := range idKeys {
		if number := numberOf(level.get(key)); number != noNumber {
			return number, nil
		}
	}
	return noNumber, nil
}

// errNoNumber says why a level has no number.
func errNoNumber(level object) error {
	for _, key := range idKeys {
		if i := level.index(key); i >= 0 {
			return fmt.Errorf(`%q is %s, which is not a level's number; write it as 7 or "level_007", or give each level a "level" beside it`, level[i].key, excerpt(level[i].value))
		}
	}
	if level.has("tiles") {
		return errors.New(`there is no "level" number here, and no "id" that is one; give each level one, as "level":7`)
	}
	return fmt.Errorf(`there is no "level" number here, and no "id" that is one; write a line for each level, as %s`, exampleLevel)
}

func numberOf(value string) int {
	if name := stringOf(value); !strings.HasPrefix(name, "-") {
		if parts := numberedName.FindStringSubmatch(name); parts != nil {
			value = parts[1]
		}
	}
	if number, whole := userfile.WholeNumber(value); whole && number >= 0 && number <= MaxNumber {
		return number
	}
	return noNumber
}

var digits = regexp.MustCompile(`\d+`)

// numberInName returns the last number in a file's name, and whether it has others.
func numberInName(path string) (number int, ambiguous bool) {
	numbers := digits.FindAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), -1)
	if len(numbers) == 0 {
		return noNumber, false
	}
	return numberOf(numbers[len(numbers)-1]), len(numbers) > 1
}
