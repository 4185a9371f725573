package pack

import (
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
