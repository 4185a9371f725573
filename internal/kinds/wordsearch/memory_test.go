package wordsearch

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/drafttest"
)

func TestAPlanKnowsItsMemory(t *testing.T) {
	const lists = 500
	var blocked strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&blocked, "qx%c%c%c\n", 'a'+i%26, 'a'+i/26%26, 'a'+i/26/26)
	}
	words := strings.Fields("apple banana cherry damson elderberry fig grape huckleberry kiwi lemon mango nectarine")
	inFolder(t, map[string]string{"fruit.txt": strings.Join(words, "\n"), "blocked.txt": blocked.String()})
	drafted, err := drafttest.Draft(t, "test", new(Options), "fruit.txt", "--blocklist=blocked.txt")
	must(t, err)
	// Drafting so many lists would try a grid for each.
	p, err := readParameters(drafted.Order)
	must(t, err)
	p.Lists = slices.Repeat(p.Lists, lists)
	drafted.Order.Parameters, err = json.Marshal(p)
	must(t, err)
	drafted.Inputs[wordsInput], err = json.Marshal(slices.Repeat([][]string{words}, lists))
	must(t, err)
	drafttest.CheckMemoryBytes(t, Kind{}, drafted, nil)
}
